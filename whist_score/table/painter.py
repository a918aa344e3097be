"""Pictures onto a terminal. Only the rows that differ from the last picture are sent."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Self

from prompt_toolkit.output import Output
from prompt_toolkit.styles import ANSI_COLOR_NAMES, Attrs, DummyStyle
from rich.style import Style

from whist_score.table.drawing import ink
from whist_score.table.drawing.ink import Strip
from whist_score.table.keyboard import Picture
from whist_score.views.terminal import glyphs


class Painter:
    def __init__(self, terminal: Output) -> None:
        self._terminal, self._encoding = terminal, terminal.encoding()
        self._shown: list[Strip] = []
        self._size = 0, 0

    def __enter__(self) -> Self:
        self._terminal.enter_alternate_screen()
        self._terminal.enable_bracketed_paste()
        self._terminal.disable_autowrap()
        self._terminal.reset_cursor_key_mode()
        return self

    def __exit__(self, *_error: object) -> None:
        self._terminal.reset_attributes()
        self._terminal.enable_autowrap()
        self._terminal.disable_bracketed_paste()
        self._terminal.quit_alternate_screen()
        self._terminal.show_cursor()
        with suppress(OSError):  # The terminal may be gone.
            self._terminal.flush()

    @property
    def resized(self) -> bool:
        return self._measure() != self._size

    def paint(self, draw: Callable[[tuple[int, int]], Picture]) -> None:
        terminal = self._terminal
        terminal.hide_cursor()
        if self.resized:
            self._size, self._shown = self._measure(), []
            terminal.erase_screen()
        rows, caret = draw(self._size)
        for number, (row, before) in enumerate(zip_longest(rows, self._shown)):
            if row != before:
                self._go_to(number, 0)
                self._write(row)
        self._shown = rows
        if caret is not None:
            self._go_to(len(rows) - 1, caret)
            terminal.show_cursor()
        terminal.flush()

    def _measure(self) -> tuple[int, int]:
        rows, columns = self._terminal.get_size()
        return max(columns, 24), max(rows, 3)

    def _go_to(self, row: int, column: int) -> None:
        # Terminals disagree on whether the corner is 0 or 1, but not on how far it is from there.
        self._terminal.cursor_goto(0, 0)
        self._terminal.cursor_down(row)
        self._terminal.cursor_forward(column)

    def _write(self, row: Strip) -> None:
        terminal, depth = self._terminal, self._terminal.get_default_color_depth()
        for style, spans in groupby((span for span in row if span[0]), key=itemgetter(1)):
            text = "".join(map(itemgetter(0), spans))
            terminal.set_attributes(_attributes(style), depth)
            terminal.write(text.encode(self._encoding, glyphs.ERRORS).decode(self._encoding))
        terminal.reset_attributes()
        if ink.width_of(row) < self._size[0]:
            terminal.erase_end_of_line()


@cache
def _attributes(description: str) -> Attrs:
    """Rich's style as prompt_toolkit's."""
    style = Style.parse(" ".join(word for word in description.split() if word != "none"))
    colours = []
    for colour in (style.color, style.bgcolor):
        if colour is None or colour.is_default:
            colours.append("")
        elif colour.number is not None and colour.number < 16:
            colours.append(ANSI_COLOR_NAMES[1 + colour.number])  # The first is "ansidefault".
        else:
            colours.append(colour.get_truecolor().hex.lstrip("#"))
    plain = DummyStyle().get_attrs_for_style_str("")
    return plain._replace(
        color=colours[0], bgcolor=colours[1], bold=style.bold, dim=style.dim, reverse=style.reverse
    )
