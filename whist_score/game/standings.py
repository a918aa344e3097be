"""Who is ahead, now and after each line of the sheet."""

from typing import NamedTuple

from whist_score.game.state import Adjustment, Round, State


class Standing(NamedTuple):
    player: int
    name: str
    rank: int | None  # None for a player who left.
    total: int
    gap: int | None
    made: int
    rounds: int


def standings(state: State) -> list[Standing]:
    """Best first, then those who left. Equal totals share a rank."""
    made, rounds = [0] * len(state.names), [0] * len(state.names)
    for played in state.rounds:
        for player, bid, tricks in zip(played.order, played.bids, played.tricks, strict=True):
            rounds[player] += 1
            made[player] += bid == tricks
    ranked = sorted((state.totals[player] for player in state.seats), reverse=True)
    rows = [
        Standing(player, name, None, state.totals[player], None, made[player], rounds[player])
        for player, name in enumerate(state.names)
    ]
    for player in state.seats:
        total = state.totals[player]
        rows[player] = rows[player]._replace(rank=ranked.index(total) + 1, gap=ranked[0] - total)
    return sorted(rows, key=lambda row: (row.rank is None, -row.total))


def leaders(state: State) -> tuple[int, ...]:
    best = max(state.totals[player] for player in state.seats)
    return tuple(player for player in sorted(state.seats) if state.totals[player] == best)


def winners(state: State) -> tuple[int, ...]:
    return leaders(state) if state.outcome == "finished" else ()


def ledger(state: State) -> list[tuple[Round | Adjustment, tuple[int, ...]]]:
    """The lines of the sheet in order, each with everyone's total after it."""

    def place(line: Round | Adjustment) -> tuple[int, int]:
        return (line.number, 0) if isinstance(line, Round) else (line.after_round, 1)

    lines: list[Round | Adjustment] = [*state.rounds, *state.adjustments]
    totals = [0] * len(state.names)
    rows = []
    for line in sorted(lines, key=place):
        if isinstance(line, Round):
            for player, points in zip(line.order, line.points, strict=True):
                totals[player] += points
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
