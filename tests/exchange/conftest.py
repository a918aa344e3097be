import os

import pytest


@pytest.fixture
def go(monkeypatch, tmp_path, home):
    """Moves to another data folder, or with no name back to the first."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    return lambda name="": monkeypatch.setenv("WHIST_HOME", str(tmp_path / name if name else home))


@pytest.fixture
def lent(table, go):
    """A finished game that a friend has too, in whose folder we are."""
    table.play()
    table("export out.json")
    go("friend")
    table("import out.json")
    table("resume 1")
    return table
