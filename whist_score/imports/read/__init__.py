"""From a file's bytes to rows of text. Its content decides its kind, whatever its name."""
