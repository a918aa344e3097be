"""Recording a round."""

from whist_score.cli.command import changing
from whist_score.cli.options import PAIRS, VALUES, argument, option
from whist_score.game import actions, corrections
from whist_score.game.events import Event
from whist_score.game.parsing import read_bonuses, read_values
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
    _(
        "Record everyone's tricks and score the round. Players whom pairs leave out keep a count "
        "that is already saved, or else won none."
    ),
    "whist tricks 1 0 0 0",
    "whist tricks Ana=2 Bia=1",
)
def tricks(
    state: State,
    values: list[str] = VALUES,
    bonus: list[str] | None = option(
        "--bonus",
        "NAME=POINTS",
        _("Won in this round, where the rules have them. Repeatable."),
        PAIRS,
    ),
) -> Event:
    return actions.tricks(
        state, read_values(state, " ".join(values)), read_bonuses(state, bonus or [])
    )


@changing(
    _("Note this round's trump. Only rules that score by it require that."), "whist trump hearts"
)
def trump(
    state: State,
    suit: list[str] = argument(
        "SUIT",
        _("spades, hearts, diamonds, clubs or none, in English or Portuguese; or S, H, D, C."),
    ),
    number: int | None = option("--round", "N", _("Correct that of an earlier round.")),
) -> Event:
    return corrections.fix_trump(state, number, read_suit(" ".join(suit)))
