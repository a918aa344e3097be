"""Plain mode, which programs drive through a pipe."""

import pytest

from tests.support.commands import EXAMPLE, FINAL
from tests.support.keeper import Keeper
from whist_score.table.keymap import KEYS

DIGITS = "".join(bids + tricks for bids, tricks in EXAMPLE).replace(" ", "")


def piped(whist, *lines):
    return whist.says("play --plain", stdin="\n".join(lines) + "\n")


def test_plain_mode_plays_a_game_from_a_pipe(whist):
    answers = ["Ana Bia Caio Davi", "7", "0", "back", *DIGITS, "sheet"]
    said = whist.says("play --max-cards 3", stdin="\n".join(answers) + "\n")
    assert "cannot bid 7" in said and "but not 0" in said and "Ana wins" in said
    assert "\x1b" not in said and whist.totals() == FINAL


def test_leaving_in_the_middle_of_the_tricks_says_so(table):
    said = table.says("play --plain", stdin="1 0 0 1 0\nfix 1 bids\nquit\n")
    assert "Type fix alone" in said and "ask for them again" in said


def test_a_pipe_gives_a_rounds_tricks_from_the_first_player_each_time(table):
    piped(table, "1 0 0 1", "0 0")
    piped(table, "1", "0", "0", "0")
    assert table.totals() == {"Bia": 5, "Caio": 2, "Davi": 2, "Ana": -2}
    assert [each["kind"] for each in table.json("log")["entries"]] == ["bids"] * 4 + ["tricks"]


def test_it_goes_on_from_counts_made_on_the_screen(table):
    Keeper().press("1001⏎↓0")
    assert "Davi's tricks" in piped(table, "1")
    assert table.json("status")["tricks"] == {"Bia": 1, "Caio": 0}


def test_it_can_mend_counts_that_do_not_add_up(table):
    Keeper().press("1001⏎1100")
    assert "Which of Bia 1, Caio 1, Davi 0, Ana 0 is wrong?" in piped(table, "0", "c=0")
    assert table.totals()["Bia"] == 5


@pytest.mark.parametrize("line", ["Caio=1", "caio 1", "c=1", "C 1"])
def test_a_named_value_goes_to_its_player(table, line):
    piped(table, line, "0")
    assert table.json("status")["bids"] == {"Bia": 0, "Caio": 1}


def test_named_values_do_not_run_on_into_the_next_round(table):
    piped(table, "1 0 0 1", "b=1 c=0 d=0", "a=0 b=1")
    assert (table.json("status")["round"], table.json("status")["bids"]) == (2, {})


@pytest.mark.parametrize("lines", [["fix last tricks b=0 a=1"], ["fix last", "t", "b 0 a 1"]])
def test_fix_last(table, lines):
    table.play(EXAMPLE[:1])
    assert "Round 1 tricks corrected" in piped(table, "1", *lines)
    assert table.totals()["Ana"] == 5


def test_the_questions_are_those_that_programs_expect(table):
    table.play(EXAMPLE[:1])
    piped(
        table,
        "j",
        "Eva",
        "",
        "4",
        "x",
        "Davi",
        "m",
        "3",
        "a",
        "Ana",
        "2",
        "",
        "n",
        "Ana",
        "Bia",
        "Aninha",
    )
    assert table.totals() == {"Bia": 5, "Eva": 4, "Caio": 2, "Aninha": 0, "Davi": 2}
    assert table.json("rounds")["remaining"] == [3]
    assert "only between rounds" in piped(table, "1", "j", "d")
    assert len(table.json("status")["bids"]) == 1


def test_help_lists_only_what_works_there(table):
    said = piped(table, "1", "help", "redeal")
    assert all(f"{key.word} {key.does}" in said for key in KEYS if key.word and not key.needs)
    assert not [key for key in KEYS if not key.word and key.does in said]
    assert table.json("status")["bids"] == {}


def test_a_named_count_is_echoed(table):
    assert "Round 1 tricks: Ana 0" in piped(table, "1 0 0 1", "ana 0")
