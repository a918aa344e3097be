"""The workbooks of Excel 97 to 2003, read by xlrd."""

import io
from collections.abc import Iterator
from typing import Any

from whist_score.imports.read.grids import Record


def worksheets(content: bytes) -> Iterator[tuple[str, Iterator[Record]]]:
    """Each worksheet's name and rows."""
    import xlrd

    def value_of(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return cell.value

    def records(sheet: Any) -> Iterator[Record]:
        for row_number, cells in enumerate(sheet.get_rows(), 1):
            yield row_number, [value_of(cell) for cell in cells]

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True)
    for sheet in book.sheets():
        yield sheet.name, records(sheet)
