"""Where the cursor stands and what is drafted, and what follows from those."""

from collections.abc import Mapping
from enum import StrEnum

from whist_score.entry import cursor
from whist_score.entry.edit_state import EditState, carried_over
from whist_score.entry.session import Session
from whist_score.errors import IllegalEntry
from whist_score.game import actions, corrections
from whist_score.game.events import Part
from whist_score.game.replay import apply
from whist_score.game.state import Phase, Round, Spot, State
from whist_score.i18n import _
from whist_score.rules.bonuses import Haul


class Stage(StrEnum):
    BIDDING = "bidding"
    PLAYING = "playing"
    COUNTING = "counting"
    CORRECTING = "correcting"  # The cursor is in a scored round, or a draft is open.
    OVER = "over"


_PARTS = {Stage.BIDDING: Part.BIDS, Stage.COUNTING: Part.TRICKS}


class Position:
    def __init__(self, session: Session) -> None:
        self.session, self.on_screen = session, session.frontend.shows_sheet
        self._seen = session.game
        self._edit = EditState(counting=session.state.tallied)
        self._drafted: tuple[State, Mapping[Spot, Haul], State] | None = None

    @property
    def edit(self) -> EditState:
        if self._seen is not self.session.game:
            old, self._edit = self._edit, carried_over(self._edit, self._seen, self.session.game)
            self._seen = self.session.game
            if old.draft and not self._edit.draft:
                self.session.tell(
                    f"{self.session.message} " + _("The correction is dropped."), True
                )
        return self._edit

    @property
    def stage(self) -> Stage:
        state, edit = self.session.state, self.edit
        if edit.draft or self.open_round:
            return Stage.CORRECTING
        if state.phase != Phase.TRICKS:
            return Stage.OVER if state.over else Stage.BIDDING
        counting = edit.counting or state.tallied or not self.on_screen
        return Stage.COUNTING if counting else Stage.PLAYING

    @property
    def target(self) -> Spot | None:
        """The box that a value would go to."""
        part = _PARTS.get(self.stage)
        if self.edit.placed or part is None:
            return self.edit.placed
        return cursor.next_empty(self.session.state, part, self.edit.last)

    @property
    def parked(self) -> Spot | None:
        """Where the cursor rests, taking no value, when the counts are in but do not add up."""
        state, last = self.session.state, self.edit.last
        if self.target or self.stage != Stage.COUNTING:
            return None
        return Spot(state.current.number, Part.TRICKS, state.order[-1] if last is None else last)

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
        state, draft = self.session.state, self.edit.draft
        if not draft:
            return state
        if not (self._drafted and self._drafted[0] is state and self._drafted[1] is draft):
            self._drafted = state, draft, apply(state, corrections.amend(state, draft, force=True))
        return self._drafted[2]

    @property
    def faults(self) -> list[tuple[Round, Part]]:
        """The sums that the draft breaks."""
        sheet, touched = self.sheet, sorted({spot[:2] for spot in self.edit.draft})
        rounds = [(sheet.round(number), part) for number, part in touched]
        return [(played, part) for played, part in rounds if part in played.faults(sheet.rules)]

    @property
    def takes_a_value(self) -> bool:
        spot, state = self.target, self.session.state
        if spot is None or spot.round <= len(state.rounds):
            return spot is not None
        return not self.edit.draft and (spot.part == Part.BIDS or state.phase == Phase.TRICKS)

    @property
    def open_round(self) -> int | None:
        """The scored round that the cursor is in."""
        spot = self.edit.placed
        return spot.round if spot and spot.round <= len(self.session.state.rounds) else None

    def box_of(self, player: int, part: Part | None = None) -> Spot:
        """Where this player's number would go now. While the cards are played, it is a bid."""
        state, placed = self.session.state, self.edit.placed
        if self.stage == Stage.CORRECTING and placed:
            spot = Spot(placed.round, part or placed.part, player)
        else:
            actions.check_playing(state)
            usual = Part.TRICKS if self.stage == Stage.COUNTING else Part.BIDS
            spot = Spot(len(state.rounds) + 1, part or usual, actions.check_seated(state, player))
        if not cursor.exists(state, spot):
            raise IllegalEntry(_("{name} has no box in this round."), name=state.names[player])
        return spot
