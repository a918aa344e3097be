"""A command runs an action of the table, and its arguments answer the questions."""

from typing import Any

import typer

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
from whist_score.i18n import _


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
        if unused := [
            name
            for name, value in given.items()
            if value is not None and not isinstance(value, bool)
        ]:
            raise typer.BadParameter(
                _("{argument} does not go with that.").format(argument=_shown(unused[0]))
            ) from None
        return take(game.id, done.value or (lambda same: same), game if asked else None)


def _answer(question: Question, given: dict[str, object]) -> Any:
    value = given.pop(question.argument, None)
    if value is True:
        return True
    if value is not None and value is not False:
        return question.read(" ".join(value) if isinstance(value, list) else str(value))
    if isinstance(question.unasked, WhistError):
        raise question.unasked
    if question.unasked is not None:
        return question.unasked
    if question.default is None or question.argument == "values":
        raise typer.BadParameter(
            _("{argument} is missing.").format(argument=_shown(question.argument))
        )
    return question.read("")


def _shown(argument: str) -> str:
    return argument.upper() if argument == "values" else f"--{argument}"


def _asked(question: Question) -> Any:
    if question.options:
        return question.values[output.choose(question.text, [e.label for e in question.options])]
    output.confirm(question.text)
    return True
