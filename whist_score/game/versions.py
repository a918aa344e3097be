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


def setting_aside(chosen: Game, stored: Game, others: Sequence[Game], at: Moment) -> Game:
    """One copy of a game in the stored one's place, with the others and their versions aside."""
    older = (_placed(each, game) for game in (stored, chosen, *others) for each in versions(game))
    found = [*(_as_version(each, at) for each in others), *older]
    own: dict[str, Any] = {
        name: getattr(stored.setup, name) for name in ("uid", "night", "night_plan")
    }
    found = [e._replace(setup=e.setup and e.setup._replace(**own)) for e in found]
    once = {repr((each.setup, each.undone, each.rest)): each for each in reversed(found)}
    chosen = chosen._replace(id=stored.id, setup=chosen.setup._replace(**own))
    once.pop(repr((chosen.setup, len(chosen.undone), chosen.entries + chosen.undone)), None)
    return _with_aside(chosen, sorted(once.values(), key=found.index))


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
