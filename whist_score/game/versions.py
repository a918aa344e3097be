"""The versions of a game that were set aside, and bringing one back."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import Any

from whist_score.errors import IllegalEntry, StorageError
from whist_score.game import journal
from whist_score.game.damage import ImpossibleEvent
from whist_score.game.events import Moment
from whist_score.game.journal import Game, Version
from whist_score.game.replay import apply, replay
from whist_score.i18n import _


def versions(game: Game) -> list[Version]:
    """Each one whole, the latest first."""
    return [*accumulate(game.aside, lambda newer, each: journal.made_whole(each, newer.rest))]


def as_game(game: Game, version: Version) -> Game:
    """The game as it stood in a whole version."""
    kept = len(version.rest) - version.undone
    entries, undone = version.rest[:kept], version.rest[kept:]
    setup = version.setup or game.setup
    try:
        state = replay(setup, entries)
        reduce(apply, (entry.event for entry in undone), state)
    except ImpossibleEvent:
        raise StorageError(_("The version of {time} is damaged."), time=version.at[:19]) from None
    return Game(game.id, setup, entries, undone, state, receipts=game.receipts)


def check_has_versions(game: Game) -> None:
    if not game.aside:
        raise IllegalEntry(_("No version of this game has been set aside."))


def recover(game: Game, number: int, at: Moment) -> Game:
    """Bring back a version, counted from 1, and set aside the present one."""
    check_has_versions(game)
    found = versions(game)
    if not 1 <= number <= len(found):
        cause = _("There is no version {number}. They go from 1 to {most}.")
        raise IllegalEntry(cause, number=number, most=len(found))
    chosen = as_game(game, found.pop(number - 1))
    return _with_aside(chosen, [_as_version(game, at), *(_placed(e, game) for e in found)])


def with_setup(game: Game, **changes: Any) -> Game:
    setup = game.setup._replace(**changes)
    return (
        game
        if setup == game.setup
        else game._replace(setup=setup, state=replay(setup, game.entries))
    )


def setting_aside(chosen: Game, stored: Game, others: Sequence[Game], at: Moment) -> Game:
    """One copy of a game in the stored one's place, with the others and their versions aside."""
    copies = (stored, chosen, *others)
    identity = _identity(copies)
    older = (_placed(version, copy) for copy in copies for version in versions(copy))
    chosen = with_setup(chosen._replace(id=stored.id, receipts=stored.receipts), **identity)
    distinct = {_key(_as_version(chosen, at)): _as_version(chosen, at)}
    for version in [*(_as_version(other, at) for other in others), *older]:
        version = version._replace(setup=version.setup and version.setup._replace(**identity))
        distinct.setdefault(_key(version), version)
    _present, *aside = distinct.values()
    return _with_aside(chosen, aside)


def _identity(copies: Sequence[Game]) -> dict[str, Any]:
    """That of the first copy, unless only another is a club night's table."""
    setup = next((copy.setup for copy in copies if copy.setup.night), copies[0].setup)
    return {"uid": setup.uid, "night": setup.night, "night_plan": setup.night_plan}


def _key(version: Version) -> str:
    return repr((version.setup, version.undone, version.rest))


def _as_version(game: Game, at: Moment) -> Version:
    entries = game.entries + game.undone
    return Version(at, len(game.state.rounds), len(game.undone), 0, entries, game.setup)


def _placed(version: Version, game: Game) -> Version:
    return version._replace(setup=version.setup or game.setup)


def _with_aside(game: Game, whole: Sequence[Version]) -> Game:
    own = [each._replace(setup=None) if each.setup == game.setup else each for each in whole]
    return game._replace(aside=journal.chained(own))


def newly_aside(before: Game, after: Game) -> Version | None:
    """The version that a new entry has just displaced, if a scored round went with it."""
    scored = journal.rounds_if_redone(before) > len(before.state.rounds)
    return (
        after.aside[0]
        if scored and not after.undone and len(after.aside) > len(before.aside)
        else None
    )


def furthest(game: Game) -> int:
    """The most scored rounds that undo, redo or recover could bring back."""
    added = (journal.rounds_added(entry.event) for entry in game.entries + game.undone)
    return max([*accumulate(added, initial=0), *(version.rounds for version in game.aside)])
