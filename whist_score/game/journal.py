"""A game and its entries: adding one, taking one back, restoring one."""

from collections.abc import Iterator
from typing import NamedTuple

from whist_score.errors import IllegalEntry
from whist_score.game.events import Bids, Entry, Setup
from whist_score.game.replay import apply, replay
from whist_score.game.state import State
from whist_score.i18n import _


class Game(NamedTuple):
    id: str  # Empty until the game is stored.
    setup: Setup
    entries: tuple[Entry, ...]
    undone: tuple[Entry, ...]  # The first is the next to be restored.
    state: State

    @property
    def date(self) -> str:
        return self.setup.started[:10]

    @property
    def turn(self) -> object:
        """Equal for two moments at which a value would go to the same player for the same round."""
        state = self.state
        return self.id, state.over or state.current._replace(trump=None), len(state.rounds)


def begin(setup: Setup) -> Game:
    return Game("", setup, (), (), replay(setup))


def add(game: Game, entry: Entry) -> Game:
    """The game with one more entry, after which there is nothing to redo."""
    state = apply(game.state, entry.event)
    return game._replace(entries=(*game.entries, entry), undone=(), state=state)


def undo(game: Game) -> Game:
    if not game.entries:
        raise IllegalEntry(_("There is nothing to undo."))
    return _rewound(game, game.entries[:-1], game.entries[-1])


def undo_value(game: Game) -> Game:
    """Like `undo`, but of several bids entered together it takes back only the last."""
    match game.entries[-1:]:
        case [Entry(at, Bids(values))] if len(values) > 1:
            kept = (*game.entries[:-1], Entry(at, Bids(values[:-1])))
            return _rewound(game, kept, Entry(at, Bids(values[-1:])))
    return undo(game)


def redo(game: Game) -> Game:
    if not game.undone:
        raise IllegalEntry(_("There is nothing to redo."))
    return add(game, game.undone[0])._replace(undone=game.undone[1:])


def steps(game: Game) -> Iterator[tuple[Entry, State]]:
    """Each entry, then each undone one, with the state that it was entered on."""
    state = replay(game.setup)
    for entry in game.entries + game.undone:
        yield entry, state
        state = apply(state, entry.event)


def _rewound(game: Game, kept: tuple[Entry, ...], taken: Entry) -> Game:
    return game._replace(entries=kept, undone=(taken, *game.undone), state=replay(game.setup, kept))
