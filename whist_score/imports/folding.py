"""Tables that lie otherwise than a row for a round: on their side, or on alternate rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from whist_score.imports import cells
from whist_score.imports.cells import Row, Upright, column_letters
from whist_score.imports.columns import MARKS, TEXT, Column, is_a_period, steps_along
from whist_score.imports.dates import has_date, is_a_month
from whist_score.imports.headings import COUNTERS, PARTS, Vocabulary

_ROWS = range(2, 6)  # Of one round.


class Fold(NamedTuple):
    labels: tuple[str, ...]  # Of a round's rows, in order.
    at: int  # The column of the labels; or, where they are empty, of the round's number.
    width: int

    def apply(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Each round's rows as one, side by side. Other rows stay as they are."""
        held: Row | None = None
        for row in rows:
            done = len(held.cells) // self.width if held else 0
            place = self._place(row, held, done)
            if held and (place is None or place < done):
                yield held
                held = None
            if place is None or (place and not held):
                yield row
                continue
            own = [row.at(at) for at in range(self.width)]
            if any(self.labels):
                own[self.at] = "".join(re.findall("[0-9]", own[self.at]))
            held = held or Row(row.number, [])
            held.cells.extend([""] * (place * self.width - len(held.cells)) + own)
        if held:
            yield held

    def _place(self, row: Row, held: Row | None, done: int) -> int | None:
        cell = row.at(self.at)
        if any(self.labels):
            return self.labels.index(_word(cell)) if _word(cell) in self.labels else None
        if held and done < len(self.labels) and cell in ("", held.at(self.at)):
            return done
        return None if cells.labelled_number(cell) is None else 0


def folds(
    rows: Sequence[Row], columns: Sequence[Column], counter: int, words: Vocabulary
) -> Iterator[Fold]:
    """Where a column's labels go round and round, or a round's number holds for several rows."""
    for at in (at for at, column in enumerate(columns) if column.kind in (TEXT, MARKS)):
        said = [_word(row.at(at)) for row in rows]
        labels = tuple(said[: said.index(said[0], 1)] if said[0] in said[1:] else said)
        known = all(words.role(each) in PARTS for each in labels)
        again = tuple(said[len(labels) :][: len(labels)]) == labels
        if len(labels) in _ROWS and all(labels) and (known or again):
            yield Fold(labels, at, len(columns))
            return
    numbers = [row.at(counter) for row in rows]
    length = next((at for at, cell in enumerate(numbers) if cell not in ("", numbers[0])), 0)
    if length in _ROWS and numbers[length + 1 :][:1] in ([""], [numbers[length]]):
        yield Fold(("",) * length, counter, len(columns))


def _word(label: str) -> str:
    return re.sub(r"\S*[0-9]+", "", label).strip()


def labels_across(row: Row, below: Row) -> int:
    """If this row numbers rounds or games that run across, how many columns of labels lead it."""
    lead = next((at for at, cell in enumerate(row.cells) if is_a_period(cell)), 0)
    periods = [cell for cell in row.cells[lead:] if is_a_period(cell)]
    dated = all(has_date(cell) or is_a_month(cell) for cell in periods)
    numbers = [cells.labelled_number(cell) or 0 for cell in periods]
    along = dated or (steps_along(numbers) and len({*numbers}) > 1)
    named = any(cells.is_text(cell) and not is_a_period(cell) for cell in below.cells[: lead + 1])
    return lead if len(periods) > 1 and along and named else 0


def turned(rows: Sequence[Row], lead: int, words: Vocabulary) -> Iterator[list[Row]]:
    """Upright. A column of games or dates makes a table of each, with that as its caption."""
    head, *rest = rows
    roles = [words.role(cell) for cell in head.cells[:lead]]
    keys = [at for at, role in enumerate(roles) if role in ("game", "date") and "player" in roles]
    # The corner may head the names below it, and then says nothing of the rounds.
    corner = [
        cell if role in (*COUNTERS, "game", "date") or at else ""
        for at, (cell, role) in enumerate(zip(head.cells, roles, strict=False))
    ]
    corner = ["" if role == "player" else cell for cell, role in zip(corner, roles, strict=True)]
    head = Row(head.number, corner + head.cells[lead:])
    for key, own in groupby(_filled_down(rest, keys), lambda row: [row.at(at) for at in keys]):
        table = [head, *own]
        captions = [
            Row(head.number, [f"{head.at(at)} {cell}"]) for at, cell in zip(keys, key, strict=True)
        ]
        across = (at for at in range(max(len(row.cells) for row in table)) if at not in keys)
        columns = (Row(_upright(at), [row.at(at) for row in table]) for at in across)
        yield captions + [each for each in columns if any(each.cells)]


def _filled_down(rows: Iterable[Row], columns: Sequence[int]) -> Iterator[Row]:
    above = Row(0, [])
    for row in rows:
        own = (
            cell or (above.at(at) if at in columns else cell) for at, cell in enumerate(row.cells)
        )
        yield (above := Row(row.number, [*own]))


def _upright(at: int) -> Upright:
    number = Upright(at + 1)
    number.letters = column_letters(at)
    return number
