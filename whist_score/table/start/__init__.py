"""The start screen: who plays, and under which rules."""
