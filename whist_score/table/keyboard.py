"""Single keys on the table screen, and the lines that the screen then shows."""

from rich.text import Text

from whist_score import __version__, scorer
from whist_score.i18n import _
from whist_score.table.controller import Desk
from whist_score.table.dialogs.asking import completions
from whist_score.table.drawing import screen
from whist_score.table.drawing.screen import ESSENTIAL, Band
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines

_FAR = 10**9
_OVERLAP = 4  # Lines seen again after a page down, since a pinned heading covers some.


class Keyboard:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._typed: str | None = None  # The digits after a +.
        self._typed_for: object = None
        self._opened_by = ""
        self._top = 0
        self._room = 1

    def press(self, key: str) -> None:
        """A character, or a name such as "enter", "backspace", "escape" or "pageup"."""
        session = self.desk.session
        if self.desk.page:
            self._on_page(key)
        elif self._typed is not None:
            self._in_number(key, self._typed)
        elif key.isascii() and key.isdigit():
            session.value(int(key))
        elif key == "+" and not session.state.over:
            self._typed, self._typed_for = "", session.game.turn
        elif key == "enter":
            session.accept()
        elif key == "backspace":
            session.back()
        elif len(key) == 1 and not key.isspace():
            self.desk.command(key)
            self._opened_by = key
            self._top = _FAR if self.desk.page and self.desk.page.from_the_end else 0

    def lines(self, size: tuple[int, int], answer: str = "") -> Lines:
        """`answer` is what has been typed so far in reply to a question."""
        desk, (width, height) = self.desk, size
        foot = self._foot(width - 2, answer)
        if not desk.started:
            head = screen.bar(["Whist"], __version__, width)
            return screen.compose(head, screen.welcome(width - 2), foot, height)
        if desk.page:
            self._room = screen.page_room(foot, height)
            content = desk.page.draw(desk.session.game, width - 2, self._room)
            lines, self._top = screen.page_screen(desk.page.title, content, self._top, foot, size)
            return lines
        game, tricks = desk.session.game, desk.session.tricks
        return screen.table_screen(game, tricks, self._typed, scorer.now(), foot, size)

    def _on_page(self, key: str) -> None:
        leap = max(self._room - _OVERLAP, 1)
        moves = {"up": 1, "pageup": leap, "home": _FAR}
        moves |= {"down": -1, "pagedown": -leap, " ": -leap, "end": -_FAR}
        if key in moves:
            self._top = max(self._top - moves[key], 0)
            return
        self.desk.page = None
        # Swallowing a digit here would shift every later one to the wrong player.
        if len(key) == 1 and key != self._opened_by:
            self.press(key)

    def _in_number(self, key: str, typed: str) -> None:
        session = self.desk.session
        if key.isascii() and key.isdigit():
            self._typed = (typed + key)[:4]
        elif key == "backspace":
            self._typed = typed[:-1] if typed else None
        elif key in ("enter", "escape"):
            self._typed = None
            if key == "enter" and session.game.turn != self._typed_for:
                session.tell(scorer.stale_turn().cause, refused=True)
            elif key == "enter" and typed:
                session.value(int(typed))
        else:
            session.tell(_("Type the number and Enter, or Esc to cancel."), refused=True)

    def _foot(self, width: int, answer: str) -> list[Band]:
        desk = self.desk
        if question := desk.question:
            offered = [name for name, _text in completions(answer, question.choices)]
            keys = [("Tab", ", ".join(offered[:8]))] if offered else []
            keys.append(("Esc", _("cancel")) if desk.started else ("Ctrl-C", _("quit")))
            hints = [
                layout.shortened(line, width)
                for key in keys
                for line in screen.key_hints([key], _FAR)
            ]
            asked = layout.paragraph(question.error, width, screen.ALERT)
            asked += layout.paragraph(question.text, width, f"bold {layout.NOTICE}")
            return [Band(7, layout.flow(hints, width)), Band(ESSENTIAL, asked)]
        if desk.page:
            keys = [("↑↓", _("scroll")), ("Esc", _("back")), ("q", _("quit"))]
            return [Band(ESSENTIAL, screen.key_hints(keys, width))]
        session = desk.session
        style, worth = (screen.ALERT, ESSENTIAL) if session.refused else (layout.GOOD, 7)
        if session.state.over:
            keys = [("g", _("rematch")), ("m", _("more rounds")), ("Bksp", _("back"))]
        else:
            keys = [("0-9", _("enter")), ("Bksp", _("back")), ("r", _("redo")), ("f", _("fix"))]
        keys += [("s", _("sheet")), ("?", _("all keys")), ("q", _("quit"))]
        return [
            Band(worth, layout.paragraph(session.message, width, style)),
            Band(0, [Text("─" * width, layout.QUIET)]),
            Band(8, screen.key_hints(keys, width)),
        ]
