"""What entering a value does, for the table screen, plain mode and the phones alike."""
