"""Rows of text, from whatever values a file's reader gives."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta

from whist_score.errors import InvalidInput
from whist_score.exports.details import details_joined
from whist_score.i18n import _
from whist_score.imports.cells import Row, Unsaved, column_letters
from whist_score.limits import MAX_SHEET_CELLS, MAX_SHEET_COLUMNS

UNSAVED = "#UNSAVED!"  # What a reader gives for a formula that has no value.
_ROW_COST = 12  # A short row takes about as long to read as this many cells.

Record = tuple[int, Sequence[object]]  # A row's number, and its values.


class Budget:
    """Bounds the work on one file, since a few bytes can describe a vast sheet."""

    def __init__(self) -> None:
        self._left = MAX_SHEET_CELLS

    def rows(self, records: Iterable[Record]) -> Iterator[Row]:
        """Those that are not empty."""
        for number, record in records:
            cells = [] if record.count("") == len(record) else _cells(number, record)
            if not cells:
                continue
            self._left -= row_cost(cells)
            if self._left < 0 or len(cells) > MAX_SHEET_COLUMNS:
                raise too_large()
            yield Row(number, details_joined(cells))


def row_cost(values: Sequence[object]) -> int:
    """How many cells a row counts as, against the limit."""
    return max(len(values), _ROW_COST)


def too_large() -> InvalidInput:
    cause = _("A file may have at most {cells} cells, in {columns} columns.")
    return InvalidInput(cause, cells=MAX_SHEET_CELLS, columns=MAX_SHEET_COLUMNS)


def _cells(number: int, record: Sequence[object]) -> list[str]:
    cells = [value.strip() if isinstance(value, str) else _text(value) for value in record]
    while cells and not cells[-1]:
        cells.pop()
    while UNSAVED in cells:
        column = cells.index(UNSAVED)
        formula = Unsaved()
        formula.place = f"{column_letters(column)}{number}"
        cells[column] = formula
    return cells


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
