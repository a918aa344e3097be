"""The score sheet as numbers, which every view and export draws from."""

from typing import NamedTuple

from whist_score.game.replay import cleared
from whist_score.game.state import Adjustment, Play, Round, State

_ENDLESS_PAGE = 30


Ledger = list[tuple[Round | Adjustment, tuple[int, ...]]]


class Box(NamedTuple):
    """One player's part of a row. None is an empty place."""

    bid: int | None = None
    tricks: int | None = None
    points: int | None = None
    total: int | None = None
    deals: bool = False
    made: bool | None = None
    award: int = 0


class SheetRow(NamedTuple):
    line: Round | Adjustment
    boxes: dict[int, Box]  # By player, in bidding order.
    totals: tuple[int, ...]


def scoresheet(state: State, blank: bool = False) -> list[SheetRow]:
    """The scored rounds and adjustments, then the round being bid; or every round, empty."""
    if blank:
        return [sheet_row(each, state.totals) for each in _all_rounds(state)]
    rows = [sheet_row(line, totals) for line, totals in ledger(state)]
    return [*rows, sheet_row(state.current, state.totals)] if state.bids else rows


def ledger(state: State) -> Ledger:
    """The lines of the sheet in order, each with everyone's total after it."""

    def place(line: Round | Adjustment) -> tuple[int, int]:
        return (line.number, 0) if isinstance(line, Round) else (line.after_round, 1)

    lines: list[Round | Adjustment] = [*state.rounds, *state.adjustments]
    totals = [0] * len(state.names)
    rows = []
    for line in sorted(lines, key=place):
        if isinstance(line, Round):
            for play in line.plays:
                totals[play.player] += play.points
        else:
            totals[line.player] += line.points
        rows.append((line, tuple(totals)))
    return rows


def progress(state: State) -> list[list[tuple[int, int]]]:
    """Each player's (round, total) from their arrival on, ending at their present total."""
    after = {0: (0,) * len(state.names)}
    for line, totals in ledger(state):
        after[line.number if isinstance(line, Round) else line.after_round] = totals
    return [
        [(number, totals[player]) for number, totals in after.items() if number >= arrival]
        for player, arrival in enumerate(state.arrivals)
    ]


def sheet_row(line: Round | Adjustment, totals: tuple[int, ...]) -> SheetRow:
    if isinstance(line, Adjustment):
        return SheetRow(
            line, {line.player: Box(None, None, line.points, totals[line.player])}, totals
        )
    boxes = {}
    for play in line.plays:
        box = Box(play.bid, deals=play.player == line.dealer)
        if line.scored:
            total = totals[play.player]
            box = Box(
                play.bid, play.tricks, play.points, total, box.deals, play.verdict, play.award
            )
        boxes[play.player] = box
    return SheetRow(line, boxes, totals)


def _all_rounds(state: State) -> list[Round]:
    """Played or planned, with nothing written. An endless game gets a page's worth more."""
    found = [
        each._replace(plays=tuple(map(Play, each.order)), scored=False, as_written=False)
        for each in state.rounds
    ]
    state = cleared(state)
    for _cards in state.sizes[len(found) :][: _ENDLESS_PAGE if state.endless else None]:
        found.append(state.current)
        state = state._replace(rounds=tuple(found), dealer=state.order[0])
    return found
