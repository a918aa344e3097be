"""The file of merged names."""

import json
from typing import Any

from whist_score.errors import StorageError, WhistError
from whist_score.game.names import clean_name
from whist_score.history.merges import Merge, Merges
from whist_score.i18n import _
from whist_score.store import atomic, codec, folder

_FILE = "merges.json"


def read() -> Merges:
    path = folder.home() / _FILE
    try:
        return decode(json.loads(folder.read(path)))
    except (FileNotFoundError, NotADirectoryError):
        return Merges()
    except OSError as error:
        raise folder.unreadable(path, error) from None
    except (ValueError, StorageError):
        cause = _("{path} is damaged. Restore it from a backup, or remove it.")
        raise StorageError(cause, path=path) from None


def write(merges: Merges, stage: atomic.Stage) -> None:
    stage(folder.home() / _FILE, json.dumps(encode(merges), indent=1).encode())


def encode(merges: Merges) -> list[dict[str, Any]]:
    return [each._asdict() for each in merges.all]


def decode(data: Any) -> Merges:
    try:
        found: tuple[Merge, ...] = codec.reader(tuple[Merge, ...])(data)
        return Merges(each._replace(new=clean_name(each.new)) for each in found)
    except (TypeError, LookupError, WhistError):
        raise StorageError(_("Its merged names are damaged.")) from None
