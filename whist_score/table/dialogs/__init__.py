"""The questions that the table asks."""
