"""Games out, and what defines our own formats."""
