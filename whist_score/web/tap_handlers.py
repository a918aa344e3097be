"""What a tap does to the game, by the same editor as the table screen's keys."""

from collections.abc import Callable
from functools import partial

from whist_score.entry import cursor
from whist_score.entry.action_table import ACTIONS, Action
from whist_score.entry.asking import Conversation, Question
from whist_score.entry.editor import Editor
from whist_score.entry.frontends import PHONE
from whist_score.entry.offers import offer
from whist_score.entry.position import Stage
from whist_score.errors import IllegalEntry, NotYours, StaleTurn
from whist_score.game import actions, corrections
from whist_score.game.events import Part
from whist_score.game.state import Phase, State
from whist_score.i18n import _
from whist_score.rules.predicates import bids_together
from whist_score.views.wording.marks import SECRET
from whist_score.web.taps import (
    Tap,
    TapAction,
    action_fingerprint,
    bad_tap,
    moment_fingerprint,
    question_fingerprint,
    round_fingerprint,
    shown,
)


class Keeper:
    """One phone with the keeper's link: its cursor and draft, and any question that it is asked."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self._talk: Conversation[None] | None = None

    @property
    def question(self) -> Question | None:
        return self._talk.question if self._talk else None

    def tap(self, tap: Tap) -> None:
        """A refusal is raised, or left in the editor's session."""
        editor = self.editor
        on_the_whole: dict[TapAction, Callable[[], object]] = {
            TapAction.ACCEPT: editor.accept,
            TapAction.SAVE: editor.save_draft,
            TapAction.FORCE: partial(editor.save_draft, force=True),
            TapAction.UNDO: editor.back,
            TapAction.REDO: partial(self._begin, ACTIONS["redo"]),
        }
        if tap.action == TapAction.CLOSE:
            self._talk.cancel() if self._talk and self.question else editor.escape()
        elif tap.action == TapAction.ACT:
            self._act(tap)
        elif tap.action == TapAction.ANSWER:
            self._answer(tap)
        elif tap.action in on_the_whole:
            check_moment(editor, tap)
            if tap.action == TapAction.UNDO and not editor.edit.draft:
                editor.place(None)
            on_the_whole[tap.action]()
        else:
            _check_round(editor, tap)
            _in_a_round(editor, tap)

    def _act(self, tap: Tap) -> None:
        word, _gap, answer = tap.text.partition(" ")
        offered = offer(self.editor)
        action = offered.action if offered and word == offered.action.word else ACTIONS.get(word)
        if not action or tap.fingerprint != action_fingerprint(self.editor, action):
            raise moved_on()
        self._begin(action, answer)

    def _begin(self, action: Action, answer: str = "") -> None:
        self._talk = Conversation(action.performed(self.editor), PHONE.refusal)
        if answer:
            self._talk.answer(answer)

    def _answer(self, tap: Tap) -> None:
        talk = self._talk
        if not (talk and talk.question and tap.fingerprint == question_fingerprint(talk.question)):
            raise moved_on()
        talk.answer(tap.text)
        if talk.question and talk.question.error:
            raise IllegalEntry(talk.question.error)


def by_a_player(editor: Editor, tap: Tap, player: int) -> None:
    state = editor.session.state
    if tap.action == TapAction.ACCEPT and player in state.seats:
        check_moment(editor, tap)
        if actions.unconfirmed(state):  # It enters no number, and so is anybody's to say.
            editor.accept()
            return
    if tap.action != TapAction.WRITE or tap.player != player:
        raise NotYours(_("You can enter only your own bid and tricks."))
    _check_round(editor, tap)
    if tap.round <= len(state.rounds):
        raise NotYours(_("Only the keeper can correct a round that is scored."))
    if tap.part == Part.BIDS and not may_bid(state, player) and state.at(tap.spot) != tap.value:
        raise NotYours(_("It is too late to change your bid. Ask the keeper."))
    _write(editor, tap)


def may_bid(state: State, player: int) -> bool:
    """A player may think again until the count begins, or secret bids are shown."""
    revealed = bids_together(state.rules) and not state.secret
    return player not in state.bids or not (state.counts or revealed)


def check_moment(editor: Editor, tap: Tap) -> None:
    if tap.fingerprint != moment_fingerprint(editor):
        raise moved_on()


def moved_on() -> StaleTurn:
    return StaleTurn(_("The game has moved on, so this tap changed nothing. Look again."))


def _check_round(editor: Editor, tap: Tap) -> None:
    game = editor.session.game
    if not 1 <= tap.round <= cursor.columns(game.state) or tap.fingerprint != round_fingerprint(
        game, tap.round
    ):
        raise moved_on()


def _in_a_round(editor: Editor, tap: Tap) -> None:
    state = editor.session.state
    scored = tap.round <= len(state.rounds)
    if tap.action == TapAction.WRITE:
        _write(editor, tap)
    elif tap.action == TapAction.OPEN and cursor.exists(state, tap.spot):
        if scored:
            corrections.begun_round(state, tap.round)
        editor.place(tap.spot)
    elif tap.action == TapAction.COUNT and not scored:
        if state.phase != Phase.TRICKS:
            raise moved_on()
        if editor.stage == Stage.PLAYING:
            editor.accept()
    else:
        raise bad_tap()


def _write(editor: Editor, tap: Tap) -> None:
    """A number replaces only what its page showed, so a late one cannot undo a newer one."""
    sheet, spot = editor.sheet, tap.spot
    if tap.value is None or not 0 <= tap.player < len(sheet.names):
        raise bad_tap()
    if not cursor.exists(sheet, spot):
        raise IllegalEntry(_("{name} is not in this round."), name=sheet.names[tap.player])
    there = shown(sheet, spot)
    if there not in (tap.was, str(tap.value)) and not (there == SECRET and tap.was):
        cause = _("That box was changed meanwhile, so this tap changed nothing. Look again.")
        raise StaleTurn(cause)
    if there != str(tap.value):
        editor.place(spot)
        editor.write(tap.value)
    if spot.round > len(sheet.rounds):  # A bonus's row stays open, for more to be added.
        editor.place(spot if spot.part == Part.BONUS else None)
