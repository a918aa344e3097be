"""The further keys and formula variables of a rules file."""

import pytest

from tests.support.commands import write
from tests.support.keeper import Keeper


@pytest.fixture
def new(whist):
    def begin(rules, more=""):
        return whist(f"new Ana Bia Caio {more} --rules", write("ours.toml", rules))

    return begin


def test_the_lowest_wins_everywhere(whist, new):
    new('winner = "lowest"', "--rounds 1,2")
    whist.play([("1 0 1", "1 0 0")])
    assert "total of 5" in whist("join Eva --score last")
    whist("undo")
    whist.play([("0 0 0", "2 0 0")])
    standings = whist.json("standings")
    rows = [(row["name"], row["total"], row["gap"]) for row in standings["players"]]
    assert rows == [("Caio", -2, 0), ("Ana", 0, 2), ("Bia", 7, 9)]
    recap = standings["recap"]
    assert (recap["best_round"]["value"], recap["comeback"]["players"]) == (-4, ["Caio"])
    new('winner = "lowest"', "--rounds 1")
    whist.play([("0 1 1", "0 1 0")])
    assert whist.json("stats Caio")["players"][0]["points"][0]["best_game"]["value"] == -2


@pytest.mark.parametrize(("target", "rounds"), [(5, 1), (6, 2), (-4, 2), (-2, 1)])
def test_a_target_ends_the_game_with_its_round(whist, new, target, rounds):
    new(f"target = {target}")
    whist.play([("1 0 1", "1 0 0"), ("0 1 0", "0 2 0")][:rounds])
    status = whist.json("status")
    assert (status["state"], status["rounds"]) == ("finished", rounds)
    assert whist.json("standings")["winners"] == ["Bia"]
    assert f"target of {target} is reached" in whist("standings")


def test_a_game_that_reached_its_target_can_be_corrected_or_played_on(whist, new):
    new("target = 5")
    whist.play([("1 0 1", "1 0 0")])
    assert "goes on" in whist("fix 1 bids 0 0 0")
    whist("undo")
    whist("rounds --extend")
    whist("rename Ana Eva")
    whist.play([("0 1 0", "0 2 0")])
    assert whist.json("status")["phase"] == "over"


@pytest.mark.parametrize(("key", "winners"), [("made", ["Caio"]), ("none", ["Bia", "Caio"])])
def test_a_tie_break(whist, new, key, winners):
    new(f'tie_break = "{key}"', "--rounds 1,1")
    whist.play([("1 0 1", "1 0 0"), ("0 1 1", "0 1 0")])
    whist("adjust Bia 1")
    assert whist.totals() == {"Bia": 4, "Caio": 4, "Ana": 3}
    assert whist.json("standings")["winners"] == winners
    assert ("on bids made" in whist("standings")) == (key == "made")


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ("min_cards = 3\nmax_cards = 5", [3, 4, 5, 4, 3]),
        ("step = 2\nmax_cards = 6", [1, 3, 5, 3, 1]),
        ('step = 5\nmin_cards = 2\nrounds = "down"\nrepeat_lowest = 2', [17, 12, 7, 2, 2]),
        ('short_deck = "repeat"\nrounds = [20, 2, 18]', [17, 2, 17]),
        ('short_deck = "repeat"\nmin_cards = 16\nmax_cards = 18', [16, 17, 17, 17, 16]),
    ],
)
def test_hands(whist, new, rules, hands):
    new(rules)
    assert whist.json("rounds")["remaining"] == hands


def test_changes_of_plan_keep_to_the_smallest_hand_and_the_step(whist, new):
    def after(line):
        whist(line)
        return whist.json("rounds")["remaining"]

    new("min_cards = 2\nstep = 3\nmax_cards = 9")
    whist("bid 0")
    assert "after a hand of 3 cards" in whist.refuses("rounds --turn-back")
    assert after("rounds --extend") == [5, 8, 5, 2, 5, 8, 5, 2]
    assert after("rounds --more 3") == [5, 5, 2]
    whist.play([("0 0", "2 0 0")])
    whist("bid 0")
    assert after("rounds --turn-back") == [2]
    assert whist.json("new --again --rounds 1,2")["cards"] == 1


FORMULA = "round + 10 * others_missed + 100 * blind + 1000 * dealer"
SUITS = "spades + 2 * hearts + 3 * diamonds + 4 * clubs"


def test_a_formula_sees_the_rest_of_the_round(whist, new):
    new(f'[scoring]\nmade = "{FORMULA}"\nmissed = "-({FORMULA})"')
    whist.play([("1 0 1", "1 0 0"), ("0 1 0", "0 0 2")])
    assert [each["points"] for each in whist.json("sheet")["rounds"]] == [
        {"Bia": 111, "Caio": 111, "Ana": -1101},
        {"Caio": 22, "Ana": -12, "Bia": -1012},
    ]


