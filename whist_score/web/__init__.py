"""The live board, and the pages from which phones keep score."""
