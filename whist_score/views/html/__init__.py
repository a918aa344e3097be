"""The exported page and the live board."""
