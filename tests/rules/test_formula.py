"""What a scoring formula works out to."""

import pytest

from whist_score.rules.formula import compile_formula


def value(source, bid=2, tricks=5, diff=3, cards=7, players=4):
    return compile_formula(source)((bid, tricks, diff, cards, players))


@pytest.mark.parametrize(
    ("bid", "tricks", "both", "either"), [(0, 0, 0, 0), (0, 5, 0, 5), (2, 0, 0, 2), (2, 5, 5, 2)]
)
def test_and_needs_both_sides_where_or_needs_one(bid, tricks, both, either):
    assert value("bid and tricks", bid, tricks) == both
    assert value("bid or tricks", bid, tricks) == either
