"""An XLSX without its empty formatted cells, on each of which openpyxl would spend its time.

The same pass marks formulas that have no saved value, which openpyxl would read as empty.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from whist_score.errors import InvalidInput
from whist_score.i18n import _
from whist_score.imports.grids import UNSAVED
from whist_score.limits import MAX_UNPACKED_MB, MAX_WORKSHEET_MB

_CHUNK = 2**18
_ROW = b"<row r="
# A cell that does not give its own place holds its neighbours in theirs, and so stays.
_EMPTY_CELL = re.compile(rb"<c r=[^>]*?(?:/>|></c>)")
_EMPTY_ROW = re.compile(rb"<row r=[^>]*?(?:/>|></row>)")
# An empty value of type "str" is a saved one: the formula gave "".
_UNSAVED = re.compile(
    rb'<(?P<ns>(?:\w+:)?)c (?P<place>r="\w+")(?![^>]*t="str")[^>]*>'
    rb"<(?P=ns)f\b[^>]*?(?:/>|>[^<]*</(?P=ns)f>)(?:<(?P=ns)v ?/>|<(?P=ns)v></(?P=ns)v>)?</(?P=ns)c>"
)
_MARKED = rb'<\g<ns>c \g<place> t="e"><\g<ns>v>%s</\g<ns>v></\g<ns>c>' % UNSAVED.encode()


def slimmed(archive: zipfile.ZipFile) -> io.BytesIO:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as slim:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as old, slim.open(name, "w") as new:
                size = 0
                for piece in _pieces(old, slim="worksheets/" in name and name.endswith(".xml")):
                    size += new.write(piece)
                    check_size(0, size)
    return content


def check_size(whole: int, part: int) -> None:
    if whole > MAX_UNPACKED_MB * 2**20 or part > MAX_WORKSHEET_MB * 2**20:
        cause = _("Unpacked, a workbook may be at most {limit} MB, and a worksheet {each} MB.")
        raise InvalidInput(cause, limit=MAX_UNPACKED_MB, each=MAX_WORKSHEET_MB)


def _pieces(part: IO[bytes], slim: bool) -> Iterator[bytes]:
    chunks = iter(partial(part.read, _CHUNK), b"")
    if not slim:
        yield from chunks
        return
    rest = b""
    for chunk in chunks:
        text = rest + chunk
        cut = text.rfind(_ROW)
        if cut <= 0:
            piece, rest = text, b""
        else:
            piece, rest = text[:cut], text[cut:]
            # Whole rows without a value go unparsed, which is where the time is saved.
            if piece.startswith(_ROW) and not any(tag in piece for tag in (b"<v", b"<is", b"<f")):
                continue
        yield _slim(piece)
    yield _slim(rest)


def _slim(xml: bytes) -> bytes:
    if b"<f" in xml or b":f" in xml:
        xml = _UNSAVED.sub(_MARKED, xml)
    return _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))
