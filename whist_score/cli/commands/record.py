"""Recording a round."""

from typing import Annotated

from whist_score.cli.command import command
from whist_score.cli.options import AsJson, GameId, Values, argument
from whist_score.cli.running import enter
from whist_score.game import actions
from whist_score.game.parsing import read_values
from whist_score.i18n import _
from whist_score.rules.cards import read_suit


@command(
    _("Record one or more bids. Bids follow the turn, and the dealer bids last."),
    "whist bid 1 0 0 1",
    "whist bid Bia=1",
)
def bid(values: Values, game: GameId = None, as_json: AsJson = False) -> None:
    enter(lambda state: actions.bid(state, read_values(state, " ".join(values))), game, as_json)


@command(
    _("Record everyone's tricks and score the round. Pairs may leave out players who won none."),
    "whist tricks 1 0 0 0",
    "whist tricks Ana=2 Bia=1",
)
def tricks(values: Values, game: GameId = None, as_json: AsJson = False) -> None:
    enter(lambda state: actions.tricks(state, read_values(state, " ".join(values))), game, as_json)


@command(_("Note this round's trump. This is never required."), "whist trump hearts")
def trump(
    suit: Annotated[
        list[str],
        argument(
            "SUIT",
            _("spades, hearts, diamonds, clubs or none, in English or Portuguese; or S, H, D, C."),
        ),
    ],
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    enter(lambda state: actions.trump(state, read_suit(" ".join(suit))), game, as_json)
