"""Keeping a game's score with commands."""

import random
import re

import pytest
from rich.cells import cell_len

from tests.support.commands import EXAMPLE, FINAL, process, random_round, typed
from whist_score.cli.app import GROUPS

COMMANDS = [name for group in GROUPS.values() for names in group.values() for name in names]


def test_the_worked_example(table):
    dealers, forbidden = ["Ana", "Bia", "Caio", "Davi", "Ana"], [0, 1, None, 1, 1]
    totals = [[-2, 5, 2, 2], [-4, 7, 7, 4], [11, 3, 9, 6], [13, 8, 11, 4], [15, 10, 13, 2]]
    for number, (bids, tricks) in enumerate(EXAMPLE):
        table("bid", bids[:-2])
        status = table.json("status")
        assert status["dealer"] == status["next"] == status["order"][-1] == dealers[number]
        assert (status["forbidden"], status["blind"]) == (forbidden[number], number == 0)
        table("bid", bids[-1])
        answer = table("tricks", tricks)
    sheet = table.json("sheet")
    assert [list(each["totals"].values()) for each in sheet["rounds"]] == totals
    assert "♛ Ana wins with 15 points!" in answer
    assert table.json("standings")["winners"] == ["Ana"]
    assert table.json("status")["phase"] == "over"


def test_a_full_game_of_23_rounds(whist):
    whist("new Ana Bia Caio Davi")
    rng, expected = random.Random(1), dict.fromkeys(FINAL, 0)
    for cards in [*range(1, 13), *range(11, 0, -1)]:
        status = whist.json("status")
        assert (status["cards"], status["rounds"]) == (cards, 23)
        bids, tricks = random_round(rng, cards, 4)
        whist.play([(typed(bids), typed(tricks))])
        for name, bid, won in zip(status["order"], bids, tricks, strict=True):
            expected[name] += -2 * abs(bid - won) if bid != won else 5 * won or 2
    assert whist.totals() == expected
    assert whist.json("standings")["winners"] == [max(expected, key=expected.get)]


@pytest.mark.parametrize(("players", "peak"), [(2, 25), (3, 17), (4, 12), (5, 10), (7, 7), (12, 4)])
def test_the_peak_leaves_a_card_to_turn(whist, players, peak):
    whist("new", *(f"P{seat}" for seat in range(players)))
    assert whist.json("rounds")["remaining"] == [*range(1, peak), *range(peak, 0, -1)]


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ("--rounds up --max-cards 3", [1, 2, 3]),
        ("--rounds down --max-cards 3", [3, 2, 1]),
        ("--rounds down-up --max-cards 3", [3, 2, 1, 2, 3]),
        ("--rounds 3,1,1", [3, 1, 1]),
        ("--deck 10", [1, 2, 3, 2, 1]),
        ("--max-cards 1", [1]),
    ],
)
def test_setup_options_shape_the_rounds(whist, options, sizes):
    whist(f"new Ana Bia Caio {options}")
    assert whist.json("rounds")["remaining"] == sizes


def test_an_endless_game_plays_no_turning_point_twice(whist):
    whist("new Ana Bia --endless --max-cards 3")
    assert whist.json("rounds")["remaining"][:9] == [1, 2, 3, 2, 1, 2, 3, 2, 1]
    assert whist.json("status")["rounds"] is None
    whist.play([("1 1", "1 0")])
    assert "Bia wins" in whist("end")


def test_dealer_title_and_blind_options(whist):
    whist("new Ana Bia Caio --dealer caio --title Natal --blind peak --rounds 1,2,1")
    status = whist.json("status")
    assert (status["dealer"], status["title"], status["blind"]) == ("Caio", "Natal", False)
    whist.play([("0 0 0", "1 0 0")])
    assert "Blind round" in whist("status")


