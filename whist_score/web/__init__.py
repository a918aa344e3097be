"""The live board: a read-only page that follows the game."""
