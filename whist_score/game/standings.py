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


def ranks(state: State) -> dict[int, int]:
    """By player, best first, without those who left. Equal totals share a rank."""
    players = sorted(state.ranked, key=lambda player: (-state.totals[player], player))
    totals = [state.totals[player] for player in players]
    return {player: totals.index(state.totals[player]) + 1 for player in players}


def standings(state: State) -> list[Standing]:
    """Best first, then those who left. Unlike `ranks`, it goes through every round."""
    made, rounds = [0] * len(state.names), [0] * len(state.names)
    for played in state.rounds:
        for play in played.plays:
            if (verdict := play.verdict) is not None:
                rounds[play.player] += 1
                made[play.player] += verdict
    rows = [
        Standing(player, name, None, state.totals[player], None, made[player], rounds[player])
        for player, name in enumerate(state.names)
    ]
    best = max((state.totals[player] for player in state.ranked), default=0)
    for player, rank in ranks(state).items():
        rows[player] = rows[player]._replace(rank=rank, gap=best - state.totals[player])
    return sorted(rows, key=lambda row: (row.rank is None, -row.total))


def leaders(state: State) -> tuple[int, ...]:
    best = max(state.totals[player] for player in state.ranked)
    return tuple(player for player in sorted(state.ranked) if state.totals[player] == best)


def winners(state: State) -> tuple[int, ...]:
    return leaders(state) if state.outcome == Outcome.FINISHED else ()
