"""Mending a game, and changing its table."""

from functools import partial

import typer

from whist_score import scorer
from whist_score.cli import options
from whist_score.cli.command import changing, command, looking
from whist_score.cli.options import EVERYONE, GAME_ID, PLAYERS, argument, flag, option, optional
from whist_score.cli.output import Reply
from whist_score.cli.running import enter, take
from whist_score.game import actions, journal, parsing, roster, schedule
from whist_score.game.events import Event
from whist_score.game.journal import Game
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.views import data
from whist_score.views.terminal import game as game_view

PLAYER = argument("NAME", _("A player in this game."), PLAYERS)


@command(_("Take back the last entry."), "whist undo")
def undo(game: str | None = GAME_ID) -> Reply:
    return take(game, journal.undo)


@command(_("Restore the entry last taken back."), "whist redo")
def redo(game: str | None = GAME_ID) -> Reply:
    return take(game, journal.redo)


@looking(_("List the entries and corrections, with their times."), "whist log")
def log(game: Game) -> Reply:
    return Reply(partial(data.log, game), partial(game_view.log, game))


@changing(
    _("Correct the bids or tricks of any round. Players left out keep their values."),
    "whist fix 3 bids Ana=2",
    "whist fix 3 tricks 0 2 1 0",
)
def fix(
    state: State,
    number: int = argument("ROUND", _("The round to correct.")),
    part: str = argument("bids|tricks", _("Which values to correct.")),
    values: list[str] = options.VALUES,
    force: bool = flag("--force", _("Keep values that break a sum rule, and mark the round.")),
) -> Event:
    given = parsing.read_values(state, " ".join(values))
    return actions.fix(state, number, parsing.read_part(part), given, force)


@changing(_("Give a bonus or a penalty."), 'whist adjust Ana -10 --why "revoked"')
def adjust(
    state: State,
    name: str = PLAYER,
    points: int = argument("POINTS", _("Points to add; negative for a penalty.")),
    why: str | None = option("--why", "TEXT", _("The reason, shown on the sheet.")),
) -> Event:
    return roster.adjust(state, parsing.read_player(state, name), points, why or "")


@changing(
    _("Seat another player, between rounds. One who left comes back with their score."),
    "whist join Eva --after Bia --score 10",
)
def join(
    state: State,
    name: str = argument("NAME", _("Who joins."), EVERYONE),
    after: str | None = option(
        "--after", "NAME", _("Whom they sit after. Default: the last seat."), PLAYERS
    ),
    score: int | None = option("--score", "N", _("Their starting total. Default: 0.")),
) -> Event:
    return roster.join(state, name, parsing.read_anyone(state, after), score)


@changing(
    _("Take a player out, between rounds. They keep their score, but are not ranked."),
    "whist leave Caio",
)
def leave(state: State, name: str = PLAYER) -> Event:
    return roster.leave(state, parsing.read_player(state, name))


@command(
    _("Reseat the table, between rounds. Scores follow the people."),
    "whist seat Ana Caio Bia Davi",
    "whist seat --dealer Bia",
)
def seat(
    names: list[str] | None = optional("NAMES", _("Everyone at the table, clockwise."), PLAYERS),
    dealer: str | None = option(
        "--dealer", "NAME", _("Who deals next. Default: as before."), PLAYERS
    ),
    game: str | None = GAME_ID,
) -> Reply:
    if not names and dealer is None:
        raise typer.BadParameter(_("Give the names, --dealer, or both."))

    def reseat(state: State) -> Event:
        return roster.seat(
            state, parsing.read_seats(state, names or []), parsing.read_anyone(state, dealer)
        )

    return enter(game, reseat)


@changing(_("Respell a name in this game."), "whist rename Joao João")
def rename(
    state: State,
    old: str = argument("OLD", _("A player in this game."), PLAYERS),
    new: str = argument("NEW", _("Their new name.")),
) -> Event:
    return roster.rename(state, parsing.read_player(state, old), new)


@command(
    _("Show or replace the rounds not yet begun. New rounds reopen a game that is over."),
    "whist rounds 3,2,1",
    "whist rounds --turn-back",
    "whist rounds 2,1 --extend",
)
def rounds(
    sizes: list[str] | None = optional(
        "SIZES", _("up-down, up, down, down-up, or hand sizes such as 3,2,1.")
    ),
    turn_back: bool = flag("--turn-back", _("Start the way down now.")),
    extend: bool = flag(
        "--extend", _("Add SIZES at the end; without them, go up and down once more.")
    ),
    game: str | None = GAME_ID,
) -> Reply:
    typed = " ".join(sizes or [])
    if turn_back and (typed or extend):
        raise typer.BadParameter(_("--turn-back goes with neither SIZES nor --extend."))
    if turn_back:
        return enter(game, schedule.turn_back)
    if typed or extend:
        replan = schedule.extend if extend else schedule.replace
        return enter(game, lambda state: replan(state, parsing.read_plan(typed)))
    found = scorer.load(game)
    return Reply(partial(data.rounds_ahead, found), partial(game_view.rounds_ahead, found.state))


@changing(
    _("Finish now, and crown the leader. A round that is not scored is dropped."), "whist end"
)
def end(state: State) -> Event:
    return actions.end(state)


@changing(
    _("Stop the game without a result. It stays stored, but counts for nothing."), "whist abandon"
)
def abandon(state: State) -> Event:
    return actions.abandon(state)
