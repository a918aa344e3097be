"""Stored games, and the people in them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import (
    EVERYONE,
    GAMES,
    PRESETS,
    AsJson,
    argument,
    flag,
    option,
    read_iso_date,
)
from whist_score.cli.running import NO_GAMES, show_status, stored_games
from whist_score.errors import InvalidInput, StorageError, WhistError
from whist_score.game import roster
from whist_score.game.names import find, person
from whist_score.game.parsing import read_player
from whist_score.history import stats as statistics
from whist_score.history.people import check_merge, people
from whist_score.history.summary import Summary, scoring_key
from whist_score.i18n import _, listed, n_games
from whist_score.views import data
from whist_score.views.terminal import history as view

_LATEST = 30

Stored = Annotated[str, argument("GAME", _("A game's id, as 'whist games' lists it."), GAMES)]


@command(_("List the stored games, the latest last."), "whist games")
def games(
    everything: Annotated[
        bool, flag("--all", _("List them all, however many. JSON always does."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    found, current = stored_games(), scorer.current_id()
    text = partial(view.game_list, found, None if everything else _LATEST, current)
    output.show(as_json, partial(data.games, found, current), text if found else NO_GAMES)


@command(_("Make a stored game the current one."), "whist resume 3")
def resume(game: Stored, as_json: AsJson = False) -> None:
    found = scorer.resume(game)
    with output.after_saving():
        show_status(found, as_json)


@command(_("Remove a game for good. It asks first."), "whist delete 3")
def delete(
    game: Stored,
    yes: Annotated[bool, flag("--yes -y", _("Do not ask."))] = False,
    as_json: AsJson = False,
) -> None:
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
    with output.after_saving():
        done = _("Game {game} is deleted.").format(game=game_id)
        output.show(as_json, partial(data.deleted, game_id), done)


@command(
    _("Show wins, bids made and ratings over finished games. With a name, one player in depth."),
    "whist stats",
    "whist stats Ana --since 2026-01-01",
)
def stats(
    name: Annotated[str | None, argument("NAME", _("One player."), EVERYONE)] = None,
    since: Annotated[
        str | None, option("--since", "DATE", _("Only games from this date on."))
    ] = None,
    until: Annotated[
        str | None, option("--until", "DATE", _("Only games up to this date."))
    ] = None,
    rules: Annotated[
        str | None,
        option(
            "--rules",
            "NAME|FILE",
            _("Only games under these rules, or scored as in this file."),
            PRESETS,
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    dates = read_iso_date(since), read_iso_date(until)
    everything = stored_games()
    counted = statistics.counted(
        everything, statistics.Filter(*dates, *_rules_filter(rules, everything))
    )
    careers = statistics.careers(counted)
    if name is None:
        table, none = (
            partial(view.career_table, careers, len(counted)),
            _("There is no finished game to count."),
        )
        output.show(
            as_json, partial(data.careers, careers, len(counted)), table if careers else none
        )
        return
    names = [each.name for each in people(everything)]
    who = names[find(names, name)]
    career = next((each for each in careers if person(each.person.name) == person(who)), None)
    if career is None:
        raise InvalidInput(_("{name} has no finished game to count.").format(name=who))
    profile = statistics.profile(career, careers)
    output.show(
        as_json, partial(data.profile, profile, len(counted)), partial(view.profile_page, profile)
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
    merge: Annotated[
        list[str] | None,
        argument("merge FROM INTO", _("The spelling to drop, and the one to keep."), EVERYONE),
    ] = None,
    as_json: AsJson = False,
) -> None:
    if merge:
        if len(merge) != 3 or merge[0] != "merge":
            raise typer.BadParameter(
                _("Write 'whist players', or 'whist players merge FROM INTO'.")
            )
        _merge(merge[1], merge[2], as_json)
        return
    everyone = people(stored_games())
    text = partial(view.people_list, everyone)
    output.show(as_json, partial(data.people, everyone), text if everyone else NO_GAMES)


def _merge(old: str, new: str, as_json: bool) -> None:
    everyone = people(stored_games())
    names = [each.name for each in everyone]
    dropped, kept = everyone[find(names, old)], everyone[find(names, new)]
    check_merge(dropped, kept)
    ids = [game.game for game, _line in dropped.games]
    step = scorer.entering(
        lambda state: roster.rename(state, read_player(state, dropped.name), kept.name)
    )
    scorer.change_all(output.track(ids, _("Renaming")), step)
    done = _("{old} is now {new} in {games}: {ids}. 'whist undo --game ID' takes it back in one.")
    done = done.format(old=dropped.name, new=kept.name, games=n_games(len(ids)), ids=", ".join(ids))
    with output.after_saving():
        output.show(as_json, partial(data.merged, dropped.name, kept.name, ids), done)


def _rules_filter(source: str | None, games: Sequence[Summary]) -> tuple[str | None, str | None]:
    """A name that stored rules go by, or else a scoring to match."""
    if source is None or person(source) in {
        person(name) for name in {game.rules for game in games}
    }:
        return source, None
    from whist_score.store.rules_file import is_file, load_rules

    rules = load_rules(source)
    return (None, scoring_key(rules)) if is_file(source) else (rules.name, None)
