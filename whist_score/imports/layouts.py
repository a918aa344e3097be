"""Every way in which a header may say which columns are whose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.columns import (
    DATES,
    EMPTY,
    MARKS,
    NUMBERS,
    TEXT,
    Column,
    column_of,
    counts_from_one,
    fits,
    goes_as_hands,
)
from whist_score.imports.dates import is_a_month
from whist_score.imports.folding import Fold, folds
from whist_score.imports.headings import COUNTERS, OTHER, PARTS, Vocabulary
from whist_score.imports.labels import Groups, Labels, by_name, in_one_row, in_two_rows, spans


class Part(NamedTuple):
    """A column that each player has."""

    heading: str
    width: int = 1  # How many numbers a cell holds.
    ticked: bool = False


class Layout(NamedTuple):
    # The columns that are nobody's own, by role. "#3" is a spare one, which may hold hand sizes.
    margin: dict[str, int]
    parts: tuple[Part, ...]
    # Each name with its column for each part. Where names are in the margin, one with none.
    players: tuple[tuple[str, tuple[int | None, ...]], ...]
    headed: bool = True  # False where nothing but its text says that a column holds names.
    fold: Fold | None = None

    @property
    def long(self) -> bool:
        return "player" in self.margin


def layouts(header: Sequence[Row], sample: Sequence[Row], words: Vocabulary) -> list[Layout]:
    """The likeliest first. `header` is one row or two, and `sample` the first rows under it."""
    found = _Header(header, sample, words).layouts()
    return [*{str(each): each for each in found}.values()]


class _Header:
    def __init__(self, header: Sequence[Row], sample: Sequence[Row], words: Vocabulary) -> None:
        self._words, self._all = words, sample
        self._rows = _rounds_among(sample, words)
        across = range(max(len(row.cells) for row in [*header, *sample]))
        self._top = [header[0].at(at) for at in across] if len(header) > 1 else []
        self._texts = [header[-1].at(at) for at in across]
        self._columns = [column_of([row.at(at) for row in self._rows]) for at in across]
        self._margin: dict[str, int] = {}
        self._free = self._fill_margin()

    def layouts(self) -> Iterator[Layout]:
        if self._top:
            if "player" not in self._margin:
                yield from self._labelled(in_two_rows(self._top, self._texts, self._free))
        elif "player" in self._margin:
            yield from self._long(self._margin["player"], headed=True)
        else:
            named = [*self._labelled(in_one_row(self._texts, self._free, self._words))]
            yield from named
            for own in named:  # "Ana bid" is no name, unless others stand bare beside it.
                bare = len(own.parts) == 1 and len(own.margin) > len(self._margin)
                if any(self._words.read(each.heading).sure for each in own.parts) and not bare:
                    return
            across = enumerate(self._columns)
            long = [
                e
                for at, own in across
                if self._may_be_names(at, own)
                for e in self._long(at, False)
            ]
            # Names in a column have a heading, where the labels of alternate rows mostly have none.
            yield from (each for each in long if self._texts[each.margin["player"]])
            yield from self._folded()
            yield from long
            for groups in self._bare(self._columns):
                yield from self._wide(groups, self._columns)

    def _fill_margin(self) -> list[int]:
        """Gives the columns that are left, less those that could be nobody's numbers."""
        top = self._top or self._texts
        texts = [own or above for own, above in zip(self._texts, top, strict=True)]
        headings, times, free = [*map(self._words.read, texts)], Counter(texts), []
        for at in sorted(range(len(texts)), key=lambda at: -headings[at].weight):
            role, column = headings[at].role, self._columns[at]
            repeated = times[texts[at]] > 1 and role != OTHER  # As "Hand" is under each name.
            repeated |= not headings[at].sure and self._spans(at, self._columns)
            if role and role not in PARTS and not repeated and fits(headings[at], column):
                if role in COUNTERS and role in self._margin:
                    _spare(self._margin, at, column.counts)
                elif column.kind != EMPTY or role not in (*COUNTERS, "player"):
                    self._margin.setdefault(role, at)
            elif column.kind == DATES and not role and not (at and self._has_pairs(at)):
                self._margin.setdefault("date", at)
            elif role := self._period(column):
                self._margin.setdefault(role, at)
            elif column.kind != EMPTY or texts[at]:
                free.append(at)
        return sorted(free)

    def _has_pairs(self, at: int) -> bool:
        """Whether the dates in this column may be pairs that a spreadsheet has taken for dates."""
        return any(
            e.several or e.kind == DATES for e in self._columns[1:] if e is not self._columns[at]
        )

    def _period(self, column: Column) -> str:
        """The role of a column whose cells say what they count, as "R1" and "Week 2" do."""
        if column.kind != TEXT or "player" in self._margin:
            return ""
        if 2 * sum(map(is_a_month, column.filled)) > len(column.filled):
            return "game"
        word = Counter(re.sub("[0-9]", "", cell).strip() for cell in column.filled).most_common(1)
        if column.counts and (role := self._words.role(word[0][0])) in ("game", *COUNTERS):
            return role
        return "round" if counts_from_one(column.counts) and len({*column.filled}) > 1 else ""

    def _may_be_names(self, at: int, column: Column) -> bool:
        names = {*column.filled}
        own = self._words.role(self._texts[at]) in PARTS or all(map(self._words.role, names))
        return at in self._free and column.kind == TEXT and not own and not names & {*self._texts}

    def _long(self, names: int, headed: bool) -> Iterator[Layout]:
        """A column that is the same for everyone in a round is nobody's own."""
        rounds, margin = _rounds(self._rows, names), self._margin | {"player": names}
        parts = []
        if (
            len(rounds) == 1
            and "round" in margin
            and not self._words.read(self._texts[margin["round"]]).sure
        ):
            del margin["round"]  # It numbers the names.
        for at in (at for at in self._free if at != names):
            own = [{row.at(at) for row in each} - {""} for each in rounds]
            part = self._words.read(self._texts[at]).sure in PARTS
            leads = self._columns[at].kind != MARKS and all(each[0].at(at) for each in rounds)
            if not part and leads and len(own) > 1 and max(map(len, own)) == 1:
                _spare(margin, at, Column(TEXT, [*map(min, own)]).counts)
            elif part or self._columns[at].kind in (NUMBERS, EMPTY, MARKS):
                parts.append(at)
        if any(self._columns[at].kind == NUMBERS for at in parts) or self._all[0].details:
            kinds = (self._part(self._texts[at], [self._columns[at]]) for at in parts)
            yield Layout(margin, tuple(kinds), (("", tuple(parts)),), headed)

    def _labelled(self, proposals: Iterator[Labels]) -> Iterator[Layout]:
        for labels in proposals:
            yield from self._wide(by_name(labels, self._words), self._columns)

    def _bare(self, columns: Sequence[Column]) -> Iterator[Groups]:
        """Names alone, with and without the leading columns that may count rounds or cards."""
        free = [at for at in self._free if columns[at].kind != TEXT]
        if free[2:] and self._is_a_sum(free):
            del free[-1]
        while free and (column := columns[free[0]]).width == 1 and goes_as_hands(column.counts):
            if self._spans(free[0], columns):
                break
            if not self._is_a_counter(free[0], column):
                yield spans(self._texts, free, columns, self._words)
            del free[0]
        yield spans(self._texts, free, columns, self._words)

    def _spans(self, at: int, columns: Sequence[Column]) -> bool:
        """Whether its heading also stands over the next column's numbers, as a name may."""
        beside = at + 1 < len(self._texts) and not self._texts[at + 1]
        return bool(self._texts[at]) and beside and columns[at + 1].kind == NUMBERS

    def _is_a_sum(self, columns: Sequence[int]) -> bool:
        """Whether the last adds up the others, in more rows than chance would have it."""
        rows = [[cells.number(row.at(at)) or 0 for at in columns] for row in self._rows]
        said = self._words.role(self._texts[columns[-1]]) in PARTS
        enough = sum(row[-1] != 0 for row in rows) > (0 if said else 2)
        return enough and all(sum(row[:-1]) == row[-1] for row in rows)

    def _is_a_counter(self, at: int, column: Column) -> bool:
        """Whether it counts from 1, or goes down and up by ones, as scores hardly do."""
        if not self._texts[at]:
            return at == 0
        dated = self._columns[self._margin["date"]].filled if "date" in self._margin else ()
        games = len({*dated}) == len(column.counts)  # Then these may be somebody's places.
        steps = {after - before for before, after in pairwise(column.counts)}
        as_hands = len(column.counts) > 3 and (steps == {-1} or {-1, 1} <= steps <= {-1, 0, 1})
        counts = counts_from_one(column.counts) or as_hands
        return counts and max(column.counts) > 2 and min(column.counts) in (1, 2) and not games

    def _folded(self) -> Iterator[Layout]:
        """Each round on several rows, which are put side by side."""
        counter = next((self._margin[role] for role in COUNTERS if role in self._margin), 0)
        for fold in folds(self._all, self._columns, counter, self._words):
            rows = _rounds_among([*fold.apply(self._all)], self._words)
            across = range(fold.width * len(fold.labels))
            columns = [column_of([row.at(at) for row in rows]) for at in across]
            for groups in self._bare(
                [*columns[: fold.at], Column(TEXT, []), *columns[fold.at + 1 :]]
            ):
                names = [(name, own[0]) for name, own in groups.columns if len(own) == 1]
                own = [(name, tuple(across[at :: fold.width])) for name, at in names]
                for layout in self._wide(Groups(fold.labels, own), columns):
                    yield layout._replace(fold=fold)

    def _wide(self, groups: Groups, columns: Sequence[Column]) -> Iterator[Layout]:
        if len(groups.columns) < 2:
            return
        used, margin = {at for _name, own in groups.columns for at in own}, {**self._margin}
        margin = {role: at for role, at in margin.items() if at not in used}
        for at in (at for at in self._free if at not in used and columns[at].kind == NUMBERS):
            _spare(margin, at, columns[at].counts)
        parts = (
            self._part(
                text, [columns[e] for _n, own in groups.columns if (e := own[k]) is not None]
            )
            for k, text in enumerate(groups.headings)
        )
        yield Layout(margin, tuple(parts), tuple(groups.columns))

    def _part(self, heading: str, columns: Sequence[Column]) -> Part:
        whole = column_of([cell for each in columns for cell in each.filled])
        return Part(heading, whole.width, whole.ticked)


