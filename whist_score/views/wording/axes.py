"""What the terminal's chart and the page's have in common."""

import math
from collections.abc import Sequence
from itertools import chain, count
from string import ascii_uppercase

from whist_score.text import unaccented


def ticks(low: int, high: int, most: int) -> list[int]:
    """About `most` round numbers that span `low` to `high`."""
    high = max(high, low + 1)
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return list(range(low // step * step, math.ceil(high / step) * step + 1, step))


def letters(names: Sequence[str]) -> list[str]:
    """A different letter for each name, taken from the name where one is free."""
    chosen: list[str] = []
    for name in names:
        choices = chain(unaccented(name).upper(), ascii_uppercase)
        chosen.append(next((c for c in choices if c in ascii_uppercase and c not in chosen), "#"))
    return chosen
