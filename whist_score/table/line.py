"""Letters on the table screen, where one alone is a key and several are a word.

They gather in a line, which does nothing until Enter. Only a key's letter with a pause after it
acts by itself, and if a word then goes on from it after all, what it did is put back. So is a
number that a space and a word follow, as in "2 davi" or "1 sec".
"""

from collections.abc import Callable
from typing import NamedTuple

from whist_score import scorer
from whist_score.entry.editor import Mark
from whist_score.game.journal import Game
from whist_score.game.state import Phase
from whist_score.i18n import _
from whist_score.table import keymap, phrases
from whist_score.table.answer import Answer, completions
from whist_score.table.controller import Desk
from whist_score.table.keymap import Key
from whist_score.text import is_yes

PAUSE = 0.5
_UNSEEN = 0.25  # A key this soon after a question opens is no answer to it.
_SLOWEST, _SLOWEST_IN_A_NAME = 1.0, 2.0  # Between two letters of one word.
_REPEATABLE = "ur"


class Ran(NamedTuple):
    """Keys that have just acted."""

    letters: str
    at: float  # When the last was pressed.
    before: Mark
    after: Game


class TypedLine:
    def __init__(self, desk: Desk, run: Callable[[Key], None]) -> None:
        self._desk, self._run = desk, run
        self.typed = Answer()
        self.due: float | None = None  # When a letter that is still alone acts.
        self._ran: Ran | None = None
        self._number: Ran | None = None  # The one just written, which may begin a phrase.
        self._erased = -PAUSE  # When Backspace last took a letter, or ran on past the first.
        self._opener = ""  # The letters that led to the question that is open.
        self._begun_in: object = None

    def takes(self, press: str, at: float) -> bool:
        """Whether the key belongs to a word."""
        desk, text = self._desk, self.typed.text
        character = " " if press == "space" else press if len(press) == 1 else ""
        if press == "backspace" and (text or at - self._erased < PAUSE):
            self._erased = at
            if not text:
                return True
        if self._ran and not text and not self._goes_on(self._ran, character, at):
            self._ran = None
        if not (text or self._ran):
            busy = desk.is_asking or desk.number is not None
            if busy or not character or keymap.acts_at_once(press, desk):
                return False
            self._begun_in = self._moment
        elif self._ends_before(press, character):
            self._finish_keys()
            return press == "enter"
        if character:
            self._type(character, at)
        else:
            self._edit(press)
        return True

    def passed(self, press: str, at: float, before: Mark, in_a_number: bool) -> None:
        """Told of each key that it did not take, once that has acted."""
        desk, number, self._number = self._desk, self._number, None
        if desk.is_asking:
            return
        if press.isdecimal():
            begun = number if number and in_a_number else Ran("", at, before, before.game)
            self._number = Ran(begun.letters + press, at, begun.before, desk.session.game)
        elif (
            press == "space"
            and number
            and at - number.at < _SLOWEST
            and number.after == before.game
        ):
            self._ran = Ran(f"{number.letters} ", at, number.before, desk.session.game)

    def wait(self, now: float) -> bool:
        """Whether a letter has acted."""
        if self.due is None or now < self.due:
            return False
        letters, at, ran = self.typed.text, self.due - PAUSE, self._ran
        before = ran.before if ran else self._desk.editor.mark()
        self._finish_keys()
        self._opener = (ran.letters if ran else "") + letters
        self._ran = Ran(self._opener, at, before, self._desk.session.game)
        return True

    def claims(self, answer: str) -> bool:
        """Whether an answer was only the rest of a player's name, which is then acted on."""
        opener, self._opener = self._opener, ""
        if not (opener and answer):
            return False
        state = self._desk.session.state
        if phrases.named(state, answer) or not phrases.named(state, opener + answer):
            return False
        self._desk.dismiss()
        self._enter(opener + answer)
        return True

    def clear(self) -> None:
        self.typed, self.due, self._ran, self._opener = Answer(), None, None, ""

    @property
    def _moment(self) -> object:
        game = self._desk.session.game
        return game.id, len(game.state.rounds), game.state.phase

    def _goes_on(self, ran: Ran, character: str, at: float) -> bool:
        """Whether this may be more of a word whose first letters have acted."""
        state, gap = self._desk.session.state, at - ran.at
        if self._desk.is_asking:
            return character.isalpha() and gap < PAUSE + _UNSEEN
        if character and phrases.begins_a_name(state, ran.letters + character):
            return gap < _SLOWEST_IN_A_NAME
        # While bids are made a space does nothing, and so belongs to a word.
        spaced = character == " " and state.phase == Phase.BIDS and ran.after != ran.before.game
        return (character.isalpha() or spaced) and gap < _SLOWEST

    def _ends_before(self, press: str, character: str) -> bool:
        """Whether the line was no word: a key's letter, or a stray sign before a value."""
        text, state = self.typed.text, self._desk.session.state
        if character.isdecimal() and text and not phrases.begins_a_name(state, text):
            return self.due is not None or phrases.is_stray(text)
        return self.due is not None and not character and press not in ("escape", "backspace")

    def _finish_keys(self) -> None:
        letters = self.typed.text if self.due is not None else ""
        self.clear()
        for letter in letters:
            key = keymap.by_press(letter, self._desk)
            if key and not self._desk.is_asking:
                self._run(key)

    def _type(self, character: str, at: float) -> None:
        fresh = not self.typed.text or self.due is not None
        self.typed = self.typed.typed(character)
        if fresh and not self._desk.is_asking and self._are_keys(self.typed.text):
            self.due = at + PAUSE
            return
        if ran := self._ran:
            self.typed = Answer(ran.letters + self.typed.text)
            if self._desk.session.game == ran.after:
                self._desk.editor.go_back_to(ran.before)
                self._begun_in = self._moment
        self.due = self._ran = None
        self._desk.dismiss()

    def _are_keys(self, text: str) -> bool:
        state, letter = self._desk.session.state, text[0].lower()
        key = keymap.by_press(letter, self._desk)
        alone = len(text) == 1 or (letter in _REPEATABLE and {*text.lower()} == {letter})
        if not (key and alone) or phrases.named(state, text):
            return False
        if self._ran is None or letter == "q" or self._ran.letters.endswith(" "):
            return True
        if keymap.by_press(self._ran.letters[-1], self._desk) in keymap.LOOKS:
            return key in keymap.LOOKS
        return letter in _REPEATABLE

    def _edit(self, press: str) -> None:
        text, self.due, self._ran = self.typed.text, None, None
        if press == "tab" and (found := completions(text, self._desk.session.state.names)):
            self.typed = Answer(f"{found[0][1]} ")
        elif press in ("enter", "escape", "up", "down"):
            self.clear()
            self._desk.session.tell(_("Nothing was entered."))
            if press == "enter":
                self._enter(text)
        else:
            self.typed = self.typed.edited(press)

    def _enter(self, text: str) -> None:
        desk = self._desk
        if self._moment != self._begun_in:
            desk.session.tell(scorer.stale_turn().cause, refused=True)
        elif found := phrases.named(desk.session.state, text):
            desk.editor.write_for(*found)
        elif key := keymap.by_word(text, desk.session.state.rules):
            self._run(key)
        elif is_yes(text) and keymap.suggestion(desk):
            self._run(keymap.YES)
        else:
            desk.session.tell(phrases.meaningless(text), refused=True)
