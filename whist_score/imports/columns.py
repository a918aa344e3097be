"""What a column's cells are like, and whether they bear its heading out."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from whist_score.imports import cells
from whist_score.imports.dates import has_date, is_a_month, is_a_serial, was_a_pair
from whist_score.imports.headings import COUNTERS, OTHER, Heading

EMPTY, NUMBERS, DATES, MARKS, TEXT = "empty", "numbers", "dates", "marks", "text"
_MONEY_OR_TIME = re.compile(r"-?[0-9]+[.,:][0-9]{2}(?::[0-9]{2})?")


class Column(NamedTuple):
    kind: str
    filled: list[str]
    width: int = 1  # How many numbers a cell holds.
    ticked: bool = False  # Whether a tick or cross stands among them.

    @property
    def counts(self) -> list[int]:
        """The numbers in cells such as 3, R3 or "3 cards"."""
        return [n for cell in self.filled if (n := cells.labelled_number(cell)) is not None]

    @property
    def several(self) -> bool:
        """Whether its cells hold several numbers each, and are no prices or times of day."""
        return self.width > 1 and not all(map(_MONEY_OR_TIME.fullmatch, self.filled))

    @property
    def punctuation(self) -> str:
        return re.sub("[-0-9]", "", "".join(self.filled[:1]))


def column_of(values: Sequence[str]) -> Column:
    """It is what most of its cells are, so that a slip is later named and changes nothing here."""
    filled = [cell for cell in values if not cells.is_blank(cell)]
    kinds = Counter(map(_kind, filled))
    if not filled:
        return Column(MARKS if any(map(cells.is_cross, values)) else EMPTY, filled)
    kind = max((NUMBERS, DATES, MARKS, TEXT), key=kinds.__getitem__)
    if kind != NUMBERS:
        return Column(kind, filled)
    widths = Counter(len(cells.numbers(cell)) for cell in filled)
    several = sum(cells.number(cell) is None and len(cells.numbers(cell)) > 1 for cell in filled)
    width = max(sorted(widths, reverse=True), key=widths.__getitem__) if several else 1
    return Column(kind, filled, max(width, 1), any(map(cells.tick_in, filled)))


def _kind(cell: str) -> str:
    if cells.numbers(cell):
        return NUMBERS
    if cells.verdict(cell) is not None:
        return MARKS
    return DATES if has_date(cell) or was_a_pair(cell) else TEXT


def steps_along(numbers: Sequence[int]) -> bool:
    """Whether they go as rounds or hands do: by one, or back to the start, but for a slip."""
    odd = sum(b < 1 or (abs(b - a) > 1 and b != numbers[0]) for a, b in pairwise(numbers))
    return min(numbers, default=-1) >= 0 and odd <= len(numbers) // 5


def goes_as_hands(numbers: Sequence[int]) -> bool:
    """Likewise with no slip, and not all alike."""
    along = all(abs(b - a) <= 1 or b == numbers[0] for a, b in pairwise(numbers))
    return along and min(numbers[1:], default=0) > 0 and len({*numbers}) > 1


def counts_from_one(numbers: Sequence[int]) -> bool:
    along = all(abs(b - a) <= 1 or b == 1 for a, b in pairwise(numbers))
    return along and min(numbers, default=0) == 1 == numbers[0] and max(numbers) > 1


def is_a_period(cell: str) -> bool:
    """Whether it could head one round, or one game, among others."""
    return cells.labelled_number(cell) is not None or has_date(cell) or is_a_month(cell)


def fits(heading: Heading, column: Column) -> bool:
    """Whether the column can have its heading's role, where that is nobody's own.

    A player may be called Rod, Day or Trump, and then has scores under that heading.
    """
    role, numeric = heading.role, column.kind == NUMBERS
    if heading.given or role == OTHER or column.kind == EMPTY:
        return True
    if role == "date" and (heading.sure or not column.several):
        dated = sum(has_date(cell) or is_a_serial(cell) for cell in column.filled)
        return 2 * dated >= len(column.filled) or (heading.exact and not numeric)
    if role in ("player", "title", "note", "dealer") and heading.exact and column.width > 1:
        return True  # "1/2" is a name, if our own heading says so.
    if column.several:
        return False
    if role in COUNTERS or (role == "game" and numeric and not heading.sure):
        alike = len({*column.counts}) == 1 and column.counts[0] > 0
        return (
            heading.exact
            or alike
            or goes_as_hands(column.counts)
            or (role == "cards" and heading.sure == role)
        )
    if role in ("game", "seat"):
        return not numeric or min(column.counts, default=0) >= 0
    return not numeric or (role == "dealer" and set(column.filled) <= {"0", "1"})
