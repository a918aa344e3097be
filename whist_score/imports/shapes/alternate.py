"""Bids and tricks on alternate rows, put side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from whist_score.exports.sheets import OURS
from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.headings import PARTS, Vocabulary, is_aggregate
from whist_score.imports.shapes.labels import label


def side_by_side(words: Vocabulary, rows: Iterator[Row]) -> Iterator[Row]:
    """The names are on the row before the first that is labelled as bids."""
    above, row = next(rows, None), next(rows, None)
    while above:
        at = _label_column(words, above, row) if row else None
        if at is None or row is None:
            yield above
            above, row = row, next(rows, None)
            continue
        body, after = [row], None
        for each in rows:
            if not any(map(cells.is_value, each.cells)) and _part(words, each, at) == "":
                after = each
                break
            body.append(each)
        yield from _folded(words, above, body, at)
        above, row = after, next(rows, None)


def _part(words: Vocabulary, row: Row, at: int) -> str:
    role = label(words, row.at(at))[0]
    return role if role in PARTS else ""


def _label_column(words: Vocabulary, above: Row, row: Row) -> int | None:
    for at, cell in enumerate(row.cells):
        if cell and label(words, cell)[0] in ("bid", "tricks"):
            numbers = (n for n, each in enumerate(row.cells) if cells.number(each) is not None)
            if sum(_is_a_name(words, above.at(n)) for n in numbers) > 1:
                return None if words.role(above.at(at)) == "player" else at
    return None


def _is_a_name(words: Vocabulary, cell: str) -> bool:
    heading = words.read(cell)
    return cells.is_text(cell) and not is_aggregate(cell) and not (heading and heading.sure)


def _folded(words: Vocabulary, header: Row, body: Sequence[Row], at: int) -> Iterator[Row]:
    """Two rows of headings, then each round's rows as one."""
    opening = _part(words, body[0], at)
    first_round = [body[0], *takewhile(lambda row: _part(words, row, at) != opening, body[1:])]
    parts = [*dict.fromkeys(filter(None, (_part(words, row, at) for row in first_round)))]
    if len(parts) < 2:
        yield from (header, *body)
        return
    # Rows under an unknown label in every round become a column, which may hold the scores.
    labels = Counter(_part(words, row, at) or row.at(at) for row in body)
    unknown = (row.at(at) for row in first_round if not _part(words, row, at))
    parts += [
        each for each in dict.fromkeys(unknown) if each and labels[each] == labels[opening] > 1
    ]
    numbered = label(words, body[0].at(at))[1] is not None
    theirs = [
        column
        for column, cell in enumerate(header.cells)
        if column != at and _is_a_name(words, cell)
        if any(cells.number(row.at(column)) is not None for row in body)
    ]
    shared = [column for column in range(max(len(header.cells), at + 1)) if column not in theirs]

    def joined(rows: dict[str, Row]) -> Row:
        lead = next(iter(rows.values()))
        margin = [next(filter(None, (row.at(c) for row in rows.values())), "") for c in shared]
        if _part(words, lead, at) == opening and not numbered:
            margin[shared.index(at)] = ""
        own = [rows[part].at(c) if part in rows else "" for c in theirs for part in parts]
        return Row(lead.number, margin + own)

    margin = [header.at(column) for column in shared]
    margin[shared.index(at)] = OURS["round"] if numbered else ""
    names = [header.cells[c] if part == opening else "" for c in theirs for part in parts]
    yield Row(header.number, [""] * len(shared) + names)
    yield Row(
        header.number, margin + [words.heading_for(part) or part for part in parts] * len(theirs)
    )
    gathered: dict[str, Row] = {}
    for row in body:
        part = _part(words, row, at) or row.at(at)
        if gathered and (part in gathered or part not in parts):
            yield joined(gathered)
            gathered = {}
        if part in parts and (gathered or part == opening):
            gathered[part] = row
        else:  # Such as the totals, or a penalty.
            yield joined({parts[-1]: row})
    if gathered:
        yield joined(gathered)
