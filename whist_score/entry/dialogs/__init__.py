"""What each action asks, and the step that the answers come to."""
