"""Where the cursor can go on the sheet."""

from whist_score.game.events import Part
from whist_score.game.state import Spot, State


def next_empty(state: State, part: Part, after: int | None) -> Spot | None:
    """In the round in play. A bid is due by turn, and counts go clockwise from the last one."""
    order, written = state.order, state.bids if part == Part.BIDS else state.counts
    start = order.index(after) + 1 if after in order and part != Part.BIDS else 0
    empty = (player for player in order[start:] + order[:start] if player not in written)
    return next((Spot(len(state.rounds) + 1, part, player) for player in empty), None)


def down(state: State, spot: Spot, step: int) -> Spot:
    """The next or previous player of the same round, as the rows run."""
    players = [each for each in state.ring if state.round(spot.round).play_of(each)]
    return spot._replace(player=players[(players.index(spot.player) + step) % len(players)])


def across(state: State, spot: Spot, step: int) -> Spot:
    """The same player's next or previous box, past any rounds that they sat out.

    Going back from a latecomer's first round, it passes to another player.
    """
    if (spot.part == Part.BIDS) == (step > 0):
        return spot._replace(part=Part.TRICKS if step > 0 else Part.BIDS)
    beyond = Spot(spot.round + step, Part.BIDS if step > 0 else Part.TRICKS, spot.player)
    while 1 <= beyond.round <= columns(state):
        if exists(state, beyond):
            return beyond
        beyond = beyond._replace(round=beyond.round + step)
    if step < 0 and spot.round > 1:
        return Spot(spot.round - 1, Part.TRICKS, state.round(spot.round - 1).order[0])
    return spot


def way_in(state: State, downward: int, rightward: int) -> Spot | None:
    """Where an arrow puts a cursor that was nowhere."""
    if rightward > 0 or not columns(state):
        return None
    latest = state.round(columns(state))
    spot = Spot(
        latest.number,
        Part.TRICKS if state.over else Part.BIDS,
        latest.order[-1 if downward < 0 else 0],
    )
    return across(state, spot, -1) if rightward and not state.over else spot


def columns(state: State) -> int:
    """How many rounds have boxes: the scored ones, and the one in play."""
    return len(state.rounds) + (0 if state.over else 1)


def exists(state: State, spot: Spot) -> bool:
    return (
        1 <= spot.round <= columns(state)
        and state.round(spot.round).play_of(spot.player) is not None
    )
