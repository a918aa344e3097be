"""A file as a whole: which of its tables are games, and whether all of them are proven."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from whist_score.errors import InvalidInput, WhistError
from whist_score.game.names import person
from whist_score.game.points import rescored
from whist_score.i18n import _, listed
from whist_score.imports.drafts import Source
from whist_score.imports.mismatches import refusal, shown
from whist_score.imports.questions import Choice, Question, leave_out, totals_of
from whist_score.imports.results import BIDS, Result
from whist_score.imports.search import presets_by_hands
from whist_score.imports.settings import GAME, SKIP, Settings
from whist_score.rules.files import preset
from whist_score.text import first_few, folded, quoted

_MOST_CHOICES = 12


def games_among(
    results: Sequence[Result], unread: Sequence[Source], settings: Settings, notes: list[str]
) -> list[Result]:
    """Raises the first error, refusal or question that stands in their way."""
    uses = {folded(name): use for name, use in settings.tables}
    results = [each for each in results if uses.get(folded(each.found.source.name)) != SKIP]
    known = {*settings.known, *map(person, settings.players)}
    known |= {person(name) for each in results if each.proven for name in each.names}
    # With no heading over its names, a list of totals is one only if players are among them.
    results = [
        e for e in results if e.depth or e.found.source.layout.headed or e.found.people & known
    ]
    if not results:
        hint = _("It needs a row of headings, with the players' names across or in a column.")
        raise InvalidInput(_("No game was found."), hint)
    for source in (each for each in unread if folded(each.name) not in uses):
        text = _(
            "The numbers at {name} stand under no header that can be read. Mend it, or choose."
        )
        raise Question(text.format(name=quoted(source.name)), [_skip(source)], source.top.open())
    repeats = _repeats(results)
    games = [each for at, each in enumerate(results) if at not in repeats]
    if repeats:
        notes.append(_("A table that only sums up another is not added again."))
    borne_out = {results[at].found.source.number for at in repeats}
    depth = max(each.depth for each in games)
    for each in (each for each in games if each.depth == depth and each.stop):
        raise each.stop or AssertionError
    _check_sums([each for each in games if each.depth == depth], settings, notes)
    for each in (each for each in games if each.depth < depth):
        source = each.found.source
        if not (each.proven or source.number in borne_out or folded(source.name) in uses):
            raise _about_a_table(each, games)
        if each.stop:
            raise each.stop
    _check_sums([each for each in games if each.depth < depth], settings, notes)
    _check_games_are_not_rounds(games, settings)
    if not settings.yes:
        _confirm(games, known, [e for e in games if folded(e.found.source.name) not in uses])
    notes += dict.fromkeys(note for each in games for note in each.notes)
    return games


def _repeats(results: Sequence[Result]) -> set[int]:
    """Those that tell of a game which another table has, with the same totals, as fully or more."""
    if len({each.found.source.number for each in results}) == 1:
        return set()
    originals: dict[str, list[tuple[Result, set[int]]]] = {}
    repeats = set()
    for at in sorted(
        range(len(results)),
        key=lambda at: (-results[at].depth, not results[at].proven, not results[at].date),
    ):
        each, table = results[at], results[at].found.source.number
        others = (other for totals in each.totals for other in originals.get(totals, ()))
        if same := next(
            (seen for other, seen in others if table not in seen and _may_be_one(each, other)), None
        ):
            same.add(table)
            repeats.add(at)
        elif len(each.totals) == 1:
            originals.setdefault(min(each.totals), []).append((each, {table}))
    return repeats


def _may_be_one(copy: Result, original: Result) -> bool:
    """Two games with their bids, laid out alike, are two however alike they went."""
    facts = (copy.date, original.date), (copy.found.key[0], original.found.key[0])
    agree = all(one == other or not (one and other) for one, other in facts)
    layouts = [each.found.source.layout[:2] for each in (copy, original)]
    agree = agree and copy.found.rounds in (0, original.found.rounds)
    return agree and not copy.details and (copy.depth < BIDS or layouts[0] != layouts[1])


def _check_sums(games: Sequence[Result], settings: Settings, notes: list[str]) -> None:
    if not (wrong := [mismatch for each in games for mismatch in each.wrong]):
        return
    if settings.force:
        notes += [_("Kept by --force: {mismatch}").format(mismatch=each) for each in shown(wrong)]
        return
    first, *others = [each.presets for each in games if each.presets] or [[]]
    presets = [name for name in first if all(name in own for own in others)]
    raise refusal(wrong, presets, any(each.depth == BIDS for each in games if each.wrong))


def _check_games_are_not_rounds(games: Sequence[Result], settings: Settings) -> None:
    """A column headed "Jogo", or one of times, may really tell rounds apart."""
    source = games[0].found.source
    own, margin = [each for each in games if each.found.source is source], source.layout.margin
    column = margin.get("game", margin.get("date"))
    named = any(role in ("game", "date") and text for role, text in settings.columns)
    if column is None or named or "round" in margin or len(own) < 3:
        return
    single = all(each.found.rounds == 1 and not each.details for each in own)
    if single and len({each.hands for each in own}) > 1:
        top, role = source.top.open(), "game" if "game" in margin else "date"
        heading = next(row[column] for row in top if row[column:] and row[column])
        choices = [
            Choice(_("Rounds of one game"), (("--column", f"note={heading}"),)),
            Choice(_("Games of one round each"), (("--column", f"{role}={heading}"),)),
        ]
        raise Question(
            _("What does {heading} tell apart?").format(heading=quoted(heading)), choices, top
        )


def _about_a_table(result: Result, games: Sequence[Result]) -> Question:
    source = result.found.source
    text = _("The table at {name} has no bids, and sums up no game of the file. What is it?")
    choices = [
        *_rules_that_give(result, games),
        _skip(source),
        Choice(_("It holds further games"), (("--table", f"{source.name}={GAME}"),), result.said),
    ]
    return Question(text.format(name=quoted(source.name)), choices, source.top.open())


def _skip(source: Source) -> Choice:
    words = _("Leave out {heading}").format(heading=quoted(source.name))
    return Choice(words, (("--table", f"{source.name}={SKIP}"),))


def _rules_that_give(result: Result, games: Sequence[Result]) -> Iterator[Choice]:
    """The table may sum up a game that was scored by other rules."""
    own = (e.game for e in games if e.depth == BIDS and e.found.people == result.found.people)
    if game := next(filter(None, own), None):
        state = game.open().state
        for name in presets_by_hands(state.sizes, len(state.names)):
            with suppress(WhistError):
                if totals_of(rescored(state, preset(name))) == result.said:
                    yield Choice(
                        _("The rules were {rules}").format(rules=name),
                        (("--rules", name),),
                        result.said,
                    )
                    return


def _confirm(games: Sequence[Result], known: set[str], unsettled: Sequence[Result]) -> None:
    """All that cannot be proven is shown together, and one yes answers it."""
    doubts = [doubt for each in games for doubt in each.doubts]
    unproven = [each for each in games if not each.proven]
    strangers = {
        name: each for each in unproven for name in each.names if person(name) not in known
    }
    others = [
        leave_out(name) for name, each in strangers.items() if not each.found.source.layout.long
    ]
    if strangers:
        text = _("Only their headings show that these are players: {names}.")
        doubts.append(text.format(names=first_few([*strangers], 2 * _MOST_CHOICES)))
    # Worksheets called 2025 and 2026 are of a kind, where Results and Kitty may not be.
    tables = {e.found.source.name: e.found.source for e in unsettled if not e.proven}
    if len({"".join(filter(str.isalpha, name)) for name in tables}) > 1:
        text = _("Nothing shows that each of these tables holds games: {names}.")
        doubts.append(text.format(names=listed(map(quoted, [*tables][:_MOST_CHOICES]))))
        others += map(_skip, tables.values())
    if doubts:
        shaky = [each for each in games if each.doubts or not each.proven]
        yes = Choice(_("Yes"), (("--yes",),), first_few([each.said for each in shaky], 3, "; "))
        lines = [_("Is the sheet read rightly?"), *shown(doubts)]
        raise Question(
            "\n".join(lines), [yes, *others[-_MOST_CHOICES:]], shaky[0].found.source.top.open()
        )
