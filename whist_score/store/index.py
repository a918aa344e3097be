"""Summaries of all games and the ratings from them, cached in files that can be deleted."""

import json
import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from whist_score.errors import NoSuchGame, StorageError
from whist_score.history import ratings as rating
from whist_score.history.summary import Finish, Summary, summarise
from whist_score.store import atomic, folder, games

# Raise this whenever a Summary's fields or their meaning change, or the model of ratings does.
_VERSION = 8
_PLAYERS = Summary._fields.index("players")
_RATINGS_KEPT = 8  # Each choice of games has its own.

# Passes game ids through, and may show how far the work has got.
Track = Callable[[Sequence[str]], Iterable[str]]


class Archive(NamedTuple):
    games: list[Summary]
    skipped: list[StorageError]


def archive(track: Track = iter) -> Archive:
    """Every game that can be read, by id. Only files changed since last time are opened."""
    stamps = {game_id: stamp(file) for game_id, file in folder.game_files().items()}
    cached = _read("index")
    rows = {key: row for key, row in cached.items() if row[0] and stamps.get(key) == row[0]}
    changed = len(rows) < len(cached)
    skipped = []
    for game_id in track([key for key in stamps if key not in rows]):
        try:
            rows[game_id] = stamps[game_id], summarise(games.read(game_id))
            changed = True
        except StorageError as error:
            skipped.append(error)
        except NoSuchGame:
            continue
    if changed:
        _write("index", rows)
    return Archive([_summary(rows[key][1]) for key in stamps if key in rows], skipped)


def deleted() -> list[Summary]:
    """The games that are put away, as far as they can be read."""
    found = []
    for game_id in folder.deleted_ids():
        with suppress(StorageError, NoSuchGame):
            found.append(summarise(games.read(game_id, deleted=True)))
    return found


def ratings(counted: Sequence[Summary]) -> rating.Ratings:
    """The ratings after these games, replayed only from where cached ones leave off."""
    basis, kept = rating.basis(counted), _read("ratings")
    usable = (row for key, row in kept.items() if key == _digest(basis[: row[0]]))
    done, values = max(usable, key=lambda row: row[0], default=(0, {}))
    found = rating.ratings(counted[done:], {who: rating.Rating(*values[who]) for who in values})
    if done < len(counted):
        kept[_digest(basis)] = len(counted), found
        _write("ratings", dict([*kept.items()][-_RATINGS_KEPT:]))
    return found


def stamp(file: os.DirEntry[str] | Path) -> str:
    """Changes with the file. Its ctime does so even where a copy keeps the size and the date."""
    try:
        status = file.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _summary(row: Sequence[Any]) -> Summary:
    players = [*map(Finish._make, row[_PLAYERS])]
    return Summary._make((*row[:_PLAYERS], players, *row[_PLAYERS + 1 :]))


def _digest(lines: Sequence[str]) -> str:
    return sha256("\n".join(lines).encode(errors="backslashreplace")).hexdigest()


def _header(body: bytes) -> bytes:
    return f"whist-index {_VERSION} {zlib.crc32(body)}".encode()


def _read(name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        header, _newline, body = (folder.home() / name).read_bytes().partition(b"\n")
        if header == _header(body):
            return dict(json.loads(body))
    return {}


def _write(name: str, rows: dict[str, Any]) -> None:
    body = json.dumps(rows, separators=(",", ":")).encode()
    # A folder that is busy or read-only only makes the next run slower.
    with suppress(StorageError), folder.locked("index", seconds=0):
        atomic.write(folder.home() / name, _header(body) + b"\n" + body)
