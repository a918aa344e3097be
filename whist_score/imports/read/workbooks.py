"""Telling the kinds of workbook apart. Each kind's library is imported only when it is needed."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from whist_score.errors import InvalidInput, WhistError
from whist_score.i18n import _
from whist_score.imports.cells import Row
from whist_score.imports.read import ods, xls, xlsx
from whist_score.imports.read.grids import Budget, Record
from whist_score.limits import MAX_UNPACKED_MB
from whist_score.text import printable

_ZIP_SIGNATURE = b"PK\x03\x04"  # XLSX and ODS.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # XLS, and an XLSX with a password.
_BATCH_ROWS = 500


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _OLE_SIGNATURE))


def worksheets(content: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each worksheet's name, and its rows, which are read only as they are asked for."""
    budget = Budget()
    with _library_errors_worded():
        sheets = list(_worksheets_of_any_kind(content))
    for name, records in sheets:
        yield name, _read_in_batches(budget.rows(records))


def _read_in_batches(rows: Iterator[Row]) -> Iterator[Row]:
    """Warnings are silenced for a whole process, so that must end before a row is handed on."""
    while True:
        with _library_errors_worded():
            batch = list(islice(rows, _BATCH_ROWS))
        if not batch:
            return
        yield from batch


@contextmanager
def _library_errors_worded() -> Iterator[None]:
    """Silences the libraries' warnings, and refuses the file on any error of theirs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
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
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
        cause = _("Unpacked, a workbook may be at most {limit} MB.")
        raise InvalidInput(cause, limit=MAX_UNPACKED_MB)
    if "content.xml" in archive.namelist():
        return ods.worksheets(archive)
    return xlsx.worksheets(archive)
