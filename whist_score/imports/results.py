"""Each game of a file, read by itself, with what its table's other games have shown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whist_score.errors import WhistError
from whist_score.exports.details import Details, read_details
from whist_score.game.events import Setup
from whist_score.game.journal import Game
from whist_score.game.state import State
from whist_score.history.summary import fingerprint
from whist_score.i18n import _, listed, shown_date
from whist_score.imports.cells import one_line, row_name
from whist_score.imports.check import Checked
from whist_score.imports.choose import Choosing, Known, Verdict
from whist_score.imports.dates import has_date
from whist_score.imports.dating import Calendar
from whist_score.imports.drafts import Found, title_of
from whist_score.imports.headings import Vocabulary
from whist_score.imports.mismatches import Fault, Mismatch
from whist_score.imports.questions import Question, totals_of
from whist_score.imports.readings import Case
from whist_score.imports.rounds import Draft
from whist_score.imports.search import better_presets, is_near, nearest
from whist_score.imports.settings import Settings
from whist_score.imports.shelf import Packed
from whist_score.imports.split import is_a_caption
from whist_score.text import folded, quoted

OWN_RULES = _("A game that whist exported keeps its own rules, whatever --rules says.")
TOTALS, SCORES, BIDS = range(3)  # How much of a game a table holds.
_EXPLAINED = 3  # Games that are tried under every preset.
_MOST_STOPS = 50  # Tables with an error or a question, past which the rest are not read.


class Result(NamedTuple):
    found: Found
    depth: int = TOTALS
    totals: frozenset[str] = frozenset()  # Under each reading, in a form that a summary shares.
    date: str = ""  # If the sheet gives one.
    said: str = ""  # Its players and totals.
    stop: WhistError | None = None  # Its error or question.
    game: Packed[Game] | None = None
    content: str = ""  # Its fingerprint.
    details: Details | None = None  # Of our own sheet.
    wrong: Sequence[Mismatch] = ()
    presets: Sequence[str] | None = None  # Those that it would fit, if any were tried.
    doubts: Sequence[str] = ()
    names: Sequence[str] = ()
    proven: bool = False  # Whether its numbers show that those are all players.
    notes: Sequence[str] = ()
    dated: bool = False  # Whether its date is anybody's word, and not just today's.
    hands: tuple[int, ...] = ()  # The first one.


def case_of(draft: Draft, settings: Settings, words: Vocabulary) -> Case:
    details = read_details(draft.details) if draft.details else Details(settings.rules, "", ())
    setup = Setup(
        (), 0, details.rules, details.title, f"{settings.today}T20:00:00+00:00", details.uid
    )
    return Case(draft, settings, words, details, setup)


def misfit(settings: Settings, words: Vocabulary, draft: Draft) -> float:
    """Under 1 where bids and tricks nearly add up, and 1 where bids and scores do."""
    try:
        best = nearest(case_of(draft, settings, words))[0]
    except WhistError:
        return float("inf")
    if not best.game or draft.listed or not (is_near(best) or best.reading.full):
        return 5 + (not best.game)
    by_rules, rounds = len(best.faults(Fault.RULES)), max(len(best.deals), 1)
    sums = sum(each.slot is not None for each in best.loose) / 3 + min(
        2 * (len(best.wrong) - by_rules) / rounds, 3
    )
    return (
        sums
        + by_rules / max(2 * best.size, 1)
        + (not best.reading.full)
        + best.reading.scores_alone / 4
    )


class Results:
    def __init__(self, found: Sequence[Found], settings: Settings, words: Vocabulary) -> None:
        self._settings, self._words = settings, words
        self._named = (
            settings.file_name if has_date(settings.file_name) and not settings.date else ""
        )
        self._calendar = Calendar([each.key[1] for each in found], settings)
        self._of_table: dict[int, Known] = {}
        self._of_shape: dict[tuple[str, ...], Known] = {}
        self._stops: dict[int, Result] = {}  # By table, whose other games then wait.
        self._open = Counter[int]()  # How many games of each table are left open.
        self._explained = 0

    def all(self, found: Iterable[Found]) -> list[Result]:
        """A game that its own numbers leave open is read again, after the others."""
        first = [(each, self._read(each)) for each in found]
        results = (own or self._read(each, again=True) for each, own in first)
        return [each for each in results if each and (each.game or each.stop)]

    def _read(self, found: Found, again: bool = False) -> Result | None:
        table, depth = found.source.number, BIDS if found.slots[1:] else SCORES
        result = Result(found, depth if found.rounds else TOTALS)
        if found.rounds and (stop := self._stops.get(table)):
            return result._replace(depth=stop.depth, stop=stop.stop)
        if (
            self._open[table] >= _EXPLAINED
            and table not in self._of_table
            and not again
            and found.rounds
        ):
            return None
        try:
            case = case_of(found.packed.open(), self._settings, self._words)
            try:
                (case, date), bad_date = self._dated(case, found), None
            except WhistError as error:  # What the numbers are comes first.
                date, bad_date = "", error
            choosing = self._choosing(case, found)
            best = choosing.finalists[0]
            if choosing.finalists[1:] and not again:
                self._open[table] += 1
                return None
            if not (best.deals or best.game or case.details.uid):
                return result
            states = [each.game.state for each in choosing.finalists if each.game]
            depth = min(result.depth, SCORES if best.reading.scores_alone else BIDS)
            said = totals_of(states[0]) if states else ""
            result = Result(found, depth, frozenset(map(_totals, states)), date, said)
            verdict = choosing.verdict()
            if bad_date:
                raise bad_date
            return self._judged(result, case, verdict, choosing.known.witness)
        except WhistError as error:
            if isinstance(error, Question):
                error.sheet = found.source.top.open()
            self._stops[table] = result._replace(stop=error.within(found.source.place))
        if len(self._stops) > _MOST_STOPS:
            raise next(iter(self._stops.values())).stop or AssertionError
        return self._stops[table]

    def _choosing(self, case: Case, found: Found) -> Choosing:
        """A table has one reading for all its games, and another of its shape may share it."""
        table, usual = found.source.number, self._of_shape.get(found.slots)
        if table in self._of_table:
            return Choosing(case, self._of_table[table])
        choosing = Choosing(case, usual) if usual else None
        if not choosing or choosing.finalists[0].cost or not choosing.fits:
            choosing = Choosing(case, Known())
        if roles := choosing.known.roles:
            self._of_table[table] = choosing.known
            self._of_shape |= {} if roles.scores_alone else {found.slots: choosing.known}
        return choosing

    def _dated(self, case: Case, found: Found) -> tuple[Case, str]:
        details, settings, text = case.details, self._settings, found.key[1]
        try:
            date = (
                self._calendar.day(text, found.source.date_order, details.started[:10])
                if text
                else ""
            )
        except WhistError as error:
            raise error.within(row_name(case.draft.first.row)) from None
        date = date or details.started[:10]
        day = (
            date
            or settings.date
            or (self._named and self._calendar.day(self._named, found.source.date_order))
            or settings.today
        )
        started = details.started if details.started[:10] == day else f"{day}T20:00:00+00:00"
        title = _title(case, found)
        return case._replace(setup=case.setup._replace(started=started, title=title)), date

    def _judged(self, result: Result, case: Case, verdict: Verdict, witness: str) -> Result:
        place, game, presets = result.found.source.place, verdict.game, None
        if (
            verdict.checked.faults(Fault.RULES)
            and not self._settings.force
            and self._explained < _EXPLAINED
        ):
            self._explained += 1
            presets = [*better_presets(case, verdict.checked)]
        return result._replace(
            game=Packed(game),
            content=fingerprint(game.state, result.found.key[1]),
            details=case.details.identity() if case.details.uid else None,
            wrong=[each._replace(place=place) for each in verdict.wrong],
            presets=presets,
            doubts=[", ".join(filter(None, [place, each])) for each in verdict.doubts],
            names=game.state.names,
            dated=bool(result.date or self._settings.date or self._named),
            hands=game.state.sizes[:1],
            proven=verdict.players_proven or bool(case.details.names),
            notes=[*self._notes(case, verdict.checked, game, result.date, witness)],
        )

    def _notes(
        self, case: Case, checked: Checked, game: Game, date: str, witness: str
    ) -> Iterator[str]:
        """Facts that the totals do not show. Nothing that is in doubt is left to a note."""
        settings, state = self._settings, game.state
        if settings.rules_given and settings.rules != case.details.rules:
            yield OWN_RULES
        if not date:
            yield _("A game with no date is dated {date}. --date gives one.").format(
                date=shown_date(game.date)
            )
        if case.details.uid:
            return
        if witness:
            yield _("The points are kept as written. They fit --rules {rules}.").format(
                rules=witness
            )
        if checked.loose:
            headings = listed(dict.fromkeys(quoted(each.heading) for each in checked.loose))
            yield _("The scores add up without {headings}, which is left out.").format(
                headings=headings
            )
        for player in sorted({*range(len(state.names))} - {*state.ranked}):
            yield _("{name} is not in the last round, and so counts as having left.").format(
                name=state.names[player]
            )
        if state.bids:
            yield _("The last round has no tricks, so the game is unfinished.")


def _totals(state: State) -> str:
    """A summary may shorten "Ana Silva" to "Ana"."""
    names = (folded(name).partition(" ")[0] for name in state.names)
    return str(sorted(zip(names, state.totals, strict=True)))


def _title(case: Case, found: Found) -> str:
    """Our own sheet keeps the one in its details, unless that was edited where it shows."""
    if not case.details.names:
        return one_line(title_of(case.draft, found.source.worksheet))
    shown, own = one_line(case.draft.fact("title")), case.details.title
    stand_in = not own and not found.source.layout.long and is_a_caption(shown, whole=True)
    return own if stand_in or shown == one_line(own) else shown