def test_rules_that_score_by_a_turned_trump_need_it_noted(whist, new):
    new(f'trump = ["turned", "clubs", "none"]\nscoring.made = "{SUITS}"', "--rounds 1,1,1")
    whist("bid 0 0 0")
    assert "whist trump" in whist.refuses("tricks 1 0 0")
    assert not Keeper().shows("Type trump").press("⏎1").state.counts
    whist("trump hearts")
    whist("tricks 1 0 0")
    whist.play([("0 0 0", "1 0 0")] * 2)
    whist("trump diamonds --round 3")
    Keeper().press("←" * 5 + "t⏎s⏎").shows("Round 1 corrected")
    assert [max(each["points"].values()) for each in whist.json("sheet")["rounds"]] == [1, 4, 3]


@pytest.mark.parametrize(
    ("formula", "case"),
    [
        ("10 // (round - 7)", "round = 7"),
        ("10 // (others_missed - 2)", "others_missed = 2"),
        ("10 // (1 - dealer * hearts)", "dealer = 1, hearts = 1"),
        ("10 // (1 - blind)", "blind = 1"),
    ],
)
def test_formulas_are_checked_in_every_setting(whist, formula, case):
    rules = write("ours.toml", f'scoring.missed = "{formula}"')
    assert case in whist.refuses("new Ana Bia Caio --rules", rules)


@pytest.mark.parametrize(
    "formula", ["9 // (round - 40)", "9 // (others_missed - 3)", "9 // (1 - spades * clubs)"]
)
def test_but_not_in_one_that_cannot_be(new, formula):
    assert "begins" in new(f'scoring.missed = "{formula}"')


def test_lives_are_checked_for_every_table_down_to_two(whist):
    rules = write("ours.toml", 'lives = 3\nscoring.missed = "-4 // (players - 2)"')
    assert "players = 2" in whist.refuses("new Ana Bia Caio --rules", rules)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ('lives = 3\nwinner = "lowest"', "lives and winner"),
        ('base = "fodinha"\ntarget = 10', "lives and target"),
        ('base = "skull-king"\nbid_sum_rule = 3', "bidding and bid_sum_rule"),
        ('blind = ["peak"]\nforehead = ["peak"]', "blind and forehead"),
        ("min_cards = 5\nmax_cards = 4", "min_cards and max_cards"),
        ("min_cards = 2\nrounds = [2, 1]", "min_cards and rounds"),
        ("step = 2\nrounds = [2, 1]", "step and rounds"),
        ('trump = "none"\nscoring.missed = "-hearts"', "trump and scoring.missed"),
        ("min_cards = 18", "min_cards: A deck of 52 can deal at most 17"),
        *((f"{key} = 0", f"{key}: expected") for key in ("lives", "target", "step", "min_cards")),
        *((f"{key} = true", f"{key}: expected") for key in ("lives", "target", "bonus", "winner")),
    ],
)
def test_keys_that_cannot_hold_are_refused_by_name(whist, rules, named):
    assert named in whist.refuses("new Ana Bia Caio --rules", write("ours.toml", rules))


@pytest.mark.parametrize("marks", ['["first"]', '["one-card"]', "[1]"])
def test_a_forehead_round_is_not_blind(whist, new, marks):
    new(f"forehead = {marks}")
    assert (whist.json("status")["blind"], whist.json("status")["forehead"]) == (False, True)
    assert whist.json("rules", write("again.toml", whist("rules ours.toml --toml")))["forehead"]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ('winner = "lowest"', "lowest total"),
        ("target = 101", "somebody reaches 101"),
        ('tie_break = "made"', "more bids made"),
        ("min_cards = 3", "smallest hand has 3 cards"),
        ("step = 2", "2 cards at a time"),
        ('short_deck = "repeat"', "is repeated"),
        ('base = "fodinha"', "starts with 5 lives"),
        ('base = "fodinha"', "1 life for each trick over or under"),
        ('forehead = ["peak"]', "In the largest hand, hold your cards to your forehead"),
        ("unwon_tricks = true", "may go to nobody"),
        ('bonus = "made"', "only if you make your bid"),
        ('base = "skull-king"', "but minus 10 points for each card in the hand for a bid of 0"),
        ('base = "skull-king"', "bids at once"),
        ('trump = ["turned", "hearts"]', "In turn: a card turned, ♥ hearts"),
        ('scoring.made = "10 + 7 * dealer"', "For the dealer, bid 0 and win 0: 17 points"),
        ('scoring.made = "3 * round"', "In round 2, bid 0 and win 0: 6 points"),
    ],
)
def test_rules_and_learn_explain_each(whist, rules, said):
    write("ours.toml", rules)
    assert said in whist.says("rules ours.toml") and said in whist.says("learn --rules ours.toml")
