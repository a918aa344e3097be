"""The one path that changes a game: lock, load, check, append, save."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from whist_score.errors import NoSuchGame, StaleTurn, StorageError
from whist_score.game import journal
from whist_score.game.events import Author, Entry, Event, Setup
from whist_score.game.journal import Game
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.store import folder, games

if TYPE_CHECKING:
    from whist_score.game.start import Lineup

Action = Callable[[State], Event]
Step = Callable[[Game], Game]


class Change(NamedTuple):
    before: Game
    after: Game


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def resolve(game_id: str | None) -> str:
    """The id given, or else the current game's."""
    found = folder.current_id() if game_id is None else game_id.strip().lstrip("#")
    if found is None:
        cause = _("There is no current game.")
        hint = _("Start one with 'whist new Ana Bia Caio', or pick one with 'whist resume'.")
        raise NoSuchGame(cause, hint)
    return found


def load(game_id: str | None = None) -> Game:
    return games.read(resolve(game_id))


def current() -> Game | None:
    try:
        return load()
    except NoSuchGame:
        return None


def unfinished() -> Game | None:
    """The current game while it is in play. A damaged one must stand in nobody's way."""
    with suppress(StorageError):
        if (game := current()) and not game.state.over:
            return game
    return None


def known_names() -> list[str]:
    """Everyone in the stored games, most games first. They are only offered, so none will do."""
    from whist_score.history.people import people
    from whist_score.store import index

    with suppress(StorageError):
        return [each.name for each in people(index.archive().games)]
    return []


def entering(action: Action, by: Author = None) -> Step:
    """The step that checks an action and appends its event."""
    return lambda game: journal.enter(game, Entry(now().isoformat(), action(game.state), by))


def ending_by(clock: time) -> Step:
    """The step that fits the rounds to come into the time left."""

    def step(game: Game) -> Game:
        from whist_score.game import actions, pace, schedule

        actions.check_playing(game.state)
        tricks = pace.tricks_until(game, now(), clock)
        return entering(lambda state: schedule.fitted(state, tricks))(game)

    return step


def recovering(number: int) -> Step:
    from whist_score.game.versions import recover

    return lambda game: recover(game, number, now().isoformat())


def change(game_id: str | None, step: Step, seen: Game | None = None) -> Change:
    """Take a step and save it. With `seen`, refuse if the game is no longer as the user saw it."""
    game_id = resolve(game_id)
    with folder.locked("entries"):
        before = games.read(game_id)
        if seen is not None:
            check_fresh(seen, before)
        after = step(before)
        games.write(after)
    return Change(before, after)


def change_all(game_ids: Iterable[str], step: Step) -> list[str]:
    """Take the same step in several games, or in none. Gives those that set a version aside."""
    displaced = []
    with folder.locked("entries"), folder.transaction() as stage:
        for game_id in game_ids:
            before = games.read(game_id)
            after = step(before)
            games.write(after, stage)
            if len(after.aside) > len(before.aside):
                displaced.append(game_id)
    return displaced


def check_fresh(seen: Game, stored: Game) -> None:
    if stored is not seen and stored != seen:
        raise stale_turn()


def stale_turn() -> StaleTurn:
    return StaleTurn(_("Not entered: the game changed in another window. Look, then type again."))


def start(
    table: "Lineup", first: Event | None = None, after: str = "", current: bool = True
) -> Game:
    """Store a new game, perhaps with a `first` entry, and make it current."""
    game = journal.begin(Setup(*table, now().isoformat(), os.urandom(10).hex(), after=after))
    if first:
        game = journal.enter(game, Entry(game.setup.started, first))
    with folder.locked("ids"), folder.transaction() as stage:
        game = game._replace(id=str(folder.next_id()))
        games.write(game, stage)
        if current:
            folder.set_current(game.id, stage)
    return game


@contextmanager
def adding() -> Iterator[Callable[[Game], Game]]:
    """Gives a function that stores a game under a new id. All are stored, or none.

    Nobody else adds a game meanwhile, so a check for duplicates made inside stays true.
    """
    with folder.locked("ids"), folder.transaction() as stage:
        ids = count(folder.next_id())

        def add(game: Game) -> Game:
            game = game._replace(id=str(next(ids)))
            games.write(game, stage)
            return game

        yield add


def rescue(game: Game) -> None:
    """Keep a copy of a game whose file has been replaced from outside."""
    with folder.locked("entries"):
        games.write_copy(game, f"rescued {now():%Y-%m-%d %H%M%S}")


def resume(game_id: str) -> Game:
    with folder.locked("ids"):
        game = load(game_id)
        folder.set_current(game.id)
    return game


def delete(game_id: str) -> None:
    with folder.locked("ids"), folder.locked("entries"):
        folder.remove_game(game_id)
