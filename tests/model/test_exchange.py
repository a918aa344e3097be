"""Three folders change games and pass exports around in any order, some of them from format 3.

`WHIST_EVENINGS=300 pytest tests/model --timeout 0` runs that many.
"""

import os

import pytest

from tests.model.folders import STEPS, Folders, exchange_everything
from tests.model.test_evenings import EVENINGS


def what_is_shown(club, name):
    """A folder may have declined the merge of Eva into Evinha."""
    club.go(name)
    games = club.documents()
    finished = [game for game in games.values() if game["state"] == "finished"]
    assert club.whist.json("league")["games"] == len(finished)
    return {
        uid: ([name.replace("Evinha", "Eva") for name in game["totals"]], club.scores(game))
        for uid, game in games.items()
    }


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_folders_end_alike_and_no_change_goes_without_a_question(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    club = Folders(tmp_path, seed)
    try:
        for _step in range(60):
            club.go(club.random.choice("abc"))
            club.random.choice(STEPS)(club)
        exchange_everything(club)
        assert what_is_shown(club, "a") == what_is_shown(club, "b") == what_is_shown(club, "c")
    except AssertionError as error:
        error.add_note("\n".join(club.log))
        raise
