"""One phone with the keeper's link: its cursor and draft, and any question that it is asked."""

from whist_score.entry import cursor
from whist_score.entry.action_table import ACTIONS, Action
from whist_score.entry.asking import Conversation, Question
from whist_score.entry.edit_state import EditState
from whist_score.entry.editor import Editor
from whist_score.entry.frontends import PHONE
from whist_score.entry.offers import offer
from whist_score.entry.position import Stage
from whist_score.errors import IllegalEntry
from whist_score.game import journal
from whist_score.game.events import Part, Tricks
from whist_score.game.journal import Game
from whist_score.game.state import Phase, Spot
from whist_score.history.summary import digest
from whist_score.i18n import _
from whist_score.store.links import KeptEdit
from whist_score.web.tap_handlers import check_moment, check_round, moved_on, write
from whist_score.web.taps import Tap, TapAction, action_fingerprint, bad_tap, question_fingerprint


class Keeper:
    def __init__(self, editor: Editor, kept: KeptEdit | None = None) -> None:
        """`kept` is what this phone had open when the server last ran."""
        self.editor = editor
        self._talk: Conversation[None] | None = None
        if kept and kept.basis == _basis(editor.session.game, kept.boxes):
            draft = dict(zip(kept.boxes[1:], kept.values, strict=False))
            placed = next(iter(kept.boxes), None)
            editor.restore(EditState(placed, bool(placed), None, kept.counting, draft))

    @property
    def question(self) -> Question | None:
        return self._talk.question if self._talk else None

    def kept(self, phone: str) -> KeptEdit | None:
        editor, edit = self.editor, self.editor.edit
        placed = edit.placed if editor.open_round else next(reversed([*edit.draft]), None)
        boxes = (placed, *edit.draft) if placed else ()
        basis = _basis(editor.session.game, boxes)
        own = KeptEdit(phone, basis, edit.counting, boxes, tuple(edit.draft.values()))
        return own if boxes or edit.counting else None

    def tap(self, tap: Tap) -> None:
        """A refusal is raised, or left in the editor's session."""
        match tap.action:
            case TapAction.CLOSE if self._talk and self.question:
                self._talk.cancel()
            case TapAction.CLOSE:
                self.editor.escape()
            case TapAction.ACT:
                self._act(tap)
            case TapAction.ANSWER:
                self._answer(tap)
            case TapAction.WRITE | TapAction.CLEAR:
                self._write(tap)
            case TapAction.OPEN | TapAction.COUNT:
                check_round(self.editor, tap)
                self._look(tap)
            case _:
                check_moment(self.editor, tap)
                self._on_the_whole(tap.action)

    def _write(self, tap: Tap) -> None:
        """A page that has yet to show the count must not turn a count into a bid."""
        editor = self.editor
        a_bid = tap.part == Part.BIDS and not tap.scored
        if a_bid and editor.stage == Stage.COUNTING and editor.edit.placed != tap.spot:
            raise moved_on()
        write(editor, tap)

    def _look(self, tap: Tap) -> None:
        editor, state = self.editor, self.editor.session.state
        if tap.action == TapAction.OPEN and cursor.exists(state, tap.spot):
            editor.place(tap.spot)
        elif tap.action == TapAction.OPEN:
            raise bad_tap()
        elif state.phase != Phase.TRICKS:
            raise IllegalEntry(_("The bids come first."))
        elif editor.stage == Stage.PLAYING:
            editor.accept()

    def _on_the_whole(self, action: TapAction) -> None:
        editor = self.editor
        match action:
            case TapAction.ACCEPT if editor.stage != Stage.COUNTING:
                raise IllegalEntry(_("The round is already scored."))
            case TapAction.ACCEPT if editor.forced is None:
                raise IllegalEntry(_("There is nothing to accept: the counts leave no single way."))
            case TapAction.ACCEPT:
                editor.accept()
            case TapAction.SAVE | TapAction.FORCE:
                editor.save_draft(force=action == TapAction.FORCE)
            case TapAction.UNDO:
                editor.place(None)
                editor.back()
            case TapAction.REDO if may_redo(editor.session.game):
                self._begin(ACTIONS["redo"])
            case TapAction.REDO:
                raise IllegalEntry(_("There is nothing to redo."))
            case _:
                raise bad_tap()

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


def may_redo(game: Game) -> bool:
    """Not over a count that has been entered since."""
    if not game.undone or not isinstance(event := game.undone[0].event, Tricks):
        return bool(game.undone)
    return all(e.player not in game.state.counts for e in journal.new_counts(game.state, event))


def _basis(game: Game, boxes: tuple[Spot, ...]) -> str:
    """What an edit rests on: the rounds of its boxes, or else how far the game has come."""
    rounds = game.state.rounds
    return digest(
        [game.setup.uid, [rounds[each.round - 1 : each.round] for each in boxes] or len(rounds)]
    )
