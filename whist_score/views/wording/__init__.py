"""The sentences, marks and columns that the terminal, pages and exports share."""
