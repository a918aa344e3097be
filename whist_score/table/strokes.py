"""From what a terminal sends to keys: their names, and which are only a held key's repeats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

# A held key repeats 11 to 30 times a second, after a pause of 250 ms to 1 s. No finger is as
# quick as that, and keys that were typed ahead come all at once.
_PAUSE = 0.22, 1.05
_REPEAT = 0.012, 0.105
_RELEASE = 0.2  # Once a key is known to be held, a late repeat is still a repeat.

_NAMES = {
    "c-m": "enter",
    "c-j": "enter",
    "c-h": "backspace",
    "c-i": "tab",
    "s-tab": "backtab",
    " ": "space",
}
# What follows Esc O from a keypad in application mode.
_KEYPAD = dict(zip("pqrstuvwxyjklmnoXM", [*"0123456789*+,-./=", "enter"], strict=True))


class Stroke(NamedTuple):
    name: str
    at: float
    held: bool = False


def named(sent: Sequence[str]) -> Iterator[str]:
    """The keys in one read. The code of an unknown key is dropped, since it may hold digits."""
    rest = [*reversed(sent)]
    while rest:
        name = rest.pop()
        if name == "escape" and rest[-1:] == ["["]:
            rest.pop()
            while rest and not "@" <= rest.pop() <= "~":
                pass
        elif name == "escape" and rest[-1:] == ["O"] and len(rest) > 1:
            rest.pop()
            if key := _KEYPAD.get(rest.pop()):
                yield key
        else:
            yield _NAMES.get(name, name)


class Repeats:
    """Marks repeats. The first looks like a second press, so it waits to see what follows."""

    def __init__(self) -> None:
        self._last = Stroke("", 0)
        self._doubtful = False

    @property
    def due(self) -> float | None:
        """When the key that waits is known to have been pressed."""
        return self._last.at + _REPEAT[1] if self._doubtful else None

    def wait(self, now: float) -> list[Stroke]:
        return self._release(held=False) if self.due is not None and now >= self.due else []

    def feed(self, name: str, at: float) -> list[Stroke]:
        gap, again = at - self._last.at, name == self._last.name
        first = self._doubtful and _REPEAT[0] <= gap < _REPEAT[1]
        held = again and (first or (self._last.held and gap < _RELEASE))
        waiting = self._release(held)
        self._last = Stroke(name, at, held)
        self._doubtful = again and not held and _PAUSE[0] <= gap <= _PAUSE[1]
        return waiting if self._doubtful else [*waiting, self._last]

    def _release(self, held: bool) -> list[Stroke]:
        waiting, self._doubtful = self._doubtful, False
        return [self._last._replace(held=held)] if waiting else []
