"""The rows of a CSV, TSV or XLSX file, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from whist_score.errors import InvalidInput, WhistError
from whist_score.exports.details import details_joined
from whist_score.exports.sheets import unguarded
from whist_score.i18n import _, listed
from whist_score.imports.cells import Row
from whist_score.imports.columns import HeaderFinder
from whist_score.imports.settings import Settings
from whist_score.limits import (
    HEADER_WITHIN,
    MAX_SHEET_CELLS,
    MAX_SHEET_COLUMNS,
    MAX_UNPACKED_MB,
    MAX_WORKSHEET_MB,
)
from whist_score.text import decode, folded, printable, quoted

_SEPARATORS = "\t;,|"
_START = 200_000
_ROW_COST = 12  # A short row takes about as long to read as this many cells.


class Grid(NamedTuple):
    name: str  # The worksheet's, or "" for a text file.
    rows: list[Row]


def text_of(content: bytes, encoding: str | None, notes: list[str]) -> str:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        cause = _("This is an old .xls workbook, or one with a password.")
        raise InvalidInput(cause, _("Save it as .xlsx or CSV."))
    try:
        text = content.decode(encoding).lstrip("\ufeff") if encoding else decode(content)
    except LookupError:
        raise InvalidInput(_("{text} is not an encoding."), text=quoted(encoding or "")) from None
    except ValueError:
        cause = _("This is not text in a known encoding.")
        hint = _("Save it as UTF-8, or name the encoding with --encoding.")
        raise InvalidInput(cause, hint) from None
    if not encoding and not text.isascii() and len(text) == len(content):
        notes.append(_("It is read as Windows-1252. If names look wrong, give --encoding."))
    return text


def text_grid(text: str, header_at: HeaderFinder) -> Grid:
    """The separator is the one that reveals a header."""
    declared = re.match(r'"?sep=([^\w"\r\n])"?[\r\n]', text)
    if declared:
        return Grid("", list(_text_rows(text, declared[1]))[1:])
    start = text[:_START]
    separators = sorted(_SEPARATORS, key=start.count, reverse=True)
    for separator in separators:
        if _has_header(start, separator, header_at):
            return Grid("", list(_text_rows(text, separator)))
    # With no header there is nothing to import, and the first rows are enough to say why.
    return Grid("", list(islice(_text_rows(start, separators[0]), HEADER_WITHIN)))


def _has_header(text: str, separator: str, header_at: HeaderFinder) -> bool:
    with suppress(WhistError):
        rows = list(islice(_text_rows(text, separator), HEADER_WITHIN))
        return any(header_at(rows, position) for position in range(len(rows)))
    return False


def workbook_grids(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = [part.file_size / 2**20 for part in archive.infolist()]
            if sum(sizes) > MAX_UNPACKED_MB or max(sizes, default=0) > MAX_WORKSHEET_MB:
                cause = _(
                    "Unpacked, a workbook may be at most {limit} MB, and a worksheet {each} MB."
                )
                raise InvalidInput(cause, limit=MAX_UNPACKED_MB, each=MAX_WORKSHEET_MB)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            grids, budget = [], _Budget()
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # The size that a file declares is often wrong.
                rows = budget.rows(sheet.iter_rows(values_only=True))
                grids.append(Grid(sheet.title, list(rows)))
            return grids
    except WhistError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        cause = _("This is not a readable XLSX workbook ({reason}).")
        hint = _("Save it as .xlsx or CSV.")
        raise InvalidInput(cause, hint, reason=printable(str(error)[:80])) from None


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    records = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from _Budget().rows([unguarded(cell) for cell in record] for record in records)
    except csv.Error as error:
        raise InvalidInput(_("This is not readable CSV ({reason})."), reason=error) from None


class _Budget:
    """Bounds the work on one file, since a few bytes can describe a vast empty sheet."""

    def __init__(self) -> None:
        self._left = MAX_SHEET_CELLS

    def rows(self, records: Iterable[tuple[object, ...] | list[str]]) -> Iterator[Row]:
        for number, record in enumerate(records, 1):
            self._left -= max(len(record), _ROW_COST)
            if self._left < 0 or any(record[MAX_SHEET_COLUMNS:]):
                cause = _("A file may have at most {cells} cells, in {columns} columns.")
                raise InvalidInput(cause, cells=MAX_SHEET_CELLS, columns=MAX_SHEET_COLUMNS)
            cells = [_text(value) for value in record[:MAX_SHEET_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(number, details_joined(cells))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else str(value)


def chosen(grids: Sequence[Grid], settings: Settings) -> Sequence[Grid]:
    wanted = {folded(name): name for name in settings.worksheets}
    if not wanted or not any(grid.name for grid in grids):
        return grids
    if missing := sorted(wanted.keys() - {folded(grid.name) for grid in grids}):
        raise InvalidInput(
            _("There is no worksheet {name}. There are {names}."),
            name=quoted(wanted[missing[0]]),
            names=listed(quoted(grid.name) for grid in grids[:20]),
        )
    return [grid for grid in grids if folded(grid.name) in wanted]