def _spare(margin: dict[str, int], at: int, numbers: list[int]) -> None:
    """Where no heading claims to, one that goes step by step numbers the rounds or their cards."""
    margin[f"#{at}"] = at
    if goes_as_hands(numbers) and not margin.keys() & COUNTERS:
        rises = all(after in (before + 1, 1) for before, after in pairwise(numbers))
        margin["round" if rises and numbers[:2] == [1, 2] else "cards"] = at


def _rounds_among(rows: Sequence[Row], words: Vocabulary) -> Sequence[Row]:
    """Rows of totals and the like say nothing of what the columns hold."""
    numbered = column_of([row.at(0) for row in rows]).kind == NUMBERS

    def is_labelled(row: Row) -> bool:
        first = next(filter(None, row.cells), "")
        known = words.label(first) not in ("", "game", "bid", "tricks", *COUNTERS)
        return cells.is_text(first) and (known or (numbered and first == row.at(0)))

    return [row for row in rows if not is_labelled(row)] or rows


def _rounds(rows: Sequence[Row], names: int) -> list[list[Row]]:
    """A round ends where a name comes again, unless the rows go player by player."""
    if rows[2:] and all(one.at(names) == other.at(names) for one, other in pairwise(rows[:2])):
        each = [[*own] for _name, own in groupby(rows, lambda row: row.at(names))]
        return [[own[at] for own in each if at < len(own)] for at in range(len(each[0]))]
    found: list[list[Row]] = []
    for row in rows:
        if not found or any(other.at(names) == row.at(names) for other in found[-1]):
            found.append([])
        found[-1].append(row)
    return found
