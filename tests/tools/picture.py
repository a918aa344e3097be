"""`python -m tests.tools.picture` draws the table screen as docs/table.svg."""

import os
import re
import tempfile
from html import escape

from rich.cells import cell_len
from rich.style import Style

WIDE, HIGH = 10, 20
DARK = {"back": "#161a1d", "ink": "#e6e9ec", "red": "#ff7b72", "green": "#6fd08c"}
LIGHT = {"back": "#ffffff", "ink": "#1f2328", "red": "#c4262e", "green": "#1a7f37"}
# Drawn as shapes, because fonts leave gaps between them: left, top, width and height, in cells.
SHAPES = {
    "▀": [(0, 0, 1, 0.5)],
    "─": [(0, 0.48, 1, 0.05)],
    "━": [(0, 0.43, 1, 0.15)],
    "═": [(0, 0.38, 1, 0.05), (0, 0.58, 1, 0.05)],
    "│": [(0.45, 0, 0.1, 1)],
    "┃": [(0.4, 0, 0.2, 1)],
    **{bar: [(0, 1 - n / 8, 1, n / 8)] for n, bar in enumerate("▁▂▃▄▅▆▇█", 1)},
}
SHAPES |= {"┼": SHAPES["─"] + SHAPES["│"], "╂": SHAPES["─"] + SHAPES["┃"]}


def rectangle(left, top, width, height, paint):
    place = f'x="{left * WIDE:g}" y="{top * HIGH:g}"'
    return f'<rect {place} width="{width * WIDE:g}" height="{height * HIGH:g}" {paint}/>'


def span(text, description, x, y, theme):
    style, ink = Style.parse(description or "none"), theme["ink"]
    if style.color:
        ink = theme.get(style.color.name) or style.color.get_truecolor().hex
    if style.reverse:
        yield rectangle(x, y, cell_len(text), 1, f'fill="{ink}"')
    paint = f'fill="{theme["back"] if style.reverse else ink}"' + (
        ' opacity=".6"' if style.dim else ""
    )
    for run in re.finditer(r"([▀▁-█─━═])\1*|\S", text):
        left = x + cell_len(text[: run.start()])
        for dx, dy, width, height in SHAPES.get(run[0][0], ()):
            yield rectangle(left + dx, y + dy, width * len(run[0]), height, paint)
        if run[0][0] not in SHAPES:
            weight = ' font-weight="bold"' if style.bold else ""
            place = f'x="{left * WIDE + WIDE // 2}" y="{y * HIGH + 15}"'
            yield f"<text {place} {paint}{weight}>{escape(run[0])}</text>"


def drawing(rows, size, theme):
    shapes = []
    for y, row in enumerate(rows):
        x = 0
        for text, style in row:
            shapes += span(text, style, x, y, theme) if text else ()
            x += cell_len(text)
    width, height = size[0] * WIDE + 24, size[1] * HIGH + 24
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 {width} {height}" '
        f'width="{width}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6" '
        f'text-anchor="middle"><rect x="-12" y="-12" width="100%" height="100%" rx="8" '
        f'fill="{theme["back"]}"/><g shape-rendering="crispEdges">{"".join(shapes)}</g></svg>\n'
    )


def main():
    from tests.support.commands import ROOT
    from tests.tools.snapshots import phases

    keeper = next(keeper for name, keeper in phases(4) if name == "playing")
    picture = drawing(keeper.rows, keeper.size, DARK)
    (ROOT / "docs" / "table.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"WHIST_HOME": home, "WHIST_LANG": "en"}
        main()
