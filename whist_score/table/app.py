"""The table screen in a terminal, on prompt_toolkit."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.styles import ANSI_COLOR_NAMES
from rich.console import Console
from rich.style import Style
from rich.text import Text

from whist_score import scorer
from whist_score.table.controller import Desk
from whist_score.table.dialogs.asking import completions
from whist_score.table.keyboard import Keyboard
from whist_score.views.terminal import glyphs
from whist_score.views.terminal.layout import Lines

# Nobody reacts to a change on the screen faster than this, so a key that comes sooner
# was aimed at what was there before.
GRACE_SECONDS = 0.2
_POLL_SECONDS = 0.25
_NAMED_KEYS = ("enter", "backspace", "escape", "up", "down", "pageup", "pagedown", "home", "end")
# The names run "ansidefault", then the terminal's sixteen colours in order.
_COLOURS = dict(enumerate(ANSI_COLOR_NAMES[1:]))


def run(desk: Desk) -> None:
    keyboard, answer, console = Keyboard(desk), Buffer(multiline=False), Console()
    asking = Condition(lambda: desk.question is not None)

    def body() -> StyleAndTextTuples:
        rows, columns = get_app().output.get_size()
        lines = keyboard.lines((max(columns, 12), max(rows - asking(), 1)), answer.text)
        return _fragments(lines, console)

    entry = Window(BufferControl(answer, input_processors=[BeforeInput(" > ")]), height=1)
    windows = [Window(FormattedTextControl(body)), ConditionalContainer(entry, asking)]
    app: Application[None] = Application(
        Layout(HSplit(windows), focused_element=entry),
        key_bindings=_bindings(keyboard, answer, asking),
        full_screen=True,
        max_render_postpone_time=None,
        include_default_pygments_style=False,
        enable_page_navigation_bindings=False,
    )
    # Escape acts at once, since no binding here starts with it.
    app.ttimeoutlen = app.timeoutlen = 0.05

    def begin() -> None:
        app.create_background_task(_watch(desk, app.invalidate))
        with suppress(NotImplementedError):  # Windows has no signal handlers in its loop.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)

    with suppress(EOFError, KeyboardInterrupt):
        app.run(pre_run=begin)


async def _watch(desk: Desk, redraw: Callable[[], None]) -> None:
    """Redraw when another window changes the game, and each minute for the finishing time."""
    minute = scorer.now().minute
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if (desk.started and desk.session.poll()) or minute != scorer.now().minute:
            minute = scorer.now().minute
            redraw()


def _bindings(keyboard: Keyboard, answer: Buffer, asking: Condition) -> KeyBindings:
    desk, keys = keyboard.desk, KeyBindings()

    @keys.add("c-c", eager=True)
    @keys.add("c-d", filter=~asking)
    @keys.add("q", filter=~asking)
    @keys.add("Q", filter=~asking)
    def leave(event: KeyPressEvent) -> None:
        event.app.exit()

    def pressing(name: str) -> Callable[[KeyPressEvent], None]:
        return lambda _event: keyboard.press(name)

    for name in _NAMED_KEYS:
        keys.add(name, filter=~asking, eager=True)(pressing(name))

    @keys.add(Keys.Any, filter=~asking)
    def character(event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data.isprintable():
            keyboard.press(event.data)

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        text = event.data.replace("\r\n", "\n").replace("\r", "\n")
        presses = [KeyPress(Keys.Enter if each == "\n" else each, each) for each in text]
        event.key_processor.feed_multiple(presses, first=True)

    @keys.add("enter", filter=asking)
    def reply(_event: KeyPressEvent) -> None:
        typed = answer.text
        answer.reset()
        desk.answer(typed)

    @keys.add("escape", filter=asking, eager=True)
    def cancel(_event: KeyPressEvent) -> None:
        answer.reset()
        desk.cancel()

    @keys.add("tab", filter=asking)
    def complete(_event: KeyPressEvent) -> None:
        if found := completions(answer.text, desk.question.choices if desk.question else ()):
            answer.document = Document(found[0][1])

    return keys


def _fragments(lines: Lines, console: Console) -> StyleAndTextTuples:
    """Rich's text as prompt_toolkit's, directly: going through ANSI codes is far slower."""
    encoding = sys.stdout.encoding
    return [
        (_style(segment.style), segment.text.encode(encoding, glyphs.ERRORS).decode(encoding))
        for segment in Text("\n").join(lines).render(console)
    ]


@cache
def _style(style: Style | None) -> str:
    if style is None:
        return ""
    parts = [name for name in ("bold", "dim", "reverse") if getattr(style, name)]
    for side, colour in (("fg", style.color), ("bg", style.bgcolor)):
        if colour and colour.number is not None and colour.number in _COLOURS:
            parts.append(f"{side}:{_COLOURS[colour.number]}")
    return " ".join(parts)
