"""Marks, labels in words, rounds in another order, and lines that hold no scores."""

import pytest

from tests.support.commands import FINAL
from tests.support.importing import asked, beside, sheet
from tests.support.sheets import CARDS, LONG, NAMES, PACKED, edited, long, wide

HEADINGS = "{n} bid,{n} won,{n} total", "{b},{t},{s}"
BY_HANDS = wide("Hand", "{c}", *HEADINGS)
BY_NUMBERS = wide("Round", "{r}", *HEADINGS)


def imported(whist, rows, *more):
    """The totals and the rounds of the sheet's one game, which needs no question."""
    [game] = whist.json("import", sheet(rows), *more)["games"]
    return game["totals"], whist.json("sheet --game 1")["rounds"]


def assert_is_the_example(whist, rows):
    totals, rounds = imported(whist, rows)
    assert totals == FINAL and [played["cards"] for played in rounds] == CARDS
    assert rounds[0]["bids"] == {"Ana": 1, "Bia": 1, "Caio": 0, "Davi": 0}


def starred(seats, star="{}*"):
    """The example in pairs, with a star at this seat in each round."""
    rows = [[*row] for row in PACKED]
    for row, seat in zip(rows[1:], seats, strict=True):
        row[seat + 1] = star.format(row[seat + 1])
    return rows


@pytest.mark.parametrize("star", ["{}*", "*{}", "{} D", "{} (d)", "{}†"])
def test_the_star_that_moves_round_the_table_is_the_dealers(whist, star):
    totals, rounds = imported(whist, starred([2, 3, 0, 1, 2], star))
    assert totals == FINAL
    assert [played["dealer"] for played in rounds] == ["Caio", "Davi", "Ana", "Bia", "Caio"]


def test_any_other_star_is_confirmed_unless_the_scores_show_that_it_changes_nothing(whist):
    assert asked(whist, sheet(starred([1, 2, 0, 1, 3]))) == [["--yes"]]
    assert_is_the_example(whist, edited(BY_HANDS, 4, 2, "3*"))


def test_a_tick_in_place_of_the_tricks_is_a_bid_made(whist):
    rows = [[*row[:4], "✓" if row[3] == row[4] else row[4]] for row in LONG]
    assert_is_the_example(whist, rows)


def test_a_ticked_bid_in_place_of_a_pair_is_a_bid_made(whist):
    ticked = {f"{bid}/{bid}": f"{bid} ✓" for bid in range(4)}
    assert_is_the_example(whist, [[ticked.get(cell, cell) for cell in row] for row in PACKED])


def test_a_cross_in_place_of_a_score_is_no_points(whist):
    rows = [["Cards", "Ana bid", "Ana score", "Bia bid", "Bia score"]]
    rows += [["2", "2", "12", "1", "✗"], ["1", "0", "✗", "0", "10"]]
    assert imported(whist, rows, "--rules", "kachuful")[0] == {"Ana": 12, "Bia": 10}


@pytest.mark.parametrize(
    "label",
    [
        "Round {r} ({c} cards)",
        "{c} cartas - rodada {r}",
        "R{r}: {c}",
        "Round {r} of 5",
        "{c} Karten (Runde {r})",
    ],
)
@pytest.mark.parametrize("heading", ["Round", ""])
def test_a_label_may_hold_two_numbers(whist, heading, label):
    rows = wide("Round", label, *HEADINGS)
    assert_is_the_example(whist, edited(rows, 1, 1, heading))


def test_the_cards_in_a_label_are_checked(whist):
    rows = edited(wide("Round", "Round {r} ({c} cards)", *HEADINGS), 4, 1, "Round 3 (4 cards)")
    assert "round 3 has 4 cards" in whist.refuses("import", sheet(rows))


@pytest.mark.parametrize(
    "rows",
    [
        BY_NUMBERS,
        BY_HANDS,
        wide("Round,Cards", "{r},{c}", *HEADINGS),
        wide("Manche,Cartes", "{r},{c}", "{n}", "{b}/{t}"),
        long("Round,Player,Bid,Won", "{r},{n},{b},{t}"),
    ],
)
def test_rounds_may_stand_newest_first(whist, rows):
    assert_is_the_example(whist, [rows[0], *rows[:0:-1]])


def test_hands_that_go_down_are_not_turned_over(whist):
    rows = [["Round", *NAMES], *PACKED[3:]]
    assert [played["cards"] for played in imported(whist, rows)[1]] == [3, 2, 1]


