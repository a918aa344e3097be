"""The keeper's menu, which is the table of actions, and the questions that those ask."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.entry.action_table import ACTIONS, Action, Topic
from whist_score.entry.asking import Question
from whist_score.entry.editor import Editor
from whist_score.i18n import _
from whist_score.store.links import SeatClaim
from whist_score.web.buttons import Button
from whist_score.web.seat_panel import freeing
from whist_score.web.taps import Tap, TapAction, action_fingerprint, question_fingerprint


class Form(NamedTuple):
    question: Question
    answers: list[Button]
    typed: Tap | None  # Sends what is in its field.
    cancel: Button


def menu(editor: Editor, seats: Mapping[int, SeatClaim]) -> dict[str, list[Button]]:
    game, state = editor.session.game, editor.session.state
    allowed = [each for each in ACTIONS.values() if each.is_allowed(state)]
    topics = {
        topic.value: [acting(editor, each) for each in allowed if each.topic == topic]
        for topic in Topic
    }
    topics[_("Free a seat")] = [
        freeing(game, at, each.phone, state.names[at]) for at, each in sorted(seats.items())
    ]
    return {title: buttons for title, buttons in topics.items() if buttons}


def acting(editor: Editor, action: Action, label: str = "", answer: str = "") -> Button:
    """With an `answer` to its first question."""
    text = f"{action.word} {answer}".strip()
    tap = Tap(TapAction.ACT, action_fingerprint(editor, action), text=text)
    return Button(label or action.does[0].upper() + action.does[1:], tap)


def form(question: Question) -> Form:
    tap = Tap(TapAction.ANSWER, question_fingerprint(question))
    answers = [(e.label, str(at), e.detail) for at, e in enumerate(question.options, 1)]
    if question.confirms:
        answers = [(_("Yes"), _("yes"), "")]
    if question.default:
        answers.append((question.default, "", ""))
    if not question.several:
        answers += [(each, each, "") for each in question.choices if each != question.default]
    buttons = [Button(label, tap._replace(text=text), note) for label, text, note in answers]
    typed = None if question.options or question.confirms else tap
    return Form(question, buttons, typed, Button(_("Cancel"), Tap(TapAction.CLOSE, "")))
