"""A list to pick from, under whatever page goes with it."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from whist_score.entry.asking import Option, Page, Question
from whist_score.table.drawing import frame, spans
from whist_score.table.drawing.spans import Strip
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines

_WIDEST = 100
_LEAST_FOR_DETAILS = 18
_MOST_DETAIL_LINES = 2
_LEAST_ROWS = 5


def option_lines(
    question: Question, chosen: int | None, width: int, brief: bool = False
) -> list[Lines]:
    """Each option's lines. Details stand beside the labels, or else beneath them.

    With `brief`, long details are cut, but for those of the chosen option.
    """
    options = question.options
    digits = len(str(len(options)))
    labels = [f"{each.tick} {each.label}" if each.tick else each.label for each in options]
    explained = [label for label, each in zip(labels, options, strict=True) if each.detail]
    edge = digits + 3
    margin = edge + max(map(cell_len, explained), default=0) + 2
    beside = width - margin >= _LEAST_FOR_DETAILS
    margin = margin if beside else edge + 2
    found = []
    for at, (label, option) in enumerate(zip(labels, options, strict=True)):
        style = spans.CURSOR if at == chosen else ""
        first, *more = layout.wrap(label, width - edge)
        number = f"{'▸' if at == chosen else ' '} {str(at + 1).rjust(digits)} "
        lines = [Text.assemble((number, style or layout.QUIET), (first, style or layout.STRONG))]
        lines += [Text.assemble(" " * edge, (rest, style or layout.STRONG)) for rest in more]
        details = _details(option.detail, width - margin, whole=at == chosen or not brief)
        if beside and details:
            lines[-1] = layout.pad(lines[-1], margin).append(details.pop(0))
        elif len(details) == 1 and layout.width_of(lines[-1]) + 2 + cell_len(details[0]) <= width:
            lines[-1].append(f"  {details.pop()}")
        found.append(lines + [Text(" " * margin + line) for line in details])
    return found


def _details(detail: str, width: int, whole: bool) -> list[str]:
    lines = [*filter(None, layout.wrap(detail, width))]
    if whole or len(lines) <= _MOST_DETAIL_LINES:
        return lines
    *kept, last = lines[:_MOST_DETAIL_LINES]
    while cell_len(last) > width - 2 and " " in last:  # Whole words go, so no number is cut.
        last = last.rpartition(" ")[0]
    return [*kept, layout.shortened(f"{last} …", width).plain]


def in_a_row(options: Sequence[Option], chosen: int | None, width: int) -> list[Strip]:
    """For a few short options, which leave the sheet in view."""
    items = []
    for at, option in enumerate(options):
        label = option.in_full
        items.append(((f"▸{label}", spans.CURSOR) if at == chosen else (f" {label}", ""),))
    return [((" ", ""), *row) for row in spans.flowed(items, width - 2, (" ", ""))]


def chooser(
    page: Page,
    question: Question,
    chosen: int | None,
    foot: list[Strip],
    size: tuple[int, int],
) -> list[Strip]:
    options, (width, height) = question.options, size
    inner, room = min(width - 2, _WIDEST), frame.page_room(foot, height)
    above = page.draw(inner, max(room - len(options) - 2, 1))
    blocks = option_lines(question, chosen, inner)
    if sum(map(len, blocks)) + len(above) >= room:
        blocks = option_lines(question, chosen, inner, brief=True)
    listed = [line for block in blocks for line in block]
    above = above[: max(room - min(len(listed), _LEAST_ROWS) - 1, 0)]
    above = [*above, Text()] if above else []
    room -= len(above)
    start = sum(map(len, blocks[: chosen or 0]))
    top = max(min(start - (room - len(blocks[chosen or 0])) // 2, len(listed) - room, start), 0)
    lines = [*[Text()] * min((room - len(listed) + 2) // 3, 6), *above, *listed[top:]]
    place = f"{(chosen or 0) + 1} / {len(options)}" if len(listed) > room else ""
    body = [((" " * ((width - inner) // 2), ""), *spans.from_text(line)) for line in lines]
    return frame.between(frame.bar([page.title], [place], width), body, foot, height)
