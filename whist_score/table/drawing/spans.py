"""The screen's pieces as plain tuples, quicker to build and compare than Rich text."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len
from rich.text import Text

from whist_score.views.terminal import layout

Span = tuple[str, str]  # Text, and its style.
Strip = tuple[Span, ...]

ALERT = "bold red"
CURSOR = f"bold reverse {layout.NOTICE}"
ACTIVE = f"bold {layout.NOTICE}"
FELT = "reverse color(29)"
COUNTED = "color(133)"
DRAFTED = "bold color(166)"


def width_of(row: Strip) -> int:
    return sum(cell_len(text) for text, _style in row)


def fit(row: Strip, width: int, align: str = "^", fill: Span = (" ", "")) -> Strip:
    spare = max(width - width_of(row), 0)
    left = {"<": 0, "^": spare // 2, ">": spare}[align]
    return ((fill[0] * left, fill[1]), *row, (fill[0] * (spare - left), fill[1]))


def joined(rows: Iterable[Strip], gap: Span) -> Strip:
    return tuple(span for row in rows if row for span in (gap, *row))[1:]


def flowed(items: Iterable[Strip], width: int, gap: Span = (" · ", layout.QUIET)) -> list[Strip]:
    """As many whole items to a line as fit. A longer one is broken between its words."""
    lines: list[Strip] = []
    for item in filter(width_of, items):
        if lines and width_of((*lines[-1], gap, *item)) <= width:
            lines[-1] += (gap, *item)
        elif width_of(item) <= width:
            lines.append(item)
        else:
            lines += wrapped("".join(text for text, _style in item), width, item[0][1])
    return lines


def wrapped(sentence: str, width: int, style: str = "") -> list[Strip]:
    return [((line, style),) for line in layout.wrap(sentence, width) if line]


@lru_cache(maxsize=64)
def short_names(names: tuple[str, ...], width: int) -> list[str]:
    return [name.plain for name in layout.told_apart(names, width)]


def from_text(line: Text) -> Strip:
    cuts = sorted({0, len(line), *(edge for span in line.spans for edge in span[:2])})
    row = []
    for start, end in pairwise(cuts):
        styles = [
            line.style,
            *(span.style for span in line.spans if span.start <= start < span.end),
        ]
        row.append((line.plain[start:end], " ".join(str(each) for each in styles if each)))
    return tuple(row)
