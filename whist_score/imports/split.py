"""Cutting a worksheet into tables: at headers, at captions, and at empty columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from whist_score.exports.details import DETAILS_MARK
from whist_score.imports import cells
from whist_score.imports.cells import Row, Upright
from whist_score.imports.columns import TEXT, column_of
from whist_score.imports.dates import has_date, is_only_a_date
from whist_score.imports.folding import labels_across, turned
from whist_score.imports.headings import COUNTERS, PARTS, Vocabulary
from whist_score.imports.layouts import Layout, Part, layouts
from whist_score.imports.shelf import Shelf
from whist_score.limits import MAX_SHEET_COLUMNS, SAMPLE_ROWS
from whist_score.text import any_word, folded

_CAPTION = re.compile(any_word("captions") + r"\b\W*(?:[0-9]+|\w\b)")
_LEADS = (*COUNTERS, "player", "game", "date")  # The roles that a table may begin with.


class Table(NamedTuple):
    above: list[Row]  # Titles, and any totals among them.
    header: list[Row]
    body: Sequence[Row]
    layouts: list[Layout]

    @property
    def titles(self) -> list[str]:
        texts = [own for row in self.above if len(own := _texts(row)) == 1]
        return [own[0] for own in texts if not is_only_a_date(own[0])]

    @property
    def title(self) -> str:
        if self.above and self.above[0].details:
            return "".join(_texts(self.above[0])[:1])
        return next(filter(is_a_caption, self.titles), "".join(self.titles[:1]))

    @property
    def dates(self) -> list[str]:
        """The cells above it that hold one, or else those under it that are nothing else."""
        rows = sorted(self.above, key=lambda row: bool(row.details))  # Our own title comes last.
        under = takewhile(lambda row: not _has_numbers(row), self.body[-3:][::-1])
        below = [cell for row in under for cell in _texts(row) if is_only_a_date(cell)]
        return [cell for row in rows for cell in _texts(row) if has_date(cell)] or below


class Apart(NamedTuple):
    """Grids that are to be split afresh."""

    grids: Sequence[Sequence[Row]]
    end: int  # Of the rows that they are made from.


def tables(rows: Sequence[Row], words: Vocabulary) -> Iterator[Table]:
    """Every row of numbers is in one. Those under no header that can be read have no layouts."""
    table: Table | None = None
    first = start = 0  # Where the table's body begins, and where the rows after its last number do.
    for at, row in enumerate(rows):
        if at < start:
            continue
        if own := row.details and _our_own(rows, at, words):
            yield from [table._replace(body=rows[first:start])] if table else []
            table, first = own, at + len(own.above) + len(own.header)
            break
        numbers = _has_numbers(row)
        if table and table.header and numbers and start == at and not _leads(row, words):
            start += 1
            continue
        above = [*rows[max(start, at - SAMPLE_ROWS) : at]]
        if numbers and _is_between_headings(rows, at, above, words):
            continue
        below = _footnotes(rows, start, at) if table else 0
        found = _beginning_at(rows, at, above[below:], table, words)
        if found and table:
            yield table._replace(body=rows[first : start + below])
        if isinstance(found, Apart):
            yield from (each for grid in found.grids for each in tables(grid, words))
            table, start = None, found.end
        elif found:
            table, first, start = found, at, at + 1
        elif numbers and table:
            start = at + 1
    if table:
        yield table._replace(body=rows[first:])


def _footnotes(rows: Sequence[Row], start: int, at: int) -> int:
    """How many lines of text hang under a table, with an empty row before what follows."""
    for end in range(start, min(at + 1, start + SAMPLE_ROWS)):
        if rows[end].number != rows[end - 1].number + 1:
            return end - start
        if len(_texts(rows[end])) > 2:
            break
    return 0


def _our_own(rows: Sequence[Row], at: int, words: Vocabulary) -> Table | None:
    """The rest of a worksheet that we wrote, whatever its title and names look like."""
    for end in range(at + 2, min(at + 5, len(rows) + 1)):
        if words.read(rows[end - 1].at(0)).exact and words.role(rows[end - 1].at(1)) == "cards":
            header, sample = [*rows[end - 2 : end]], [*rows[end : end + SAMPLE_ROWS]]
            found = layouts(header, sample or header, words)[:1]
            return Table([*rows[at : end - 2]], header, (), found) if found else None
    return None


def _beginning_at(
    rows: Sequence[Row], at: int, above: list[Row], before: Table | None, words: Vocabulary
) -> Table | Apart | None:
    if not _has_numbers(rows[at]):
        return _across(rows, at, above, words)
    if _leads(rows[at], words) and (turned_over := _across(rows, at, above, words)):
        return turned_over
    if found := _under_a_header(rows, at, above, before, words):
        return found
    if before and before.header:
        captioned = any(has_date(e) or is_a_caption(e) for e in map(" ".join, map(_texts, above)))
        return before._replace(above=above) if captioned else None
    if before and not above:
        return None
    return _across(rows, at, above, words) or _without_a_header(rows, at, above)


def _leads(row: Row, words: Vocabulary) -> bool:
    return words.role(_first(row)) in _LEADS


def _has_numbers(row: Row) -> bool:
    if len(row.cells) == 1 or row.cells[-1].startswith(DETAILS_MARK):
        return len(row.cells) > 1
    return any(map(cells.numbers, row.cells)) and not is_a_caption(
        " ".join(row.cells).strip(), True
    )


def _first(row: Row) -> str:
    return row.cells[0] or next(filter(None, row.cells), "")


def _texts(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell and cell != row.details]


def is_a_caption(text: str, whole: bool = False) -> bool:
    return bool((_CAPTION.fullmatch if whole else _CAPTION.match)(text[:60].lower()))


def _is_between_headings(rows: Sequence[Row], at: int, above: list[Row], words: Vocabulary) -> bool:
    """Whether it is a row of totals under the names, with the rest of the header below it."""
    if not above or at + 1 == len(rows) or words.label(_first(rows[at])) != "total":
        return False
    return (
        not _has_numbers(rows[at + 1])
        and min(len(_texts(above[-1])), len(_texts(rows[at + 1]))) > 1
    )


def _sample(rows: Sequence[Row], at: int) -> list[Row]:
    """From here to whatever might be another header."""

    def goes_on(row: Row) -> bool:
        return _has_numbers(row) or len(_texts(row)) < 2

    return [*filter(_has_numbers, takewhile(goes_on, rows[at : at + SAMPLE_ROWS]))]


def _under_a_header(
    rows: Sequence[Row], at: int, above: list[Row], before: Table | None, words: Vocabulary
) -> Table | Apart | None:
    """The table whose first numbers are here, if the last row or two above are a header."""
    wide = [row for row in above if len(_texts(row)) > 1 and not _has_numbers(row)]
    wide = [row for row in wide if not all(is_a_caption(e) or has_date(e) for e in _texts(row))]
    headers = [wide[-size:] for size in (2, 1) if len(wide) >= size]
    for header in headers:
        if before and [row.cells for row in header] == [row.cells for row in before.header]:
            return Table([row for row in above if row not in header], header, (), before.layouts)
    if not headers or (before and before.header and _is_a_remark(wide[-1], before, words)):
        return None
    sample = _sample(rows, at)
    for header in headers:
        for edge in _edges(header, sample, words):
            top, own = ([*_side(each, slice(edge))] for each in (header, sample))
            if own and len(top) == len(header) and layouts(top, own, words):
                return _side_by_side(rows, at - len(above), at, edge)
    for header in headers:
        if found := layouts(header, sample, words):
            return Table([row for row in above if row not in header], header, (), found)
    return None


def _is_a_remark(row: Row, table: Table, words: Vocabulary) -> bool:
    """Whether it is too short to head the columns that go on below it."""
    return len(_texts(row)) < len(table.layouts[0].players) and not any(map(words.role, row.cells))


def _without_a_header(rows: Sequence[Row], at: int, above: list[Row]) -> Table | None:
    """A list of names with a number each; or rows of several, where one alone may be a title."""
    filled = [place for place, cell in enumerate(rows[at].cells) if cell]
    several = (sum(len(cells.numbers(cell)) for cell in row.cells) > 1 for row in rows[at : at + 2])
    if sum(several) == 2:
        return Table(above, [], (), [])
    name, number = filled[0], filled[min(1, len(filled) - 1)]
    if cells.is_text(rows[at].at(name)) and cells.number(rows[at].at(number)) is not None:
        layout = Layout({"player": name}, (Part(""),), (("", (number,)),), headed=False)
        return Table(above, [], (), [layout])
    return None


def _across(rows: Sequence[Row], at: int, above: list[Row], words: Vocabulary) -> Apart | None:
    """A table whose rounds run across, if this row numbers them."""
    last = at + 1 == len(rows) or isinstance(rows[at].number, Upright)
    if last or not (lead := labels_across(rows[at], rows[at + 1])):
        return None

    def belongs(end: int) -> bool:
        row = rows[end]
        if _first(row) == _first(rows[at]) or len(_texts(row)) < 2:
            return False
        return _has_numbers(row) or row.number == rows[end - 1].number + 1

    end = at + 1 + len([*takewhile(belongs, range(at + 1, len(rows)))])
    titles = [Row(row.number, [text]) for row in above for text in _texts(row)]
    grids = [titles + grid for grid in turned(rows[at:end], lead, words)]
    whole = end > at + 2 and all(len(row.cells) <= MAX_SHEET_COLUMNS for e in grids for row in e)
    return Apart(grids, end) if whole else None


def _side_by_side(rows: Sequence[Row], start: int, at: int, edge: int) -> Apart:
    """The rows from `start`, cut at the edge until a run of rows reaches across it."""
    end = len(rows)
    if not rows[at].at(edge - 1):
        end = next((e for e in range(at, end) if rows[e].at(edge - 1)), end)
        while at + 1 < end < len(rows) and not _has_numbers(rows[end - 1]):
            end -= 1
    return Apart([Shelf(_side(rows[start:end], e)) for e in (slice(edge), slice(edge, None))], end)


def _edges(header: list[Row], sample: list[Row], words: Vocabulary) -> Iterator[int]:
    """The columns at which another table could begin."""
    both, first = header + sample, folded(_first(header[-1]))
    used = sorted(
        {at for row in both for at, cell in enumerate(row.cells) if cell and cell != row.details}
    )
    for before, at in pairwise(used):
        names = {cell for row in header for cell in row.cells[:at] if cell and not words.role(cell)}
        names = names if at < used[-1] else set()
        texts = [text for row in header for text in [*filter(None, row.cells[at:])][:1]]
        if at == before + 1:
            if folded(header[-1].at(at)) == first and words.role(first) in COUNTERS:
                yield at
        elif (
            not texts
            or any(cell in names for row in sample for cell in row.cells[at:])
            or any(words.role(text) in _LEADS for text in texts)
            or (folded(texts[-1]) == first and words.role(first) not in PARTS)
            or (at < used[-1] and column_of([row.at(at) for row in sample]).kind == TEXT)
        ):
            yield at


def _side(rows: Sequence[Row], side: slice) -> Iterator[Row]:
    for row in rows:
        own = row.cells[side]
        while own and not own[-1]:
            own.pop()
        if own:
            yield Row(row.number, own)
