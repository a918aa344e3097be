"""The one path that changes a game: lock, load, check, append, save."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime, time
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from whist_score.errors import IllegalEntry, NoSuchGame, StaleTurn, StorageError
from whist_score.game import journal
from whist_score.game.events import Author, Entry, Event, Setup
from whist_score.game.journal import Game
from whist_score.game.respelling import renames
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.store import atomic, folder, games, revisions

if TYPE_CHECKING:
    from whist_score.game.start import Lineup
    from whist_score.history.merges import Merges
    from whist_score.history.summary import Summary

Action = Callable[[State], Event]
Step = Callable[[Game], Game]

_AUTHOR = ContextVar[Author]("author", default=None)  # Of the entries that a step makes.


class Change(NamedTuple):
    before: Game
    after: Game


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def resolve(game_id: str | None) -> str:
    """The id given, or that of the game with this title, or else the current game's."""
    found = folder.current_id() if game_id is None else game_id.strip().lstrip("#")
    if found is None:
        cause = _("There is no current game.")
        hint = _("Start one with 'whist new Ana Bia Caio', or pick one with 'whist resume'.")
        raise NoSuchGame(cause, hint)
    if found.isdecimal():
        return found
    from whist_score.history.night import titled
    from whist_score.store import index

    return titled(index.archive().games, folder.current_id(), game_id or "", now()) or found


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
        stored = index.archive().games
        waiting = (name for game in stored for name in game.staying)
        return [*dict.fromkeys([*(player.name for player in people(stored)), *waiting])]
    return []


def entering(action: Action) -> Step:
    """The step that checks an action and appends its event."""
    return lambda game: journal.enter(
        game, Entry(now().isoformat(), action(game.state), _AUTHOR.get())
    )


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


def change(game_id: str | None, step: Step, seen: Game | None = None, by: Author = None) -> Change:
    """Take a step and save it. With `seen`, refuse if the game is no longer as the user saw it."""
    game_id = resolve(game_id)
    with folder.locked("entries"):
        before = games.read(game_id)
        if seen is not None:
            check_fresh(seen, before)
        with _signed(by):
            after = step(before)
        if after is not before:
            after = revisions.revised(before, after)
            _write(after, along=check_the_night(before, after))
    return Change(before, after)


def check_the_night(before: Game | None, after: Game) -> list[Game]:
    """Refuse a change that breaks a club night's rules. Gives its other games that must change.

    Only a change to who is at the table, or to a name, reads any other game.
    """
    if not after.setup.night:
        return []
    from whist_score.game import attendance

    new_names = renames(before, after) if before else {}
    seated_before = attendance.seated(before.state) if before else []
    if not new_names and {*attendance.seated(after.state)} <= {*seated_before}:
        return []
    from whist_score.store import nights

    along = nights.renamed_along(after, new_names) if new_names else []
    nights.check_newcomers(after, along)
    return along


def _write(game: Game, along: Sequence[Game]) -> None:
    if not along:
        games.write(game)
        return
    with folder.transaction() as stage:
        games.write(game, stage)
        for other in along:
            (games.write_deleted if folder.is_deleted(other.id) else games.write)(other, stage)


@contextmanager
def _signed(by: Author) -> Iterator[None]:
    token = _AUTHOR.set(by)
    try:
        yield
    finally:
        _AUTHOR.reset(token)


def check_fresh(seen: Game, stored: Game) -> None:
    if stored is not seen and stored != seen:
        raise stale_turn()


def stale_turn() -> StaleTurn:
    return StaleTurn(_("Not entered: the game changed in another window. Look, then type again."))


def start(
    table: "Lineup",
    first: Action | None = None,
    after: str = "",
    current: bool = True,
    date: str = "",
) -> Game:
    """Store a new game, perhaps with a `first` entry, and make it current."""
    table = table._replace(players=merges().at_a_table(table.players))
    game = journal.begin(new_setup(table, after, date))
    if first:
        game = entering(first)(game)
    if game.state.only_totals:
        game = game._replace(setup=game.setup._replace(dealers_known=False))
        _check_is_new(game)
    with folder.locked("ids"), folder.transaction() as stage:
        game = revisions.started(game._replace(id=str(folder.next_id())))
        games.write(game, stage)
        if current:
            folder.set_current(game.id, stage)
    return game


def new_setup(table: "Lineup", after: str, date: str) -> Setup:
    at = now().isoformat()
    started = journal.on_day(at, date or at[:10])
    return Setup(*table, started, os.urandom(10).hex(), after=after, timed=started == at)


def _check_is_new(game: Game) -> None:
    from whist_score.history.summary import summarise
    from whist_score.store import index

    own = summarise(game)
    for each in index.archive().games:
        if (each.fingerprint, each.title) == (own.fingerprint, own.title):
            cause = _("Game {game} has the same date, players, totals and title.")
            raise IllegalEntry(cause, _("If this is another, give it a --title."), game=each.game)


class Saving:
    """Games that are added or brought up to date together. By itself, it is a dry run."""

    def add(self, game: Game) -> Game:
        return game

    def update(self, before: Game, after: Game) -> None:
        pass

    def put_away(self, game: Game) -> None:
        """If it is put away already, this takes its place there."""

    def bring_back(self, game: Game) -> None:
        pass

    def stage(self, path: Path, content: bytes) -> None:
        """Any other file of the data folder."""


