"""What values and arrows do to the sheet. Knows nothing of terminals.

A value fills the empty box under the cursor. It replaces a number only where the scorekeeper has
put the cursor. Anywhere else it is refused, with what to press.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from whist_score import scorer
from whist_score.entry import cursor
from whist_score.entry.fronts import refusal
from whist_score.entry.hand import Hand, carried_over
from whist_score.entry.session import Session
from whist_score.errors import WhistError
from whist_score.game import actions, corrections, journal
from whist_score.game.events import Bids, Count, Event, Part, Place, Tentative, Tricks
from whist_score.game.journal import Game
from whist_score.game.replay import apply
from whist_score.game.state import Phase, Round, Spot, State
from whist_score.i18n import _
from whist_score.views.wording.news import news, taken_back


class Stage(StrEnum):
    BIDDING = "bidding"
    PLAYING = "playing"
    COUNTING = "counting"
    CORRECTING = "correcting"  # The cursor is in a scored round, or a draft is open.
    OVER = "over"


class Mark(NamedTuple):
    """A moment to go back to."""

    game: Game
    hand: Hand


class Pencil:
    def __init__(self, session: Session) -> None:
        self.session, self.on_screen = session, session.front.shows_sheet
        self._seen = session.game
        self._hand = Hand(counting=session.state.tallied)
        self._drafted: tuple[State, Mapping[Spot, int], State] | None = None

    @property
    def hand(self) -> Hand:
        if self._seen is not self.session.game:
            old, self._hand = self._hand, carried_over(self._hand, self._seen, self.session.game)
            self._seen = self.session.game
            if old.draft and not self._hand.draft:
                self.session.tell(
                    f"{self.session.message} " + _("The correction is dropped."), True
                )
        return self._hand

    @property
    def stage(self) -> Stage:
        state, hand = self.session.state, self.hand
        if hand.draft or (hand.placed and hand.placed.round <= len(state.rounds)):
            return Stage.CORRECTING
        if state.phase != Phase.TRICKS:
            return Stage.OVER if state.over else Stage.BIDDING
        counting = hand.counting or state.tallied or not self.on_screen
        return Stage.COUNTING if counting else Stage.PLAYING

    @property
    def target(self) -> Spot | None:
        """The box that a value would go to."""
        part = {Stage.BIDDING: Part.BIDS, Stage.COUNTING: Part.TRICKS}.get(self.stage)
        if self.hand.placed or part is None:
            return self.hand.placed
        return cursor.next_empty(self.session.state, part, self.hand.last)

    @property
    def parked(self) -> Spot | None:
        """Where the cursor rests, taking no value, when the counts are in but do not add up."""
        state, last = self.session.state, self.hand.last
        if self.target or self.stage != Stage.COUNTING:
            return None
        return Spot(state.current.number, Part.TRICKS, state.dealer if last is None else last)

    @property
    def forced(self) -> dict[int, int] | None:
        """The counts that Enter would accept. There are none more if it confirms a short count."""
        if self.stage != Stage.COUNTING:
            return None
        state = self.session.state
        return {} if actions.unconfirmed(state) else actions.forced_tricks(state)

    @property
    def sheet(self) -> State:
        """The game as it would stand with the draft saved."""
        state, draft = self.session.state, self.hand.draft
        if not draft:
            return state
        if not (self._drafted and self._drafted[0] is state and self._drafted[1] is draft):
            self._drafted = state, draft, apply(state, corrections.amend(state, draft, force=True))
        return self._drafted[2]

    @property
    def faults(self) -> list[tuple[Round, Part]]:
        """The sums that the draft breaks."""
        sheet, touched = self.sheet, sorted({spot[:2] for spot in self.hand.draft})
        rounds = [(sheet.round(number), part) for number, part in touched]
        return [(played, part) for played, part in rounds if part in played.faults(sheet.rules)]

    @property
    def takes_a_value(self) -> bool:
        spot, state = self.target, self.session.state
        if spot is None or spot.round <= len(state.rounds):
            return spot is not None
        return not self.hand.draft and (spot.part == Part.BIDS or state.phase == Phase.TRICKS)

    def write(self, value: int) -> None:
        if self.session.too_soon():
            return
        spot, state = self.target, self.session.state
        if spot is None:
            self.refuse_value()
        elif spot.round <= len(state.rounds):
            self._draft(spot, value)
        elif self.hand.draft:
            self.refuse_for_draft()
        elif state.at(spot) == value or self._save(spot, value):
            self._hold(placed=None, by_arrow=False, last=self._last_after(spot))

    def write_at(self, spot: Spot, value: int) -> None:
        """Write in a box that was named, not moved to."""
        if spot.round <= len(self.session.state.rounds):
            self._draft(spot, value)
        elif self._save(spot, value, echo=True) and spot.part != Part.BONUS:
            self._hold(last=None)

    def box_of(self, player: int) -> Spot | None:
        """Where this player's number would go now."""
        spot, state = self.hand.placed, self.session.state
        if part := {Stage.BIDDING: Part.BIDS, Stage.COUNTING: Part.TRICKS}.get(self.stage):
            spot = Spot(len(state.rounds) + 1, part, player)
        spot = spot and spot._replace(player=player)
        return spot if spot and cursor.exists(state, spot) else None

    def no_box_for(self, player: int) -> str:
        if self.stage == Stage.OVER:
            return self._nowhere_to_write()
        if self.stage == Stage.PLAYING:
            hint = _("Not entered. Enter counts the tricks; ↑ goes back to {name}'s bid.")
            return hint.format(name=self.session.state.names[player])
        return _("{name} has no box in this round.").format(name=self.session.state.names[player])

    def write_for(self, player: int, value: int | None) -> None:
        """Move to a player who was named, and write any value there."""
        if (spot := self.box_of(player)) is None:
            self._refuse(self.no_box_for(player))
            return
        self.session.tell("")
        self.place(spot)
        if value is not None:
            self.write(value)

    def mark(self) -> Mark:
        return Mark(self.session.game, self.hand)

    def go_back_to(self, mark: Mark) -> None:
        """As if nothing had been done since."""
        session = self.session
        if session.game == mark.game or session.take(
            lambda _game: mark.game, say=lambda *_games: []
        ):
            self._seen, self._hand = session.game, mark.hand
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
            self._hand = Hand(counting=True)
            self.session.tell("")
        elif forced is not None and not self.session.too_soon():
            self._enter(lambda state: actions.tricks(state, forced), self.accept)

    def save_draft(self, force: bool = False) -> None:
        """With `force`, even if it breaks a sum rule."""
        draft = self.hand.draft
        if self.faults and not force:
            self._refuse(self.session.front.unbalanced)
        elif not draft:
            self.escape()
        elif self.session.enter(
            lambda state: corrections.amend(state, draft, force), partial(self.save_draft, force)
        ):
            self._hand = self._hand._replace(placed=None, by_arrow=False, draft={})

    def escape(self) -> None:
        """Back to where play stands."""
        hand = self.hand
        self.session.retry = None
        self.session.tell(_("The correction is dropped.") if hand.draft else "")
        self._hand = Hand(counting=hand.counting)

    def take_up(self, game: Game) -> None:
        """Go on with a later view of the same game, and with nothing said."""
        self.session.game = game
        self._hold()  # Carries the hand over now, so that what that says is cleared below.
        self.session.failure = None
        self.session.tell("")

    def start_afresh(self) -> None:
        self._seen, self._hand = self.session.game, Hand(counting=self.session.state.tallied)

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

    def place(self, spot: Spot | None, draft: Mapping[Spot, int] | None = None) -> None:
        """Put the cursor on a box, perhaps with a correction already begun."""
        self._hold(placed=spot, by_arrow=spot is not None)
        for each, value in (draft or {}).items():
            self._draft(each, value)

    def back(self) -> None:
        """Take back one value, and leave the cursor on its box."""
        session, hand = self.session, self.hand
        if session.retry:
            session.retry = None
            session.tell(_("The entry that was not saved is dropped."))
        elif hand.draft:
            *kept, (spot, _value) = hand.draft.items()
            spot = spot._replace(part=Part.TRICKS) if spot.part == Part.BONUS else spot
            self._hold(placed=spot, draft=dict(kept))
            session.tell("")
        elif hand.by_arrow and hand.placed and session.state.at(hand.placed) is not None:
            self._refuse(
                _("Type the new number over this one. Esc goes back to the round in play.")
            )
        elif self.on_screen and self.stage == Stage.COUNTING and not session.state.tallied:
            self._hand = Hand()
            session.tell("")
        elif not session.too_soon() and session.take(self._undoing(journal.undo_value), self.back):
            self._point_at_undone()

    def undo(self) -> None:
        """Take back a whole entry: a draft, the counts so far, or the last that was saved."""
        session, counted = self.session, self.session.state.tallied
        if self.hand.draft:
            self.escape()
        elif session.take(self._undoing(journal.undo_counts), self.undo):
            event = session.game.undone[0].event
            counting = self.hand.counting or isinstance(event, Tricks | Tentative)
            self._hold(placed=None, by_arrow=False, last=None, counting=counting)
            if counted and isinstance(event, Tentative):
                session.tell(_("The tricks typed in this round are cleared."))

    def redo(self) -> None:
        if self.session.take(journal.redo, self.redo):
            self._hold(placed=None, by_arrow=False, last=None)

    def refuse_for_draft(self) -> None:
        self._refuse(_("First save the correction with Enter, or drop it with Esc."))

    def refuse_value(self) -> None:
        """Say why there is no box to write in, and what to press."""
        self._refuse(self._nowhere_to_write())

    def _undoing(self, undo: scorer.Step) -> scorer.Step:
        """In plain mode, going back past a round's counts forgets them, as programs expect."""
        if self.on_screen or self.session.state.tallied:
            return undo
        return lambda game: undo(journal.drop_counts(game))

    def _save(self, spot: Spot, value: int, echo: bool = False) -> bool:
        def action(state: State) -> Event:
            if spot.part == Part.BIDS:
                return actions.place(state, {spot.player: value})
            if spot.part == Part.BONUS:
                return actions.bonus(state, spot.player, value)
            if not self.on_screen and not state.over:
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

    def _draft(self, spot: Spot, value: int) -> None:
        state = self.session.state
        try:
            cards = corrections.correctable(state, spot.round).cards
            if spot.part == Part.BONUS:
                actions.check_has_bonuses(state)
            actions.check_value(spot.part, state.names[spot.player], value, cards)
        except WhistError as error:
            self._refuse(refusal(error, self.session.front))
            return
        others = {each: number for each, number in self.hand.draft.items() if each != spot}
        self._hold(draft=others if value == state.at(spot) else others | {spot: value})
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
        counting = isinstance(event, Tentative) or self.hand.counting
        self._hand = Hand(spot if self.on_screen else None, counting=counting)

    def _nowhere_to_write(self) -> str:
        state = self.session.state
        if self.stage == Stage.PLAYING:
            sentence = _("Not entered. Enter counts the tricks; ↑ changes {name}'s bid.")
            return sentence.format(name=state.names[state.dealer])
        if self.stage == Stage.COUNTING and self.on_screen:
            return _("Not entered. Move to the wrong count with ↑ or ↓, then type it.")
        if self.stage == Stage.COUNTING:
            return _("Name the count to change, such as {name}=1.").format(
                name=state.names[state.dealer]
            )
        try:
            actions.check_playing(state)
        except WhistError as error:
            return refusal(error, self.session.front)
        return ""

    def _hold(self, **changes: Any) -> None:
        self._hand = self.hand._replace(**changes)

    def _refuse(self, message: str) -> None:
        self.session.retry = None
        self.session.tell(message, refused=True)
