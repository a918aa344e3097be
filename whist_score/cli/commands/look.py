"""Looking at a game."""

from functools import partial
from typing import Annotated

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import PRESETS, AsJson, GameId, option
from whist_score.cli.running import show_status
from whist_score.errors import within
from whist_score.game.journal import Game
from whist_score.game.replay import rescored
from whist_score.i18n import _
from whist_score.views import data
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal import layout
from whist_score.views.terminal import sheet as sheet_view
from whist_score.views.wording import results


def overview() -> None:
    """What a bare `whist` shows."""
    game, width = scorer.current(), output.width()
    ways = [
        ("whist play", _("Open the table screen.")),
        ("whist new Ana Bia Caio", _("Start a game to keep with commands.")),
        ("whist --help", _("List every command.")),
    ]
    if game is None:
        intro = layout.paragraph(_("There is no current game."), width)
        output.say(layout.stacked(intro, layout.definitions(ways, width)))
        return
    table = game_view.standings_table(game.state, width)
    hint = layout.definitions(ways[::2], width)
    output.say(layout.stacked(game_view.status(game, scorer.now(), width), table, hint))


@command(_("Show the round, the dealer, the bids so far and whose turn it is."), "whist status")
def status(game: GameId = None, as_json: AsJson = False) -> None:
    show_status(scorer.load(game), as_json)


@command(
    _("Show ranks, totals and bids made, and the winner at the end."),
    "whist standings",
    "whist standings --rules oh-hell",
)
def standings(
    rules: Annotated[
        str | None,
        option(
            "--rules",
            "NAME|FILE",
            _("Score the game by other rules, without changing it."),
            PRESETS,
        ),
    ] = None,
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    found = scorer.load(game)
    notes = [results.progress_note(found.state)]
    if rules is not None:
        found = _under(found, rules)
        notes.append(_("as if scored by these rules"))
    text = partial(game_view.full_standings, found, notes)
    output.show(as_json, partial(data.standings_of, found), text)


@command(_("Show the whole score sheet."), "whist sheet", "whist sheet --game 3")
def sheet(game: GameId = None, as_json: AsJson = False) -> None:
    found = scorer.load(game)
    output.show(
        as_json,
        partial(data.sheet, found),
        lambda width: game_view.heading(found, width) + sheet_view.sheet(found.state, width),
    )


def _under(game: Game, source: str) -> Game:
    from whist_score.store.rules_file import load_rules

    rules = load_rules(source)
    with within(source):
        return game._replace(state=rescored(game.state, rules))
