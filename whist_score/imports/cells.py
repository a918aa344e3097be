"""The text of one cell."""

import re
from functools import lru_cache
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.exports.details import DETAILS_MARK
from whist_score.i18n import _
from whist_score.limits import MAX_NOTE
from whist_score.text import known_words, printable

_NUMBER = r"[+-]?[0-9]{1,15}"
_WHOLE = re.compile(rf"({_NUMBER})(?:[.,]0{{1,2}}|\.0+)?")
_PAIR = re.compile(
    rf"([0-9]{{1,3}}) ?[-/|:\\(] ?([0-9]{{1,3}})\)?(?:(?: ?[=:(] ?| )({_NUMBER})\)?)?"
)
_ACCOUNTED = re.compile(r"^(?:\(([0-9.,]+)\)|([0-9.,]+)-)$")
_DASHES = str.maketrans("−–—", "---")


class Row(NamedTuple):
    number: int  # As a spreadsheet would show it.
    cells: list[str]

    @property
    def details(self) -> str:
        """The details cell, if this row of one of our own sheets holds it."""
        return next((cell for cell in self.cells if cell.startswith(DETAILS_MARK)), "")

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@lru_cache(maxsize=4096)
def number(cell: str) -> int | None:
    """3 from "3", "3.0" or "3,0"; and -3 from an accountant's "(3)" or "3-"."""
    found = _WHOLE.fullmatch(_ACCOUNTED.sub(r"-\1\2", cell.translate(_DASHES)))
    return int(found[1]) if found else None


def labelled_number(cell: str) -> int | None:
    """Also 3 from "R3", "3rd" or "3 cards"."""
    if (plain := number(cell)) is not None or len(cell) > 30:
        return plain
    found = re.findall(r"[0-9]+", cell)
    return int(found[0]) if len(found) == 1 else None


def pair(cell: str) -> tuple[int, int, int | None] | None:
    """The numbers of "2/1", or of "2/1 (-2)" with its score."""
    found = _PAIR.fullmatch(cell.translate(_DASHES))
    return found and (int(found[1]), int(found[2]), None if found[3] is None else int(found[3]))


def is_blank(cell: str) -> bool:
    """Empty, or struck through as for a player who sat out."""
    return not cell.strip("-–—−./ ") or cell.lower() in known_words("empty")


def is_text(cell: str) -> bool:
    return bool(cell) and number(cell) is None


def row_name(row: int) -> str:
    return _("row {row}").format(row=row)


def bad_row(row: int, cause: str, hint: str = "", /, **facts: object) -> InvalidInput:
    return InvalidInput(cause, hint, **facts).within(row_name(row))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))[:MAX_NOTE].strip()
