"""Starting a game, and opening the table screen."""

import sys
from contextlib import suppress
from functools import partial

import typer

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import AS_JSON, EVERYONE, GAME_ID, PRESETS, flag, option, optional
from whist_score.cli.output import Reply
from whist_score.errors import InvalidInput, StorageError
from whist_score.game import journal
from whist_score.game.events import Outcome
from whist_score.game.journal import Game
from whist_score.game.parsing import read_names
from whist_score.game.start import Choices, Lineup, new_table, rematch
from whist_score.i18n import _
from whist_score.limits import MIN_PLAYERS
from whist_score.rules.files import DEFAULT, preset
from whist_score.rules.options import Overrides, override
from whist_score.store import folder
from whist_score.store.rules_file import load_rules
from whist_score.views import data
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal import layout
from whist_score.views.wording import entries, results

NAMES = optional("NAMES", _("The players, clockwise. The first one deals round 1."), EVERYONE)
RULES_SOURCE = option(
    "--rules", "NAME|FILE", _("A preset or a rules file. Default: whist."), PRESETS
)
MAX_CARDS = option("--max-cards", "N", _("The largest hand."))
ROUNDS = option("--rounds", "SHAPE", _("up-down, up, down, down-up, or hand sizes such as 3,2,1."))
ENDLESS = flag("--endless/--no-endless", _("Keep going up and down until 'whist end'."), None)
DECK = option("--deck", "N", _("Cards in the deck."))
BLIND = option(
    "--blind", "ROUNDS", _("Blind rounds: any of first, last, peak and round numbers; or none.")
)
DEALER = option("--dealer", "NAME", _("Who deals round 1."), EVERYONE)
TITLE = option("--title", "TEXT", _("A title for the game."))


@command(
    _("Start a game and make it current. An unfinished game is kept."),
    "whist new Ana Bia Caio Davi",
    "whist new Ana Bia Caio --max-cards 7 --blind first,peak",
    "whist new --again",
)
def new(
    names: list[str] | None = NAMES,
    again: bool = flag(
        "--again", _("The same table and rules, with the next player dealing first.")
    ),
    rules: str | None = RULES_SOURCE,
    max_cards: int | None = MAX_CARDS,
    rounds: str | None = ROUNDS,
    endless: bool | None = ENDLESS,
    deck: int | None = DECK,
    blind: str | None = BLIND,
    dealer: str | None = DEALER,
    title: str | None = TITLE,
    game: str | None = option("--game", "ID", _("The game that --again repeats.")),
    as_json: bool = AS_JSON,
) -> None:
    if bool(names) == again or (game is not None and not again):
        raise typer.BadParameter(_("Give either the players' names or --again."))
    choices = _choices(rules, Overrides(max_cards, rounds, endless, deck, blind), dealer, title)
    table = new_table(read_names(names), choices) if names else rematch(scorer.load(game), choices)
    started, notice = _start(table)
    text = partial(game_view.beginning, started, notice)
    output.show(Reply(partial(data.status, started, scorer.now()), text, saved=True), as_json)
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
    names: list[str] | None = NAMES,
    rules: str | None = RULES_SOURCE,
    max_cards: int | None = MAX_CARDS,
    rounds: str | None = ROUNDS,
    endless: bool | None = ENDLESS,
    deck: int | None = DECK,
    blind: str | None = BLIND,
    dealer: str | None = DEALER,
    title: str | None = TITLE,
    game: str | None = GAME_ID,
    plain: bool = flag("--plain", _("Ask line by line, for screen readers and pipes.")),
) -> None:
    from whist_score.table import app
    from whist_score.table.controller import Desk

    choices = _choices(rules, Overrides(max_cards, rounds, endless, deck, blind), dealer, title)
    found, notice = _game_to_play(names, choices, game)
    piped = not sys.stdin.isatty()  # Asked now: a terminal that hangs up no longer looks like one.
    on_screen = not plain and app.can_draw()
    desk = Desk(found, choices, on_screen, pinned=game is not None)
    if desk.started:
        desk.session.tell(notice)
    try:
        if on_screen:
            app.run(desk)
        else:
            from whist_score.cli.dialogue import Dialogue
            from whist_score.table.plain import run

            with suppress(KeyboardInterrupt):
                talk = Dialogue()
                run(desk, talk.read, talk.say, output.width())
    finally:
        desk.close()
    if not desk.started:
        if piped:
            raise InvalidInput(
                _("No game was started."), _("Name the players: 'whist play Ana Bia Caio'.")
            )
        return
    ended = desk.session.game
    # A program that pipes in a round's tricks starts from the first player every time.
    afresh = piped and not (found and found.state.counts)
    with output.after_saving():
        if afresh and ended != journal.drop_counts(ended):
            desk.session.take(journal.drop_counts, say=lambda _before, _after: [])
        if ended.state.counts and not desk.session.state.counts:
            output.tell(_("This round's tricks were not complete, so it will ask for them again."))
        if desk.pencil.hand.draft:
            output.tell(_("The correction that was not saved is dropped."))
        desk.session.poll()
        if desk.session.cut_off:
            output.tell(desk.session.message)
        else:
            _farewell(ended, with_standings=on_screen)


def _game_to_play(
    names: list[str] | None, choices: Choices, game: str | None
) -> tuple[Game | None, str]:
    if game is not None:
        if names or choices != Choices():
            cause = _("--game resumes a game, so it takes no names or setup options.")
            raise typer.BadParameter(cause)
        return scorer.resume(game), ""
    if names:
        return _start(new_table(read_names(names), choices))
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
        command = "whist play" if folder.current_id() == game.id else f"whist play --game {game.id}"
        sentence = _("Game {game} is saved. '{command}' picks it up again.")
        output.write(output.line(sentence.format(game=game.id, command=command)))
    elif with_standings:
        output.tell(results.crowning(state), layout.GOLD)


def _choices(
    source: str | None, overrides: Overrides, dealer: str | None, title: str | None
) -> Choices:
    rules = None if source is None else load_rules(source)
    return Choices(rules, source or "", overrides, dealer, title or "")


def _start(table: Lineup) -> tuple[Game, str]:
    """The new game, and a notice if it displaces an unfinished one."""
    old = None
    with suppress(StorageError):  # A damaged game must not stand in the way of a new one.
        old = scorer.current()
    return scorer.start(table), entries.kept_notice(old) if old and not old.state.over else ""
