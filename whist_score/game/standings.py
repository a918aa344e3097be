"""Who is ahead."""

from typing import NamedTuple

from whist_score.game.events import Outcome
from whist_score.game.state import State


class Standing(NamedTuple):
    player: int
    name: str
    rank: int | None  # None for a player who left.
    total: int
    gap: int | None
    made: int
    rounds: int  # Those in which it is known whether they made their bid.


def standings(state: State) -> list[Standing]:
    """Best first, then those who left. Equal totals share a rank."""
    made, rounds = [0] * len(state.names), [0] * len(state.names)
    for played in state.rounds:
        for play in played.plays:
            rounds[play.player] += play.verdict is not None
            made[play.player] += play.made
    totals = sorted((state.totals[player] for player in state.ranked), reverse=True)
    rows = [
        Standing(player, name, None, state.totals[player], None, made[player], rounds[player])
        for player, name in enumerate(state.names)
    ]
    for player in state.ranked:
        total = state.totals[player]
        rows[player] = rows[player]._replace(rank=totals.index(total) + 1, gap=totals[0] - total)
    return sorted(rows, key=lambda row: (row.rank is None, -row.total))


def leaders(state: State) -> tuple[int, ...]:
    best = max(state.totals[player] for player in state.ranked)
    return tuple(player for player in sorted(state.ranked) if state.totals[player] == best)


def winners(state: State) -> tuple[int, ...]:
    return leaders(state) if state.outcome == Outcome.FINISHED else ()
