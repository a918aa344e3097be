"""The lock between processes."""

import errno

import pytest

from tests.support.commands import posix_only
from whist_score.errors import SaveFailed
from whist_score.store import folder


def test_it_shuts_out_a_second_writer_until_it_is_let_go():
    for _turn in range(2):
        with folder.locked("entries"), pytest.raises(SaveFailed, match="still writing"):
            folder.locked("entries", 0.02).__enter__()


@posix_only
@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_drive_without_flock_saves_or_names_the_cause(table, monkeypatch, code):
    def flock(*_arguments):
        raise OSError(code, "unsupported")

    monkeypatch.setattr("fcntl.flock", flock)
    if code == errno.ENOSYS:
        assert table.json("bid 1")["bids"] == {"Bia": 1}
    else:
        assert "cannot lock files" in table.refuses("bid 1")
