"""Dialogs: generators that yield questions and are sent the answers."""

import re
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple, TypeVar

from whist_score.errors import WhistError
from whist_score.game.events import Event
from whist_score.game.journal import Game
from whist_score.game.state import State
from whist_score.table.session import Session, refusal
from whist_score.text import folded
from whist_score.views.terminal.layout import Lines

T = TypeVar("T")


class Page(NamedTuple):
    title: str
    draw: Callable[[Game, int, int], Lines]  # Takes the game as it stands, a width and a height.
    from_the_end: bool = False


class Question(NamedTuple):
    text: str
    choices: Sequence[str] = ()  # What Tab completes.
    optional: bool = False  # Whether an empty answer means something. If not, it cancels.
    error: str = ""  # What was wrong with the last answer.
    round: int | None = None  # The round that it is about, which the screen keeps in view.
    page: Page | None = None  # What to look at while answering, in place of the sheet.


Dialog = Generator[Question, str, T]


def ask(question: Question, read: Callable[[str], T]) -> Dialog[T]:
    """Ask until `read` accepts the answer."""
    while True:
        answer = yield question
        try:
            return read(answer)
        except WhistError as error:
            question = question._replace(error=refusal(error))


def finish(
    session: Session, question: Question, action: Callable[[State, str], Event]
) -> Dialog[None]:
    """Ask until the action accepts the answer, and enter it."""

    def read(typed: str) -> str:
        action(session.state, typed)
        return typed

    typed = yield from ask(question, read)
    session.enter(lambda state: action(state, typed))


def completions(typed: str, choices: Sequence[str]) -> list[tuple[str, str]]:
    """Each choice that could finish the text, with the whole text that it would give."""
    starts = [0, *(gap.end() for gap in re.finditer(r"[\s,]+", typed))]
    for start in starts:
        before, begun = typed[:start], folded(typed[start:])
        used = f" {folded(before.replace(',', ' '))} "
        found = [
            (choice, before + choice)
            for choice in choices
            if folded(choice).startswith(begun) and f" {folded(choice)} " not in used
        ]
        if found and not (typed[start:].endswith(" ") and folded(found[0][0]) == begun):
            return found
    return []
