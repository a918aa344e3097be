"""Mending a game, and changing its table."""

from functools import partial

import typer

from whist_score import scorer
from whist_score.cli import options, output
from whist_score.cli.command import changing, command, looking
from whist_score.cli.options import (
    EVERYONE,
    GAME_ID,
    PLAYERS,
    argument,
    flag,
    option,
    optional,
    readable_by,
)
from whist_score.cli.output import Reply
from whist_score.cli.running import enter, take
from whist_score.game import actions, corrections, journal, parsing, roster, schedule
from whist_score.game.events import Event
from whist_score.game.journal import Game
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.store import folder
from whist_score.views import data
from whist_score.views.terminal import game as game_view
from whist_score.views.wording import seating, status

PLAYER = argument("NAME", _("A player in this game."), PLAYERS)


@command(_("Take back the last entry."), "whist undo")
def undo(game: str | None = GAME_ID) -> Reply:
    return take(game, journal.undo)


@command(_("Restore the entry last taken back."), "whist redo")
def redo(game: str | None = GAME_ID) -> Reply:
    return take(game, journal.redo)


@command(
    _(
        "List the versions that were set aside, or bring one back. A version is set aside when "
        "a new entry displaces undone ones, so nothing entered is lost. With the --game of a "
        "deleted one, it brings that back."
    ),
    "whist recover",
    "whist recover 1",
)
def recover(
    version: int | None = optional("VERSION", _("Its number in the list.")),
    game: str | None = GAME_ID,
) -> Reply:
    if version is None and game and folder.is_deleted(scorer.resolve(game)):
        found = scorer.bring_back(scorer.resolve(game))
        done = _("Game {game} is back.").format(game=found.id)
        return Reply(partial(data.recovery, found, scorer.now()), done, saved=True)
    if version is None:
        found = scorer.load(game)
        return Reply(partial(data.versions, found), partial(game_view.version_list, found))
    found = scorer.change(game, scorer.recovering(version)).after
    text = partial(game_view.recovery, found)
    return Reply(partial(data.recovery, found, scorer.now()), text, saved=True)


@looking(_("List the entries and corrections, with their times."), "whist log")
def log(game: Game) -> Reply:
    return Reply(partial(data.log, game), partial(game_view.log, game))


@changing(
    _("Clear the bids, counts and trump of the round in play. The same player deals again."),
    "whist redeal",
)
def redeal(state: State) -> Event:
    return actions.redeal(state)


@changing(
    _("Correct the bids or tricks of any round. Players left out keep their values."),
    "whist fix 3 bids Ana=2",
    "whist fix last tricks 0 2 1 0",
)
def fix(
    state: State,
    which: str = argument(
        "ROUND",
        _("The round to correct, or last: the one last scored."),
        callback=readable_by(parsing.read_round),
    ),
    what: str = argument(
        "bids|tricks", _("Which values to correct; or bonus, where the rules have them.")
    ),
    values: list[str] = options.VALUES,
    force: bool = flag("--force", _("Keep values that break a sum rule, and mark the round.")),
) -> Event:
    part, number = parsing.read_part(what), parsing.read_round(which)
    number = corrections.last_round(state) if number is None else number
    return corrections.fix(state, number, part, parsing.read_values(state, " ".join(values)), force)


@changing(
    _("Give a bonus or a penalty."), 'whist adjust Ana -10 --why "revoked"', "whist adjust a=5"
)
def adjust(
    state: State,
    name: str = PLAYER,
    points: int | None = optional("POINTS", _("Points to add; negative for a penalty.")),
    why: str | None = option("--why", "TEXT", _("The reason, shown on the sheet.")),
) -> Event:
    if points is None:
        player, points = parsing.read_someone(state, name)
    else:
        player = parsing.read_player(state, name)
    if points is None:
        raise typer.BadParameter(_("Give the points after the name."))
    return roster.adjust(state, player, points, why or "")


