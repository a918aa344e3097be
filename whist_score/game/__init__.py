"""A game as its setup and entries, and everything that follows from them. Pure."""