class _Saving(Saving):
    def __init__(self, stage: atomic.Stage, removing: list[Path]) -> None:
        self._stage, self._removing = stage, removing
        self._first_new_id = folder.next_id()
        self._ids = count(self._first_new_id)
        self._seen: dict[str, int] = {}  # A sum of each stored game that is to change.
        self._updates: dict[str, bytes] = {}  # Compressed, until play is held up.
        self._of_nights: dict[str, Summary] = {}
        self._put_away: set[str] = set()

    def add(self, game: Game) -> Game:
        game = game._replace(id=str(next(self._ids)))
        games.write(game, self._stage)
        self._note(game)
        return game

    def update(self, before: Game, after: Game) -> None:
        def hold(_path: Path, content: bytes) -> None:
            self._updates[after.id] = zlib.compress(content, 1)

        games.write(after, hold if self._watch(before) else self._stage)
        self._note(after)

    def put_away(self, game: Game) -> None:
        self._watch(game)
        games.write_deleted(game, self._stage)
        self._move(folder.game_path(game.id), to=folder.deleted_path(game.id))
        if folder.current_id() == game.id:
            self._removing.append(folder.home() / "current")
        self._put_away.add(game.id)
        self._of_nights.pop(game.id, None)

    def bring_back(self, game: Game) -> None:
        games.write(game, self._stage)
        self._move(folder.deleted_path(game.id), to=folder.game_path(game.id))
        self._updates.pop(game.id, None)
        self._note(game)

    def _move(self, path: Path, to: Path) -> None:
        self._removing[:] = [*(other for other in self._removing if other not in (path, to)), path]

    def stage(self, path: Path, content: bytes) -> None:
        with atomic.saving(path):
            path.parent.mkdir(exist_ok=True)
        self._stage(path, content)

    def _watch(self, game: Game) -> bool:
        """Whether it was stored before, so that somebody may be playing it."""
        was_stored = int(game.id) < self._first_new_id and not folder.is_deleted(game.id)
        if was_stored:
            self._seen.setdefault(game.id, _sum_of(game))
        return was_stored

    def _note(self, game: Game) -> None:
        if game.setup.night:
            from whist_score.history.summary import summarise

            self._of_nights[game.id] = summarise(game)

    @property
    def touches_play(self) -> bool:
        return bool(self._seen or self._of_nights)

    def finish(self) -> None:
        """The caller holds the lock on entries, if this touches play."""
        if self._of_nights:
            from whist_score.store import nights

            nights.check_seats(*self._of_nights.values(), without=self._put_away)
        for game_id, seen in self._seen.items():
            if _sum_of(games.read(game_id)) != seen:
                cause = _("Game {game} changed in another window meanwhile. Nothing was changed.")
                raise StaleTurn(cause, game=game_id)
        for game_id, content in self._updates.items():
            self._stage(folder.game_path(game_id), zlib.decompress(content))


def _sum_of(game: Game) -> int:
    return hash(repr((game.setup, game.entries, game.undone, game.ancestry)))


@contextmanager
def saving(stops_play: bool = False) -> Iterator[Saving]:
    """All is stored, or nothing.

    Nobody else adds a game meanwhile, so a check for duplicates made inside stays true. Play goes
    on until the very end, when a game that was to be updated must still be as it was seen, unless
    this `stops_play` from the start.
    """
    removing: list[Path] = []
    with folder.locked("ids"), ExitStack() as held, folder.transaction(removing) as stage:
        if stops_play:
            held.enter_context(folder.locked("entries"))
        yield (changes := _Saving(stage, removing))
        if changes.touches_play and not stops_play:
            held.enter_context(folder.locked("entries"))
        changes.finish()


def rescue(game: Game) -> None:
    """Keep a copy of a game whose file has been replaced from outside."""
    with folder.locked("entries"):
        games.write_copy(game, f"rescued {now():%Y-%m-%d %H%M%S}")


def resume(game_id: str) -> Game:
    with folder.locked("ids"):
        game = load(game_id)
        folder.set_current(game.id)
    return game


def delete(game_id: str, for_good: bool = False) -> None:
    with folder.locked("ids"), folder.locked("entries"):
        if for_good:
            with suppress(StorageError):
                folder.note_erased(games.read(game_id, folder.is_deleted(game_id)).setup.uid)
        folder.remove_game(game_id, for_good)


def load_deleted(game_id: str) -> Game:
    return games.read(game_id, deleted=True)


def bring_back(game_id: str) -> Game:
    """A deleted game, under the names that its players have now."""
    known = merges()
    with folder.locked("ids"), folder.locked("entries"):
        game = load_deleted(game_id)
        named = revisions.merged(game, known, now().isoformat())
        check_the_night(None, named)
        folder.bring_back(game_id)
        if named != game:
            games.write(named)
    return named


def merges() -> "Merges":
    from whist_score.store import merges

    return merges.read()


def meant(name: str, state: State) -> str:
    """A newcomer's name as it was merged, unless that person is at the table."""
    *_others, own = merges().at_a_table([*state.names_of(state.seats), name])
    return own
