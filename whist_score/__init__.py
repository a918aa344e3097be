"""A scorekeeper for Whist. The `whist` command is the interface; every module is private."""

__version__ = "1.0.0"
