"""Which columns of plain numbers are players' scores, where no heading says so."""

import re
from collections.abc import Sequence
from itertools import pairwise

from whist_score.game.names import person
from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.dates import has_date
from whist_score.imports.headers.candidate import Candidate
from whist_score.imports.headers.one_row import could_be_a_name
from whist_score.imports.headings import PARTS, Heading, is_also_a_name
from whist_score.limits import MAX_NAME, MAX_PLAYERS


def players(found: Candidate, body: Sequence[Row]) -> dict[int, str]:
    names = {}
    for at, cell in enumerate(found.header.cells):
        filled = [row.at(at) for row in body if not cells.is_blank(row.at(at))]
        numbers = sum(map(_is_meant_as_a_number, filled))
        known = found.columns.get(at)
        free = _is_a_name_all_the_same(known, cell, at, body) if known else not _labels(found, cell)
        fits = could_be_a_name(cell) and len(cell) <= MAX_NAME and not _is_meant_as_a_number(cell)
        if free and fits and (2 * numbers > len(filled) or not filled) and not counts(body, at):
            names[at] = cell
    if len(names) > 2 and _sums_up(max(names), [*names][:-1], body):
        del names[max(names)]
    return names if len({*map(person, names.values())}) == len(names) else {}


def counts(body: Sequence[Row], at: int | None) -> bool:
    """Whether a column goes by ones, as rounds and hands do and nobody's score does."""
    values = _numbers(body, at)
    steps = [abs(after - before) for before, after in pairwise(values)]
    return len(steps) > 2 and {*steps} == {1} and min(values) == 1


def _numbers(body: Sequence[Row], at: int | None) -> list[int]:
    return [value for row in body if (value := cells.number(row.at(at))) is not None]


def _is_a_name_all_the_same(known: Heading, cell: str, at: int, body: Sequence[Row]) -> bool:
    """An initial; or Rod or Trump, over numbers that no rounds or suits would have."""
    values = _numbers(body, at)
    if is_also_a_name(cell):
        ones = sum(after == before + 1 for before, after in pairwise([0, *values]))
        return 2 * ones < len(values)
    if known.role in ("trump", "dealer") and max(values, default=0) > MAX_PLAYERS:
        return True
    negative = known.role not in (*PARTS, "note") and min(values, default=0) < 0
    return at > 0 and (negative or (not known.sure and len(cell) < 3))


def _labels(found: Candidate, cell: str) -> bool:
    """Whether it has a currency, as "Pot (R$)" has, or only known words, as "Hands played" has."""
    known = all(len(word) > 2 and found.words.role(word) for word in cell.split())
    return known or bool(re.search(r"(?:\(| )R?[$€£%]\)?$", cell))


def _sums_up(at: int, others: Sequence[int], body: Sequence[Row]) -> bool:
    """Whether each of its numbers is the sum of those before it."""
    rows = [
        (own, [cells.number(row.at(other)) or 0 for other in others])
        for row in body
        if (own := cells.number(row.at(at))) is not None
    ]
    shared = sum(sum(map(bool, rest)) > 1 for _own, rest in rows)
    return shared > 2 and all(own == sum(rest) for own, rest in rows)


def _is_meant_as_a_number(cell: str) -> bool:
    """A total such as "58*" must be refused, and not lose its player in silence."""
    marked = re.fullmatch(r"\W{0,3}[0-9][0-9.,E+]* ?(\W{1,3}|\(\w+\))?", cell)
    return (
        bool(marked and not has_date(cell))
        or cells.number(cell) is not None
        or cells.is_error(cell)
    )
