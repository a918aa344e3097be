"""Starting a game, and opening the table screen."""

import os
import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import EVERYONE, PRESETS, AsJson, GameId, argument, flag, option
from whist_score.errors import InvalidInput, StorageError
from whist_score.game.events import Outcome
from whist_score.game.journal import Game
from whist_score.game.parsing import read_names
from whist_score.game.start import Choices, Lineup, new_table, rematch
from whist_score.i18n import _
from whist_score.limits import MIN_PLAYERS
from whist_score.rules.files import DEFAULT, preset
from whist_score.rules.options import Overrides, override
from whist_score.store.rules_file import load_rules
from whist_score.views import data
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal import layout
from whist_score.views.wording import entries, results

Names = Annotated[
    list[str] | None,
    argument("NAMES", _("The players, clockwise. The first one deals round 1."), EVERYONE),
]
RulesSource = Annotated[
    str | None,
    option("--rules", "NAME|FILE", _("A preset or a rules file. Default: whist."), PRESETS),
]
MaxCards = Annotated[int | None, option("--max-cards", "N", _("The largest hand."))]
Rounds = Annotated[
    str | None,
    option("--rounds", "SHAPE", _("up-down, up, down, down-up, or hand sizes such as 3,2,1.")),
]
Endless = Annotated[
    bool | None, flag("--endless/--no-endless", _("Keep going up and down until 'whist end'."))
]
Deck = Annotated[int | None, option("--deck", "N", _("Cards in the deck."))]
Blind = Annotated[
    str | None,
    option(
        "--blind", "ROUNDS", _("Blind rounds: any of first, last, peak and round numbers; or none.")
    ),
]
Dealer = Annotated[str | None, option("--dealer", "NAME", _("Who deals round 1."), EVERYONE)]
Title = Annotated[str, option("--title", "TEXT", _("A title for the game."))]


@command(
    _("Start a game and make it current. An unfinished game is kept."),
    "whist new Ana Bia Caio Davi",
    "whist new Ana Bia Caio --max-cards 7 --blind first,peak",
    "whist new --again",
)
def new(
    names: Names = None,
    again: Annotated[
        bool, flag("--again", _("The same table and rules, with the next player dealing first."))
    ] = False,
    rules: RulesSource = None,
    max_cards: MaxCards = None,
    rounds: Rounds = None,
    endless: Endless = None,
    deck: Deck = None,
    blind: Blind = None,
    dealer: Dealer = None,
    title: Title = "",
    game: Annotated[str | None, option("--game", "ID", _("The game that --again repeats."))] = None,
    as_json: AsJson = False,
) -> None:
    if bool(names) == again or (game is not None and not again):
        raise typer.BadParameter(_("Give either the players' names or --again."))
    choices = _choices(rules, Overrides(max_cards, rounds, endless, deck, blind), dealer, title)
    started, notice = _start(
        _table(names, choices) if names else rematch(scorer.load(game), choices)
    )
    with output.after_saving():
        text = partial(game_view.beginning, started, notice)
        output.show(as_json, partial(data.status, started, scorer.now()), text)
        if as_json and notice:
            output.warn(notice)


@command(
    _(
        "Open the table screen: one key for each number. With names or setup options it starts a "
        "game; without, it resumes the current one or asks who is playing."
    ),
    "whist play",
    "whist play Ana Bia Caio Davi --max-cards 7",
)
def play(
    names: Names = None,
    rules: RulesSource = None,
    max_cards: MaxCards = None,
    rounds: Rounds = None,
    endless: Endless = None,
    deck: Deck = None,
    blind: Blind = None,
    dealer: Dealer = None,
    title: Title = "",
    game: GameId = None,
    plain: Annotated[
        bool, flag("--plain", _("Ask line by line, for screen readers and pipes."))
    ] = False,
) -> None:
    from whist_score.table.controller import Desk

    choices = _choices(rules, Overrides(max_cards, rounds, endless, deck, blind), dealer, title)
    found, notice = _game_to_play(names, choices, game)
    full_screen = not plain and _capable_terminal()
    if full_screen:
        from whist_score.table import app
    desk = Desk(found, choices, app.GRACE_SECONDS if full_screen else 0)
    if desk.started:
        desk.session.tell(notice)
    try:
        if full_screen:
            app.run(desk)
        else:
            from whist_score.table.plain import run

            with suppress(KeyboardInterrupt):
                run(desk, output.read_line, output.say, output.width())
    finally:
        desk.close()
    if not desk.started:
        if not sys.stdin.isatty():
            raise InvalidInput(
                _("No game was started."), _("Name the players: 'whist play Ana Bia Caio'.")
            )
    else:
        _farewell(desk.session.game, with_standings=full_screen)
        if desk.session.tricks:
            output.tell(_("This round's tricks were not complete, so it will ask for them again."))


def _game_to_play(
    names: list[str] | None, choices: Choices, game: str | None
) -> tuple[Game | None, str]:
    if game is not None:
        if names or choices != Choices():
            raise typer.BadParameter(
                _("--game resumes a game, so it takes no names or setup options.")
            )
        return scorer.resume(game), ""
    if names:
        return _start(_table(names, choices))
    if choices != Choices():
        # Refuse now what would be wrong at any table, rather than after the names are typed.
        override(choices.rules or preset(DEFAULT), choices.overrides, MIN_PLAYERS)
        return None, ""
    current = scorer.current()
    return None if current and current.state.outcome == Outcome.ABANDONED else current, ""


def _farewell(game: Game, with_standings: bool) -> None:
    state, width = game.state, output.width()
    if with_standings and state.rounds:
        output.say(game_view.standings_table(state, width))
    if not state.over:
        output.tell(_("Game {game} is saved. 'whist play' picks it up again.").format(game=game.id))
    elif with_standings:
        output.tell(results.crowning(state), layout.GOLD)


def _capable_terminal() -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return sys.stdin.isatty() and sys.stdout.isatty() and not dumb


def _choices(source: str | None, overrides: Overrides, dealer: str | None, title: str) -> Choices:
    return Choices(
        None if source is None else load_rules(source), source or "", overrides, dealer, title
    )


def _table(names: list[str], choices: Choices) -> Lineup:
    return new_table(read_names(names), preset(DEFAULT), choices)


def _start(table: Lineup) -> tuple[Game, str]:
    """The new game, and a notice if it displaces an unfinished one."""
    old = None
    with suppress(StorageError):  # A damaged game must not stand in the way of a new one.
        old = scorer.current()
    return scorer.start(table), entries.kept_notice(old) if old and not old.state.over else ""
