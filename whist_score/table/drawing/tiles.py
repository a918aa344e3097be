"""Big figures side by side, each with a label, at the largest size that fits."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rich.cells import cell_len

from whist_score.table.drawing import figures, spans
from whist_score.table.drawing.spans import Strip

_LIGHT, _HEAVY = "╭─╮│╰╯", "┏━┓┃┗┛"
_MOST_BANDS = 3


class Tile(NamedTuple):
    label: str
    figure: str
    caption: str = ""
    style: str = ""
    prefix: str = ""  # Goes before the label, and is never cut.
    heavy: bool = False


def tiles(items: Sequence[Tile], width: int, height: int, frames: bool = False) -> list[Strip]:
    """Nothing, where they cannot all fit."""
    longest = max(cell_len(each.prefix + each.label) for each in items)
    for least in (min(longest + 2, 10), 5):
        for scale, bands in product(range(figures.LARGEST, 0, -1), range(1, _MOST_BANDS + 1)):
            across = math.ceil(len(items) / bands)
            drawn = [figures.big(each.figure, scale) for each in items]
            wide = max(len(figure[0]) for figure in drawn)
            size = min(width // across, max(3 * wide, wide + 16, 20))
            # Figures of several digits need a gap far wider than that between their digits.
            apart = (5 if any(len(each.figure) > 1 for each in items) else 3) * scale - 1
            high = len(drawn[0]) + (2 if frames or scale > 1 or bands > 1 else 1)
            if size >= max(wide + apart, least) and bands * high <= height:
                captions = bands * (len(drawn[0]) + 2) <= height
                return _laid_out(items, drawn, size, across, frames, captions)
    return []


def _laid_out(
    items: Sequence[Tile],
    drawn: Sequence[Sequence[str]],
    size: int,
    across: int,
    frames: bool,
    captions: bool,
) -> list[Strip]:
    gap = 2 if frames and size > len(drawn[0][0]) + 9 else 0
    room = size - gap - max(cell_len(each.prefix) for each in items) - (2 if frames else 1)
    labels = spans.short_names(tuple(each.label for each in items), room)
    blocks = [
        framed(each, label, figure, size - gap)
        if frames
        else _bare(each, label, figure, size, captions)
        for each, label, figure in zip(items, labels, drawn, strict=True)
    ]
    bands = (blocks[start : start + across] for start in range(0, len(blocks), across))
    return [spans.joined(row, (" " * gap, "")) for band in bands for row in zip(*band, strict=True)]


def _bare(tile: Tile, label: str, figure: Sequence[str], size: int, captions: bool) -> list[Strip]:
    texts = [(tile.prefix + label, f"bold {tile.style}"), *((row, tile.style) for row in figure)]
    if captions:
        texts.append((tile.caption if cell_len(tile.caption) < size else "", tile.style))
    return [spans.fit((text,), size) for text in texts]


def framed(tile: Tile, label: str, figure: Sequence[str], size: int) -> list[Strip]:
    top_left, edge, top_right, side, low_left, low_right = (
        (each, tile.style) for each in (_HEAVY if tile.heavy else _LIGHT)
    )

    def border(text: str) -> Strip:
        forms = f" {text} ", text, text.replace(" ", ""), ""
        shown = next(form for form in forms if cell_len(form) <= size - 2) if text else ""
        return spans.fit(((shown, f"bold {tile.style}"),), size - 2, fill=edge)

    middle = [(side, *spans.fit(((row, tile.style),), size - 2), side) for row in figure]
    return [
        (top_left, *border(tile.prefix + label), top_right),
        *middle,
        (low_left, *border(tile.caption), low_right),
    ]
