"""Recognisers of headers that take one row."""

from collections.abc import Sequence

from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.columns import PAIR, Layout
from whist_score.imports.dates import was_a_pair
from whist_score.imports.headers.candidate import Candidate, Columns
from whist_score.imports.headings import (
    CHANGES,
    PAIRS,
    SCORES,
    Heading,
    is_aggregate,
    is_also_a_name,
    row_kind,
)


def has_player_column(found: Candidate) -> bool:
    return "player" in found.roles and bool(found.roles & {"bid", "tricks", *PAIRS})


def row_for_each_player(found: Candidate) -> Layout | None:
    """Round, Player, Bid, Tricks."""
    return found.long()


def names_in_headings(found: Candidate) -> Layout | None:
    """Ana bid, Ana tricks, Bia bid, Bia tricks."""
    named = {at: each for at, each in found.columns.items() if each.name}
    return found.wide(named) if sum(each.role == "bid" for each in named.values()) > 1 else None


def names_over_pairs(found: Candidate) -> Layout | None:
    """Ana, Bia, over cells such as "2/1". A column of scores may follow each."""
    columns, body = found.columns, found.body
    named = {at: each for at, each in columns.items() if each.name}
    owner, paired = "", _columns_of_pairs(found)
    for at, cell in enumerate([*found.header.cells, ""]):
        role = columns[at].role if at in columns and columns[at].sure else ""
        role = "" if at and is_also_a_name(cell) else role
        if at in named and role in PAIRS:
            owner = named[at].name
        elif not cell and at - 1 in named and named[at - 1].role == PAIR:
            if any(cells.number(row.at(at)) is not None for row in body[:2]):
                named[at] = Heading("points", name=owner)
        elif role in ("", "bid", "tricks") and could_be_a_name(cell):
            if at in paired:
                owner, named[at] = cell, Heading(PAIR, name=cell)
        elif owner and role in (*SCORES, *CHANGES) and at not in named:
            named[at] = Heading(role, name=owner)
    scores = [at for at, each in named.items() if each.role in SCORES]
    if len(scores) == 1:  # After the last player alone, "Total" is the table's.
        del named[scores[0]]
    if not any(each.role in (*PAIRS, PAIR) for each in named.values()):
        return None
    return found.wide(named) if not owner or _has_pairs(body[:3], named) else None


def _columns_of_pairs(found: Candidate) -> set[int]:
    """A column of nothing but dates counts only where another has both pairs and dates."""
    pairs, dates, mixed = set(), set(), False
    for at, heading in enumerate(found.header.cells):
        if not heading:
            continue
        filled = [row.at(at) for row in found.body if not cells.is_blank(row.at(at))]
        if filled and all(map(was_a_pair, filled[:4])) and not any(map(_is_surely_a_pair, filled)):
            dates.add(at)
        elif filled and _mostly_pairs(filled[:4]):
            pairs.add(at)
            mixed = mixed or any(not cells.pair(cell) and was_a_pair(cell) for cell in filled)
    return pairs | dates if mixed else pairs


def _is_surely_a_pair(cell: str) -> bool:
    return bool(cells.pair(cell)) and not was_a_pair(cell)


def _mostly_pairs(filled: Sequence[str]) -> bool:
    return 2 * sum(bool(cells.pair(cell)) or was_a_pair(cell) for cell in filled) >= len(filled)


def could_be_a_name(cell: str) -> bool:
    return cells.is_text(cell) and not cells.pair(cell) and not is_aggregate(cell)


def _has_pairs(body: Sequence[Row], named: Columns) -> bool:
    """Whether values follow at once, which tells a row of names from a title above it."""
    for row in (each for each in body if not row_kind(each.at(0))):
        if filled := [
            row.at(at) for at in named if named[at].role in (*PAIRS, PAIR) and row.at(at)
        ]:
            return any(cells.pair(cell) or was_a_pair(cell) for cell in filled)
    return False
