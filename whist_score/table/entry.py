"""What the scorekeeper's values do to the game. Knows nothing of terminals."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from whist_score import scorer
from whist_score.errors import NoSuchGame, SaveFailed, StaleTurn, WhistError
from whist_score.game import actions, journal
from whist_score.game.events import Tricks
from whist_score.game.journal import Game
from whist_score.game.state import Phase, State
from whist_score.i18n import _
from whist_score.store import folder
from whist_score.views.wording.entries import news
from whist_score.views.wording.status import by_name


class Session:
    """No method raises a WhistError: a refusal becomes `message`, with `refused` set."""

    def __init__(self, game: Game, grace: float = 0) -> None:
        """After the turn moves under the user's hands, values wait for `grace` quiet seconds."""
        self.game = game
        self.tricks: tuple[int, ...] = ()  # Typed, but not saved until the round is whole.
        self.message = ""
        self.refused = False
        self.retry: Callable[[], None] | None = None
        self._erased: tuple[int, ...] = ()
        self._grace = grace
        self._calm_at = 0.0
        self._unreadable = False
        self._current = folder.current_id()

    @property
    def state(self) -> State:
        return self.game.state

    def tell(self, message: str, refused: bool = False) -> None:
        self.message, self.refused = message, refused

    def value(self, number: int) -> None:
        """The current player's bid, or their tricks."""
        if self._too_soon():
            return
        with self._attempt(lambda: self.value(number)):
            if self.state.phase != Phase.TRICKS:
                self._save(scorer.entering(lambda state: actions.bid(state, [number])))
                return
            self._check_fresh()
            actions.check_next_tricks(self.state, self.tricks, number)
            self._take_tricks((*self.tricks, number))

    def accept(self) -> None:
        """Enter: retry a failed save, or accept forced tricks. Otherwise nothing."""
        if self.retry:
            self._calm_at = 0.0
            self.retry()
        elif (forced := self.forced) and not self._too_soon():
            with self._attempt(self.accept):
                self._take_tricks(self.tricks + forced)

    @property
    def forced(self) -> tuple[int, ...] | None:
        if self.state.phase != Phase.TRICKS:
            return None
        return actions.forced_tricks(self.state.current, self.tricks)

    def back(self) -> None:
        """Take back one value: a failed one, a typed trick count, or the last that was saved."""
        if self.retry:
            self.retry = None
            self.tell(_("The entry that was not saved is dropped."))
        elif not self._too_soon():
            with self._attempt(self.back):
                if self.tricks:
                    self._check_fresh()
                    self._erased = (self.tricks[-1], *self._erased)
                    self._erase_last(self.tricks)
                    return
                self._save(journal.undo_value)
                if isinstance(event := self.game.undone[0].event, Tricks):
                    self._erase_last(event.values)

    def undo(self) -> None:
        if self.tricks:
            self.tricks, self._erased = (), self.tricks + self._erased
            self.tell(_("The tricks typed in this round are cleared."))
        else:
            self.take(journal.undo)

    def redo(self) -> None:
        if self._erased:
            self.tricks, self._erased = (*self.tricks, self._erased[0]), self._erased[1:]
            self.tell("")
        else:
            self.take(journal.redo)

    def enter(self, action: scorer.Action) -> None:
        self.take(scorer.entering(action))

    def take(self, step: scorer.Step) -> None:
        with self._attempt(lambda: self.take(step)):
            self._save(step)

    def poll(self) -> bool:
        """Catch up with other windows, and say whether anything changed."""
        try:
            current = folder.current_id()
            # A finished game gives way to a rematch begun elsewhere; a game in play never does.
            moved_on = self.state.over and current not in (None, self._current)
            stored = scorer.load(current if moved_on else self.game.id)
        except WhistError as error:
            first_time, self._unreadable = not self._unreadable, True
            gone = isinstance(error, NoSuchGame)
            self.tell(_("This game has been deleted.") if gone else error.cause, refused=True)
            return first_time
        left_behind = current not in (None, self._current, stored.id)
        self._current = current
        if not self._unreadable and (stored is self.game or stored == self.game):
            self.game = stored
            if left_behind:
                notice = _("Another window has moved to game {other}. This is still game {game}.")
                self.tell(notice.format(other=current, game=stored.id))
            return left_behind
        if stored.turn != self.game.turn:
            self._calm_at = time.monotonic() + self._grace
        self._unreadable, self.retry = False, None
        self._show(stored)
        self.tell(_("Updated from another window."))
        return True

    def _take_tricks(self, tricks: tuple[int, ...]) -> None:
        if len(tricks) < len(self.state.seats):
            self.tricks, self._erased = tricks, ()
            self.tell("")
        else:
            self._save(scorer.entering(lambda state: actions.tricks(state, tricks)))

    def _erase_last(self, tricks: tuple[int, ...]) -> None:
        self.tricks = tricks[:-1]
        erased = {self.state.order[len(self.tricks)]: tricks[-1]}
        sentence = _("Round {round} tricks: {values}.")
        entry = sentence.format(round=self.state.begun, values=by_name(self.state, erased))
        self.tell(_("Taken back: {entry}").format(entry=entry))

    def _save(self, step: scorer.Step) -> None:
        before, after = scorer.change(self.game.id, step, seen=self.game)
        self._show(after)
        self.tell(" ".join(news(before, after)))

    def _show(self, game: Game) -> None:
        if game.turn != self.game.turn:
            self.tricks = self._erased = ()
        self.game = game

    def _check_fresh(self) -> None:
        scorer.check_fresh(self.game, scorer.load(self.game.id))

    def _too_soon(self) -> bool:
        """Whether this key was typed before the user could have seen the last surprise."""
        if time.monotonic() >= self._calm_at:
            return False
        self._calm_at = time.monotonic() + self._grace
        if not self.refused:
            self.tell(scorer.stale_turn().cause, refused=True)
        return True

    @contextmanager
    def _attempt(self, again: Callable[[], None]) -> Iterator[None]:
        self.retry = None
        try:
            yield
        except WhistError as error:
            message = error.cause
            if isinstance(error, StaleTurn):
                self.poll()
            if isinstance(error, SaveFailed):
                self.retry = again
                message = _("NOT SAVED. Enter tries again. {reason}").format(reason=message)
            if isinstance(error, StaleTurn | SaveFailed):
                self._calm_at = time.monotonic() + self._grace
            self.tell(message, refused=True)
