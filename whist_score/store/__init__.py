"""The only code that knows TinyDB and the data folder."""
