"""Cutting the empty rows and cells out of a workbook's XML, before a library parses it.

A spreadsheet saves every row that was ever formatted, and a parser spends as much time and memory
on an empty one as on a full one. The patterns here know the XML that spreadsheets write. Whatever
they do not match stays in, and is only read more slowly.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import IO

_BLOCK_BYTES = 2**16
_WORKSHEET_ROOT = re.compile(rb"<(\w+:)?worksheet[\s>]")

_ODS_ROW_START = b"<table:table-row"
_ODS_EMPTY_ROWS = re.compile(
    rb"""(?:
        <table:table-row (?:\s[^>]*+)?+ (?<!/)> \s*+
        (?:
            <table:table-cell
            (?:\ table:(?:number-columns-repeated|style-name|content-validation-name)="[^"]*+")*+
            \s*+ /> \s*+
        )*+
        </table:table-row> \s*+
    )++""",
    re.VERBOSE,
)
_ODS_ROW_REPEATS = re.compile(rb"""number-rows-repeated\s*=\s*["']([0-9]+)""")

Filter = Callable[[IO[bytes]], Iterator[bytes]]  # Gives what is to be kept of a part of a zip.


def filtered_copy(archive: zipfile.ZipFile, keep: Filter, max_part_mb: int) -> io.BytesIO | None:
    """The archive with each part put through `keep`, or None if a part is still too large."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as source, copy.open(name, "w") as target:
                bytes_written = 0
                for block in keep(source):
                    bytes_written += target.write(block)
                    if bytes_written > max_part_mb * 2**20:
                        return None
    return content


def xlsx_filter(part: IO[bytes]) -> Iterator[bytes]:
    """Drops a worksheet's empty rows and cells.

    A row or cell that does not state its place follows the one before it. So an empty one is
    dropped only if the next does state its place, or there is no next.
    """
    start = part.read(_BLOCK_BYTES)
    root = _WORKSHEET_ROOT.search(start)
    if not root:
        yield start
        yield from iter(lambda: part.read(_BLOCK_BYTES), b"")
        return
    prefix = root[1] or b""
    row_start = b'<%brow r="' % prefix
    empty_cell = _empty_element(prefix + b"c", parent=prefix + b"row")
    empty_row = _empty_element(prefix + b"row", parent=prefix + b"sheetData")
    cell_end = b"</%bc" % prefix  # Every cell that holds anything has one.
    for block, row_follows in _blocks(start, part, row_start):
        only_empty_rows = row_follows and block.startswith(row_start) and cell_end not in block
        if not only_empty_rows:
            yield empty_row.sub(b"", empty_cell.sub(b"", block))


def _empty_element(tag: bytes, parent: bytes) -> re.Pattern[bytes]:
    """Matches <tag r="..."/> or <tag r="..."></tag>, unless the next one's place needs it."""
    pattern = rb"""
        <%(tag)b\ r=" [^>]*+ (?: (?<=/)> | > \s*+ </%(tag)b> ) \s*+
        (?= <%(tag)b\ r=" | </%(parent)b> )
    """
    return re.compile(pattern % {b"tag": tag, b"parent": parent}, re.VERBOSE)


def ods_filter(part: IO[bytes]) -> Iterator[bytes]:
    """Joins each run of empty rows into one repeated row, so that later rows keep their numbers."""
    # These rows do not state their numbers, so a long run of them comes as equal blocks.
    joined = lru_cache(maxsize=8)(partial(_ODS_EMPTY_ROWS.sub, _one_repeated_row))
    for block, _row_follows in _blocks(b"", part, _ODS_ROW_START):
        yield joined(block)


def _one_repeated_row(run: re.Match[bytes]) -> bytes:
    repeats = [int(count) for count in _ODS_ROW_REPEATS.findall(run[0])]
    single_rows = run[0].count(_ODS_ROW_START) - len(repeats)
    return b'<table:table-row table:number-rows-repeated="%d"/>' % (single_rows + sum(repeats))


def _blocks(start: bytes, rest: IO[bytes], row_start: bytes) -> Iterator[tuple[bytes, bool]]:
    """The XML in pieces, cut before a `row_start` where there is one, and whether each was."""
    waiting = start
    while more := rest.read(_BLOCK_BYTES):
        waiting += more
        cut = waiting.rfind(row_start)
        if cut > 0:
            yield waiting[:cut], True
            waiting = waiting[cut:]
        else:
            yield waiting, False
            waiting = b""
    yield waiting, False
