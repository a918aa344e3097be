"""What the score sheet explains, and where."""

import html
import re

import pytest

from tests.support.commands import write
from tests.views.tables import points_only, store, totals_only

STREAKS = "[streak]\nlength = 2\nbonus = 9\npenalty = -6\none_card_rounds = 'count'"
STORY = [
    "1",
    "Eva joins after round 1.",
    "±",
    "± After round 1: Eva +4 (starting score).",
    "2",
    "★ Round 2: Bia gets +9 for making 2 in a row.",
    "★ Round 2: Ana gets -6 for missing 2 in a row.",
    "Ana leaves after round 2.",
    "Caio sits out from round 3.",
    "3",
    "Caio is back for round 4.",
    "4",
    "★ Round 4: Caio gets -6 for missing 2 in a row.",
]


@pytest.fixture
def eventful(whist):
    whist("new Ana Bia Caio --rounds 1,1,1,1 --rules", write("streaks.toml", STREAKS))
    whist.play([("Ana=1 Bia=1 Caio=0", "Bia=1")])
    whist("join Eva --score 4")
    whist.play([("Ana=1 Bia=0 Caio=1 Eva=1", "Eva=1")])
    whist("leave Ana")
    whist("leave Caio --rounds 1")
    whist.play([("Bia=0 Eva=0", "Eva=1"), ("Bia=1 Caio=1 Eva=1", "Eva=1")])
    return whist


def in_order(found):
    """The story, with the notes under one row in any order."""
    rows = re.split(r"(?m)^(?=[\d±]$)", "\n".join(found))
    return [sorted(row.splitlines()) for row in rows]


def test_the_terminal_explains_each_change_under_its_round(eventful):
    body = re.split("─+┼.*\n", eventful("sheet"))[1].splitlines()
    found = [line.split()[0] if "│" in line else line.strip() for line in body]
    assert in_order(found) == in_order(STORY)


def test_the_page_explains_each_change_under_its_round(eventful):
    found = re.findall(r'(?:"pinned">|"note">.*?<p>)([^<]+)', eventful("export --format html"))
    assert in_order(map(html.unescape, found)) == in_order(STORY)


def test_markdown_lists_the_same_notes(eventful):
    text = eventful("export --format md")
    assert all(note in text for note in STORY if len(note) > 1)


def test_a_sheet_in_blocks_has_each_note_once(eventful, monkeypatch):
    monkeypatch.setenv("COLUMNS", "24")
    text = eventful.says("sheet")
    assert text.count("Total") > 1 and all(text.count(note) == 1 for note in STORY if len(note) > 1)


def test_leaving_before_the_first_round_or_before_playing_one(whist):
    whist("new Ana Bia Caio --rounds 1,1")
    whist("leave Caio")
    whist.play([("1 1", "1 0")])
    whist("join Eva")
    whist("leave Eva")
    assert (
        "Caio leaves before round 1. Eva joins after round 1. Eva leaves after round 1. ─"
        in whist.says("sheet")
    )


@pytest.mark.parametrize("line", ["sheet", "export --format html"])
def test_a_sheet_of_points_alone_shows_no_bid_hand_or_dealer(whist, line):
    store(points_only((3, -1, 7), (5, 20, -2)))
    text = " ".join(re.sub(r"(?s).*Score sheet|<[^>]*>|│", " ", whist(line)).split())
    assert "1 = +3 3 -1 -1 +7 7 2 = +5 8 +20 19 -2 5" in text
    assert not {*"*✓✗/"} & {*text}


def test_final_totals_alone_give_a_page_with_no_chart_or_sheet(whist):
    store(totals_only(4, 9, 1))
    page = whist("export --format html")
    assert "Bia wins with 9 points" in page and "<svg" not in page and "Score sheet" not in page
    assert "Bia" in whist("export --blank")


def test_a_blank_sheet_leaves_an_unknown_hand_size_empty(whist):
    store(points_only((3, -1, 7), (5, 20, -2)))
    assert r"| 2 | | | \* | |" in whist.says("export --blank --format md")
