"""Summaries of all games, cached in a file that can be deleted at any time."""

import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from whist_score.errors import NoSuchGame, StorageError
from whist_score.history.summary import Finish, Summary, summarise
from whist_score.store import atomic, folder, games

# Raise this whenever a Summary's fields or their meaning change.
_VERSION = 1

# Passes game ids through, and may show how far the work has got.
Track = Callable[[Sequence[str]], Iterable[str]]


class Archive(NamedTuple):
    games: list[Summary]
    skipped: list[StorageError]


def archive(track: Track = iter) -> Archive:
    """Every game that can be read, by id. Only files changed since last time are opened."""
    stamps = {}
    for game_id, file in folder.game_files().items():
        try:
            status = file.stat()
            stamps[game_id] = [status.st_size, status.st_mtime_ns, status.st_ino]
        except OSError:
            stamps[game_id] = []
    cached = _read()
    rows = {key: row for key, row in cached.items() if stamps.get(key) == row[0]}
    changed = len(rows) < len(cached)
    skipped = []
    for game_id in track([key for key in stamps if key not in rows]):
        try:
            rows[game_id] = [stamps[game_id], summarise(games.read(game_id))]
            changed = True
        except StorageError as error:
            skipped.append(error)
        except NoSuchGame:
            continue
    if changed:
        _write(rows)
    return Archive([_summary(rows[key][1]) for key in stamps if key in rows], skipped)


def _summary(row: Any) -> Summary:
    return Summary._make([*row[:-1], [Finish._make(line) for line in row[-1]]])


def _header(body: bytes) -> bytes:
    return f"whist-index {_VERSION} {zlib.crc32(body)}".encode()


def _read() -> dict[str, Any]:
    with suppress(OSError):
        header, _newline, body = (folder.home() / "index").read_bytes().partition(b"\n")
        if header == _header(body):
            return dict(json.loads(body))
    return {}


def _write(rows: dict[str, Any]) -> None:
    body = json.dumps(rows, separators=(",", ":")).encode()
    # A folder that is busy or read-only only makes the next run slower.
    with suppress(StorageError), folder.locked("index", seconds=0):
        atomic.write(folder.home() / "index", _header(body) + b"\n" + body)