def test_a_column_of_rounds_left_does_not_turn_running_totals_over(whist):
    assert_is_the_example(whist, beside(wide("Cards", "{c}", *HEADINGS), "To go", [5, 4, 3, 2, 1]))


def test_totals_that_no_rules_give_are_read_from_the_newest(whist):
    rows = [["Round", "Ana", "Bia"], ["3", "91", "64"], ["2", "57", "43"], ["1", "23", "29"]]
    assert imported(whist, rows, "--scores", "running", "--yes")[0] == {"Ana": 91, "Bia": 64}


def test_a_penalty_among_rounds_newest_first_follows_the_round_below_it(whist):
    rows = [[*row] for row in BY_NUMBERS]
    for row in rows[4:]:
        row[3] = str(int(row[3]) - 5)
    rows = [rows[0], rows[5], rows[4], ["Penalty", "", "", "-5"], *rows[3:0:-1]]
    assert imported(whist, rows)[0] == FINAL | {"Ana": 10}


def test_several_games_may_each_stand_newest_first(whist):
    rows = [BY_NUMBERS[0], *BY_NUMBERS[3:0:-1], *BY_NUMBERS[:0:-1]]
    games = whist.json("import --copies all", sheet(rows))["games"]
    assert [(game["rounds"], game["totals"]["Ana"]) for game in games] == [(3, 11), (5, 15)]


@pytest.mark.parametrize("place", [2, 3, 4, 5])
@pytest.mark.parametrize("rows", [BY_HANDS, PACKED, [BY_NUMBERS[0], *BY_NUMBERS[:0:-1]]])
def test_the_header_may_come_again_before_any_round(whist, rows, place):
    assert_is_the_example(whist, [*rows[:place], rows[0], *rows[place:]])


def test_totals_that_run_on_under_a_header_show_one_game_whatever_its_hands(whist):
    header = ["Cards", "Ana bid", "Ana won", "Ana total", "Bia bid", "Bia won", "Bia total"]
    first = [[*"111", "5", *"10", "-2"], [*"222", "15", *"10", "-4"]]

    def rounds_of_each_game(*totals):
        second = [[*"222", totals[0], *"10", totals[1]], [*"111", totals[2], *"10", totals[3]]]
        rows = [header, *first, header, *second]
        return [game["rounds"] for game in whist.json("import --dry-run", sheet(rows))["games"]]

    assert rounds_of_each_game("25", "-6", "30", "-8") == [4]
    assert rounds_of_each_game("10", "-2", "15", "-4") == [2, 2]


@pytest.mark.parametrize("line", [["Break", "tea and cake"], ["====="] * 6, ["", "half time"]])
@pytest.mark.parametrize(("rows", "place"), [(LONG, 5), (LONG, 13), (BY_HANDS, 2)])
def test_a_line_with_no_scores_may_stand_inside_a_table(whist, rows, place, line):
    assert_is_the_example(whist, [*rows[:place], line, *rows[place:]])


def test_words_under_a_list_name_no_player(whist):
    rows = [*PACKED, [], ["Player", "Penalty"], ["Ana", "5"], [], ["Venue", "The Red Lion"]]
    assert imported(whist, rows)[0] == FINAL | {"Ana": 10}


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_that_sums_up_another_may_have_its_penalty_in_the_points(whist, order):
    detailed = beside(edited(LONG, 12, 6, "-3"), "Adjustment", {12: -5})
    summary = edited(wide("Round,Cards", "{r},{c}", "{n}", "{b}/{t}={p}"), 4, 5, "0/0=-3")
    first, second = [detailed, summary][::order]
    assert imported(whist, [*first, [], *second])[0] == FINAL | {"Caio": 8}


def test_a_row_of_dashes_under_the_header_is_no_part_of_it(whist):
    assert_is_the_example(whist, [BY_HANDS[0], ["-"] * len(BY_HANDS[0]), *BY_HANDS[1:]])


def test_a_rounds_number_may_be_full_width_and_anything_else_there_is_named(whist):
    error = whist.refuses("import", sheet(edited(LONG, 2, 1, "NaN")))
    assert "row 2: 'NaN' is not a round's number" in error
    assert_is_the_example(whist, edited(LONG, 2, 1, "\N{FULLWIDTH DIGIT ONE}"))
