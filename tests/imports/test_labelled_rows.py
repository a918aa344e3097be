"""Rows of penalties, starts and totals count once, and for their own game."""

import pytest

from tests.support.commands import FINAL
from tests.support.importing import SCORES_ALONE, read, sheet
from tests.support.sheets import PACKED, PLAYS, edited, wide, workbook

SO_FAR = [str(play[3]) for play in PLAYS[2]]
TOTALS = [*map(str, FINAL.values())]


@pytest.mark.parametrize("cell", ["{p}", "{s}", "{b}/{t}"])
def test_a_score_brought_forward_to_the_next_page_is_not_added(whist, cell):
    header, *rounds = wide("Round", "{r}", "{n}", cell)
    rows = [header, *rounds[:3], ["Page 2"], header, ["Brought forward", *SO_FAR], *rounds[3:]]
    assert read(whist, sheet(rows))[0] == [FINAL]
    assert "Bia has a total of 9" in whist.refuses("import", sheet(edited(rows, 7, 3, "9")))


@pytest.mark.parametrize("above", [True, False])
def test_a_handicap_between_two_games_goes_to_its_own(whist, above):
    header, *rounds = SCORES_ALONE
    first, second = ["Handicap", "7", "", "", ""], ["Handicap", "", "", "", "30"]
    rows = [first, *rounds, second, *rounds] if above else [*rounds, first, *rounds, second]
    assert read(whist, sheet([header, *rows]))[0] == [FINAL | {"Ana": 22}, FINAL | {"Davi": 32}]


@pytest.mark.parametrize(
    ("label", "bia"),
    [("Misdeal penalty", 5), ("Most zeros bonus", 5), ("After penalty", 10), ("Com bônus", 10)],
)
def test_a_label_may_end_in_bonus_or_penalty(whist, label, bia):
    assert read(whist, sheet([*PACKED, [label, "", "-5", "", ""]]))[0] == [FINAL | {"Bia": bia}]


def test_a_subtotal_is_checked_before_the_bonus_below_it(whist):
    rows = [*SCORES_ALONE, ["Subtotal", *TOTALS], ["Bonus", "", "8"], ["Total", "15", "18"]]
    assert read(whist, sheet(rows))[0] == [FINAL | {"Bia": 18}]
    assert "Bia has a total of 11" in whist.refuses("import", sheet(edited(rows, 7, 3, "11")))


def test_a_summary_that_agrees_in_half_is_a_mismatch(whist):
    def book(**changed):
        final = [[name, str(total)] for name, total in (FINAL | changed).items()]
        return workbook("x.xlsx", {"Game": PACKED, "Final": [["Player", "Total"], *final]})

    cause = whist.refuses("import", book(Ana=5, Davi=-3))
    assert "Ana has a total of 5, but the rules give 15" in cause
    totals, notes = read(whist, book(Ana=45, Bia=38, Davi=60))
    assert totals == [FINAL] and "taken for a season's" in notes


def test_scores_under_a_heading_of_tricks_get_a_way_on(whist):
    name = sheet(wide("Cards", "{c}", "{n} bid,{n} won", "{b},{p}"))
    assert "--column points=HEADING" in whist.refuses("import", name)
    assert "--column" not in whist.refuses("import", sheet(edited(PACKED, 2, 2, "1/4")))
