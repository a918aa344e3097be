"""The data folder: where it is, its locks, its game ids and which game is current."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whist_score.errors import NoSuchGame, SaveFailed, StorageError
from whist_score.i18n import _
from whist_score.store import atomic
from whist_score.text import quoted

LOCK_SECONDS = 15
_ID = re.compile(r"[1-9][0-9]{0,11}")


def home() -> Path:
    if chosen := os.environ.get("WHIST_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's own raises on ~nobody)
    from platformdirs import user_data_path

    return user_data_path("whist-score", appauthor=False)


def game_path(game_id: str) -> Path:
    if not _ID.fullmatch(game_id):
        raise no_such_game(game_id)
    return home() / "games" / f"{game_id}.json"


def no_such_game(game_id: str) -> NoSuchGame:
    cause = _("There is no game {game}.")
    return NoSuchGame(cause, _("'whist games' lists them."), game=quoted(game_id))


def game_files() -> dict[str, os.DirEntry[str]]:
    """Every game's file by its id, lowest first."""
    folder = home() / "games"
    try:
        with os.scandir(folder) as entries:
            found = {each.name[:-5]: each for each in entries if each.name.endswith(".json")}
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise unreadable(folder, error) from None
    return {game_id: found[game_id] for game_id in sorted(filter(_ID.fullmatch, found), key=int)}


def next_id() -> int:
    """Never the id of a deleted game, which a window left open could still write to."""
    return max(map(int, [*game_files(), _read_id("last-deleted") or "0"])) + 1


def current_id() -> str | None:
    return _read_id("current")


def set_current(game_id: str, stage: atomic.Stage = atomic.write) -> None:
    stage(home() / "current", f"{game_id}\n".encode())


def remove_game(game_id: str) -> None:
    path = game_path(game_id)
    if int(game_id) > int(_read_id("last-deleted") or 0):
        atomic.write(home() / "last-deleted", f"{game_id}\n".encode())
    with atomic.saving(path):
        path.unlink(missing_ok=True)
        if current_id() == game_id:
            (home() / "current").unlink()
    atomic.sync_folder(path.parent)


@contextmanager
def locked(name: str, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Hold the lock on "entries" (changes to games), "ids" (adding and removing) or "index"."""
    from filelock import FileLock, Timeout

    folder = home()
    lock = FileLock(folder / f"{name}.lock")
    with atomic.saving(folder):
        (folder / "games").mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=seconds, poll_interval=0.01)
        except Timeout:
            cause = _("Another whist command is still writing to {path}. Try again when it ends.")
            raise SaveFailed(cause, path=folder) from None
    try:
        yield
    finally:
        lock.release()


def unreadable(path: Path | str, error: OSError) -> StorageError:
    cause = _("Cannot read {path}: {reason}.")
    return StorageError(cause, path=path, reason=error.strerror or error)


def _read_id(name: str) -> str | None:
    path = home() / name
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise unreadable(path, error) from None
    return text if _ID.fullmatch(text) else None