@changing(
    _("Seat another player, between rounds. One who left comes back with their score."),
    "whist join Eva --after Bia --score 10",
    "whist join Rui --score average",
)
def join(
    state: State,
    name: str = argument("NAME", _("Who joins."), EVERYONE),
    after: str | None = option(
        "--after", "NAME", _("Whom they sit after. Default: the last seat."), PLAYERS
    ),
    score: str | None = option(
        "--score",
        "N",
        _(
            "Their starting total: a number; last, level with last place; or average. "
            "Default: what everyone started on."
        ),
        callback=readable_by(parsing.read_score),
    ),
) -> Event:
    start = None if score is None else parsing.read_score(score)
    return roster.join(state, scorer.meant(name, state), parsing.read_anyone(state, after), start)


@command(
    _(
        "Take a player out, between rounds. They keep their score, but are not ranked. "
        "For a leader, a terminal offers sitting out instead."
    ),
    "whist leave Caio",
    "whist leave Caio --rounds 2",
)
def leave(
    name: str = PLAYER,
    rounds: int | None = option(
        "--rounds", "N", _("Only sit out N rounds, still ranked, and then return to the same seat.")
    ),
    yes: bool = options.YES,
    game: str | None = GAME_ID,
) -> Reply:
    found = scorer.load(game)
    player = parsing.read_player(found.state, name)
    roster.leave(found.state, player, rounds)
    rest = None if rounds or yes else roster.rounds_to_keep_the_lead(found.state, player)
    if rest and output.can_ask():
        question, *ways = seating.leader_goes(found.state.names[player])
        rounds = (rest, None)[output.choose(question, ways)]
    reply = take(found.id, scorer.entering(lambda state: roster.leave(state, player, rounds)))
    if rest and not output.can_ask():
        way = _("{name} was in the lead. To keep their rank, undo, and leave with --rounds {rest}.")
        output.warn(way.format(name=found.state.names[player], rest=rest))
    return reply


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


@changing(
    _("Respell a name in this game."), "whist rename Joao João", "whist rename Ana Bia --swap"
)
def rename(
    state: State,
    old: str = argument("OLD", _("A player in this game."), PLAYERS),
    new: str = argument("NEW", _("Their new name.")),
    swap: bool = flag("--swap", _("NEW is a player too, and the two had each other's column.")),
) -> Event:
    player = parsing.read_player(state, old)
    if swap:
        return roster.swap(state, player, parsing.read_player(state, new))
    return roster.rename(state, player, new)


@command(
    _("Show or replace the rounds not yet begun. New rounds reopen a game that is over."),
    "whist rounds 3,2,1",
    "whist rounds --more 3",
    "whist rounds --until 23:30",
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
    more: int | None = option("--more", "N", _("Play N more rounds, coming down to one card.")),
    until: str | None = option(
        "--until", "TIME", _("Fit the rest to tonight's pace, to end by then.")
    ),
    game: str | None = GAME_ID,
) -> Reply:
    typed = " ".join(sizes or [])
    if sum([bool(typed or extend), turn_back, more is not None, until is not None]) > 1:
        raise typer.BadParameter(_("--turn-back, --more and --until each go alone."))
    if more is not None:
        return enter(game, lambda state: schedule.more(state, more))
    if until is not None:
        return take(game, scorer.ending_by(parsing.read_clock(until)))
    if turn_back:
        return enter(game, schedule.turn_back)
    if typed or extend:
        replan = schedule.extend if extend else schedule.replace
        return enter(game, lambda state: replan(state, parsing.read_plan(typed)))
    found = scorer.load(game)
    return Reply(partial(data.rounds_ahead, found), partial(game_view.rounds_ahead, found.state))


@command(
    _("Finish now, and crown the leader. A terminal asks before it drops a round that has bids."),
    "whist end",
)
def end(yes: bool = options.YES, game: str | None = GAME_ID) -> Reply:
    found = scorer.load(game)
    actions.end(found.state)
    if found.state.bids and not yes:
        output.confirm(f"{status.dropped(found.state)} " + _("End the game?"))
    return take(found.id, scorer.entering(actions.end), seen=found)


@changing(
    _("Stop the game without a result. It stays stored, but counts for nothing."), "whist abandon"
)
def abandon(state: State) -> Event:
    return actions.abandon(state)
