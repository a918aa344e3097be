"""The table screen, and its line-by-line twin."""
