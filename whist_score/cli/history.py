"""Stored games, and the people in them."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Annotated

import typer

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import EVERYONE, GAMES, PRESETS, AsJson, argument, flag, option
from whist_score.errors import InvalidInput, StorageError, WhistError
from whist_score.game import roster
from whist_score.game.names import find, person
from whist_score.game.parsing import read_player
from whist_score.history import stats as statistics
from whist_score.history.people import check_merge, in_date_order, people
from whist_score.history.summary import Summary, scoring_key
from whist_score.i18n import _, listed, n_games
from whist_score.store import index
from whist_score.text import quoted
from whist_score.views import data, layout, status
from whist_score.views import history as view

_LATEST = 30

Stored = Annotated[str, argument("GAME", _("A game's id, as 'whist games' lists it."), GAMES)]


def stored_games() -> list[Summary]:
    """Every game that can be read. The others are reported."""
    archive = index.archive(lambda ids: output.track(ids, _("Indexing")))
    for error in archive.skipped:
        report_skipped(error)
    return archive.games


def report_skipped(error: StorageError) -> None:
    output.warn(_("Skipped: {reason}").format(reason=error.cause))


@command(_("List the stored games, the latest last."), "whist games")
def games(
    everything: Annotated[
        bool, flag("--all", _("List them all, however many. JSON always does."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    found, current = stored_games(), scorer.current_id()
    if as_json:
        output.emit({"games": [view.game_data(game, current) for game in found]})
    elif not found:
        output.tell(_("There are no games yet. 'whist play' starts one."))
    else:
        shown = in_date_order(found)[0 if everything else -_LATEST :]
        output.say(view.game_list(shown, current, output.width()))
        if len(shown) < len(found):
            more = _("The latest {shown} of {games}. --all lists them all.")
            output.tell(more.format(shown=len(shown), games=n_games(len(found))), layout.QUIET)


@command(_("Make a stored game the current one."), "whist resume 3")
def resume(game: Stored, as_json: AsJson = False) -> None:
    found = scorer.resume(game)
    with output.after_saving():
        if as_json:
            output.emit(data.status(found, scorer.now()))
        else:
            output.say(status.status(found, scorer.now(), output.width()))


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
        if as_json:
            output.emit({"deleted": game_id})
        else:
            output.tell(_("Game {game} is deleted.").format(game=game_id))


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
    dates = read_date(since), read_date(until)
    everything = stored_games()
    counted = statistics.counted(
        everything, statistics.Filter(*dates, *_rules_filter(rules, everything))
    )
    careers = statistics.careers(counted)
    if name is not None:
        names = [each.name for each in people(everything)]
        who = names[find(names, name)]
        career = next((each for each in careers if person(each.person.name) == person(who)), None)
        if career is None:
            raise InvalidInput(_("{name} has no finished game to count.").format(name=who))
        profile = statistics.profile(career, careers)
        if as_json:
            output.emit({"games": len(counted), "players": [view.profile_data(profile)]})
        else:
            output.say(view.profile_page(profile, output.width()))
    elif as_json:
        output.emit(
            {"games": len(counted), "players": [view.career_data(each) for each in careers]}
        )
    elif careers:
        output.say(view.career_table(careers, len(counted), output.width()))
    else:
        output.tell(_("There is no finished game to count."))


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
    if as_json:
        output.emit({"players": [view.person_data(each) for each in everyone]})
    elif everyone:
        output.say(view.people_list(everyone, output.width()))
    else:
        output.tell(_("There are no games yet. 'whist play' starts one."))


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
    with output.after_saving():
        if as_json:
            output.emit({"from": dropped.name, "into": kept.name, "games": ids})
        else:
            done = _(
                "{old} is now {new} in {games}: {ids}. 'whist undo --game ID' takes it back in one."
            )
            output.tell(
                done.format(
                    old=dropped.name, new=kept.name, games=n_games(len(ids)), ids=", ".join(ids)
                )
            )


def read_date(typed: str | None) -> str | None:
    try:
        return typed and date.fromisoformat(typed.strip()).isoformat()
    except ValueError:
        raise InvalidInput(
            _("{text} is not a date. Write it as 2026-12-31.").format(text=quoted(typed or ""))
        ) from None


def _rules_filter(source: str | None, games: Sequence[Summary]) -> tuple[str | None, str | None]:
    """A name that stored rules go by, or else a scoring to match."""
    if source is None or person(source) in {
        person(name) for name in {game.rules for game in games}
    }:
        return source, None
    from whist_score.store.rules_file import is_file, load_rules

    rules = load_rules(source)
    return (None, scoring_key(rules)) if is_file(source) else (rules.name, None)
