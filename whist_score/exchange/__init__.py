"""What games that come in do to a data folder, and whether a backup may be replaced."""
