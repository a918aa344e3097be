"""Two files in one folder that are versions of one game, as after a copy made by hand."""

from collections.abc import Sequence

from whist_score import scorer
from whist_score.exchange.combining import chosen
from whist_score.exchange.order import Order, by_revisions
from whist_score.game.journal import Game


def the_latest(versions: Sequence[Game]) -> Game | None:
    """The one that has all that the others have, if any does."""
    for game in versions:
        if all(by_revisions(game, other) in (Order.SAME, Order.BEHIND) for other in versions):
            return game
    return None


def keep_only(kept: Game, versions: Sequence[Game]) -> None:
    """The others are put away, and are among its versions too, so that the choice travels."""
    with scorer.saving() as saving:
        game = kept
        for other in versions:
            if other.id != kept.id:
                game = chosen(game, other, game, scorer.now().isoformat())
                saving.put_away(other)
        saving.update(kept, game)
