"""The table screen's loop: keys from prompt_toolkit, changes from other windows, and redrawing."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from whist_score import scorer
from whist_score.table.keyboard import Keyboard
from whist_score.table.painter import Painter
from whist_score.table.strokes import Repeats, Stroke, named

_POLL_SECONDS = 0.25
_ESCAPE_SECONDS = 0.05  # How long Esc waits to be sure that it does not start an arrow.
_PASTED = "\x00"  # Before pasted text, in place of a key's name.

Read = tuple[float, list[KeyPress]]


def listen(keyboard: Keyboard, painter: Painter, suspend: Callable[[], None]) -> None:
    terminal, reads = create_input(), SimpleQueue[Read]()
    desk, repeats, minute = keyboard.desk, Repeats(), scorer.now().minute
    if sys.platform != "win32":
        signal.signal(signal.SIGWINCH, lambda _number, _frame: reads.put((0, [])))

    def deliver(stroke: Stroke) -> None:
        if stroke.name.startswith(_PASTED):
            keyboard.paste(stroke.name[1:])
        elif stroke.name == "c-l":
            painter.forget()
        elif stroke.name == "c-z" and not stroke.held:
            with painter.stepping_aside():
                suspend()
        elif not desk.done:
            keyboard.press(*stroke)

    with terminal.raw_mode(), _reading(terminal, reads):
        while not (desk.done or (terminal.closed and reads.empty())):
            due = repeats.due or monotonic() + _POLL_SECONDS
            arrived = _arrived(reads, due - monotonic())
            strokes = [e for at, keys in arrived for k in _names(keys) for e in repeats.feed(k, at)]
            strokes += repeats.wait(monotonic()) if reads.empty() else []
            for stroke in strokes:
                deliver(stroke)
            # Keys that are already here were aimed at the picture on view, so they go first.
            idle = not (arrived or strokes or repeats.due) and reads.empty()
            changed = idle and desk.started and desk.poll()
            if keyboard.to_copy:
                painter.copy(keyboard.to_copy)
                keyboard.to_copy = ""
            if strokes or changed or painter.resized or minute != scorer.now().minute:
                minute = scorer.now().minute
                painter.paint(keyboard.picture)


def _arrived(reads: SimpleQueue[Read], seconds: float) -> list[Read]:
    try:
        return [reads.get(timeout=max(seconds, 0)), *(reads.get() for _ in range(reads.qsize()))]
    except Empty:
        return []


def _names(keys: list[KeyPress]) -> Iterator[str]:
    def name(each: KeyPress) -> str:
        if each.key == Keys.BracketedPaste:
            return _PASTED + each.data
        return each.key.value if isinstance(each.key, Keys) else each.key

    return named([*map(name, keys)])


@contextmanager
def _reading(terminal: Input, reads: SimpleQueue[Read]) -> Iterator[None]:
    """In a thread of its own, so that a slow save does not blur when each key came."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    flushing = loop.call_soon(bool)

    def flush() -> None:
        if keys := terminal.flush_keys():
            reads.put((monotonic(), keys))

    def read() -> None:
        nonlocal flushing
        reads.put((monotonic(), terminal.read_keys()))
        flushing.cancel()
        flushing = loop.call_later(_ESCAPE_SECONDS, flush)

    async def attend() -> None:
        with terminal.attach(read):
            await stop.wait()

    thread = Thread(target=loop.run_until_complete, args=[attend()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        loop.close()
