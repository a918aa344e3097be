"""A careless organiser runs a club night, beside a model of who sits where.

`WHIST_EVENINGS=300 pytest tests/model --timeout 0` runs that many.
"""

import pytest

from tests.model.night import STEPS, Night
from tests.model.test_evenings import EVENINGS


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_nobody_is_at_two_tables_and_the_ranking_is_that_of_the_finished_games(seed):
    night = Night(6 + seed % 7, seed)
    for _step in range(70):
        try:
            night.random.choice(STEPS)(night)
            night.check()
        except AssertionError as error:
            error.add_note("\n".join(night.log))
            raise
