"""The table screen's loop: keys from prompt_toolkit, changes from other windows, and redrawing."""

import asyncio
import signal
import sys
from collections.abc import Sequence

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from whist_score import scorer
from whist_score.table.keyboard import Keyboard
from whist_score.table.painter import Painter

_POLL_SECONDS = 0.25
_ESCAPE_SECONDS = 0.05  # How long Esc waits to be sure that it does not start an arrow.
_NAMES = {
    "c-m": "enter",
    "c-j": "enter",
    "c-h": "backspace",
    "c-i": "tab",
    "s-tab": "backtab",
    " ": "space",
}


def listen(keyboard: Keyboard, painter: Painter) -> None:
    terminal = create_input()
    with terminal.raw_mode():
        asyncio.run(_loop(keyboard, terminal, painter))


async def _loop(keyboard: Keyboard, terminal: Input, painter: Painter) -> None:
    desk, woken = keyboard.desk, asyncio.Event()
    presses: list[KeyPress] = []

    def read() -> None:
        presses.extend(terminal.read_keys())
        woken.set()

    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, woken.set)
    minute, wait = scorer.now().minute, _POLL_SECONDS
    with terminal.attach(read):
        while not (desk.done or terminal.closed):
            try:
                await asyncio.wait_for(woken.wait(), wait)
                changed, wait = False, _ESCAPE_SECONDS
            except TimeoutError:
                presses += terminal.flush_keys()
                # Keys that are already here were aimed at the picture on view, so they go first.
                changed, wait = not presses and desk.started and desk.poll(), _POLL_SECONDS
            woken.clear()
            _deliver(presses, keyboard)
            if keyboard.to_copy:
                painter.copy(keyboard.to_copy)
                keyboard.to_copy = ""
            if presses or changed or painter.resized or minute != scorer.now().minute:
                presses.clear()
                minute = scorer.now().minute
                painter.paint(keyboard.picture)


def _deliver(presses: Sequence[KeyPress], keyboard: Keyboard) -> None:
    names = [each.key.value if isinstance(each.key, Keys) else each.key for each in presses]
    in_sequence = False
    for at, name in enumerate(names):
        if keyboard.desk.done:
            return
        if in_sequence or names[at : at + 2] == ["escape", "["]:
            # A key that prompt_toolkit does not know, whose code may hold digits.
            in_sequence = name in ("escape", "[") or not "@" <= name <= "~"
        elif name == Keys.BracketedPaste:
            keyboard.paste(presses[at].data)
        else:
            keyboard.press(_NAMES.get(name, name))
