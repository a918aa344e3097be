"""`python -m tests.tools.picture` draws the real table screen as docs/table.svg."""

import os
import random
import tempfile
from html import escape

from tests.support.commands import ROOT, random_round
from tests.support.terminal import Terminal

WIDE, HIGH, BACK = 10, 20, "#14201b"
INK = {
    "default": "#e6ece8",
    "brown": "#f3c85b",
    "green": "#7fdc9e",
    "red": "#ff8f85",
    "cyan": "#6fd3dc",
}
# Drawn as shapes, because fonts leave gaps between them: the top and height, in cells.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5), "─": (0.48, 0.05)}


def shapes(screen):
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDE, row * HIGH
            ink = INK.get(cell.fg, INK["default"])
            top, height = (0, 1) if cell.reverse else BLOCKS.get(cell.data, (0, 0))
            if height:
                box = f'x="{x}" y="{y + top * HIGH:g}" width="{WIDE}" height="{height * HIGH:g}"'
                yield f'<rect {box} fill="{ink}"/>'
            if cell.data.strip() and cell.data not in BLOCKS:
                style = (
                    f'fill="{BACK if cell.reverse else ink}"' + ' font-weight="bold"' * cell.bold
                )
                yield f'<text x="{x + WIDE // 2}" y="{y + 15}" {style}>{escape(cell.data)}</text>'


def main():
    rng = random.Random(11)
    rounds = [random_round(rng, cards, 4) for cards in range(1, 7)]
    keys = "".join(str(value) for each in rounds for part in each for value in part)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"WHIST_HOME": home, "WHIST_LANG": "en"}
        with Terminal("play Ana Bia Caio Davi --title Saturday") as terminal:
            terminal.shows("q quit").send(keys + "212").shows("not 2").rest()
    width, height = terminal.screen.columns * WIDE + 24, terminal.screen.lines * HIGH + 24
    drawing = "".join(shapes(terminal.screen))
    (ROOT / "docs" / "table.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 {width} {height}" '
        f'width="{width}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6" '
        f'text-anchor="middle"><rect x="-12" y="-12" width="100%" height="100%" rx="8" '
        f'fill="{BACK}"/><g shape-rendering="crispEdges">{drawing}</g></svg>\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
