"""The table's questions: how has it gone, what do I need, and who takes this trick?"""

import shutil
from contextlib import suppress
from functools import partial

from whist_score import scorer
from whist_score.cli.command import command, looking
from whist_score.cli.options import GAME_ID, argument, option
from whist_score.cli.output import Reply
from whist_score.errors import StorageError
from whist_score.game import outlook as prospects
from whist_score.game.actions import check_can_judge
from whist_score.game.journal import Game
from whist_score.i18n import _
from whist_score.rules.cards import read_suit, read_trick
from whist_score.rules.options import check_deck
from whist_score.views import data
from whist_score.views.terminal import chart as chart_view
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal import outlook as outlook_view
from whist_score.views.terminal import referee as referee_view


@looking(_("Draw the totals round by round."), "whist chart")
def chart(game: Game) -> Reply:
    height = min(shutil.get_terminal_size().lines - 3, 30)
    draw = partial(chart_view.chart, game.state, height=height, colour=chart_view.in_colour())
    return Reply(partial(data.chart, game), partial(game_view.headed, game, draw))


@looking(_("Say who has clinched, who is out, and what the others need."), "whist outlook")
def outlook(game: Game) -> Reply:
    found = prospects.outlook(game.state)
    return Reply(
        partial(data.outlook, game, found), partial(outlook_view.report, game.state, found)
    )


@command(
    _(
        "Say which card takes a trick, and why. Without --trump, it gives the winner for each "
        "possible trump, and each card's chance. In a one-card round it names the players too."
    ),
    "whist referee KH 2S AD 9H",
    "whist referee KH 2S AD 9H --trump spades",
)
def referee(
    cards: list[str] = argument(
        "CARDS",
        _(
            "The cards in the order played, such as KH, 10S, TS or K♥: J jack, Q queen, "
            "K king, A ace; S spades, H hearts, D diamonds, C clubs. The Portuguese E, O and P "
            "work too."
        ),
    ),
    trump: str | None = option("--trump", "SUIT", _("The trump suit, or none.")),
    deck: int | None = option(
        "--deck", "N", _("Cards in the deck, if not as in the current game.")
    ),
    game: str | None = GAME_ID,
) -> Reply:
    found = None if game is None else scorer.load(game)
    with suppress(StorageError):  # A ruling needs no game, so a damaged one is no obstacle.
        found = found or scorer.current()
    state = found.state if found else None
    if state:
        check_can_judge(state)
    size = check_deck(deck) if deck is not None else state.rules.deck if state else 52
    trick, suit = read_trick(" ".join(cards), size), None if trump is None else read_suit(trump)
    case = trick, suit, referee_view.holders(state, trick), size
    return Reply(partial(data.ruling, *case), partial(referee_view.ruling, *case))
