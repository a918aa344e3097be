"""Seeded sheets in every shape: proven, or asked about, and never wrong."""

from collections import Counter

import pytest

from tests.support.made_up import judge, judge_a_slip


@pytest.mark.parametrize("first", [0, 60])
def test_a_sheet_is_right_or_has_an_answer_that_leads_to_the_truth(first):
    seeds = range(first, first + 60)
    found = {seed: judge(seed) for seed in seeds}
    assert not {seed: each for seed, each in found.items() if each[0] not in ("asked", "unasked")}
    tally = Counter(found.values())
    assert tally["unasked", True] >= 9 * tally["asked", True] > 0


def test_one_wrong_cell_is_named():
    assert {judge_a_slip(seed) for seed in range(60)} == {"named"}
