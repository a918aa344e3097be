"""A game's lines under one reading: their bids, tricks and points, and the points beside them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports import cells
from whist_score.imports.cells import Unsaved, row_name, unsaved_formula
from whist_score.imports.dates import was_a_pair
from whist_score.imports.headings import CHANGES, SCORES
from whist_score.imports.lines import AFTER, APART, CROSS, DETAILS, Line
from whist_score.imports.marks import Legend, legend
from whist_score.imports.mismatches import Fault, Mismatch
from whist_score.imports.readings import Case, Reading
from whist_score.imports.rounds import Deal
from whist_score.imports.settings import ABSENT
from whist_score.rules.predicates import better, has_bonuses, is_out, opening_total
from whist_score.text import quoted

RETYPE_PAIRS = _("Type those pairs again, in cells that are formatted as text.")


class Extra(NamedTuple):
    """A player's number outside the rounds: a change to their total, or a statement of it."""

    after: int  # So many rounds come before it.
    line: Line
    role: str  # "adjust", "start", "total", "final"; or "" where nothing says what it is.
    points: int
    heading: str
    in_a_column: bool = False

    @property
    def changes(self) -> bool:
        return self.role in ("adjust", "start")


class Values:
    def __init__(self, case: Case, reading: Reading) -> None:
        self._case, self._reading, self._rules = case, reading, case.setup.rules
        self._signs = dict(reading.counted)
        self.wrong: list[Mismatch] = []
        self.changing = {
            at: role
            for at, (text, heading) in enumerate(zip(case.draft.slots, case.headings, strict=True))
            if (role := self._counted_as(text, heading.sure)) in CHANGES and at not in reading[:4]
        }
        self._written = {each[0]: each[1:] for each in case.details.written if each}
        self._stray: list[Line] = []  # Of rows that turn out to be no rounds.
        self._marks = self._legend()
        self.deals = [*filter(None, map(self._deal, case.draft.deals))]
        opening = self._opening_round()
        if reading.scores_alone and not case.draft.listed:
            self._trim()
        self.extras = sorted([*self._columns(), *self._rows(opening)], key=lambda each: each.after)
        if reading.score is not None and not case.details.uid:
            self._work_out_points(reading.score)

    def number(self, line: Line, slot: int | None) -> int | None:
        """A value that is needed. Anything else in its place is a mismatch."""
        value = line.values[slot] if slot is not None and line.values else None
        if value is None or isinstance(value, int):
            return value
        if value != CROSS:
            self.wrong.append(_unreadable(line, value, self._case.draft.slots.count("") > 1))
        return None

    def _counted_as(self, heading: str, role: str) -> str:
        sign = self._signs.get(heading)
        return role if sign is None else ("other", "adjust", "adjust")[sign]

    def _legend(self) -> Legend | None:
        if (at := self._reading.made) is None:
            return None
        column = ["" if each is None else str(each) for each in self._case.column(at)]
        return legend(self._case.draft.slots[at], self._case.headings[at].sure == "made", column)

    def _deal(self, deal: Deal) -> Deal | None:
        """With only those who played it."""
        reading, written, lines = self._reading, self._written.get(deal.number or 0), []
        bonuses = [at for at, role in self.changing.items() if role == "bonus"]
        bonuses = (
            bonuses if has_bonuses(self._rules) and written is None and not reading.written else []
        )
        for line in (each for each in deal.lines if each.values):
            bid, tricks = self.number(line, reading.bid), self.number(line, reading.tricks)
            if reading.zeros and written is None:
                bid, tricks = bid or 0, None if reading.tricks is None else tricks or 0
            bonus = sum(self.number(line, at) or 0 for at in bonuses)
            if written is not None:
                lines.append(self._as_exported(line._replace(bid=bid, tricks=tricks), written))
            elif bid is not None or tricks is not None or reading.scores_alone:
                lines.append(Line(*line[:5], bid, tricks, self._mark(line), None, bonus))
        if not lines and deal.number is None and deal.cards is None:
            self._stray += (line._replace(label=row_name(line.row)) for line in deal.lines)
        if lines or reading.scores_alone:
            return Deal(deal.row, deal.number, deal.cards, lines, written is not None)
        return None

    def _as_exported(self, line: Line, marks: Sequence[int]) -> Line:
        """Of a round that our own sheet has as written, with the mark that its rows cannot show."""
        names = map(person, self._case.details.names)
        mark = dict(zip(names, marks, strict=False)).get(person(line.name), 2)
        at = next((at for at, e in enumerate(self._case.headings) if e.sure == "points"), None)
        return line._replace(made={0: False, 1: True}.get(mark), points=self.number(line, at) or 0)

    def _mark(self, line: Line) -> bool | None:
        if self._marks is None:
            return None
        cell, score = line.values[self._reading.made or 0], self._reading.score
        if cell is None and score is not None and line.values[score] is None:
            return None
        return self._marks.read("" if cell is None else str(cell))

    def _opening_round(self) -> list[Line]:
        """A round numbered 0, with no bids, holds starting scores."""
        deals = self._case.draft.deals
        if (
            not deals
            or deals[0].number != 0
            or any(e.bid is not None for d in self.deals[:1] if d.number == 0 for e in d.lines)
        ):
            return []
        self.deals = [deal for deal in self.deals if deal.number != 0]
        return [line._replace(label=_("Start")) for line in deals[0].lines if line.values]

    def _trim(self) -> None:
        """Rounds that are still to be played go. A last row that adds up the others is a total."""
        at, deals = self._reading.score or 0, self.deals
        while deals and not any(line.values[at] for line in deals[-1].lines):
            deals.pop()
        if len(deals) > 2 and deals[-1].number is None and deals[-1].cards is None:
            sums: Counter[str] = Counter()
            for line in (line for deal in deals[:-1] for line in deal.lines):
                sums[line.name] += value if isinstance(value := line.values[at], int) else 0
            if all(sums[line.name] == line.values[at] for line in deals[-1].lines):
                self._stray += (line._replace(label=_("Total")) for line in deals.pop().lines)

    def _columns(self) -> Iterator[Extra]:
        """A starting score counts once, however often its column repeats it."""
        draft, started, rows = self._case.draft, set(), [deal.row for deal in self.deals]
        played = (
            {
                (line.row, line.name): (k, line)
                for k, deal in enumerate(self.deals, 1)
                for line in deal.lines
            }
            if self.changing
            else {}
        )
        for line in (each for each in draft.plays if each.values) if self.changing else ():
            after, own = played.get((line.row, line.name), (bisect_left(rows, line.row + 1), line))
            for at, role in self.changing.items():
                if (points := self.number(line, at)) and not (role == "bonus" and own.bonus):
                    if role != "start":
                        yield self._extra(after, line, role, points, draft.slots[at], True)
                    elif line.name not in started:
                        started.add(line.name)
                        yield self._extra(max(after - 1, 0), line, role, points, draft.slots[at])

    def _rows(self, opening: list[Line]) -> Iterator[Extra]:
        case, rows = self._case, sorted(deal.row for deal in self.deals)
        others = [
            line for line in opening + case.draft.others + self._stray if line.label != DETAILS
        ]
        for line in others:
            after = len(rows) if APART in line.facts else bisect_left(rows, line.row)
            after = min(int(line.facts.get(AFTER, after)), len(rows))
            after, role = 0 if line in opening else after, case.words.label(line.label)
            role = role or case.words.change_in(line.label)
            role = self._counted_as(line.label, "total" if role in SCORES else role)
            own = (
                [k for k, deal in enumerate(self.deals) for e in deal.lines if e.name == line.name]
                if role == "start"
                else []
            )
            if own and own[0] < after <= own[-1] and not case.details.uid:
                role = "total"  # It is brought forward to the next page.
            role = (
                ""
                if role in ("bid", "tricks") or (role == "total" and APART in line.facts)
                else role
            )
            if role in (*CHANGES, "total", "final", ""):
                yield from self._in_a_row(after, line, role)
        for name, points in self._reading.carried:
            first = next(
                k for k, d in enumerate(self.deals) if any(e.name == name for e in d.lines)
            )
            yield Extra(first, Line(self.deals[first].row - 1, name, {}), "start", points, "")

    def _in_a_row(self, after: int, line: Line, role: str) -> Iterator[Extra]:
        """Under the columns of bids and tricks, a row of totals may have their sums."""
        values = {at: value for at, value in enumerate(line.values) if isinstance(value, int)}
        if len(values) > 1:
            headings = self._case.headings
            scores = {at: v for at, v in values.items() if headings[at].sure in SCORES}
            rest = {
                at: v for at, v in values.items() if at not in (*self._reading[:3], *self.changing)
            }
            finals = {at: v for at, v in scores.items() if headings[at].sure == "total"}
            scores = finals if role == "final" and finals else scores
            values = scores or rest or ({} if role == "total" else values)
        elif not values and role in CHANGES:
            self.number(line, next((at for at, each in enumerate(line.values) if each), 0))
        numbers = [*values.values()]
        for points in (
            numbers if role == "total" else numbers[-1:] if role in ("final", "") else numbers[:1]
        ):
            yield self._extra(after, line, role, points, line.label)

    def _extra(
        self,
        after: int,
        line: Line,
        role: str,
        points: int,
        heading: str,
        in_a_column: bool = False,
    ) -> Extra:
        if role == "penalty":  # With or without its sign.
            points = -abs(points) * better(self._rules)
        elif role == "start" and not self._case.details.uid:  # A sheet gives the lives themselves.
            points -= opening_total(self._rules)
        role = "adjust" if role in ("penalty", "bonus") else role
        return Extra(
            after, line, role, points * (self._signs.get(heading) or 1), heading, in_a_column
        )

    def _work_out_points(self, slot: int) -> None:
        """From the scores, less the changes that they include."""
        reading, rules = self._reading, self._rules
        if reading.scores_alone and not self._case.draft.listed:
            self._fill_blanks()
        values = [[self.number(line, slot) for line in deal.lines] for deal in self.deals]
        lost = (
            rules.lives
            and not (reading.running or self._case.draft.listed)
            and all((v or 0) >= 0 for own in values for v in own)
        )
        totals, shown = Counter[str](), Counter[str]()  # Less the lives that all begin with.
        changes = [each for each in self.extras if each.changes]
        deals = []
        for number, (deal, scores) in enumerate(zip(self.deals, values, strict=True), 1):
            beside: Counter[str] = Counter()
            while changes and changes[0].after < number + changes[0].in_a_column:
                each = changes.pop(0)
                totals[person(each.line.name)] += each.points
                (beside if each.in_a_column else shown)[person(each.line.name)] += each.points
            lines = []
            for line, value in zip(deal.lines, scores, strict=True):
                name = person(line.name)
                included = beside[name] if reading.running != reading.netted else 0
                before = shown[name] + opening_total(rules) if reading.running else 0
                gained = 0 if value is None else (-value if lost else value) - before - included
                if (
                    gained
                    or line.bid is not None
                    or not is_out(rules, opening_total(rules) + totals[name])
                ):
                    lines.append(line._replace(points=gained))
                totals[name] += gained
                shown[name] += gained + included
            unplayed = deal is self.deals[-1] and self._is_unfinished(deal, scores)
            deals += [deal if unplayed else deal._replace(lines=lines)] if lines else []
        self.deals = deals

    def _is_unfinished(self, deal: Deal, scores: Sequence[int | None]) -> bool:
        """Where other rounds have tricks, a last one without is, whatever its formulas show."""
        if self._reading.scores_alone or any(
            (e.tricks, e.made) != (None, None) for e in deal.lines
        ):
            return False
        return self._reading.tricks is not None or all(each is None for each in scores)

    def _fill_blanks(self) -> None:
        """Among scores alone an empty box is no points, from a player's first round on."""
        seats = {person(line.name): line.name for deal in self.deals for line in deal.lines}
        present = [{person(line.name): line for line in deal.lines} for deal in self.deals]
        absent = self._case.settings.blanks == ABSENT
        ends = {name: at for at, own in enumerate(present) for name in own}
        order = [name for name in map(person, self._case.draft.seats) if name in seats] or [*seats]
        arrived: set[str] = set()
        for at, (deal, own) in enumerate(zip(self.deals, present, strict=True)):
            arrived |= own.keys()
            here = [name for name in order if name in arrived and not (absent and at > ends[name])]
            facts = deal.lines[0].facts if own else {}
            deal.lines[:] = (
                own.get(name) or Line(deal.row, seats[name], facts)
                for name in (here if here[1:] else order)
            )


def _unreadable(line: Line, cell: str, several: bool) -> Mismatch:
    cause = _("{name} has {text}, where a whole number belongs.")
    hint = _("Type the number alone, or empty the cell if they did not play.")
    if isinstance(cell, Unsaved):
        error = unsaved_formula(cell)
        return Mismatch(line.row, Fault.VALUE, error.cause, str(error.hint))
    if was_a_pair(cell):
        cause = _("{name} has {text}: the spreadsheet has turned a pair such as 2/1 into a date.")
        hint = RETYPE_PAIRS
    elif several and cells.numbers(cell):
        cause, hint = _("{name} has {text}, unlike the cells around it."), ""
    return Mismatch(
        line.row, Fault.VALUE, cause.format(name=quoted(line.name), text=quoted(cell)), hint
    )
