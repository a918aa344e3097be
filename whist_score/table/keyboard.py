"""Single keys on the table screen: who gets each, and what is then on view."""

from time import monotonic
from typing import NamedTuple

from whist_score import scorer
from whist_score.entry.asking import Question
from whist_score.entry.position import Stage
from whist_score.i18n import _
from whist_score.table import keymap
from whist_score.table.answer import Answer, completions
from whist_score.table.controller import Desk
from whist_score.table.drawing import chooser, foot, frame, screen, spans
from whist_score.table.drawing.spans import Strip
from whist_score.table.keymap import Key
from whist_score.table.line import TypedLine

_FAR = 10**9
_STEPS = {"down": 1, "right": 1, "up": -1, "left": -1}
_MOVES = (*_STEPS, "pageup", "pagedown")  # What a held key goes on doing.
_IN_A_MENU = (*_STEPS, "enter", "escape")
_OVERLAP = 4  # Lines seen again after a page down, since a pinned heading covers some.


class Picture(NamedTuple):
    rows: list[Strip]
    caret: int | None = None  # Its column in the last row, while an answer is being typed.


class Keyboard:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._answer = Answer()
        self._line = TypedLine(desk, self._run)
        self._opened_by = ""
        self._top = 0
        self._unread = False  # Whether the page goes on below the screen.
        self.to_copy = ""  # For the clipboard, until it has been sent.
        self._asked: Question | None = None
        self._chosen: int | None = None
        self._size = 80, 24

    @property
    def due(self) -> float | None:
        """When `wait` will have something to do."""
        return self._line.due

    def wait(self, now: float) -> bool:
        """Let time pass with no key, and say whether anything came of it."""
        return self._line.wait(now)

    def press(self, press: str, at: float | None = None, held: bool = False) -> None:
        """A character, or a name such as "enter", "space", "backtab" or "pageup"."""
        desk, at = self.desk, monotonic() if at is None else at
        editing = self._answer.text if desk.is_asking else self._line.typed.text
        if held and press not in _MOVES and not (editing and press in ("backspace", "delete")):
            return
        self.wait(at)
        if not desk.question and press.lower() not in ("u", "backspace"):
            desk.unscored = 0
        if press == "c-c" or (press == "c-d" and not desk.is_asking):
            desk.quit()
        elif not desk.done and not self._line.takes(press, at) and not desk.done:
            before, in_a_number = desk.started and desk.editor.mark(), desk.number is not None
            self._act(press)
            if before:
                self._line.passed(press, at, before, in_a_number)

    def _act(self, press: str) -> None:
        desk = self.desk
        if desk.question and (desk.is_asking or press in _IN_A_MENU):
            self._in_answer(press, desk.question)
        elif desk.question:
            self._pass_on(press)
        elif desk.page:
            self._on_page(press)
        elif desk.number is not None:
            self._in_number(press, desk.number)
        elif _is_digit(press):
            desk.editor.write(int(press))
        elif key := keymap.by_press(press, desk):
            self._run(key)

    def paste(self, text: str) -> None:
        """Pasted text is never keys."""
        desk = self.desk
        if desk.is_asking:
            self._answer = self._answer.typed(text)
        else:
            desk.dismiss()
            self._line.clear()
            desk.session.tell(_("Pasted text is ignored here. Nothing was entered."), refused=True)

    def picture(self, size: tuple[int, int]) -> Picture:
        desk, (width, height) = self.desk, size
        self._size, caret = size, None
        line = self._answer if desk.question else self._line.typed
        if desk.question:
            below = foot.asking(desk.question, line.text, self._choice(desk.question), width)
        elif line.text and self.due is None:
            below = foot.typing(desk, line.text, width)
        else:
            below = foot.at_rest(desk, size)
        if desk.is_asking or (line.text and self.due is None):
            typed, column = line.window(width - 4)
            below, caret = [*below, ((" > ", spans.ACTIVE), (typed, ""))], column + 3
        if desk.question and desk.question.options and desk.question.page:
            listed = desk.question.page, desk.question, self._choice(desk.question)
            return Picture(chooser.chooser(*listed, below, size), caret)
        if page := desk.page or (desk.question and desk.question.page):
            room = frame.page_room(below, height)
            lines = page.draw(width - 2, room)
            self._top = max(min(self._top, len(lines) - room), 0)
            self._unread = self._top + room < len(lines)
            return Picture(frame.page(page.title, lines, self._top, below, size), caret)
        return Picture(
            screen.table_screen(desk.editor, desk.number, desk.question, below, scorer.now(), size),
            caret,
        )

    def _run(self, key: Key) -> None:
        """The key that opened a page or the menu closes it."""
        desk = self.desk
        closes = (desk.page or desk.question) and key.presses == self._opened_by
        desk.dismiss()
        if not closes:
            desk.open(key.run(desk))
            self._opened_by, self._answer = key.presses, Answer()
            self._opened()

    def _opened(self) -> None:
        page = self.desk.page
        self._top, self.to_copy = (
            _FAR if page and page.from_the_end else 0,
            page.copies if page else "",
        )

    def _in_answer(self, press: str, question: Question) -> None:
        desk = self.desk
        chosen, untyped = self._choice(question), not self._answer.text.strip()
        ticking = press == "space" and untyped and question.options[chosen or 0 :][:1]
        if press == "enter" and question.reading and self._unread:
            self._on_page("pagedown")
        elif press == "enter" or (ticking and ticking[0].tick.startswith("[")):
            self._send(str(chosen + 1) if untyped and chosen is not None else self._answer.text)
        elif press == "escape":
            self._answer, self._top = Answer(), 0
            self._line.clear()
            if untyped or not question.options:
                desk.cancel()
        elif question.options and press in _STEPS and (untyped or press in ("up", "down")):
            start = max(-_STEPS[press], 0) - 1 if chosen is None else chosen
            self._answer, self._chosen = Answer(), (start + _STEPS[press]) % len(question.options)
        elif press == "?" and untyped and question.options and question.page:
            self._send(press)
        elif question.reading or (question.page and press in ("up", "down", "pageup", "pagedown")):
            self._on_page(press)
        elif press == "tab":
            found = completions(self._answer.text, question.choices)
            self._answer = Answer(found[0][1]) if found else self._answer
        elif len(press) == 1 or press == "space":
            self._answer = self._answer.typed(" " if press == "space" else press)
        else:
            self._answer = self._answer.edited(press)

    def _choice(self, question: Question) -> int | None:
        """The option under the cursor, which each new question sets afresh."""
        if question is not self._asked:
            self._asked, self._chosen = question, question.chosen
        return self._chosen

    def _send(self, typed: str) -> None:
        desk = self.desk
        if not self._line.claims(self._answer.text):
            desk.answer(typed)
        self._opened()
        if not (desk.question and desk.question.error) or self._answer.text.isdecimal():
            self._answer = Answer()  # Else a refused one stays, to be mended.

    def _on_page(self, press: str) -> None:
        leap = max(self._size[1] - 2 - _OVERLAP, 1)
        moves = {"up": 1, "pageup": leap, "home": _FAR, "down": -1, "pagedown": -leap, "end": -_FAR}
        if self.desk.question or self.desk.editor.stage != Stage.COUNTING:
            moves["space"] = -leap
        if press in moves:
            self._top = max(self._top - moves[press], 0)
        elif (page := self.desk.page) and press.lower() not in ("left", "right", *page.ignores):
            self._pass_on(press)

    def _pass_on(self, press: str) -> None:
        """Close the page or menu. Swallowing a value would shift each later one a player on."""
        self.desk.dismiss()
        acts = len(press) == 1 or press in ("f1", "space")
        if acts and press not in self._opened_by.split():
            self._act(press)

    def _in_number(self, press: str, typed: str) -> None:
        desk = self.desk
        if _is_digit(press):
            desk.number = (typed + press)[:4]
        elif press == "backspace":
            desk.number = typed[:-1] if typed else None
        elif press in ("enter", "escape"):
            desk.number = None
            if press == "enter" and (desk.session.game.turn, desk.editor.target) != desk.number_for:
                desk.session.tell(scorer.stale_turn().cause, refused=True)
            elif press == "enter" and typed:
                desk.editor.write(int(typed))
        elif press != "+":
            desk.session.tell(_("Type the number and Enter, or Esc to cancel."), refused=True)


def _is_digit(press: str) -> bool:
    return press.isascii() and press.isdigit()
