"""The folder's games as an import sees them, with its own changes so far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whist_score import scorer
from whist_score.game.events import NightTable
from whist_score.game.journal import Game
from whist_score.history.summary import Summary, family, precedence
from whist_score.imports.shelf import Packed

_Shelves = defaultdict[str, dict[str, None]]  # Game ids in order, under each label.


class Listed(NamedTuple):
    """What is known of a game without opening it."""

    id: str  # In a dry run, a new game's is a stand-in.
    uid: str
    started: str
    names: tuple[str, ...]
    place: NightTable | None
    is_deleted: bool = False
    is_new: bool = False  # Whether this import has added it.


class StoredGames:
    def __init__(
        self, counting: Sequence[Summary], deleted: Sequence[Summary], saving: scorer.Saving
    ) -> None:
        self._saving = saving
        self._listed: dict[str, Listed] = {}
        self._by_family = _Shelves(dict)
        self._by_date = _Shelves(dict)
        self._by_night = _Shelves(dict)
        self._changed: dict[str, Packed[Game]] = {}
        for summary in sorted(counting, key=precedence, reverse=True):
            self._list(_listing(summary))
        for summary in deleted:
            self._list(_listing(summary)._replace(is_deleted=True))

    def __iter__(self) -> Iterator[Listed]:
        return iter([*self._listed.values()])

    def versions_of(self, uid: str) -> list[Listed]:
        """The one that counts first, and any that are put away last."""
        return self._among(self._by_family[family(uid)])

    def on(self, date: str) -> list[Listed]:
        return self._among(self._by_date[date])

    def of_night(self, key: str) -> list[Listed]:
        return self._among(self._by_night[key])

    def load(self, listed: Listed) -> Game:
        if listed.id in self._changed:
            return self._changed[listed.id].open()
        return scorer.load_deleted(listed.id) if listed.is_deleted else scorer.load(listed.id)

    def add(self, game: Game) -> Game:
        game = self._saving.add(game)
        game = game._replace(id=game.id or f"+{len(self._changed) + 1}")
        self._note(game, is_new=True)
        return game

    def update(self, before: Game, after: Game) -> None:
        self._saving.update(before, after)
        self._note(after, self._listed[after.id].is_new)

    def put_away(self, game: Game) -> None:
        self._saving.put_away(game)
        self._changed[game.id] = Packed(game)
        self._listed[game.id] = self._listed[game.id]._replace(is_deleted=True)

    def bring_back(self, game: Game) -> None:
        self._saving.bring_back(game)
        self._note(game, is_new=False)

    def _note(self, game: Game, is_new: bool) -> None:
        self._changed[game.id] = Packed(game)
        setup = game.setup
        self._list(
            Listed(game.id, setup.uid, game.started, game.state.names, setup.night, False, is_new)
        )

    def _list(self, game: Listed) -> None:
        self._listed[game.id] = game
        shelves = [self._by_family[family(game.uid)], self._by_date[game.started[:10]]]
        if game.place:
            shelves.append(self._by_night[game.place.key])
        for ids in shelves:
            ids[game.id] = None

    def _among(self, ids: Iterable[str]) -> list[Listed]:
        return sorted((self._listed[game_id] for game_id in ids), key=lambda game: game.is_deleted)


def _listing(game: Summary) -> Listed:
    names = tuple(line.name for line in game.players)
    return Listed(game.game, game.uid, game.started, names, game.place)
