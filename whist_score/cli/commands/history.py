"""Stored games, and the people in them."""

from contextlib import suppress
from functools import partial

import typer

from whist_score import scorer
from whist_score.cli import filters, output
from whist_score.cli.command import command
from whist_score.cli.options import EVERYONE, GAMES, YES, argument, flag, optional
from whist_score.cli.output import Reply
from whist_score.cli.running import NO_GAMES, report_strays, status_of, stored_games
from whist_score.errors import StorageError, WhistError
from whist_score.game import roster
from whist_score.game.names import find
from whist_score.game.parsing import read_player
from whist_score.history import stats as statistics
from whist_score.history.people import check_merge, people
from whist_score.i18n import _, listed, n_games
from whist_score.store import folder, index
from whist_score.views import data, history_data
from whist_score.views.terminal import history as view

_LATEST = 30

STORED = argument("GAME", _("A game's id, as 'whist games' lists it."), GAMES)


@command(_("List the stored games, the latest last."), "whist games")
def games(
    everything: bool = flag("--all", _("List them all, however many. JSON always does.")),
) -> Reply:
    found, current = stored_games(), folder.current_id()
    text = partial(view.game_list, found, None if everything else _LATEST, current)
    return Reply(
        partial(history_data.games, found, current, report_strays()), text if found else NO_GAMES
    )


@command(_("Make a stored game the current one."), "whist resume 3")
def resume(game: str = STORED) -> Reply:
    return status_of(scorer.resume(game), saved=True)


@command(_("Remove a game for good. It asks first."), "whist delete 3")
def delete(game: str = STORED, yes: bool = YES) -> Reply:
    game_id, about = scorer.resolve(game), _("unreadable")
    with suppress(StorageError):  # A damaged game can be deleted too.
        found = scorer.load(game_id)
        about = f"{found.date}, {listed(found.state.names)}"
    if not yes:
        output.confirm(
            _("Delete game {game} ({about}) for good?").format(game=game_id, about=about),
            WhistError(_("Deleting a game cannot be undone."), _("Add --yes to go ahead.")),
        )
    scorer.delete(game_id)
    done = _("Game {game} is deleted.").format(game=game_id)
    return Reply(partial(data.deleted, game_id), done, saved=True)


@command(
    _("Show wins, bids made and ratings over finished games. With a name, one player in depth."),
    "whist stats",
    "whist stats Ana --since 2026-01-01",
)
def stats(
    name: str | None = optional("NAME", _("One player."), EVERYONE),
    since: str | None = filters.SINCE,
    until: str | None = filters.UNTIL,
    rules: str | None = filters.RULES,
) -> Reply:
    stored = stored_games()
    counted = statistics.counted(stored, filters.read_filter(since, until, rules, stored))
    careers = statistics.careers(counted, index.ratings)
    if name is None:
        table = partial(view.career_table, careers, len(counted))
        answer = partial(history_data.careers, careers, len(counted))
        return Reply(answer, table if careers else filters.NONE_COUNTED)
    career = careers[filters.find_among([each.person for each in careers], name, stored)]
    profile = statistics.profile(career, careers)
    return Reply(
        partial(history_data.profile, profile, len(counted)), partial(view.profile_page, profile)
    )


@command(
    _(
        "List everyone who has played, or merge two spellings. 'merge FROM INTO' renames FROM in "
        "every game, and refuses two people who shared one."
    ),
    "whist players",
    "whist players merge Joao João",
)
def players(
    merge: list[str] | None = optional(
        "merge FROM INTO", _("The spelling to drop, and the one to keep."), EVERYONE
    ),
) -> Reply:
    if merge:
        if len(merge) != 3 or merge[0] != "merge":
            cause = _("Write 'whist players', or 'whist players merge FROM INTO'.")
            raise typer.BadParameter(cause)
        return _merge(merge[1], merge[2])
    everyone = people(stored_games())
    text = partial(view.people_list, everyone)
    return Reply(partial(history_data.people, everyone), text if everyone else NO_GAMES)


def _merge(old: str, new: str) -> Reply:
    everyone = people(stored_games())
    names = [each.name for each in everyone]
    dropped, kept = everyone[find(names, old)], everyone[find(names, new)]
    check_merge(dropped, kept)
    ids = [game.game for game, _line in dropped.games]
    step = scorer.entering(
        lambda state: roster.rename(state, read_player(state, dropped.name), kept.name)
    )
    displaced = scorer.change_all(output.track(ids, _("Renaming")), step)
    done = _("{old} is now {new} in {games}: {ids}. 'whist undo --game ID' takes it back in one.")
    done = done.format(old=dropped.name, new=kept.name, games=n_games(len(ids)), ids=", ".join(ids))
    if displaced:
        notice = _("Undone entries were set aside in: {ids}. 'whist recover --game ID' lists them.")
        output.warn(notice.format(ids=", ".join(displaced)))
    return Reply(partial(data.merged, dropped.name, kept.name, ids), done, saved=True)
