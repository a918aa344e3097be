"""What the pencil remembers between keys, and what of that outlives a change to the game."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.entry import cursor
from whist_score.game.journal import Game
from whist_score.game.state import Phase, Spot


class Hand(NamedTuple):
    placed: Spot | None = None  # Where the scorekeeper has put the cursor.
    by_arrow: bool = False
    last: int | None = None  # Whose count was written last.
    counting: bool = False
    draft: Mapping[Spot, int] = {}  # New numbers for scored rounds, the latest last.


def carried_over(hand: Hand, old: Game, new: Game) -> Hand:
    """What still holds once the game has changed, by whatever means."""
    before, after = old.state, new.state
    if old.id != new.id:
        return Hand()

    def unchanged(spot: Spot) -> bool:
        scored_alike = (spot.round <= len(before.rounds)) == (spot.round <= len(after.rounds))
        return cursor.exists(after, spot) and scored_alike and before.at(spot) == after.at(spot)

    same_phase = (len(before.rounds), before.phase) == (len(after.rounds), after.phase)
    placed = hand.placed if hand.placed and unchanged(hand.placed) else None
    draft = hand.draft if all(map(unchanged, hand.draft)) else {}
    last = hand.last if same_phase and after.bids and before.order == after.order else None
    counting = after.tallied or (hand.counting and same_phase)
    return Hand(
        placed,
        hand.by_arrow and placed is not None,
        last,
        counting and after.phase == Phase.TRICKS,
        draft,
    )
