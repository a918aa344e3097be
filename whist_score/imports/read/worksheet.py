"""What the first stage gives."""

from collections.abc import Iterable
from typing import NamedTuple

from whist_score.imports.cells import Row


class Worksheet(NamedTuple):
    name: str  # Empty for a text file.
    rows: Iterable[Row]  # Those that are not empty.
