"""Single keys on the table screen: who gets each, and what is then on view."""

from typing import NamedTuple

from rich.cells import cell_len

from whist_score import scorer
from whist_score.entry.pencil import Stage
from whist_score.i18n import _
from whist_score.table import keymap
from whist_score.table.answer import Answer
from whist_score.table.controller import Desk
from whist_score.table.dialogs.asking import Question, completions
from whist_score.table.drawing import chooser, frame, ink, screen
from whist_score.table.drawing.ink import Strip
from whist_score.table.keymap import Key
from whist_score.table.offers import offer
from whist_score.views.terminal import layout

_FAR = 10**9
_STEPS = {"down": 1, "right": 1, "up": -1, "left": -1}
_OVERLAP = 4  # Lines seen again after a page down, since a pinned heading covers some.


class Picture(NamedTuple):
    rows: list[Strip]
    caret: int | None = None  # Its column in the last row, while an answer is being typed.


class Keyboard:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._answer = Answer()
        self._number_for: object = None
        self._opened_by = self._held = ""
        self._top = 0
        self._unread = False  # Whether the page goes on below the screen.
        self.to_copy = ""  # For the clipboard, until it has been sent.
        self._asked: Question | None = None
        self._chosen: int | None = None
        self._size = 80, 24

    def press(self, press: str) -> None:
        """A character, or a name such as "enter", "space", "backtab" or "pageup"."""
        desk = self.desk
        # The key that opened a question may still be held down, and is no part of the answer.
        held, self._held = (
            press == self._held,
            press if press == self._held or not desk.question else "",
        )
        if not desk.question and press.lower() not in ("u", "backspace"):
            desk.unscored = 0
        if held and desk.question and desk.unscored:
            return
        if press == "c-c" or (press == "c-d" and not desk.question):
            desk.quit()
        elif desk.question:
            self._in_answer(press, desk.question)
        elif desk.menu is not None:
            self._in_menu(press, desk.menu)
        elif desk.page:
            self._on_page(press)
        elif desk.number is not None:
            self._in_number(press, desk.number)
        elif _is_digit(press):
            desk.pencil.write(int(press))
        elif key := keymap.by_press(press, desk.session.state.rules):
            self._run(key)
        elif len(press) == 1:
            desk.session.tell(_("That does nothing here. ? lists the keys."), refused=True)

    def paste(self, text: str) -> None:
        """Pasted text is never keys."""
        desk = self.desk
        if desk.question:
            self._answer = self._answer.typed(text)
        else:
            desk.page = desk.menu = None
            desk.session.tell(_("Pasted text is ignored here. Nothing was entered."), refused=True)

    def picture(self, size: tuple[int, int]) -> Picture:
        desk, (width, height) = self.desk, size
        self._size, caret = size, None
        if desk.question:
            typed, column = self._answer.window(width - 4)
            foot, caret = (
                [*self._asking(desk.question, width), ((" > ", ink.ACTIVE), (typed, ""))],
                column + 3,
            )
        else:
            foot = self._foot(width)
        if desk.question and desk.question.options and desk.question.page:
            listed = desk.question.page, desk.question.options, self._choice(desk.question)
            return Picture(chooser.chooser(*listed, foot, size), caret)
        if desk.menu is not None:
            return Picture(frame.menu(self._menu_lines, desk.menu, foot, size))
        if page := desk.page or (desk.question and desk.question.page):
            room = frame.page_room(foot, height)
            lines = page.draw(width - 2, room)
            self._top = max(min(self._top, len(lines) - room), 0)
            self._unread = self._top + room < len(lines)
            return Picture(frame.page(page.title, lines, self._top, foot, size), caret)
        return Picture(
            screen.table_screen(desk.pencil, desk.number, desk.question, foot, scorer.now(), size),
            caret,
        )

    @property
    def _menu(self) -> list[Key]:
        return keymap.offered(keymap.MENU, self.desk.session.state.rules)

    @property
    def _menu_lines(self) -> list[tuple[str, str]]:
        return [(key.shown, key.does) for key in self._menu]

    def _run(self, key: Key) -> None:
        desk = self.desk
        if desk.pencil.hand.draft and key in keymap.CHANGES and key.word != "undo":
            desk.pencil.refuse_for_draft()
            return
        desk.open(key.run(desk))
        self._opened_by, self._answer = key.presses, Answer()
        self._top = _FAR if desk.page and desk.page.from_the_end else 0
        self.to_copy = desk.page.copies if desk.page else ""
        self._number_for = desk.session.game.turn, desk.pencil.target

    def _in_answer(self, press: str, question: Question) -> None:
        desk = self.desk
        chosen, untyped = self._choice(question), not self._answer.text.strip()
        ticking = press == "space" and untyped and question.options[chosen or 0 :][:1]
        if press == "enter" and question.reading and self._unread:
            self._on_page("pagedown")
        elif press == "enter" or (ticking and ticking[0].tick):
            self._send(str(chosen + 1) if untyped and chosen is not None else self._answer.text)
        elif press == "escape":
            self._answer, self._top = Answer(), 0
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
        desk.answer(typed)
        self._top = 0
        if not (desk.question and desk.question.error) or self._answer.text.isdecimal():
            self._answer = Answer()  # Else a refused one stays, to be mended.

    def _in_menu(self, press: str, chosen: int) -> None:
        desk, column = self.desk, frame.menu_rows(self._menu_lines, self._size)
        steps = {"down": 1, "tab": 1, "up": -1, "backtab": -1, "right": column, "left": -column}
        steps |= {"pagedown": 10, "pageup": -10}
        if press in steps:
            desk.menu = (chosen + steps[press]) % len(self._menu)
            return
        desk.menu = None
        if press == "enter":
            self._run(self._menu[chosen % len(self._menu)])
        else:
            self._pass_on(press)

    def _on_page(self, press: str) -> None:
        leap = max(self._size[1] - 2 - _OVERLAP, 1)
        moves = {"up": 1, "pageup": leap, "home": _FAR, "down": -1, "pagedown": -leap, "end": -_FAR}
        if self.desk.question or self.desk.pencil.stage != Stage.COUNTING:
            moves["space"] = -leap
        if press in moves:
            self._top = max(self._top - moves[press], 0)
        elif (page := self.desk.page) and press.lower() not in ("left", "right", *page.ignores):
            self.desk.page = None
            self._pass_on(press)

    def _pass_on(self, press: str) -> None:
        # Swallowing a value here would shift every later one to the wrong player.
        acts = len(press) == 1 or press == "f1"
        if press == "space" or (acts and press.lower() not in self._opened_by.split()):
            self.press(press)

    def _in_number(self, press: str, typed: str) -> None:
        desk = self.desk
        if _is_digit(press):
            desk.number = (typed + press)[:4]
        elif press == "backspace":
            desk.number = typed[:-1] if typed else None
        elif press in ("enter", "escape"):
            desk.number = None
            if (
                press == "enter"
                and (desk.session.game.turn, desk.pencil.target) != self._number_for
            ):
                desk.session.tell(scorer.stale_turn().cause, refused=True)
            elif press == "enter" and typed:
                desk.pencil.write(int(typed))
        elif press.lower() == "q":
            desk.quit()
        elif press != "+":
            desk.session.tell(_("Type the number and Enter, or Esc to cancel."), refused=True)

    def _asking(self, question: Question, width: int) -> list[Strip]:
        offered = ", ".join(
            name for name, _text in completions(self._answer.text, question.choices)
        )
        way_out = ("Esc", _("back") if question.page else _("cancel"))
        way_out = ("Ctrl-C", _("quit")) if question.at_top else way_out
        room = width - cell_len(" ".join(way_out)) - 10
        hints = [("Tab", layout.shortened(offered, room).plain)] if offered else []
        if question.options and not self._answer.text:
            hints = [("↑↓", _("choose")), ("Enter", _("pick"))]
        elif question.reading:
            hints = [("↑↓", _("scroll"))]
        asked = frame.notes(question.error, width, ink.ALERT) + frame.notes(
            question.text, width, ink.ACTIVE
        )
        if question.options and not question.page:
            asked += chooser.in_a_row(question.options, self._choice(question), width)
        return [frame.footer(hints, [way_out], width), *asked]

    def _foot(self, width: int) -> list[Strip]:
        desk, session = self.desk, self.desk.session
        over = desk.pencil.stage == Stage.OVER
        keys = keymap.ACTIONS + keymap.WRITING if over else keymap.WRITING + keymap.ACTIONS
        hints = keymap.hints(desk.pencil, keys)
        back = [("Esc", _("back"))]
        if desk.menu is not None:
            return [frame.footer([("↑↓", _("choose")), ("Enter", _("do it"))], back, width)]
        if desk.page:
            return [frame.footer([("↑↓", _("scroll"))], [*back, ("q", _("quit"))], width)]
        if session.refused:
            notes = frame.notes(session.message, width, ink.ALERT)
        else:
            note, style = (
                (session.message, layout.GOOD)
                if session.message
                else screen.standing_note(desk.pencil)
            )
            offered, guidance = offer(desk.pencil), desk.guidance()
            notes = frame.notes(
                note, width, style, max(2, self._size[1] - len(session.state.ranked) - 12)
            )
            notes += frame.notes(guidance, width, ink.ACTIVE)
            notes += frame.notes(offered.text if offered else "", width, layout.GOLD)
        if desk.number is not None:
            hints = [("Enter", _("write it")), ("Esc", _("cancel"))]
        return [*notes, frame.footer(hints, keymap.hints(desk.pencil, keymap.ALWAYS), width)]


def _is_digit(press: str) -> bool:
    return press.isascii() and press.isdigit()
