"""A lock between processes, which the system releases when its holder ends."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_POLL_SECONDS = 0.01


@contextmanager
def lock(path: Path, seconds: float) -> Iterator[None]:
    """Raises TimeoutError. filelock is slow to load, so it serves only where there is no flock."""
    if (descriptor := _flocked(path, seconds)) is not None:
        try:
            yield
        finally:
            os.close(descriptor)
        return
    from filelock import FileLock

    # Where only a marker file can lock, the file that we have just made would look held.
    with FileLock(path.with_suffix(".other.lock")).acquire(seconds, _POLL_SECONDS):
        yield


def _flocked(path: Path, seconds: float) -> int | None:
    """None on Windows, and on a drive that cannot do it."""
    if sys.platform != "win32":
        import fcntl

        deadline = time.monotonic() + seconds
        while True:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                os.close(descriptor)
                if not isinstance(error, BlockingIOError):
                    break
            else:
                return descriptor
            if time.monotonic() >= deadline:
                raise TimeoutError
            time.sleep(_POLL_SECONDS)
    return None
