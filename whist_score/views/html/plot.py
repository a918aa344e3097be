"""The geometry of the SVG chart, in percent of its box, so that it fits any page."""

from typing import NamedTuple

from whist_score.game.scoresheet import progress
from whist_score.game.standings import standings
from whist_score.game.state import State
from whist_score.views.wording.axes import letters, ticks

_DASHES = ("none", "9 5", "2 5", "12 4 2 4", "5 4", "16 7")
_COLOURS = 7  # As many as the style sheet has. With six dashes, no two lines share both.
_LABEL_GAP = 6.5


class Trace(NamedTuple):
    letter: str
    name: str
    total: int
    colour: int
    dashes: str
    points: str
    label_y: float


class Plot(NamedTuple):
    traces: list[Trace]  # In the order of the standings.
    levels: list[tuple[int, float]]
    rounds: list[tuple[int, float]]


def plot(state: State) -> Plot:
    """Needs at least one scored round."""
    lines, marks, last = progress(state), letters(state.names), len(state.rounds)
    totals = [total for line in lines for _round, total in line]
    levels = ticks(min(totals), max(totals), 6)

    def x(number: int) -> float:
        return round(100 * number / last, 2)

    def y(total: int) -> float:
        return round(100 * (levels[-1] - total) / (levels[-1] - levels[0]), 2)

    highest_first = sorted(standings(state), key=lambda row: -row.total)
    labels = _spread([y(row.total) for row in highest_first])
    label_of = {row.player: label for row, label in zip(highest_first, labels, strict=True)}
    traces = [
        Trace(
            marks[row.player],
            row.name,
            row.total,
            row.player % _COLOURS,
            _DASHES[row.player % len(_DASHES)],
            " ".join(f"{x(number)},{y(total)}" for number, total in lines[row.player]),
            label_of[row.player],
        )
        for row in standings(state)
    ]
    numbers = [number for number in ticks(0, last, 8) if number <= last]
    return Plot(traces, [(n, y(n)) for n in levels], [(n, x(n)) for n in numbers])


def _spread(heights: list[float]) -> list[float]:
    """Labels moved just far enough apart to be read, and kept inside the box."""
    gap, placed = min(_LABEL_GAP, 100 / len(heights)), list[float]()
    for height in heights:
        placed.append(max(height, placed[-1] + gap) if placed else height)
    return [round(min(h, 100 - gap * (len(placed) - at)), 2) for at, h in enumerate(placed, 1)]
