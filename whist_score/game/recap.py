"""The talking points of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.game.scoresheet import ledger
from whist_score.game.standings import winners
from whist_score.game.state import Round, State


class Feat(NamedTuple):
    value: int
    players: tuple[int, ...]
    round: int  # When the first of `players` did it.


class Recap(NamedTuple):
    best_round: Feat | None
    longest_run: Feat | None
    lead_changes: int
    comeback: Feat | None


def recap(state: State) -> Recap:
    changes, comebacks = _lead_story(state)
    return Recap(_top(best_rounds(state)), _top(longest_runs(state)), changes, _top(comebacks))


def best_rounds(state: State) -> dict[int, tuple[int, int]]:
    """For each player who played: their most points in a round, and that round."""
    best: dict[int, tuple[int, int]] = {}
    for played in state.rounds:
        for play in played.plays:
            if play.player not in best or play.points > best[play.player][0]:
                best[play.player] = play.points, played.number
    return best


def longest_runs(state: State) -> dict[int, tuple[int, int]]:
    """For each player who made a bid: their most in a row, and the round that ended on."""
    runs = [0] * len(state.names)
    best: dict[int, tuple[int, int]] = {}
    for played in state.rounds:
        for play in played.plays:
            run = runs[play.player] = runs[play.player] + 1 if play.made else 0
            if run > best.get(play.player, (0, 0))[0]:
                best[play.player] = run, played.number
    return best


def _lead_story(state: State) -> tuple[int, dict[int, tuple[int, int]]]:
    """How often the outright lead passed on, and the deepest gap that each player closed."""
    changes, holder = 0, None
    deepest: dict[int, tuple[int, int]] = {}
    closed: dict[int, tuple[int, int]] = {}
    played = None
    for line, totals in ledger(state):
        # An adjustment can move the lead too, among those who played the round before it.
        played = line if isinstance(line, Round) else played
        if played is None:
            continue
        top = max(totals[player] for player in played.order)
        ahead = [player for player in played.order if totals[player] == top]
        if len(ahead) == 1:
            changes += holder not in (None, ahead[0])
            holder = ahead[0]
        for player in played.order:
            if top - totals[player] > deepest.get(player, (0, 0))[0]:
                deepest[player] = top - totals[player], played.number
        closed |= {player: deepest[player] for player in ahead if player in deepest}
    closed |= {player: deepest[player] for player in winners(state) if player in deepest}
    return changes, closed


def _top(feats: Mapping[int, tuple[int, int]]) -> Feat | None:
    if not feats:
        return None
    best = max(value for value, _round in feats.values())
    players = sorted((p for p in feats if feats[p][0] == best), key=lambda p: (feats[p][1], p))
    return Feat(best, tuple(players), feats[players[0]][1])
