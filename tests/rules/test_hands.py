"""Hand sizes, blind rounds and fixed trumps."""

import pytest


@pytest.mark.parametrize(
    ("marks", "blind"),
    [
        ("last", [4]),
        ("first", [1]),
        ("peak", [2]),
        ("3", [3]),
        ("first,last", [1, 4]),
        ("none", []),
    ],
)
def test_only_the_rounds_asked_for_are_blind(whist, marks, blind):
    whist("new Ana Bia --rounds 1,3,2,1 --blind", marks)
    whist.play([("0 0", f"{cards} 0") for cards in (1, 3, 2, 1)])
    assert [each["round"] for each in whist.json("sheet")["rounds"] if each["blind"]] == blind
