"""Stage five: `Checked` readings settle a game's `Result`, or else raise a question or refusal."""
