"""Mending a game, and changing its table."""

from functools import partial
from typing import Annotated

import typer

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import (
    EVERYONE,
    PLAYERS,
    AsJson,
    GameId,
    Values,
    argument,
    flag,
    option,
)
from whist_score.cli.running import enter, take
from whist_score.game import actions, journal, roster, schedule
from whist_score.game.events import Event
from whist_score.game.parsing import (
    read_anyone,
    read_part,
    read_plan,
    read_player,
    read_seats,
    read_values,
)
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.views import data
from whist_score.views.terminal import game as game_view

Player = Annotated[str, argument("NAME", _("A player in this game."), PLAYERS)]


@command(_("Take back the last entry."), "whist undo")
def undo(game: GameId = None, as_json: AsJson = False) -> None:
    take(journal.undo, game, as_json)


@command(_("Restore the entry last taken back."), "whist redo")
def redo(game: GameId = None, as_json: AsJson = False) -> None:
    take(journal.redo, game, as_json)


@command(_("List the entries and corrections, with their times."), "whist log")
def log(game: GameId = None, as_json: AsJson = False) -> None:
    found = scorer.load(game)
    output.show(as_json, partial(data.log, found), partial(game_view.log, found))


@command(
    _("Correct the bids or tricks of any round. Players left out keep their values."),
    "whist fix 3 bids Ana=2",
    "whist fix 3 tricks 0 2 1 0",
)
def fix(
    number: Annotated[int, argument("ROUND", _("The round to correct."))],
    part: Annotated[str, argument("bids|tricks", _("Which values to correct."))],
    values: Values,
    force: Annotated[
        bool, flag("--force", _("Keep values that break a sum rule, and mark the round."))
    ] = False,
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    def action(state: State) -> Event:
        return actions.fix(
            state, number, read_part(part), read_values(state, " ".join(values)), force
        )

    enter(action, game, as_json)


@command(_("Give a bonus or a penalty."), 'whist adjust Ana -10 --why "revoked"')
def adjust(
    name: Player,
    points: Annotated[int, argument("POINTS", _("Points to add; negative for a penalty."))],
    why: Annotated[str, option("--why", "TEXT", _("The reason, shown on the sheet."))] = "",
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    enter(lambda state: roster.adjust(state, read_player(state, name), points, why), game, as_json)


@command(
    _("Seat another player, between rounds. One who left comes back with their score."),
    "whist join Eva --after Bia --score 10",
)
def join(
    name: Annotated[str, argument("NAME", _("Who joins."), EVERYONE)],
    after: Annotated[
        str | None,
        option("--after", "NAME", _("Whom they sit after. Default: the last seat."), PLAYERS),
    ] = None,
    score: Annotated[
        int | None, option("--score", "N", _("Their starting total. Default: 0."))
    ] = None,
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    enter(lambda state: roster.join(state, name, read_anyone(state, after), score), game, as_json)


@command(
    _("Take a player out, between rounds. They keep their score, but are not ranked."),
    "whist leave Caio",
)
def leave(name: Player, game: GameId = None, as_json: AsJson = False) -> None:
    enter(lambda state: roster.leave(state, read_player(state, name)), game, as_json)


@command(
    _("Reseat the table, between rounds. Scores follow the people."),
    "whist seat Ana Caio Bia Davi",
    "whist seat --dealer Bia",
)
def seat(
    names: Annotated[
        list[str] | None, argument("NAMES", _("Everyone at the table, clockwise."), PLAYERS)
    ] = None,
    dealer: Annotated[
        str | None, option("--dealer", "NAME", _("Who deals next. Default: as before."), PLAYERS)
    ] = None,
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    if not names and dealer is None:
        raise typer.BadParameter(_("Give the names, --dealer, or both."))
    enter(
        lambda state: roster.seat(
            state, read_seats(state, names or []), read_anyone(state, dealer)
        ),
        game,
        as_json,
    )


@command(_("Respell a name in this game."), "whist rename Joao João")
def rename(
    old: Annotated[str, argument("OLD", _("A player in this game."), PLAYERS)],
    new: Annotated[str, argument("NEW", _("Their new name."))],
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    enter(lambda state: roster.rename(state, read_player(state, old), new), game, as_json)


@command(
    _("Show or replace the rounds not yet begun. New rounds reopen a game that is over."),
    "whist rounds 3,2,1",
    "whist rounds --turn-back",
    "whist rounds 2,1 --extend",
)
def rounds(
    sizes: Annotated[
        list[str] | None,
        argument("SIZES", _("up-down, up, down, down-up, or hand sizes such as 3,2,1.")),
    ] = None,
    turn_back: Annotated[bool, flag("--turn-back", _("Start the way down now."))] = False,
    extend: Annotated[
        bool, flag("--extend", _("Add SIZES at the end; without them, go up and down once more."))
    ] = False,
    game: GameId = None,
    as_json: AsJson = False,
) -> None:
    typed = " ".join(sizes or [])
    if turn_back and (typed or extend):
        raise typer.BadParameter(_("--turn-back goes with neither SIZES nor --extend."))
    if turn_back:
        enter(schedule.turn_back, game, as_json)
    elif extend:
        enter(lambda state: schedule.extend(state, read_plan(typed)), game, as_json)
    elif typed:
        enter(lambda state: schedule.replace(state, read_plan(typed)), game, as_json)
    else:
        found = scorer.load(game)
        text = partial(game_view.rounds_ahead, found.state)
        output.show(as_json, partial(data.rounds_ahead, found), text)


@command(_("Finish now, and crown the leader. A round that is not scored is dropped."), "whist end")
def end(game: GameId = None, as_json: AsJson = False) -> None:
    enter(actions.end, game, as_json)


@command(
    _("Stop the game without a result. It stays stored, but counts for nothing."), "whist abandon"
)
def abandon(game: GameId = None, as_json: AsJson = False) -> None:
    enter(actions.abandon, game, as_json)
