"""What a tap does to the game, by the same pencil as the table screen's keys."""

from collections.abc import Callable
from functools import partial

from whist_score.entry import cursor
from whist_score.entry.pencil import Pencil, Stage
from whist_score.errors import IllegalEntry, NotYours, StaleTurn
from whist_score.game import actions, corrections
from whist_score.game.events import Part
from whist_score.game.state import Phase, State
from whist_score.i18n import _
from whist_score.rules.answers import bids_together
from whist_score.rules.model import TRUMPS
from whist_score.views.wording.marks import SECRET
from whist_score.web.taps import Deed, Tap, bad_tap, moment_aim, round_aim, shown


def by_the_keeper(pencil: Pencil, tap: Tap) -> None:
    """Raises if the tap has lost its aim. Any other refusal is left in the pencil's session."""
    session = pencil.session
    if tap.deed == Deed.CLOSE:
        pencil.escape()
    elif tap.deed in (Deed.WRITE, Deed.OPEN, Deed.COUNT, Deed.TRUMP):
        _check_round(pencil, tap)
        _in_a_round(pencil, tap)
    else:
        check_moment(pencil, tap)
        deeds: dict[Deed, Callable[[], object]] = {
            Deed.ACCEPT: pencil.accept,
            Deed.SAVE: pencil.save_draft,
            Deed.FORCE: partial(pencil.save_draft, force=True),
            Deed.UNDO: pencil.back,
            Deed.REDO: pencil.redo,
            Deed.REDEAL: partial(session.enter, actions.redeal),
            Deed.END: partial(session.enter, actions.end),
        }
        if tap.deed not in deeds:
            raise bad_tap()
        if tap.deed == Deed.UNDO and not pencil.hand.draft:
            pencil.place(None)
        deeds[tap.deed]()


def by_a_player(pencil: Pencil, tap: Tap, player: int) -> None:
    state = pencil.session.state
    if tap.deed == Deed.ACCEPT and player in state.seats:
        check_moment(pencil, tap)
        if actions.unconfirmed(state):  # It enters no number, and so is anybody's to say.
            pencil.accept()
            return
    if tap.deed != Deed.WRITE or tap.player != player:
        raise NotYours(_("You can enter only your own bid and tricks."))
    _check_round(pencil, tap)
    if tap.round <= len(state.rounds):
        raise NotYours(_("Only the keeper can correct a round that is scored."))
    if tap.part == Part.BIDS and not may_bid(state, player) and state.at(tap.spot) != tap.value:
        raise NotYours(_("It is too late to change your bid. Ask the keeper."))
    _write(pencil, tap)


def may_bid(state: State, player: int) -> bool:
    """A player may think again until the count begins, or secret bids are shown."""
    revealed = bids_together(state.rules) and not state.secret
    return player not in state.bids or not (state.counts or revealed)


def check_moment(pencil: Pencil, tap: Tap) -> None:
    if tap.aim != moment_aim(pencil):
        raise moved_on()


def moved_on() -> StaleTurn:
    return StaleTurn(_("The game has moved on, so this tap changed nothing. Look again."))


def _check_round(pencil: Pencil, tap: Tap) -> None:
    game = pencil.session.game
    if not 1 <= tap.round <= cursor.columns(game.state) or tap.aim != round_aim(game, tap.round):
        raise moved_on()


def _in_a_round(pencil: Pencil, tap: Tap) -> None:
    state = pencil.session.state
    scored = tap.round <= len(state.rounds)
    if tap.deed == Deed.WRITE:
        _write(pencil, tap)
    elif tap.deed == Deed.OPEN and cursor.exists(state, tap.spot):
        if scored:
            corrections.correctable(state, tap.round)
        pencil.place(tap.spot)
    elif tap.deed == Deed.COUNT and not scored:
        if state.phase != Phase.TRICKS:
            raise moved_on()
        if pencil.stage == Stage.PLAYING:
            pencil.accept()
    elif tap.deed == Deed.TRUMP and not scored and tap.value in range(len(TRUMPS)):
        if state.current.trump != (suit := TRUMPS[tap.value or 0]):
            pencil.session.enter(lambda now: actions.trump(now, suit))
    else:
        raise bad_tap()


def _write(pencil: Pencil, tap: Tap) -> None:
    """A number replaces only what its page showed, so a late one cannot undo a newer one."""
    sheet, spot = pencil.sheet, tap.spot
    if tap.value is None or not 0 <= tap.player < len(sheet.names):
        raise bad_tap()
    if not cursor.exists(sheet, spot):
        raise IllegalEntry(_("{name} is not in this round."), name=sheet.names[tap.player])
    there = shown(sheet, spot)
    if there not in (tap.was, str(tap.value)) and not (there == SECRET and tap.was):
        cause = _("That box was changed meanwhile, so this tap changed nothing. Look again.")
        raise StaleTurn(cause)
    if there != str(tap.value):
        pencil.place(spot)
        pencil.write(tap.value)
    if spot.round > len(sheet.rounds):  # A bonus's row stays open, for more to be added.
        pencil.place(spot if spot.part == Part.BONUS else None)
