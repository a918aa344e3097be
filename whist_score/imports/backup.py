"""Reading our own JSON. A backup is taken a game at a time, so its size costs no memory."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO

from whist_score.errors import InvalidInput, within
from whist_score.exports.to_json import BACKUP_FORMAT
from whist_score.game.journal import Game
from whist_score.game.names import clean_name
from whist_score.game.start import check_playable
from whist_score.i18n import _
from whist_score.limits import MAX_BACKUP_MB, MAX_IMPORT_MB
from whist_score.store import codec
from whist_score.text import wide_encoding

CHUNK = 2**16
_HEAD = re.compile(
    rf'\s*{{\s*"format"\s*:\s*"{BACKUP_FORMAT}"\s*,\s*"format_version"\s*:\s*([0-9]{{1,9}})\s*,'
    r'\s*"games"\s*:\s*\['
)


def streamed(start: bytes, stream: BinaryIO) -> Iterator[Any] | None:
    """The games' documents, if the file begins as our exports do. `start` is read already."""
    encoding = wide_encoding(start) or "utf-8"
    head = _HEAD.match(start[:1000].decode(encoding, "ignore"))
    if head is None:
        return None
    codec.check_version(int(head[1]))
    chunks = chain([start], iter(partial(stream.read, CHUNK), b""))
    return _Documents(codecs.iterdecode(chunks, encoding), head.end()).all()


def documents_in(text: str) -> list[Any]:
    """Those of an export that has been rearranged, or of a game's own file from a data folder."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _invalid(error) from None
    match whole:
        case {"format": str(name), "format_version": version, "games": [*documents]} if (
            name == BACKUP_FORMAT
        ):
            codec.check_version(version)
            return documents
        case {"game": {"1": document}}:
            return [document]
    hint = _(
        "Turn it into a CSV file with a row for each player in each round, and the columns "
        "Round, Cards, Player, Bid, Tricks. A Game or Date column tells several games apart."
    )
    raise InvalidInput(_("This JSON was not written by 'whist export'."), hint)


def backup_games(documents: Iterable[Any], notes: list[str]) -> Iterator[Game]:
    """Whatever opens in a data folder is taken, unless its formulas would fail."""
    for number, document in enumerate(documents, 1):
        place = _("game {number} of the file").format(number=number)
        with within(place):
            game = codec.decode(document)
            check_playable(game)
        for name in game.state.names:
            try:
                clean_name(name)
            except InvalidInput as error:
                notes.append(
                    f"{place}: {error.cause} " + _("It is kept, and 'whist rename' changes it.")
                )
        yield game


class _Documents:
    """The items of a JSON array, from text that comes in pieces."""

    def __init__(self, pieces: Iterator[str], start: int) -> None:
        self._pieces, self._start = pieces, start
        self._text, self._read = "", 0

    def all(self) -> Iterator[Any]:
        try:
            self._more()
            self._text = self._text[self._start :]
            while self._next_mark() != "]":
                yield self._document()
                if self._next_mark() == ",":
                    self._text = self._text[1:]
                elif self._next_mark() != "]":
                    raise ValueError(_("it is cut short"))
            while self._more(len(self._text)) and len(self._text) < MAX_IMPORT_MB * 2**20:
                pass
            json.loads('{"games":[' + self._text)
        except (ValueError, RecursionError) as error:
            raise _invalid(error) from None

    def _next_mark(self) -> str:
        while not (text := self._text.lstrip()):
            self._text = ""
            if not self._more():
                break
        self._text = text
        return text[:1]

    def _document(self) -> Any:
        while True:
            try:
                document, end = json.JSONDecoder().raw_decode(self._text)
            except json.JSONDecodeError as error:
                # It may only be incomplete so far.
                if len(self._text) > MAX_IMPORT_MB * 2**20 or not self._more(len(self._text)):
                    raise ValueError(error.msg) from None
            else:
                self._text = self._text[end:]
                return document

    def _more(self, wanted: int = 0) -> bool:
        """Whether there was any more."""
        more = "".join(islice(self._pieces, 1 + wanted // CHUNK))
        self._text, self._read = self._text + more, self._read + len(more)
        if self._read > MAX_BACKUP_MB * 2**20:
            raise InvalidInput(
                _("A file to import may be at most {limit} MB."), limit=MAX_BACKUP_MB
            )
        return bool(more)


def _invalid(error: Exception) -> InvalidInput:
    return InvalidInput(_("This is not valid JSON: {reason}."), reason=error)
