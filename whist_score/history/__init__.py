"""What many games add up to: summaries, statistics and ratings. Pure."""
