"""Lines of Rich text that fit a width."""
