"""OpenDocument workbooks, as LibreOffice saves them, read by odfpy."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from datetime import date, timedelta
from typing import Any

from whist_score.errors import InvalidInput
from whist_score.i18n import _
from whist_score.imports.cells import is_error
from whist_score.imports.read.empty_rows import filtered_copy, ods_filter
from whist_score.imports.read.grids import UNSAVED, Record, row_cost, too_large
from whist_score.limits import MAX_ODS_MB, MAX_SHEET_CELLS, MAX_SHEET_COLUMNS

_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def worksheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, Iterator[Record]]]:
    """Each worksheet's name and rows."""
    from odf.opendocument import load
    from odf.table import Table

    file = filtered_copy(archive, ods_filter, MAX_ODS_MB)
    if file is None or _unpacked_bytes(file) > MAX_ODS_MB * 2**20:
        cause = _("Unpacked, an .ods workbook may be at most {limit} MB.")
        raise InvalidInput(cause, _("Save it as .xlsx or CSV."), limit=MAX_ODS_MB)
    # odfpy prints broken XML, and goes on with what it has read so far.
    with redirect_stdout(io.StringIO()) as printed:
        book = load(file)
    if printed.tell():
        raise ValueError("XML")
    for table in book.getElementsByType(Table):
        yield _attributes(table).get("name", ""), _records(table)


def _unpacked_bytes(file: io.BytesIO) -> int:
    return sum(part.file_size for part in zipfile.ZipFile(file).infolist())


def _records(table: Any) -> Iterator[Record]:
    """The rows that hold anything. A run of equal rows is stored once, with its length."""
    from odf.table import TableRow

    row_number = 1
    for row in table.getElementsByType(TableRow):
        repeats = int(_attributes(row).get("number-rows-repeated", 1))
        if values := _row_values(row):
            if repeats * row_cost(values) > MAX_SHEET_CELLS:
                raise too_large()
            for offset in range(repeats):
                yield row_number + offset, values
        row_number += repeats


def _row_values(row: Any) -> list[object]:
    """The row up to its last value. A run of equal cells is stored once, with its length."""
    values: list[object] = []
    column = 0
    for cell in row.childNodes:
        if not cell.tagName.endswith("table-cell"):
            continue
        repeats = int(_attributes(cell).get("number-columns-repeated", 1))
        value = _cell_value(cell)
        if value != "":
            if column + repeats > MAX_SHEET_COLUMNS:
                raise too_large()
            values += [""] * (column - len(values))
            values += [value] * repeats
        column += repeats
    return values


def _cell_value(cell: Any) -> object:
    from odf.teletype import extractText

    attributes = _attributes(cell)
    text = " ".join(extractText(child) for child in cell.childNodes if child.tagName == "text:p")
    if is_error(text):
        return text
    if "date-value" in attributes:
        return date.fromisoformat(attributes["date-value"][:10])
    if duration := _DURATION.fullmatch(attributes.get("time-value", "")):
        hours, minutes, seconds = map(float, duration.groups())
        return timedelta(hours=hours, minutes=minutes, seconds=seconds)
    if "value" in attributes:
        return float(attributes["value"])
    if "formula" in attributes and not cell.childNodes and "value-type" not in attributes:
        return UNSAVED
    return attributes.get("boolean-value") or text.strip()


def _attributes(element: Any) -> dict[str, str]:
    """An element's attributes, by their names without a namespace."""
    return {name: value for (_namespace, name), value in element.attributes.items()}
