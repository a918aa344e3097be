"""The talking points of a finished game."""

import random
from itertools import pairwise

import pytest

from tests.support.commands import random_round, typed

NAMES = ["Ana", "Bia", "Caio"]


def feat(attempts):
    """The greatest of some (value, round, name), with those who reached it, earliest first."""
    if not attempts:
        return None
    best = max(attempts)[0]
    reached = sorted(each[1:] for each in attempts if each[0] == best)
    names = list(dict.fromkeys(name for _round, name in reached))
    return {"value": best, "players": names, "round": reached[0][0]}


@pytest.mark.parametrize("seed", range(12))
def test_the_recap_agrees_with_the_sheet(whist, seed):
    rng = random.Random(seed)
    sizes = [rng.randint(1, 3) for _ in range(rng.randint(1, 6))]
    whist("new", *NAMES, "--rules", "nomination", "--rounds", typed(sizes))
    whist.play([map(typed, random_round(rng, cards, 3)) for cards in sizes])

    scores, runs, comebacks, leaders = [], [], [], []
    run, gaps = dict.fromkeys(NAMES, 0), {name: [] for name in NAMES}
    for played in whist.json("sheet")["rounds"]:
        number, totals = played["round"], played["totals"]
        ahead = [name for name in NAMES if totals[name] == max(totals.values())]
        leaders += ahead if len(ahead) == 1 else []
        for name in NAMES:
            scores.append((played["points"][name], number, name))
            run[name] = run[name] + 1 if played["bids"][name] == played["tricks"][name] else 0
            if run[name]:
                runs.append((run[name], number, name))
            if name in ahead:
                comebacks += gaps[name]
            else:
                gaps[name].append((totals[ahead[0]] - totals[name], number, name))

    assert whist.json("standings")["recap"] == {
        "best_round": feat(scores),
        "longest_run": feat(runs),
        "lead_changes": sum(one != other for one, other in pairwise(leaders)),
        "comeback": feat(comebacks),
    }


def test_adjustments_move_the_lead_too(whist):
    whist("new Ana Bia --rounds 1")
    whist("adjust Ana 6")
    whist.play([("1 1", "1 0")])
    whist("adjust Ana 2")
    recap = whist.json("standings")["recap"]
    assert recap["lead_changes"] == 1
    assert recap["comeback"] == {"value": 1, "players": ["Ana"], "round": 1}


def test_winning_because_the_leader_left_is_a_comeback(whist):
    whist("new Ana Bia Caio --rounds 1,1")
    whist.play([("1 0 1", "1 0 0")])
    whist("leave Bia")
    whist("end")
    assert whist.json("standings")["recap"]["comeback"] == {
        "value": 3,
        "players": ["Caio"],
        "round": 1,
    }


def test_a_comeback_counts_even_if_the_lead_is_lost_again(whist):
    whist("new Ana Bia --rounds 1")
    whist.play([("1 1", "1 0")])
    whist("adjust Ana 9")
    whist("adjust Bia 3")
    recap = whist.json("standings")["recap"]
    assert recap["comeback"] == {"value": 7, "players": ["Ana"], "round": 1}
    assert recap["lead_changes"] == 2


def test_there_is_no_longest_run_where_nobody_made_a_bid(whist):
    whist("new Ana Bia --rounds 2")
    whist.play([("0 0", "1 1")])
    assert whist.json("standings")["recap"]["longest_run"] is None
