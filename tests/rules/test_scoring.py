"""Points for a round, and streak awards."""

from whist_score.rules.scoring import advance_streak
from whist_score.rules.values import Streak

THREE = Streak(length=3, bonus=10, penalty=-7)


def awards(results, streak=THREE, sizes=None):
    """The award of each round, where "+" is a bid made and "-" is a miss."""
    run, found = 0, []
    for result, cards in zip(results, sizes or [2] * len(results), strict=True):
        run, award = advance_streak(streak, run, result == "+", cards)
        found.append(award)
    return found


def test_a_miss_ends_a_run_of_made_bids():
    assert awards("++-+++") == [0, 0, 0, 0, 0, 10]
    assert awards("++---") == [0, 0, 0, 0, -7]


def test_a_made_bid_ends_a_run_of_misses():
    assert awards("--+---") == [0, 0, 0, 0, 0, -7]
    assert awards("--+++") == [0, 0, 0, 0, 10]
