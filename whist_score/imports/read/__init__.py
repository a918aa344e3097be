"""A reader for each kind of file. Its content decides the kind, whatever its name."""
