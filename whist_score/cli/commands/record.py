"""Recording a round."""

from whist_score.cli.command import changing
from whist_score.cli.options import VALUES, argument
from whist_score.cli.running import warn_of_letters
from whist_score.game import actions
from whist_score.game.events import Event
from whist_score.game.parsing import read_values
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.rules.cards import read_suit


@changing(
    _("Record one or more bids. Bids follow the turn, and the dealer bids last."),
    "whist bid 1 0 0 1",
    "whist bid Bia=1",
)
def bid(state: State, values: list[str] = VALUES) -> Event:
    return actions.bid(state, read_values(state, " ".join(values)))


@changing(
    _("Record everyone's tricks and score the round. Pairs may leave out players who won none."),
    "whist tricks 1 0 0 0",
    "whist tricks Ana=2 Bia=1",
)
def tricks(state: State, values: list[str] = VALUES) -> Event:
    return actions.tricks(state, read_values(state, " ".join(values)))


@changing(_("Note this round's trump. This is never required."), "whist trump hearts")
def trump(
    state: State,
    suit: list[str] = argument(
        "SUIT",
        _("spades, hearts, diamonds, clubs or none, in English or Portuguese; or S, H, D, C."),
    ),
) -> Event:
    warn_of_letters(*suit)
    return actions.trump(state, read_suit(" ".join(suit)))
