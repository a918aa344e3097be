"""The lock between processes."""

import errno

import pytest
from filelock import FileLock

from tests.support.commands import posix_only
from whist_score.store.locks import lock


def test_it_shuts_out_itself_and_earlier_releases_until_it_is_let_go(tmp_path):
    path = tmp_path / "a.lock"
    ways = [lambda: lock(path, 0.02), lambda: FileLock(path, timeout=0.02)]
    for first in ways:
        for second in ways:
            with first(), pytest.raises(TimeoutError), second():
                pass


@posix_only
def test_a_drive_without_flock_is_left_to_filelock(tmp_path, monkeypatch):
    import fcntl

    real = fcntl.flock

    def once(*_arguments):
        monkeypatch.setattr(fcntl, "flock", real)
        raise OSError(errno.ENOSYS, "no flock here")

    monkeypatch.setattr(fcntl, "flock", once)
    with lock(tmp_path / "a.lock", 1), pytest.raises(TimeoutError), lock(tmp_path / "a.lock", 0):
        pass
