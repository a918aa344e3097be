"""Telling the kinds of workbook apart. Each kind's library is imported only when it is needed."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from whist_score.errors import InvalidInput, WhistError
from whist_score.i18n import _
from whist_score.imports.cells import Row
from whist_score.imports.read import ods, xls, xlsx
from whist_score.imports.read.grids import Budget, Record
from whist_score.limits import MAX_UNPACKED_MB, MAX_WORKSHEET_MB
from whist_score.text import printable

_ZIP_SIGNATURE = b"PK\x03\x04"  # XLSX and ODS.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # XLS, and an XLSX with a password.


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _OLE_SIGNATURE))


def worksheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each worksheet's name and rows."""
    budget = Budget()
    try:
        for name, records in _worksheets_of_any_kind(content):
            with warnings.catch_warnings(action="ignore"):
                rows = list(budget.rows(records))
            yield name, rows
    except WhistError:
        raise
    except Exception as error:  # The libraries let through whatever their parsers raise.
        cause = _("This is not a readable workbook, or it has a password ({reason}).")
        hint = _("Save it as .xlsx or CSV.")
        raise InvalidInput(cause, hint, reason=printable(str(error)[:80])) from None


def _worksheets_of_any_kind(content: bytes) -> Iterator[tuple[str, Iterator[Record]]]:
    if content.startswith(_OLE_SIGNATURE):
        return xls.worksheets(content)
    archive = zipfile.ZipFile(io.BytesIO(content))
    _check_unpacked_size(archive)
    if "content.xml" in archive.namelist():
        return ods.worksheets(archive, content)
    return xlsx.worksheets(archive, content)


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    sizes = [part.file_size for part in archive.infolist()]
    if sum(sizes) > MAX_UNPACKED_MB * 2**20 or max(sizes) > MAX_WORKSHEET_MB * 2**20:
        cause = _("Unpacked, a workbook may be at most {limit} MB, and a worksheet {each} MB.")
        raise InvalidInput(cause, limit=MAX_UNPACKED_MB, each=MAX_WORKSHEET_MB)
