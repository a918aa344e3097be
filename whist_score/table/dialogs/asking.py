"""Dialogs: generators that yield questions and are sent the answers."""

import re
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from whist_score.entry.fronts import refusal
from whist_score.entry.session import Session
from whist_score.errors import InvalidInput, WhistError
from whist_score.game.events import Event
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.text import folded, is_yes, known_words
from whist_score.views.terminal.layout import Lines

T = TypeVar("T")


class Page(NamedTuple):
    title: str
    draw: Callable[[int, int], Lines]  # Takes a width, and a height that is 0 for words only.
    from_the_end: bool = False
    ignores: str = ""  # Keys that neither close it nor act, since here they would be slips.
    copies: str = ""  # Text for the terminal's clipboard, as the page opens.


class Option(NamedTuple):
    label: str
    detail: str = ""
    tick: str = ""  # Its box, in a list from which several are taken.


class WentBack(Exception):
    """Raised in a dialog whose question was cancelled. Uncaught, it ends the dialog."""


class Question(NamedTuple):
    text: str
    choices: Sequence[str] = ()  # What Tab completes.
    optional: bool = False  # Whether an empty answer means something. If not, it cancels.
    error: str = ""  # What was wrong with the last answer.
    round: int | None = None  # The round that it is about, which the screen keeps in view.
    page: Page | None = None  # What to look at while answering, in place of the sheet.
    options: Sequence[Option] = ()  # A list to pick from. Its answer is a number, from 1.
    chosen: int | None = None  # The option that Enter alone takes.
    reading: bool = False  # Whether it only waits for its page to be read.
    at_top: bool = False  # Whether there is nothing to go back to.


Dialog = Generator[Question, str, T]


def ask(question: Question, read: Callable[[str], T]) -> Dialog[T]:
    """Ask until `read` accepts the answer."""
    while True:
        answer = yield question
        try:
            return read(answer)
        except WhistError as error:
            question = question._replace(error=refusal(error))


def choose(
    question: Question, options: Sequence[tuple[Option, T]], read: Callable[[str], T] | None = None
) -> Dialog[T]:
    """The value of the option that is picked, or what `read` makes of any other answer."""

    def picked(typed: str) -> T:
        if typed.isdecimal() and len(typed) < 4 and 1 <= int(typed) <= len(options):
            return options[int(typed) - 1][1]
        if read:
            return read(typed)
        cause = _("Pick from the list, or type a number from 1 to {most}.")
        raise InvalidInput(cause, most=len(options))

    return ask(question._replace(options=[option for option, _value in options]), picked)


def either(question: Question, yes: str, no: str) -> Dialog[bool]:
    """A choice of two, which also takes yes and no."""

    def read(typed: str) -> bool:
        if not is_yes(typed) and folded(typed) not in known_words("no"):
            raise InvalidInput(_("Pick from the list, or type a number from 1 to {most}."), most=2)
        return is_yes(typed)

    question = question._replace(chosen=question.chosen or 0)
    return choose(question, [(Option(yes), True), (Option(no), False)], read)


def confirm_going_back(page: Page | None) -> Dialog[None]:
    """For an Esc that would lose what was chosen, since it may be one Esc too many."""
    question = Question(_("Go back, and drop these choices?"), page=page, chosen=1)
    back = False
    with suppress(WentBack):
        back = yield from either(question, _("Yes, drop them"), _("No, keep them"))
    if back:
        raise WentBack


def reading(page: Page) -> Question:
    """A page in the middle of a dialog."""
    return Question(
        _("Enter reads on, and at the end goes back."), optional=True, page=page, reading=True
    )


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
