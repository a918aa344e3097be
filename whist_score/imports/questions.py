"""What the importer asks where a sheet does not prove one result."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from whist_score.errors import AmbiguousInput
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.imports.settings import Option
from whist_score.text import quoted

Grid = Sequence[Sequence[str]]


class Choice(NamedTuple):
    words: str
    options: tuple[Option, ...]
    result: str = ""  # The players and totals that it leads to.

    @property
    def said(self) -> str:
        return f"{self.words}: {self.result}" if self.result else self.words

    @property
    def arguments(self) -> list[str]:
        return [word for option in self.options for word in option]


class Question(AmbiguousInput):
    """Adding a choice's options to the command answers it."""

    def __init__(self, text: str, choices: Sequence[Choice], sheet: Grid = ()) -> None:
        typed = (" ".join(map(_as_typed, each.arguments)) for each in choices)
        listed = (f"  {each.said}\n      {how}" for each, how in zip(choices, typed, strict=True))
        super().__init__(
            "\n".join([text, *listed]), _("Add the options of your answer to the command.")
        )
        self.text, self.choices, self.sheet = text, choices, sheet
        offered = [{"said": each.said, "options": each.arguments} for each in choices]
        self.question = {"question": text, "choices": offered}

    def within(self, place: str) -> "Question":
        return Question(f"{place}: {self.text}", self.choices, self.sheet) if place else self


def totals_of(state: State) -> str:
    return ", ".join(f"{state.names[each]} {total}" for each, total in enumerate(state.totals))


def leave_out(heading: str) -> Choice:
    words = _("Leave out {heading}").format(heading=quoted(heading))
    return Choice(words, (("--column", f"note={heading}"),))


def _as_typed(word: str) -> str:
    """Safe to paste into a shell."""
    return word if all(each.isalnum() or each in "-=/," for each in word) else shlex.quote(word)
