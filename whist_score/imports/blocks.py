"""Dividing a sheet's rows into blocks: tables, each with its header and the titles above it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from whist_score.i18n import _, listed
from whist_score.imports import cells, telltales
from whist_score.imports.cells import Row, bad_row
from whist_score.imports.columns import HeaderFinder, Layout
from whist_score.imports.dates import has_date, is_of_the_file, is_only_a_date
from whist_score.imports.headings import SCORES
from whist_score.imports.settings import Settings
from whist_score.limits import HEADER_WITHIN
from whist_score.text import any_word, folded, quoted

ABOVE = "above"  # The fact that holds the date over a table.
_MOST_STRAYS = 20_000  # Trying a row as a header is slow.
_CAPTION = re.compile(any_word("captions") + r"\b\D{0,5}[0-9]")


class Block(NamedTuple):
    layout: Layout
    facts: dict[str, str]  # The date and the title, from the rows above the header.
    above: Sequence[Row]
    body: Sequence[Row]


def blocks(
    rows: Sequence[Row], header_at: HeaderFinder, settings: Settings, notes: list[str]
) -> Iterator[Block]:
    layouts = list(_layouts(rows, header_at))
    starts = [0] + [_start(rows, *both) for both in pairwise(layouts)]
    facts: dict[str, str] = {}
    detail = None
    for layout, start, end in zip(layouts, starts, [*starts[1:], len(rows)], strict=False):
        header, body = [*rows[layout.first : layout.last + 1]], rows[layout.last + 1 : end]
        own = _title_facts(rows[start : layout.first], settings)
        # The titles over a summary are also those of the fuller table below it.
        facts = (
            facts
            if not any(own.values()) and detail is not None and detail < layout.detail
            else own
        )
        detail = layout.detail
        if not settings.columns.keys() & {*SCORES}:
            layout = _noting_scores(layout, header, body, notes)
        layout = telltales.with_sparse_found(layout, header, body)
        if unused := _unused(header, body, layout):
            notes.append(unused_columns(unused))
        if layout.only_totals:
            layout = telltales.without_season_totals(layout, body)
        if layout.detail < 2 and telltales.ends_in_bare_sums(layout, body):
            notes.append(_("Row {row} adds up those above it.").format(row=body[-1].number))
            body = body[:-1]
        yield Block(layout, facts, rows[start : layout.last], body)


def unused_columns(headings: Sequence[str]) -> str:
    note = _("These columns have numbers that are neither used nor checked: {headings}.")
    return note.format(headings=listed(map(quoted, headings[:12])))


def _noting_scores(
    layout: Layout, header: Sequence[Row], body: Sequence[Row], notes: list[str]
) -> Layout:
    scored = telltales.with_scores_found(layout, body)
    for _role, at in scored.groups[0].scores[len(layout.groups[0].scores) :]:
        heading = next(filter(None, (row.at(at) for row in reversed(header))), "")
        note = _(
            "The numbers under {heading} follow the bids, and are checked as scores. "
            "--column points= leaves them out."
        )
        label = quoted(heading) if heading else cells.column_letters(at)
        notes.append(cells.Assumed(note.format(heading=label)))
    return scored


def _layouts(rows: Sequence[Row], header_at: HeaderFinder) -> Iterator[Layout]:
    """A caption such as "Game 2" starts a table with no header of its own."""
    layout: Layout | None = None
    between: list[Row] = []
    allowance = _MOST_STRAYS
    for position, row in enumerate(rows):
        if layout is None and position >= HEADER_WITHIN:
            return
        if layout and position <= layout.last:
            continue
        if layout and _is_data(row, layout):
            _refuse_new_names(between, layout)
            if not layout.shared.keys() & {"game", "date"} and any(map(_is_caption, between)):
                yield (layout := layout._replace(first=position, last=position - 1))
            between = []
        elif found := header_at(rows, position):
            yield (layout := found)
            between, allowance = [], allowance + HEADER_WITHIN
        else:
            between.append(row)
            if (allowance := allowance - 1) < 0:
                raise bad_row(row.number, _("Too many rows are neither rounds nor headings."))


def _is_data(row: Row, layout: Layout) -> bool:
    numbered = cells.number(row.at(layout.shared.get("round"))) is not None
    return numbered or layout.has_values(row)


def _is_caption(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return all(map(cells.is_text, filled)) and any(
        has_date(cell) or _CAPTION.match(folded(cell[:40])) for cell in filled
    )


def _refuse_new_names(between: Sequence[Row], layout: Layout) -> None:
    """The rounds below would otherwise go to the players of the header above."""
    if len(layout.groups) == 1:
        return
    start = min(min(group.keys) for group in layout.groups)
    for row in between:
        names = {cell for cell in row.cells[start:] if cells.is_text(cell) and cell[0].isalpha()}
        if len(names) >= len(layout.groups) and not any(row.cells[:start]):
            cause = _("This looks like a row of other players' names, with no headings under it.")
            raise bad_row(row.number, cause, _("Repeat the whole header for each game."))


def _start(rows: Sequence[Row], before: Layout, layout: Layout) -> int:
    """Where a later table's title rows begin: after the last number of the table above."""
    start = layout.first
    while start - 1 > before.last and not any(
        cells.is_value(cell) and not has_date(cell) for cell in rows[start - 1].cells
    ):
        start -= 1
    return start


def _title_facts(rows: Sequence[Row], settings: Settings) -> dict[str, str]:
    texts = [cell for row in rows for cell in row.cells if cells.is_text(cell)]
    titles = (max(row.cells) for row in rows if sum(map(bool, row.cells)) == 1)
    dates = sorted(filter(has_date, texts), key=is_of_the_file)
    if settings.columns.get("date") == "" and settings.date_given:
        dates = []
    date = next((each for each in dates if not (settings.date_given and is_of_the_file(each))), "")
    return {
        "date": date,
        "title": next((text for text in titles if not is_only_a_date(text)), ""),
        ABOVE: date,
    }


def _unused(header: Sequence[Row], body: Sequence[Row], layout: Layout) -> list[str]:
    """The headings of columns of numbers that were given no role."""
    used = set(layout.shared.values())
    for group in layout.groups:
        used |= group.used | {at for _heading, at in group.sparse}
    texts = [each for row in header if not row.details for each in enumerate(row.cells)]
    headings = {at: cell for at, cell in texts if cell and at not in used}
    sample = [*body[:1000]] if headings else []
    numeric = (at for at in headings if any(cells.number(row.at(at)) for row in sample))
    return list(dict.fromkeys(headings[at] for at in numeric))
