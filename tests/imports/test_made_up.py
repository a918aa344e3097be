"""Seeded sheets in every shape: proven, or asked about, and never wrong."""

from collections import Counter

from tests.support.made_up import judge, judge_a_slip


def test_a_sheet_is_right_or_has_an_answer_that_leads_to_the_truth():
    found = {
        seed: judge(seed) for seed in [*range(120), 646, 2437, 2591, 3012, 3093, 3555, 3783, 4837]
    }
    assert not {seed: each for seed, each in found.items() if each[0] not in ("asked", "unasked")}
    tally = Counter(found.values())
    assert tally["unasked", True] >= 9 * tally["asked", True] > 0


def test_one_wrong_cell_is_named():
    assert {judge_a_slip(seed) for seed in range(60)} == {"named"}
