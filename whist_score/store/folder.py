"""The data folder: where it is, its locks, its game ids and which game is current."""

import errno
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from whist_score.errors import NoSuchGame, SaveFailed, StorageError
from whist_score.i18n import _
from whist_score.store import atomic, batch
from whist_score.store.locks import lock
from whist_score.text import quoted

T = TypeVar("T")

LOCK_SECONDS = 15
_NAME = "whist-score"
_ID = re.compile(r"[1-9][0-9]{0,11}")
_GAME_FILE = rf"{_ID.pattern}\.json"


def home() -> Path:
    if chosen := os.environ.get("WHIST_HOME"):
        return user_path(chosen)
    from platformdirs import user_data_path

    places = [user_data_path(_NAME, appauthor=False), *_other_places()]
    return next((place for place in places if (place / "games").is_dir()), places[0])


def other_homes() -> list[Path]:
    """Data folders that also hold games, but are not the one in use."""
    if os.environ.get("WHIST_HOME"):
        return []
    return [
        place for place in _other_places() if place != home() and any(place.glob("games/*.json"))
    ]


def _other_places() -> list[Path]:
    """On macOS, some releases of platformdirs follow XDG_DATA_HOME and others do not."""
    xdg, system = os.environ.get("XDG_DATA_HOME", "").strip(), sys.platform
    if system != "darwin" or not xdg:
        return []
    return [Path.home() / "Library" / "Application Support" / _NAME, Path(xdg) / _NAME]


def user_path(typed: str) -> Path:
    """With ~ expanded, which no shell on Windows does."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on ~nobody)


def game_path(game_id: str) -> Path:
    if not _ID.fullmatch(game_id):
        raise no_such_game(game_id)
    return home() / "games" / f"{game_id}.json"


def no_such_game(game_id: str) -> NoSuchGame:
    if is_deleted(game_id):
        hint = _("'whist recover --game {game}' brings it back.").format(game=game_id)
        return NoSuchGame(_("Game {game} is deleted."), hint, game=game_id)
    cause = _("There is no game {game}.")
    return NoSuchGame(cause, _("'whist games' lists them."), game=quoted(game_id))


def game_files() -> dict[str, os.DirEntry[str]]:
    """Every game's file by its id, lowest first."""
    is_a_game = re.compile(_GAME_FILE).fullmatch
    found = {file.name[:-5]: file for file in _listing() if is_a_game(file.name)}
    return {game_id: found[game_id] for game_id in sorted(found, key=int)}


def strays() -> list[Path]:
    """Files among the games under other names, such as a sync service's conflict copies."""
    is_a_game = re.compile(_GAME_FILE).fullmatch
    others = (file for file in _listing() if not is_a_game(file.name))
    return sorted(Path(file) for file in others if ".json" in file.name and file.name[0] != ".")


def _listing() -> list[os.DirEntry[str]]:
    _settle()
    folder = home() / "games"
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise unreadable(folder, error) from None


def next_id() -> int:
    """Never the id of a deleted game, which a window left open could still write to."""
    return max(map(int, [*game_files(), *deleted_ids(), _read_id("last-deleted") or "0"])) + 1


def current_id() -> str | None:
    return _read_id("current")


def set_current(game_id: str, stage: atomic.Stage = atomic.write) -> None:
    stage(home() / "current", f"{game_id}\n".encode())


def deleted_path(game_id: str) -> Path:
    return home() / "deleted" / game_path(game_id).name


def deleted_ids() -> list[str]:
    found = (path.stem for path in (home() / "deleted").glob("*.json"))
    return sorted(filter(_ID.fullmatch, found), key=int)


def is_deleted(game_id: str) -> bool:
    return (
        bool(_ID.fullmatch(game_id))
        and not game_path(game_id).exists()
        and deleted_path(game_id).exists()
    )


def remove_game(game_id: str, for_good: bool) -> None:
    path, away = game_path(game_id), deleted_path(game_id)
    _settle()
    note_removed(game_id)
    with atomic.saving(path):
        if for_good:
            (away if is_deleted(game_id) else path).unlink(missing_ok=True)
        else:
            _move(path, away)
        if current_id() == game_id:
            (home() / "current").unlink()
    atomic.sync_folder(path.parent)


def bring_back(game_id: str) -> None:
    with atomic.saving(game_path(game_id)):
        _move(deleted_path(game_id), game_path(game_id))


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    atomic.replace(source, target)
    atomic.sync_folder(target.parent)


def erased() -> list[str]:
    """The uids of the games that were erased here, which a new backup may therefore lack."""
    try:
        return read(home() / "erased").decode(errors="replace").split()
    except OSError:
        return []


def note_erased(*uids: str, stage: atomic.Stage = atomic.write) -> None:
    stage(home() / "erased", "".join(f"{each}\n" for each in [*erased(), *uids]).encode())


def note_removed(game_id: str, stage: atomic.Stage = atomic.write) -> None:
    """So that its id is not given out again."""
    if int(game_id) > int(_read_id("last-deleted") or 0):
        stage(home() / "last-deleted", f"{game_id}\n".encode())


@contextmanager
def locked(name: str, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Hold "entries" (changes), "ids" (adding and removing), or a lock on one file."""
    folder = home()
    with ExitStack() as held:
        with atomic.saving(folder):
            (folder / "games").mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(lock(folder / f"{name}.lock", seconds))
            except TimeoutError:
                cause = _(
                    "Another whist command is still writing to {path}. Try again when it ends."
                )
                raise SaveFailed(cause, path=folder) from None
            except OSError as error:
                if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP):
                    raise
                cause = _("The drive of {path} cannot lock files, so nothing can be saved there.")
                hint = _("Set WHIST_HOME to a folder on this computer.")
                raise SaveFailed(cause, hint, path=folder) from None
        yield


@contextmanager
def transaction(removing: Sequence[Path] = ()) -> Iterator[atomic.Stage]:
    """Stage any number of files, which then all replace their targets, or none does.

    The files that are in `removing` by then go in the same step, even if they were staged.
    """
    targets: dict[Path, None] = {}

    def stage(target: Path, content: bytes) -> None:
        targets[target] = None
        atomic.write_beside(target, atomic.temporary_for(target), content, fully=False)

    try:
        yield stage
        if targets:
            with locked("batch"):
                batch.commit(home(), [path for path in targets if path not in removing], removing)
    finally:
        if not batch.unfinished(home()):
            batch.tidy([*targets, *removing])


def read(path: Path) -> bytes:
    _settle()
    return atomic.read(path)


def read_json(name: str, decode: Callable[[Any], T]) -> T | None:
    """One of the folder's own small files, if it is there."""
    path = home() / name
    try:
        return decode(json.loads(read(path)))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, RecursionError, StorageError):
        cause = _("{path} is damaged. Restore it from a backup, or remove it.")
        raise StorageError(cause, path=path) from None


def _settle() -> None:
    """Wait for a batch that is under way, or undo one that was cut short."""
    if batch.unfinished(home()):
        with locked("batch"):
            batch.roll_back(home())


def unreadable(path: Path | str, error: OSError) -> StorageError:
    cause = _("Cannot read {path}: {reason}.")
    return StorageError(cause, path=path, reason=error.strerror or error)


def _read_id(name: str) -> str | None:
    path = home() / name
    try:
        text = read(path).decode("utf-8-sig", errors="replace").strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise unreadable(path, error) from None
    return text if _ID.fullmatch(text) else None
