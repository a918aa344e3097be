"""A command runs an action of the table, and its arguments answer the questions."""

from collections.abc import Mapping
from typing import Any

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.output import Reply
from whist_score.cli.running import take
from whist_score.entry.action_table import ACTIONS
from whist_score.entry.asking import Question
from whist_score.entry.editor import Editor
from whist_score.entry.session import Frontend, Session
from whist_score.errors import WhistError
from whist_score.game.events import Part
from whist_score.game.state import Spot


def act(
    word: str, game_id: str | None, yes: bool = False, at: int | None = None, **given: object
) -> Reply:
    """`at` is a scored round to do it in. What a terminal was asked about must not have changed."""
    game, asked = scorer.load(game_id), False
    editor = Editor(Session(game, Frontend(is_command=True)))
    editor.place(Spot(at, Part.BIDS, 0) if at else None)
    dialog, answer = ACTIONS[word].planned(editor), None
    try:
        while True:
            question = dialog.send(answer)
            asks = question.warns and not yes and output.can_ask()
            answer = _asked(question) if asks else _answer(question, given)
            asked |= asks
    except StopIteration as done:
        return take(game.id, done.value or (lambda same: same), game if asked else None)


def _answer(question: Question, given: Mapping[str, object]) -> Any:
    value = given.get(question.argument)
    if value is True:
        return True
    if value is not None and value is not False:
        return question.read(" ".join(value) if isinstance(value, list) else str(value))
    if isinstance(question.unasked, WhistError):
        raise question.unasked
    return question.read("") if question.unasked is None else question.unasked


def _asked(question: Question) -> Any:
    if question.options:
        return question.values[output.choose(question.text, [e.label for e in question.options])]
    output.confirm(question.text)
    return True
