"""Reading our own JSON. A backup is taken a game at a time, so its size costs no memory."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from whist_score.errors import InvalidInput, within
from whist_score.exports.to_json import BACKUP_FORMAT
from whist_score.game.journal import Game
from whist_score.game.names import clean_name
from whist_score.game.start import check_playable
from whist_score.i18n import _
from whist_score.limits import MAX_BACKUP_MB, MAX_IMPORT_MB
from whist_score.store import codec

CHUNK = 2**16
_HEAD = re.compile(rb'\s*{\s*"format"\s*:\s*"%b"\s*,\s*"format_version"' % BACKUP_FORMAT.encode())
_GAMES = re.compile(rb'"games"\s*:\s*\[')  # Within a text, its quotes would be escaped.


class Backup(NamedTuple):
    documents: Iterable[Any]  # Of its games.
    belongings: Mapping[str, Any] = {}


def streamed(start: bytes, stream: BinaryIO) -> Backup | None:
    """If the file begins as our exports do. `start` is read already."""
    start = start.removeprefix(codecs.BOM_UTF8)
    if not _HEAD.match(start):
        return None
    while not (games := _GAMES.search(start)) and len(start) < MAX_IMPORT_MB * 2**20:
        if not (more := stream.read(len(start))):
            break
        start += more
    head = _parsed(start[: games.end()] + b"]}" if games else b"{")
    codec.check_version(head["format_version"])
    return Backup(_items(chain([start], iter(partial(stream.read, CHUNK), b""))), head)


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _invalid(error) from None


def whole(text: str) -> Backup:
    """An export that has been rearranged, or a game's own file from a data folder."""
    match everything := _parsed(text):
        case {"format": str(name), "format_version": version, "games": [*documents]} if (
            name == BACKUP_FORMAT
        ):
            codec.check_version(version)
            return Backup(documents, everything)
        case {"game": {"1": document}}:
            return Backup([document])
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


def _items(chunks: Iterable[bytes]) -> Iterator[Any]:
    import ijson

    found = ijson.sendable_list()
    parser, size = ijson.items_coro(found, "games.item", use_float=True), 0
    try:
        for chunk in chunks:
            if (size := size + len(chunk)) > MAX_BACKUP_MB * 2**20:
                cause = _("A file to import may be at most {limit} MB.")
                raise InvalidInput(cause, limit=MAX_BACKUP_MB)
            parser.send(chunk)
            yield from found
            found.clear()
        parser.close()
    except (ijson.JSONError, ValueError) as error:
        raise _invalid(error) from None


def _invalid(error: Exception) -> InvalidInput:
    return InvalidInput(
        _("This is not valid JSON: {reason}."), reason=str(error).partition("\n")[0].rstrip(".")
    )
