"""Which saved rules and seasons this folder has had, so that its own backups hold no news."""

from contextlib import suppress

from whist_score.errors import StorageError
from whist_score.store import atomic, folder
from whist_score.text import folded

_FILE = "former"


def mark(name: str, content: object) -> str:
    from hashlib import sha256

    return sha256(ascii([folded(name), content]).encode()).hexdigest()[:20]


def marks() -> set[str]:
    try:
        return set(folder.read(folder.home() / _FILE).decode(errors="replace").split())
    except OSError:
        return set()


def note(*new: str) -> None:
    """Where it cannot, an export only asks for a needless import."""
    if not marks().issuperset(new):
        with suppress(StorageError), folder.locked("former"):
            lines = sorted(marks().union(new))
            atomic.write(folder.home() / _FILE, "".join(f"{line}\n" for line in lines).encode())
