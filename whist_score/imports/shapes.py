"""Tables that lie another way, rearranged so that each row is a round.

Rounds across the columns are turned upright. Bids and tricks on alternate rows are put side by
side. A table can need both: "R1 bid, R1 tricks" across the top.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, takewhile, zip_longest

from whist_score.exports.sheets import OURS
from whist_score.imports import cells
from whist_score.imports.cells import Row, Upright
from whist_score.imports.dates import is_only_a_date, was_a_pair
from whist_score.imports.headings import PARTS, Vocabulary, is_aggregate
from whist_score.limits import HEADER_WITHIN, MAX_SHEET_COLUMNS

_MARGIN = 4  # Labels stand in the first few columns.
_STEPS = ("round", "hand", "cards")


def reshaped(words: Vocabulary, rows: Iterable[Row]) -> Iterator[Row]:
    rest = iter(rows)
    first = [*islice(rest, HEADER_WITHIN)]
    if any(row.details for row in first):  # In our own sheets, a player may be called Bid.
        return chain(first, rest)
    return _side_by_side(words, _upright(words, chain(first, rest)))


@lru_cache(maxsize=4096)
def _label(words: Vocabulary, cell: str) -> tuple[str, int | None]:
    """The role and the number in a heading such as "R1", "Round 2 bid" or "3 cards"."""
    found = re.fullmatch(r"(\D*?)([0-9]+)(\D*)", cell) if len(cell) < 40 else None
    if found is None:
        heading = words.read(cell)
        return heading.role if heading and not heading.name else "", None
    roles = [words.role(text) for text in (found[1], found[3]) if re.search(r"[^\W\d_ºª]", text)]
    if not {*roles} <= {*_STEPS, *PARTS, "game"}:
        return "", None
    return roles[-1] if roles else "round", int(found[2])


def _upright(words: Vocabulary, rows: Iterator[Row]) -> Iterator[Row]:
    row, fresh, turned = next(rows, None), True, 0
    while row:
        start = _first_step(words, row, fresh)
        if start is None:
            fresh = fresh and not any(map(cells.is_value, row.cells)) and _filled(row) < 3
            yield row
            row = next(rows, None)
            continue
        table, row = _table(words, row, start, rows)
        if sum(not _label(words, _name(each, start))[0] for each in table[1:]) < 2:
            yield from table  # No two players.
            continue
        turned = max(turned, table[0].number)
        yield from _turned(words, table, start, turned)
        turned += MAX_SHEET_COLUMNS


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _name(row: Row, start: int) -> str:
    return " ".join(filter(None, row.cells[:start]))


def _first_step(words: Vocabulary, row: Row, fresh: bool) -> int | None:
    """The column where rounds or games begin to run across, if this row numbers them.

    Once there has been a table, the row must say what it is, for it could be one of its rows.
    """
    corner = _label(words, row.cells[0])
    if row.cells[0] and (corner[1] is not None or not corner[0]):
        return None
    margin = [*takewhile(lambda cell: _is_a_corner(words, cell), row.cells[:_MARGIN])]
    steps = [cell for cell in row.cells[len(margin) :] if cell]
    steps = [
        *takewhile(lambda cell: _label(words, cell)[1] is not None or is_only_a_date(cell), steps)
    ]
    if not margin or len(steps) < 2 or not (fresh or any(margin)):
        return None
    numbers = [_label(words, cell)[1] for cell in steps]
    if any(abs(one - other) > 1 for one, other in pairwise(n for n in numbers if n is not None)):
        return None
    after = [*filter(None, row.cells[len(margin) :])][len(steps) :]
    return None if any(map(cells.is_value, after)) else len(margin)


def _is_a_corner(words: Vocabulary, cell: str) -> bool:
    role, number = _label(words, cell)
    return not cell or (number is None and role in (*_STEPS, "player", "seat", "game", "date"))


def _table(
    words: Vocabulary, head: Row, start: int, rows: Iterator[Row]
) -> tuple[list[Row], Row | None]:
    """The rows of the table that `head` begins, and the row after it."""
    table, players = [head], False
    for row in rows:
        name, values = _name(row, start), [*filter(None, row.cells[start:])]
        role = _label(words, name)[0]
        numeric = any(cells.is_value(each) or cells.verdict(each) is not None for each in values)
        if name and not role:
            belongs = cells.is_text(name) and (numeric or any(map(was_a_pair, values)))
            belongs = belongs or (not values and len(row.cells) > 1)
            players = True
        elif role in (*_STEPS, "player", "game", "date") or not name:
            belongs = not players
        else:
            belongs = bool(values)
        if not belongs or len(table) >= MAX_SHEET_COLUMNS:
            return table, row
        table.append(row)
    return table, None


def _turned(words: Vocabulary, table: Sequence[Row], start: int, first: int) -> Iterator[Row]:
    head = [*table[0].cells]
    said = next((cell for cell in head[:start] if words.role(cell) in (*_STEPS, "game")), "")
    role = "date" if is_only_a_date(head[start]) else _label(words, head[start])[0]
    head[:start] = [""] * (start - 1) + [
        said or OURS.get(role if role not in PARTS else "round", "")
    ]
    # A sum across the players is no round's, and a name is no heading.
    body = [row.cells for row in table[1:] if not is_aggregate(row.cells[0])]
    body = [
        ["" if at < start and words.role(cell) == "player" else cell for at, cell in enumerate(row)]
        for row in body
    ]
    for at, column in enumerate(zip_longest(head, *body, fillvalue="")):
        if any(column):
            number = Upright(first + at)
            number.letters = cells.column_letters(at)
            yield Row(number, [*column])


def _side_by_side(words: Vocabulary, rows: Iterator[Row]) -> Iterator[Row]:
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
    role = _label(words, row.at(at))[0]
    return role if role in PARTS else ""


def _label_column(words: Vocabulary, above: Row, row: Row) -> int | None:
    for at, cell in enumerate(row.cells):
        if len(cell) > 2 and _label(words, cell)[0] in ("bid", "tricks"):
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
    numbered = _label(words, body[0].at(at))[1] is not None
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
    yield Row(header.number, margin + [words.heading_for(part) for part in parts] * len(theirs))
    gathered: dict[str, Row] = {}
    for row in body:
        part = _part(words, row, at)
        if gathered and (part in gathered or part not in parts):
            yield joined(gathered)
            gathered = {}
        if part in parts and (gathered or part == opening):
            gathered[part] = row
        else:  # Such as the totals, or a penalty.
            yield joined({parts[-1]: row})
    if gathered:
        yield joined(gathered)
