"""The commands. No module here imports another."""
