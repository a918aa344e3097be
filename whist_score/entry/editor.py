"""What values and arrows do to the sheet. Knows nothing of terminals.

A value fills the empty box under the cursor. It replaces a number only where the scorekeeper has
put the cursor. Anywhere else it is refused, with what to press.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from whist_score import scorer
from whist_score.entry import cursor
from whist_score.entry.edit_state import EditState
from whist_score.entry.position import Position, Stage
from whist_score.errors import WhistError
from whist_score.game import actions, corrections, journal
from whist_score.game.events import Bids, Count, Event, Part, Place, Tentative, Tricks
from whist_score.game.journal import Game
from whist_score.game.state import Spot, State
from whist_score.i18n import _
from whist_score.limits import MAX_HAND
from whist_score.rules.bonuses import Haul
from whist_score.views.wording.news import news, taken_back


class Mark(NamedTuple):
    """A moment to go back to."""

    game: Game
    edit: EditState


class Editor(Position):
    def write(self, value: Haul) -> None:
        if self.session.too_soon():
            return
        spot, state = self.target, self.session.state
        if spot is None:
            self.refuse_value()
        elif spot.round <= len(state.rounds):
            self._draft(spot, value)
        elif self.edit.draft:
            self._refuse(_("First save the correction with Enter, or drop it with Esc."))
        elif (state.as_noted(spot) == value and not state.secret) or self._save(spot, value):
            self._hold(placed=None, by_arrow=False, last=self._last_after(spot))

    def clear(self) -> None:
        """Empty the count under the cursor."""
        spot, state = self.target or self.parked, self.session.state
        if spot is None or spot != Spot(len(state.rounds) + 1, Part.TRICKS, spot.player):
            self._refuse(_("Only a count in the round in play can be cleared."))
        elif spot.player in state.counts and not self.edit.draft:
            self.session.enter(partial(actions.uncount, player=spot.player))

    def write_at(self, spot: Spot, value: Haul) -> None:
        """Write in a box that was named, not moved to."""
        if spot.round <= len(self.session.state.rounds):
            self._draft(spot, value)
        elif self._save(spot, value, echo=True) and spot.part != Part.BONUS:
            self._hold(last=None)

    def write_in(self, spot: Spot, value: int | None) -> None:
        """Move to a box that was named, and write any value there. If that fails, move back."""
        before = self.edit
        self.session.tell("")
        self.place(spot)
        if value is not None:
            self.write(value)
            if self.session.refused and not self.session.retry:
                self._hold(placed=before.placed, by_arrow=before.by_arrow)

    def mark(self) -> Mark:
        return Mark(self.session.game, self.edit)

    def go_back_to(self, mark: Mark) -> None:
        """As if nothing had been done since."""
        session = self.session
        if session.game == mark.game or session.take(
            lambda _game: mark.game, say=lambda *_games: []
        ):
            self.restore(mark.edit)
            session.tell("")

    def made_it(self) -> None:
        """Write the player's bid as their tricks."""
        spot = self.target
        if spot is None and not self.session.state.over:
            self.refuse_value()
        elif spot and spot.part == Part.TRICKS:
            self.write(self.sheet.at(spot._replace(part=Part.BIDS)) or 0)
        elif spot:
            self._refuse(_("Space is for counting: it says that a bid was made."))

    def accept(self) -> None:
        """Retry a failed save, save a correction, start the count, or accept what is forced."""
        forced, stage = self.forced, self.stage
        if self.session.retry:
            self.session.try_again()
        elif stage == Stage.CORRECTING:
            self.save_draft()
        elif stage == Stage.PLAYING:
            self._edit = EditState(counting=True)
            self.session.tell("")
        elif forced is not None and not self.session.too_soon():
            self._enter(lambda state: actions.tricks(state, forced), self.accept)

    def save_draft(self, force: bool = False) -> None:
        """With `force`, even if it breaks a sum rule."""
        draft = self.edit.draft
        if self.faults and not force:
            self._refuse(self.session.frontend.unbalanced)
        elif not draft:
            self.escape()
        elif self.session.enter(
            lambda state: corrections.amend(state, draft, force), partial(self.save_draft, force)
        ):
            self._edit = self._edit._replace(placed=None, by_arrow=False, draft={})

    def escape(self) -> None:
        """Back to where play stands."""
        edit = self.edit
        self.session.retry = None
        self.session.tell(_("The correction is dropped.") if edit.draft else "")
        self._edit = EditState(counting=edit.counting)

    def restore(self, edit: EditState) -> None:
        self._seen, self._edit = self.session.game, edit

    def take_up(self, game: Game) -> None:
        """Go on with a later view of the same game, and with nothing said."""
        self.session.game = game
        self._hold()  # Carries the hand over now, so that what that says is cleared below.
        self.session.failure = None
        self.session.tell("")

    def carry_on(self) -> None:
        """After an action, with the cursor where play stands."""
        self._hold(placed=None, by_arrow=False, last=None)

    def known(self) -> list[str]:
        """Names to offer. A command needs them only in a club night, to catch a misspelling."""
        needless = self.session.frontend.is_command and not self.session.state.night
        return [] if needless else scorer.known_names()

    def move(self, down: int = 0, across: int = 0) -> None:
        state, spot = self.session.state, self.target or self.parked
        if spot is None:
            spot = cursor.way_in(state, down, across)
        elif down:
            spot = cursor.down(state, spot, down)
        else:
            spot = cursor.across(state, spot, across)
        self.session.retry = None  # It was meant for the box that the cursor is leaving.
        self.session.tell("")
        self.place(spot)

    def place(self, spot: Spot | None) -> None:
        self._hold(placed=spot, by_arrow=spot is not None)

    def back(self) -> None:
        """Take back one value, and leave the cursor on its box."""
        session, edit = self.session, self.edit
        if session.retry:
            session.retry = None
            session.tell(_("The entry that was not saved is dropped."))
        elif edit.draft:
            *kept, (spot, _value) = edit.draft.items()
            spot = spot._replace(part=Part.TRICKS) if spot.part == Part.BONUS else spot
            self._hold(placed=spot, draft=dict(kept))
            session.tell("")
        elif edit.by_arrow and edit.placed and session.state.at(edit.placed) is not None:
            self._refuse(
                _("Type the new number over this one. Esc goes back to the round in play.")
            )
        elif self.on_screen and self.stage == Stage.COUNTING and not session.state.tallied:
            self._edit = EditState()
            session.tell("")
        elif not session.too_soon() and session.take(journal.undo_value, self.back):
            self._point_at_undone()

    def refuse_value(self) -> None:
        """Say why there is no box to write in, and what to press."""
        self._refuse(self._nowhere_to_write())

    def _save(self, spot: Spot, value: Haul, echo: bool = False) -> bool:
        def action(state: State) -> Event:
            if spot.part == Part.BONUS or isinstance(value, tuple):
                return actions.bonus(state, spot.player, value)
            if spot.part == Part.BIDS:
                return actions.place(state, {spot.player: value})
            if not self.on_screen and not state.over:  # Nobody would see it stand.
                actions.check_could_add_up(state, spot.player, value)
            return actions.count(state, spot.player, value)

        if echo:
            return self.session.enter(action, partial(self.write_at, spot, value))
        return self._enter(action, partial(self.write, value))

    def _enter(self, action: scorer.Action, again: Callable[[], None]) -> bool:
        def say(before: Game, after: Game) -> list[str]:
            # The sheet shows a number in its empty box better than a sentence could.
            event = journal.last_step(after)[1][0].event
            quiet = isinstance(event, Count) or (
                self.on_screen and isinstance(event, Bids | Tricks)
            )
            return news(before, after)[1 if quiet else 0 :]

        return self.session.enter(action, again, say)

    def _last_after(self, spot: Spot) -> int | None:
        """The player to count on from, unless that box scored the round."""
        counting = spot.part == Part.TRICKS and spot.round > len(self.session.state.rounds)
        return spot.player if counting else None

    def _draft(self, spot: Spot, value: Haul) -> None:
        state = self.session.state
        try:
            cards = corrections.begun_round(state, spot.round).cards or MAX_HAND
            if spot.part == Part.BONUS or isinstance(value, tuple):
                actions.check_has_bonuses(state)
                actions.check_haul(state.rules, value)
            else:
                actions.check_value(spot.part, state.names[spot.player], value, cards)
        except WhistError as error:
            self.session.refuse(error)
            return
        others = {each: number for each, number in self.edit.draft.items() if each != spot}
        self._hold(draft=others if value == state.as_noted(spot) else others | {spot: value})
        self.session.retry = None
        self.session.tell("")

    def _point_at_undone(self) -> None:
        state, event = self.session.state, self.session.game.undone[0].event
        number, spot = len(state.rounds) + 1, None
        if isinstance(event, Tricks) and (counts := journal.new_counts(state, event)):
            event = counts[-1]
            self.session.tell(taken_back(event, state))
        if isinstance(event, Count):
            spot = Spot(number, Part.TRICKS, event.player)
        elif isinstance(event, Place):
            spot = Spot(number, Part.BIDS, event.players[-1])
        counting = isinstance(event, Tentative) or self.edit.counting
        self._edit = EditState(spot if self.on_screen else None, counting=counting)

    def _nowhere_to_write(self) -> str:
        state = self.session.state
        if self.stage == Stage.PLAYING:
            sentence = _("Not entered. Enter counts the tricks; ↑ changes {name}'s bid.")
            return sentence.format(name=state.names[state.order[-1]])
        if self.stage == Stage.COUNTING and self.on_screen:
            return _("Not entered. Move to the wrong count with ↑ or ↓, then type it.")
        if self.stage == Stage.COUNTING:
            return _("Name the count to change, such as {name}=1.").format(
                name=state.names[state.order[-1]]
            )
        try:
            actions.check_playing(state)
        except WhistError as error:
            return self.session.frontend.refusal(error)
        return ""

    def _hold(self, **changes: Any) -> None:
        self._edit = self.edit._replace(**changes)

    def _refuse(self, message: str) -> None:
        self.session.retry = None
        self.session.tell(message, refused=True)
