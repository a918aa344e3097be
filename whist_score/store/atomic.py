"""Writes that a crash or a full disk cannot leave half done."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from whist_score.errors import SaveFailed
from whist_score.i18n import _

Stage = Callable[[Path, bytes], None]


@contextmanager
def transaction() -> Iterator[Stage]:
    """Stage any number of files, which replace their targets only once all are on disk.

    A temporary file's name is fixed, so that a crash leaves no litter behind for long.
    Writers of the same target must therefore hold a lock.
    """
    staged: dict[Path, Path] = {}

    def stage(target: Path, content: bytes) -> None:
        staged[target] = target.with_name(f".{target.name}.tmp")
        with saving(target), staged[target].open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())

    created = []
    try:
        yield stage
        for target, temporary in staged.items():
            with saving(target):
                if not target.exists():
                    created.append(target)
                _replace(temporary, target)
    except BaseException:
        for path in (*staged.values(), *created):
            with suppress(OSError):
                path.unlink()
        raise
    for folder in {target.parent for target in staged}:
        sync_folder(folder)


def write(target: Path, content: bytes) -> None:
    with transaction() as stage:
        stage(target, content)


def write_elsewhere(target: Path, content: bytes) -> None:
    """Write a file of the user's. A link keeps pointing at it, and a device is written in place."""
    with saving(target):
        if target.exists() and not target.is_file():
            target.write_bytes(content)
            return
        real = target.resolve() if target.is_symlink() else target
    write(real, content)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn an operating system's error into one that names `path`."""
    try:
        yield
    except OSError as error:
        cause = _("Cannot write to {path}: {reason}. Nothing was changed.")
        hint = _("Check the folder's permissions and free space.")
        raise SaveFailed(cause, hint, path=path, reason=error.strerror or error) from None


def sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder. The files are in place by now,
    # so reporting a failure would be untrue.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace(temporary: Path, target: Path) -> None:
    # Windows refuses while a reader or a virus scanner has the target open.
    retries = 50 if sys.platform == "win32" else 0
    for _attempt in range(retries):
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(0.02)
    temporary.replace(target)
