"""A file's games as its tables have them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from whist_score.errors import WhistError, within
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports import dates
from whist_score.imports.cells import is_text, row_name
from whist_score.imports.headings import COUNTERS, PARTS, Vocabulary, date_order
from whist_score.imports.layouts import Layout
from whist_score.imports.lines import AFTER, Line, LineReader, slots_of
from whist_score.imports.questions import Choice, Grid, Question
from whist_score.imports.rounds import Draft, continues, game_of, games_of, lists_of
from whist_score.imports.settings import DAY_FIRST, FINAL, PLACES, Settings
from whist_score.imports.shelf import Packed
from whist_score.imports.split import Table
from whist_score.limits import SAMPLE_ROWS
from whist_score.text import any_word, folded, quoted

_SHOWN = 8  # Rows of a table, in a question.

Misfit = Callable[[Draft], float]  # At most 1 for a game whose bids the arithmetic bears out.


class Source(NamedTuple):
    """The table that a game comes from."""

    number: int
    worksheet: str
    title: str
    row: int
    layout: Layout
    date_order: str  # As the language of its headings has it.
    top: Packed[Grid]

    @property
    def name(self) -> str:
        return self.title or self.worksheet or row_name(self.row)

    @property
    def place(self) -> str:
        return place_of(self.worksheet)


class Found(NamedTuple):
    source: Source
    packed: Packed[Draft]
    key: tuple[str, str]  # Its game and date, as written.
    people: frozenset[str]
    rounds: int  # None at all in a list of totals.
    slots: tuple[str, ...]


def place_of(worksheet: str) -> str:
    return _("worksheet {name}").format(name=quoted(worksheet)) if worksheet else ""


class Drafts:
    def __init__(self, settings: Settings, words: Vocabulary, misfit: Misfit) -> None:
        self._settings, self._words, self._misfit = settings, words, misfit
        self._found: list[Found] = []
        self._last: tuple[Source, Draft] | None = None  # It may go on under the next header.
        self._tables = 0
        self.unread: list[Source] = []

    def add(self, worksheet: str, tables: Iterable[Table]) -> bool:
        """Whether there were any."""
        date, before = worksheet if dates.has_date(worksheet) else "", self._tables
        with within(place_of(worksheet)):
            for table in tables:
                date = self._date_above(table) or date
                self._add(worksheet, table, date)
        return self._tables > before

    def all(self) -> list[Found]:
        self._keep(None)
        return self._found

    def _date_above(self, table: Table) -> str:
        settings, found = self._settings, sorted(table.dates, key=dates.is_of_the_file)
        overruled = ("date", "") in settings.columns or dates.is_of_the_file("".join(found[:1]))
        if settings.date and overruled:
            return ""
        found = (
            [*filter(dates.is_only_a_date, found)]
            or [e for e in found if not dates.is_of_the_file(e)]
            or found
        )
        order = settings.dates or DAY_FIRST
        days = {day: text for text in found if (day := dates.read_date(text, order))}
        if len(days) > 1:
            answers = (
                Choice(quoted(e), (("--date", day), ("--column", "date=")))
                for day, e in days.items()
            )
            raise Question(_("Which of these is the game's date?"), [*answers])
        return "".join(found[:1])

    def _add(self, worksheet: str, table: Table, date: str) -> None:
        self._tables += 1
        # A table that is called "Bids" or "Penalties" holds just those.
        part = next(
            (e for e in (*table.titles[::-1], worksheet) if self._words.read(e).sure in PARTS), ""
        )
        facts = {"date": date, "title": "" if part and len(table.header) < 2 else table.title}
        layout = self._likeliest(table, facts, part)
        rows = [*table.header, *table.body[:_SHOWN]]
        top: Grid = [[cell[:40] for cell in row.cells if cell != row.details] for row in rows]
        order = date_order(cell for row in table.header for cell in row.cells) if top else ""
        source = Source(
            self._tables,
            worksheet,
            "".join(table.titles[-1:]),
            rows[0].number,
            layout,
            order,
            Packed(top),
        )
        if not table.layouts:
            self.unread.append(source)
            return
        strays: list[Line] = []
        for draft in self._drafts(table, layout, facts, part):
            draft, strays = draft._replace(others=strays + draft.others), []
            if not (draft.deals or draft.details):
                strays = draft.others
            elif self._last and continues(self._last[1], draft):
                _extend(self._last[1], draft, self._last[0].worksheet != worksheet)
            else:
                self._keep((source, draft))
        if self._last and self._last[0].worksheet == worksheet:
            self._last[1].others.extend(strays)

    def _likeliest(self, table: Table, facts: dict[str, str], part: str) -> Layout:
        """Of several layouts, the one under which the first rows make most sense."""
        best, least = next(iter(table.layouts), Layout({}, (), ())), float("inf")
        start = table._replace(body=table.body[:SAMPLE_ROWS])
        for layout in table.layouts if table.layouts[1:] else ():
            with suppress(WhistError, StopIteration):
                draft = next(e for e in self._drafts(start, layout, facts, part) if e.deals)
                if table.body[SAMPLE_ROWS:] and draft.deals[1:]:
                    del draft.deals[-1]  # It may be cut short.
                if (misfit := self._misfit(draft)) < least:
                    best, least = layout, misfit
            if least < 1 / 2:
                break
        return best

    def _drafts(
        self, table: Table, layout: Layout, facts: dict[str, str], part: str
    ) -> Iterator[Draft]:
        slots, margin = slots_of(layout.parts), layout.margin.keys()
        slots = (part,) if part and len(slots) == 1 else slots
        lines = LineReader(table, layout, self._words).read(facts)
        if self._is_a_list(table, layout, slots):
            drafts = _less_the_sum(lists_of(lines, layout.long))
        else:
            drafts = games_of(lines, layout.long, bool(margin & {"game", "date"}), self._words)
        seats = () if layout.long else tuple(name for name, _own in layout.players)
        return (draft._replace(slots=slots, seats=seats) for draft in drafts)

    def _is_a_list(self, table: Table, layout: Layout, slots: Sequence[str]) -> bool:
        """Whether it gives each player just one score for a game, and so has no rounds."""
        roles = {self._words.read(each).sure for each in slots}
        if roles & {"bid", "tricks"} or (slots[1:] and not layout.long and roles == {""}):
            return False
        if self._settings.scores in (FINAL, PLACES):
            return True
        if layout.margin.keys() & COUNTERS or (
            self._settings.scores and not layout.long and not layout.margin
        ):
            return False
        start = table._replace(body=table.body[:SAMPLE_ROWS])
        lines = (e for e in LineReader(start, layout, self._words).read({}) if not e.label)
        times: dict[tuple[str, str], Counter[str]] = {}
        for line in lines:
            times.setdefault(game_of(line), Counter())[person(line.name)] += 1
        whole = [*times.values()][: -1 if table.body[SAMPLE_ROWS:] else None]
        return any(max(own.values()) == 1 for own in whole)

    def _keep(self, following: tuple[Source, Draft] | None) -> None:
        if self._last:
            self._found.append(packed(*self._last))
        self._last = following


def title_of(draft: Draft, worksheet: str) -> str:
    unnamed = re.fullmatch(any_word("worksheets") + " ?[0-9]*", folded(worksheet))
    names = (draft.fact("title"), draft.fact("game"), "" if unnamed else worksheet)
    return next((name for name in names if is_text(name) and not dates.is_only_a_date(name)), "")


def _extend(game: Draft, more: Draft, elsewhere: bool) -> None:
    """In another worksheet the rows count afresh, and so no longer show what came first."""
    for draft, before in ((game, 0), (more, len(game.deals))) if elsewhere else ():
        for at, line in enumerate(draft.others):
            after = before + sum(deal.row < line.row for deal in draft.deals)
            draft.others[at] = line._replace(facts={AFTER: str(after)} | line.facts)
    game.deals.extend(more.deals)
    game.others.extend(more.others)


def packed(source: Source, draft: Draft) -> Found:
    played = (at for at, deal in enumerate(draft.deals, 1) if any(e.values for e in deal.lines))
    rounds = 0 if draft.listed else max(played, default=1)
    people = frozenset(map(person, draft.names))
    return Found(source, Packed(draft), game_of(draft.first), people, rounds, draft.slots)


def _less_the_sum(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """A row that adds up all the games above it is no game."""
    sums: Counter[str] = Counter()
    for count, draft in enumerate(drafts):
        own = Counter({e.name: e.values[0] for e in draft.plays if isinstance(e.values[0], int)})
        if count < 2 or own != sums:
            yield draft
        sums.update(own)
