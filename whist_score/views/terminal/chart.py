"""Totals round by round, in a terminal. Each line is drawn with its own letter."""

from rich.text import Text

from whist_score.game.scoresheet import progress
from whist_score.game.standings import standings
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines
from whist_score.views.wording.axes import letters, ticks

_COLOURS = (6, 3, 5, 2, 4, 1, 14, 11, 13, 10, 12, 9)  # Numbers in the terminal's own palette.


def chart(state: State, width: int, height: int) -> Lines:
    if not state.rounds:
        return layout.paragraph(_("There is nothing to chart until a round is scored."), width)
    import plotext

    lines, marks, rows = progress(state), letters(state.names), standings(state)
    colours = [_COLOURS[player % len(_COLOURS)] for player in range(len(lines))]
    labels = {row.player: f"{marks[row.player]} {row.name} {row.total}" for row in rows}
    key = layout.flow((Text(labels[p], f"color({colours[p]})") for p in labels), width, "   ")
    height = max(height - len(key), 8)
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.theme("colorless")
    figure.plot_size(max(width, 20), height)
    # The leader is drawn last, and so on top where lines cross.
    for row in reversed(rows):
        marker = plotext.marker(marks[row.player].lower(), pixel=colours[row.player])
        rounds, totals = map(list, zip(*lines[row.player], strict=True))
        figure.draw(figure.signal(rounds, totals, marker=marker).lines())
    for row in reversed(rows):
        marker = plotext.marker(marks[row.player], pixel=(colours[row.player], None, "bold"))
        figure.draw(figure.signal([len(state.rounds)], [row.total], marker=marker))
    everything = [total for line in lines for _round, total in line]
    levels = ticks(min(everything), max(everything), height // 3)
    numbers = [n for n in ticks(0, len(state.rounds), max(width // 7, 1)) if n <= len(state.rounds)]
    for axis, values, top in (("y", levels, levels[-1]), ("x", numbers, len(state.rounds))):
        figure.ruler(axis).lim(values[0], top)
        figure.ruler(axis).ticks(values, [str(value) for value in values])
    return [Text.from_ansi(line) for line in figure.build().string().splitlines()] + key
