"""Reading our own JSON.

A backup as we wrote it is `streamed` a game at a time, so its size costs no memory. Any other
JSON is read `whole`.
"""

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

CHUNK = 2**16  # Bytes read at a time.
_OUR_OPENING = re.compile(
    rb'\s*{\s*"format"\s*:\s*"%b"\s*,\s*"format_version"' % BACKUP_FORMAT.encode()
)
_GAMES_OPENING = re.compile(rb'"games"\s*:\s*\[')  # Within a text, its quotes would be escaped.


class Backup(NamedTuple):
    documents: Iterable[Any]  # Each game, as parsed JSON.
    belongings: Mapping[str, Any] = {}  # The file's other keys: saved rules, seasons and merges.


def streamed(start: bytes, stream: BinaryIO) -> Backup | None:
    """The backup, or None unless it begins as ours do. `start` has been read from `stream`."""
    start = start.removeprefix(codecs.BOM_UTF8)
    if not _OUR_OPENING.match(start):
        return None
    start = _read_up_to_the_games(start, stream)
    header = _header(start)
    codec.check_version(header["format_version"])
    later_chunks = iter(partial(stream.read, CHUNK), b"")
    return Backup(_game_documents(chain([start], later_chunks)), header)


def _read_up_to_the_games(start: bytes, stream: BinaryIO) -> bytes:
    """`start`, with as much more as it takes to reach the list of games."""
    while not _GAMES_OPENING.search(start) and len(start) < MAX_IMPORT_MB * 2**20:
        more = stream.read(len(start))
        if not more:
            break
        start += more
    return start


def _header(start: bytes) -> Any:
    """All that stands before the games, parsed as if their list were empty and ended the file."""
    games_opening = _GAMES_OPENING.search(start)
    return _parsed(start[: games_opening.end()] + b"]}" if games_opening else b"{")


def _game_documents(chunks: Iterable[bytes]) -> Iterator[Any]:
    """Each game, as soon as the chunks that hold it have been read."""
    import ijson

    documents = ijson.sendable_list()
    parser = ijson.items_coro(documents, "games.item", use_float=True)
    bytes_read = 0
    try:
        for chunk in chunks:
            bytes_read += len(chunk)
            if bytes_read > MAX_BACKUP_MB * 2**20:
                cause = _("A file to import may be at most {limit} MB.")
                raise InvalidInput(cause, limit=MAX_BACKUP_MB)
            parser.send(chunk)
            yield from documents
            documents.clear()
        parser.close()
    except (ijson.JSONError, ValueError) as error:
        raise _invalid_json(error) from None


def whole(text: str) -> Backup:
    """An export that has been rearranged, or a game's own file from a data folder."""
    contents = _parsed(text)
    match contents:
        case {"format": str(name), "format_version": version, "games": [*documents]} if (
            name == BACKUP_FORMAT
        ):
            codec.check_version(version)
            return Backup(documents, contents)
        case {"game": {"1": document}}:
            return Backup([document])
    hint = _(
        "Turn it into a CSV file with a row for each player in each round, and the columns "
        "Round, Cards, Player, Bid, Tricks. A Game or Date column tells several games apart."
    )
    raise InvalidInput(_("This JSON was not written by 'whist export'."), hint)


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _invalid_json(error) from None


def _invalid_json(error: Exception) -> InvalidInput:
    first_line = str(error).partition("\n")[0]
    return InvalidInput(_("This is not valid JSON: {reason}."), reason=first_line.rstrip("."))


def backup_games(documents: Iterable[Any], notes: list[str]) -> Iterator[Game]:
    """The games of a backup. Any that would open in a data folder is taken, if it can be scored."""
    for number, document in enumerate(documents, 1):
        place = _("game {number} of the file").format(number=number)
        with within(place):
            game = codec.decode(document)
            check_playable(game)
        notes.extend(f"{place}: {note}" for note in _notes_on_names(game))
        yield game


def _notes_on_names(game: Game) -> Iterator[str]:
    """A note for each name that a new game would refuse."""
    for name in game.state.names:
        try:
            clean_name(name)
        except InvalidInput as error:
            yield f"{error.cause} " + _("It is kept, and 'whist rename' changes it.")
