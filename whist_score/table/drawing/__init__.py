"""The table screen's own drawing."""
