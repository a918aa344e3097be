"""A table's rows, whatever its layout, as one line for each player in each row."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports import cells
from whist_score.imports.cells import Row, Unsaved, bad_row, row_name, unsaved_formula
from whist_score.imports.dates import has_date
from whist_score.imports.headings import CHANGES, COUNTERS, Vocabulary
from whist_score.imports.layouts import Layout, Part
from whist_score.imports.split import Table
from whist_score.limits import MAX_NOTE
from whist_score.text import quoted

Value = int | str | None  # A number, what stands in its place, or nothing.
DETAILS = "\0"  # The label of a line whose name is the details cell of one of our own sheets.
TICKS = "✓"  # The heading of the marks that stand in a cell among its numbers.
APART = "apart"  # The fact of a line that stands apart from its game's table.
AFTER = "after"  # That of how many rounds come before it, where its row does not tell.
CROSS = "x"  # An empty box, or else a mark.
_SIGNED = re.compile(r"(?<![\w-])[-+−][0-9]{1,9}\b")


class Line(NamedTuple):
    row: int
    name: str
    facts: dict[str, str]  # The margin's cells, by role.
    values: tuple[Value, ...] = ()  # By slot. None at all where they are struck out.
    label: str = ""  # Of a row that is no round.
    # What a reading makes of the values:
    bid: int | None = None
    tricks: int | None = None
    made: bool | None = None
    points: int | None = None
    bonus: int = 0  # Under rules whose rounds have bonuses.


def slots_of(parts: Sequence[Part]) -> tuple[str, ...]:
    """The heading of each of a player's values. A cell may hold several."""
    found: list[str] = []
    for heading, width, ticked in parts:
        own = [each.strip() for each in heading.split("/")] if width > 1 else [heading]
        found += (own if len(own) == width else [""] * width) + [TICKS] * ticked
    return tuple(found)


