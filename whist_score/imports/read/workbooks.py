"""XLSX, XLS and ODS workbooks. Each library is imported only for its own kind."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from datetime import date, timedelta
from functools import cache
from itertools import islice
from typing import Any

from whist_score.errors import InvalidInput, WhistError
from whist_score.i18n import _
from whist_score.imports.cells import Row, is_error
from whist_score.imports.read.grids import UNSAVED, Budget, Record, too_large
from whist_score.limits import MAX_ODS_MB, MAX_SHEET_COLUMNS, MAX_UNPACKED_MB, MAX_WORKSHEET_MB
from whist_score.text import printable

_WIDEST = MAX_SHEET_COLUMNS + 1  # Enough to see that a worksheet is past the limit.
_STRICT = b"purl.oclc.org/ooxml"
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Worksheets = Iterator[tuple[str, Iterator[Record]]]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def worksheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each one's name and rows."""
    budget = Budget()
    try:
        for name, records in _xls(content) if content.startswith(_OLE) else _zipped(content):
            with warnings.catch_warnings(action="ignore"):
                rows = [*budget.rows(records)]
            yield name, rows
    except WhistError:
        raise
    except Exception as error:  # The libraries let through whatever their parsers raise.
        cause = _("This is not a readable workbook, or it has a password ({reason}).")
        hint = _("Save it as .xlsx or CSV.")
        raise InvalidInput(cause, hint, reason=printable(str(error)[:80])) from None


def _zipped(content: bytes) -> Worksheets:
    archive = zipfile.ZipFile(io.BytesIO(content))
    sizes = [part.file_size for part in archive.infolist()]
    if sum(sizes) > MAX_UNPACKED_MB * 2**20 or max(sizes) > MAX_WORKSHEET_MB * 2**20:
        cause = _("Unpacked, a workbook may be at most {limit} MB, and a worksheet {each} MB.")
        raise InvalidInput(cause, limit=MAX_UNPACKED_MB, each=MAX_WORKSHEET_MB)
    if "content.xml" in archive.namelist():
        return _ods(archive, content)
    if _STRICT in archive.read("_rels/.rels"):
        cause = _("This workbook is saved as Strict Open XML, which cannot be read.")
        raise InvalidInput(cause, _("Save it as an ordinary Excel Workbook (.xlsx), or as CSV."))
    return _xlsx(content)


def _xlsx(content: bytes) -> Worksheets:
    """Formulas and their saved values are read apart, so a book with any is opened twice."""
    from openpyxl import load_workbook

    @cache
    def book(data_only: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):
            found = load_workbook(io.BytesIO(content), True, data_only=data_only, keep_links=False)
        for sheet in found.worksheets:
            sheet.reset_dimensions()  # The size that a file declares is often wrong.
        return found

    def rows(sheet: Any) -> Iterator[Record]:
        saved = None
        for number, padded in enumerate(sheet.iter_rows(max_col=_WIDEST, values_only=True), 1):
            row = _trimmed(padded)
            if saved is None and any(map(_may_be_a_formula, filter(None, row))):
                saved = book(True)[sheet.title].iter_rows(min_row=number, max_col=_WIDEST)
            yield number, row if saved is None else [*map(_saved, row, next(saved, ()))]

    return ((sheet.title, rows(sheet)) for sheet in book(False).worksheets)


def _trimmed(row: tuple[object, ...]) -> tuple[object, ...]:
    filled = len(row) - row.count(None)
    ends = (at for at, value in enumerate(row, 1) if value is not None)
    return row[: next(islice(ends, filled - 1, None))] if filled else ()


def _may_be_a_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _saved(written: object, cell: Any) -> object:
    """A formula that gave "" has the type of a string, where one that was never run has none."""
    lost = cell.value is None and _may_be_a_formula(written) and cell.data_type == "n"
    return UNSAVED if lost else cell.value


def _xls(content: bytes) -> Worksheets:
    import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True)
    for sheet in book.sheets():
        yield sheet.name, enumerate(([*map(value, row)] for row in sheet.get_rows()), 1)


def _ods(archive: zipfile.ZipFile, content: bytes) -> Worksheets:
    from odf.opendocument import load
    from odf.table import Table

    if sum(part.file_size for part in archive.infolist()) > MAX_ODS_MB * 2**20:
        cause = _("Unpacked, an .ods workbook may be at most {limit} MB.")
        raise InvalidInput(cause, _("Save it as .xlsx or CSV."), limit=MAX_ODS_MB)
    # odfpy prints broken XML, and goes on with what it has read so far.
    with redirect_stdout(io.StringIO()) as printed:
        book = load(io.BytesIO(content))
    if printed.tell():
        raise ValueError("XML")
    for table in book.getElementsByType(Table):
        yield _attributes(table).get("name", ""), _ods_records(table)


def _ods_records(table: Any) -> Iterator[Record]:
    """A run of equal rows or cells is stored once, and an empty run may be a million long."""
    from odf.table import TableRow

    number = 1
    for row in table.getElementsByType(TableRow):
        values: list[object] = []
        width = 0
        for cell in (each for each in row.childNodes if each.tagName.endswith("table-cell")):
            start, width = width, width + int(_attributes(cell).get("number-columns-repeated", 1))
            if (value := _ods_value(cell)) != "":
                if width > MAX_SHEET_COLUMNS:
                    raise too_large()
                values += [""] * (start - len(values)) + [value] * (width - start)
        times = int(_attributes(row).get("number-rows-repeated", 1))
        if values:
            yield from ((number + again, values) for again in range(times))
        number += times


def _ods_value(cell: Any) -> object:
    from odf.teletype import extractText

    facts = _attributes(cell)
    text = " ".join(extractText(each) for each in cell.childNodes if each.tagName == "text:p")
    if is_error(text):
        return text
    if "date-value" in facts:
        return date.fromisoformat(facts["date-value"][:10])
    if clock := re.fullmatch(r"PT(\d+)H(\d+)M([\d.]+)S", facts.get("time-value", "")):
        return timedelta(hours=int(clock[1]), minutes=int(clock[2]), seconds=float(clock[3]))
    if "value" in facts:
        return float(facts["value"])
    if "formula" in facts and not cell.childNodes and "value-type" not in facts:
        return UNSAVED
    return facts.get("boolean-value") or text


def _attributes(element: Any) -> dict[str, str]:
    return {name: value for (_namespace, name), value in element.attributes.items()}