def test_equal_totals_share_a_rank_and_the_win(whist):
    whist("new Ana Bia Caio --rounds 1")
    whist.play([("0 0 0", "0 0 1")])
    standings = whist.json("standings")
    assert [row["rank"] for row in standings["players"]] == [1, 1, 3]
    assert standings["winners"] == ["Bia", "Caio"]
    assert "Bia and Caio share the win" in whist("standings")


def test_each_answer_says_what_was_recorded_and_what_comes_next(table):
    answer = table.says("bid 1,0")
    assert "Bia 1, Caio 0" in answer and "Davi bids next" in answer
    assert "Ana bids last, and may not bid 0" in table.says("bid davi=0")
    assert "1 over" in table.says("bid 1")
    answer = table.says("tricks Bia=1")
    assert "Bia 1/1 ✓ +5 5" in answer and "2 cards · Bia deals" in answer


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (
            "",
            "bid 1 0 0 0",
            "may not bid 0: the bids would add up to the 1 card in hand. Ana may bid 1.",
        ),
        ("", "bid 2", "from 0 to 1"),
        ("", "bid -1", "from 0 to 1"),
        ("", "bid 0 0 0 0 0", "5 bids"),
        ("", "bid one", "not a whole number"),
        ("", "bid 1 Caio=0", "not a pair"),
        ("", "bid Biaa=1", "Did you mean Bia?"),
        ("", "bid Bia=1 bia=0", "named twice"),
        ("", "tricks 1 0 0 0", "has yet to bid"),
        ("", "undo", "nothing to undo"),
        ("", "redo", "nothing to redo"),
        ("", "end", "nobody has won"),
        ("", "trump spoons", "not a suit"),
        ("", "status --game 9", "no game '9'"),
        ("", "status --game ../1", "no game"),
        ("1 0 0 1", "bid 0", "Everyone has bid"),
        ("1 0 0 1", "tricks 1 0 0", "needs 4 values"),
        ("1 0 0 1", "tricks 1 1 0 0", "add up to 2"),
        ("1 0 0 1", "tricks 2 -1 0 0", "from 0 to 1"),
        ("1 0 0 1", "tricks Ana=0", "add up to 0"),
        ("", "new Ana", "2 to 12"),
        ("", "new a b c d e f g h i j k l m", "2 to 12"),
        ("", "new Ana ' ana'", "both be called"),
        ("", "new Ana 7", "read as a number"),
        ("", "new Ana ''", "empty"),
        ("", "new Ana 'B\x1b[2Jia'", "control character"),
        ("", "new Ana " + "x" * 41, "40 characters"),
        ("", "new Ana Bia --deck 521", "520"),
        ("", "new Ana Bia Caio Davi --max-cards 13", "at most 12"),
        ("", "new Ana Bia Caio Davi --rounds 1,13", "at most 12"),
        ("", "new Ana Bia --rounds " + "1," * 1001, "1000"),
        ("", "new Ana Bia --dealer Caio", "No player"),
        ("", "new Ana Bia --blind frist", "Did you mean first?"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_its_cause_and_changes_nothing(table, before, line, cause):
    if before:
        table("bid", before)
    error = table.refuses(line)
    assert cause in error and "\x1b" not in error


@pytest.mark.parametrize("line", ["bid", "new", "new Ana Bia --typo", "stnadings", "adjust Ana x"])
def test_wrong_usage_exits_with_2(table, line):
    assert "Usage" in table.refuses(line, code=2)


def test_names_print_as_typed_and_match_loosely(whist):
    names = ["João", "Al [jr]", "[/]", ":smile:"]
    whist("new", *names)
    whist("bid", "al [JR]=1", "[/]=0", ":smile:=0", "joao=1")
    whist("tricks 1 0 0 0")
    for command in ("status", "standings", "sheet", "log", "games", "players", "outlook", "chart"):
        assert all(name in whist.says(command) for name in names), command


def test_a_name_that_fits_two_players_is_not_guessed(whist):
    whist("new José Josè Ana")
    assert "fits José and Josè" in whist.refuses("adjust jose 1")


@pytest.mark.parametrize("players", [2, 4, 7, 12])
@pytest.mark.parametrize("width", [40, 80])
def test_no_number_is_cut_or_wrapped(whist, monkeypatch, players, width):
    names = ["Maria da Conceição Albuquerque de Sousa", *(f"Player {c}" for c in "bcdefghijkl")]
    whist("new --rounds 4,3,2", *names[:players])
    rng = random.Random(players)
    for seat, name in enumerate(names[:players]):
        whist("adjust", name, -1250 - seat * 100)
    whist.play([map(typed, random_round(rng, cards, players)) for cards in (4, 3, 2)])
    monkeypatch.setenv("COLUMNS", str(width))
    for command in ("", "status", "log", "games", "stats", "chart", "-h", "sheet", "standings"):
        assert max(map(cell_len, whist(command).splitlines())) <= width, command
    totals = {str(n) for each in whist.json("sheet")["rounds"] for n in each["totals"].values()}
    assert totals <= set(re.findall(r"-?\d+", whist("sheet")))
    assert set(map(str, whist.totals().values())) <= set(re.findall(r"-?\d+", whist("standings")))


def test_the_sheet_marks_dealer_blind_made_and_missed(table):
    table.play(EXAMPLE[:1])
    assert "1 1 ?│*1/0 ✗ -2 -2 │ 1/1 ✓ +5 5" in table.says("sheet")


def test_a_bare_whist_shows_the_game_or_how_to_start(whist):
    assert "whist new" in whist("")
    assert "no current game" in whist.refuses("status")
    whist("new Ana Bia")
    assert "Round 1 of 49" in whist("")


def test_a_new_game_keeps_the_unfinished_one(table):
    table("bid 1")
    assert "'whist resume 1'" in table.says("new Eva Rui")
    table("bid 0 --game 1")
    assert table.json("status")["bids"] == {}
    assert table.json("resume 1")["bids"] == {"Bia": 1, "Caio": 0}


def test_a_rematch_has_the_same_table_and_the_next_dealer(table):
    table.play()
    assert "game is over" in table.refuses("bid 0")
    status = table.json("new --again")
    assert (status["game"], status["dealer"], status["rounds"]) == ("2", "Bia", 5)


def test_abandoning_gives_no_winner_and_can_be_undone(table):
    table.play(EXAMPLE[:1])
    table("abandon")
    assert table.json("standings")["winners"] == []
    assert table.json("games")["games"][0]["state"] == "abandoned"
    assert table.json("undo")["phase"] == "bids"


def test_deleting_needs_a_yes_and_frees_no_id(table):
    assert "--yes" in table.refuses("delete 1")
    table("delete 1 --yes")
    assert table.json("games") == {"games": []}
    assert table.json("new Ana Bia")["game"] == "2"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(whist, name):
    assert f"\n  whist {name}" in whist(name, "-h").partition("Examples:")[2]
    assert f"\n  {name} " in whist("--help")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_encoding_gets_stand_ins(whist, encoding):
    whist("new Ștefan Bia --rules kachuful")
    whist.play([("3 3", "3 7")])
    env = {"PYTHONIOENCODING": encoding}
    assert "Stefan" in process("sheet", env=env, encoding=encoding).stdout
    assert "\\u0218tefan" in process("status --json", env=env).stdout


def test_the_shell_completes_player_names(table):
    env = {"_WHIST_COMPLETE": "complete_bash", "COMP_WORDS": "whist leave C", "COMP_CWORD": "2"}
    assert process("", env=env).stdout.split() == ["Caio"]


@pytest.mark.parametrize("line", ["bid 1", "standings", "outlook", "export", "games"])
def test_heavy_libraries_load_only_where_they_are_needed(table, line):
    report = process(line, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {each.rpartition("|")[2].strip() for each in report.splitlines()}
    heavy = "prompt_toolkit xlrd odf openpyxl openskill starlette uvicorn jinja2 segno pydantic"
    heavy += " chardet"
    assert "typer" in loaded and not loaded & set(heavy.split())