class LineReader:
    def __init__(self, table: Table, layout: Layout, words: Vocabulary) -> None:
        self._table, self._layout, self._words = table, layout, words
        self._margin = [*layout.margin.items()]
        self._counters = [layout.margin[role] for role in COUNTERS if role in layout.margin]
        self._theirs = {at for _name, own in layout.players for at in own}
        self._theirs |= {layout.margin.get(role) for role in ("player", "dealer", "title")}
        self._needed = [layout.margin.get(role) for role in ("date", *COUNTERS, "game", "player")]
        self._name_columns = {layout.margin.get(role) for role in ("player", "dealer", "title")}
        self._used = self._theirs | {*self._needed}
        self._is_ours = any(row.details for row in [*table.above, *table.body[:1]])
        self._plain = all(part.width == 1 and not part.ticked for part in layout.parts)
        self._names = {person(name) for name, _own in layout.players if name}

    def read(self, facts: dict[str, str]) -> Iterator[Line]:
        """`facts` are what the titles say."""
        table, fold, remark = self._table, self._layout.fold, ""
        for row in table.above:
            if row.details:
                yield Line(row.number, row.details, facts, label=DETAILS)
            elif not self._layout.long and self._words.label(label := self._label(row)) == "total":
                yield from self._lines(row, facts, label)
        for row in fold.apply(table.body) if fold else table.body:
            numbered = any(cells.labelled_number(row.at(at)) is not None for at in self._counters)
            label = "" if numbered and cells.number(row.cells[0]) else self._label(row, numbered)
            facts = self._facts(row, facts, label)
            if details := row.details:
                yield Line(row.number, details, facts, label=DETAILS)
            filled = len(row.cells) - row.cells.count("")
            yield from self._in_remarks(row, facts, remark, filled == 1)
            if 1 < filled < 5 and not self._is_ours and (named := self._named(row, facts, remark)):
                yield named
            elif found := [*self._lines(row, facts, label)]:
                self._check(row, label)
                remark = ""
                yield from found
            elif numbered and not label and not self._layout.long:
                yield Line(row.number, "", facts)  # Nobody scored, or the round is to come.
            elif filled == 1:
                remark = label

    def _label(self, row: Row, numbered: bool = False) -> str:
        """What a row is headed that is no round: a known word, or any in place of its number."""
        margin = self._layout.margin
        texts = [(at, cell) for at, cell in enumerate(row.cells) if cells.is_text(cell)]
        if not self._layout.long and len(texts) == len([*filter(None, row.cells)]) == 1:
            return texts[0][1]
        # Among a round's numbers, a word is a remark unless it leads the row.
        leading = numbered or (not self._counters and not self._layout.long and self._is_whole(row))
        for at, cell in texts:
            role = self._words.label(cell)
            if self._is_a_sum(at, role):
                return cell
            free = at not in self._theirs and not (leading and any(row.cells[:at]))
            if (
                free
                and role not in ("", "game", *COUNTERS)
                and (self._counters or at != margin.get("note"))
            ):
                return cell
        if numbered or not self._counters:
            return ""
        own = [cell for at in self._counters if (cell := row.at(at))]
        if any(map(cells.is_error, own)) or (not own and self._is_whole(row)):
            return ""
        unused = (cell for at, cell in texts if at not in self._theirs and not has_date(cell))
        return next(iter(own), "") or next(unused, "") or row_name(row.number)

    def _is_a_sum(self, at: int, role: str) -> bool:
        return at == self._layout.margin.get("player") and role == "total" and not self._is_ours

    def _is_whole(self, row: Row) -> bool:
        """Whether a row that lacks its number is a round's all the same."""
        parts = self._layout.parts
        if self._layout.long:
            return bool(row.at(self._layout.margin["player"]))
        found = (self._values(row, own) for _name, own in self._layout.players)
        return len(slots_of(parts)) > 1 and any(None not in each for each in found)

    def _facts(self, row: Row, above: dict[str, str], label: str) -> dict[str, str]:
        """A cell left empty, or merged with the one above, repeats it where that makes sense."""
        own = {role: cell for role, at in self._margin if (cell := row.at(at)) and cell != label}
        if label and not has_date(own.get("date", "")):
            own.pop("date", None)
        repeated = ["game", "date", "title"]
        if (
            own.get("game", above.get("game")) != above.get("game")
            and "title" in self._layout.margin
        ):
            repeated.pop()
        if self._layout.long and not label:
            if "player" not in own and own.keys() & COUNTERS:
                repeated.append("player")
            elif own.get("round", above.get("round")) == above.get("round"):
                repeated += COUNTERS
        return {role: above[role] for role in repeated if role in above} | own

    def _named(self, row: Row, facts: dict[str, str], remark: str) -> Line | None:
        """A number after a player's name, where the table has no place for either."""
        free = (at for at, cell in enumerate(row.cells) if at not in self._name_columns)
        at = next((at for at in free if person(row.cells[at]) in self._names), None)
        if at is None or person(row.at(self._layout.margin.get("player"))) in self._names:
            return None
        numbers = [n for cell in row.cells[at:] if (n := cells.number(cell)) is not None]
        if len(numbers) != 1:
            return None
        texts = [cell for cell in row.cells if cells.is_text(cell) and cell != row.cells[at]]
        label = next(filter(self._words.label, texts), remark or row_name(row.number))
        return Line(row.number, row.cells[at], facts | {APART: "yes"}, (*numbers,), label)

    def _in_remarks(
        self, row: Row, facts: dict[str, str], title: str, alone: bool
    ) -> Iterator[Line]:
        """A remark such as "Caio -5 for a revoke" has a number to account for."""
        for at, cell in enumerate(row.cells) if not self._is_ours else ():
            if " " in cell and (alone or at not in self._used):
                text, signed = person(cell[:MAX_NOTE]), _SIGNED.findall(cell[:MAX_NOTE])
                names = [
                    e for e in self._names if signed and re.search(rf"\b{re.escape(e)}\b", text)
                ]
                if len(signed) == len(names) == 1:
                    label = title if self._words.label(title) else cell[:MAX_NOTE]
                    yield Line(row.number, names[0], facts, (cells.number(signed[0]),), label)

    def _lines(self, row: Row, facts: dict[str, str], label: str) -> Iterator[Line]:
        for name, own in self._layout.players:
            values, name = self._values(row, own, bool(label)), name or facts.get("player", "")
            if label:
                change = self._words.label(label) in CHANGES
                if name and any(isinstance(e, int) or (e and change) for e in values):
                    yield Line(row.number, name, facts, values, label)
            elif values.count(None) + values.count(CROSS) < len(values):
                if not name:
                    raise bad_row(row.number, _("This row names no player."))
                self._names.add(person(name))
                yield Line(row.number, name, facts, values)
            elif name and any(row.at(at) for at in own):
                yield Line(row.number, name, facts)

    def _values(self, row: Row, own: Sequence[int | None], lone: bool = False) -> tuple[Value, ...]:
        """With `lone`, a cell may hold one number where those of the rounds hold several."""
        if self._plain:
            return tuple([_value(row.at(at)) for at in own])
        found: list[Value] = []
        for at, (_heading, width, ticked) in zip(own, self._layout.parts, strict=True):
            cell = row.at(at)
            if width > 1 and len(numbers := cells.numbers(cell)) == width:
                found += numbers
            else:
                one = _value(cell)
                found += [cell if isinstance(one, int) and width > 1 and not lone else one]
                found += [None] * (width - 1)
            found += [cells.tick_in(cell) or None] * ticked
        return tuple(found)

    def _check(self, row: Row, label: str) -> None:
        """A failed formula in the margin would put a round's values in the wrong place."""
        for at in () if label else self._needed:
            cell = row.at(at)
            if isinstance(cell, Unsaved) and at != self._layout.margin.get("cards"):
                raise unsaved_formula(cell)
            if cell and cells.is_error(cell):
                cause = _("{text} is a spreadsheet's error, where a value belongs.")
                hint = _("Type the value into that cell.")
                raise bad_row(row.number, cause, hint, text=quoted(cell))


def _value(cell: str) -> Value:
    if (number := cells.number(cell)) is not None:
        return number
    if cells.is_blank(cell) and not isinstance(cell, Unsaved):
        return CROSS if cells.is_cross(cell) else None
    return cell
