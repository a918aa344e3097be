"""Games in: our own exports, and people's sheets."""
