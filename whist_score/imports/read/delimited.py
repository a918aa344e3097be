"""Text files: CSV, TSV and Markdown tables."""

import csv
import html
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from whist_score.errors import InvalidInput, WhistError
from whist_score.exports.sheets import unguarded
from whist_score.i18n import _
from whist_score.imports.cells import Row
from whist_score.imports.read.grids import Budget, Record
from whist_score.limits import SAMPLE_ROWS
from whist_score.text import encoding_of, quoted
from whist_score.views.wording.marks import CROWN

_SEPARATORS = "\t;,|"
_START = 200_000
_RULE = r"[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?\s*"  # Under a Markdown heading.
_LINK = re.compile(r"^(?:\[\[([^][]+)\]\]|\[([^][]+)\]\([^()]*\))$")


class TextFile(NamedTuple):
    """Decoded only as it is read, since text can take four times the room of its bytes."""

    content: bytes
    encoding: str

    def open(self) -> io.TextIOWrapper:
        stream = io.TextIOWrapper(io.BytesIO(self.content), self.encoding, newline="")
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream


def text_file(content: bytes, named: str | None) -> TextFile:
    """Unicode or Windows-1252, unless the user has `named` the encoding."""
    encoding = named or encoding_of(content)
    try:
        if encoding:
            deque(iter(partial(TextFile(content, encoding).open().read, _START), ""), 0)
            return TextFile(content, encoding)
    except LookupError:
        raise InvalidInput(_("{text} is not an encoding."), text=quoted(named or "")) from None
    except ValueError:
        pass
    cause = _("This is not text in a known encoding.")
    raise InvalidInput(cause, _("Save it as UTF-8, or name the encoding with --encoding."))


def text_rows(file: TextFile, has_table: Callable[[list[Row]], bool]) -> Iterable[Row]:
    """The separator is the one that reveals a table."""
    start = file.open().read(_START)
    if declared := re.match(r'"?sep=([^\w"\r\n])"?[\r\n]', start):
        return islice(_csv_rows(file.open(), declared[1]), 1, None)
    if any(len(line) < 5000 and re.fullmatch(_RULE, line) for line in start.splitlines()):
        return Budget().rows(_markdown_records(file.open()))
    separators = sorted(_SEPARATORS, key=start.count, reverse=True)
    for separator in separators:
        with suppress(WhistError):
            if has_table(_first_rows(start, separator)):
                return _csv_rows(file.open(), separator)
    # With no table there is nothing to import, and the first rows are enough to say why.
    return _first_rows(start, separators[0])


def _first_rows(start: str, separator: str) -> list[Row]:
    return [*islice(_csv_rows(io.StringIO(start, newline=""), separator), 2 * SAMPLE_ROWS)]


def _csv_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    bare = ([*map(unguarded, each)] if "'" in "".join(each) else each for each in records)
    try:
        yield from Budget().rows(enumerate(bare, 1))
    except csv.Error as error:
        raise InvalidInput(_("This is not readable CSV ({reason})."), reason=error) from None


def _markdown_records(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if "|" not in line:
            yield number, [_plain(re.sub(r"^(#+ |```\w*)", "", line))]
        elif line.strip("|:- \t"):
            yield number, [*map(_plain, re.split(r"(?<!\\)\|", line.removeprefix("|")))]


def _plain(cell: str) -> str:
    """Without emphasis, links, code marks, escapes and a winner's crown."""
    emphasised = re.fullmatch(r"(\*\*|__|[*_`])(.+)\1", cell.strip())
    text = (emphasised[2] if emphasised else cell).strip().removesuffix(f" {CROWN}")
    text = _LINK.sub(r"\1\2", text)
    return html.unescape(re.sub(r"\\([^\w\s]|_)", r"\1", text))
