"""State in; lines of Rich text, plain data or HTML out. Views never print."""
