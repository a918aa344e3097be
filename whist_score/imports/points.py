"""Each round's points, from score columns that may hold those or running totals."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from typing import NamedTuple

from whist_score.errors import AmbiguousInput, WhistError
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports import scores_alone
from whist_score.imports.cells import Assumed, row_name
from whist_score.imports.records import Line
from whist_score.imports.rounds import Draft
from whist_score.imports.settings import RUNNING, Settings
from whist_score.imports.telltales import Sample, score_role
from whist_score.imports.tricks import could_score
from whist_score.rules.answers import is_out, opening_total
from whist_score.rules.files import preset, preset_names
from whist_score.rules.hands import peak
from whist_score.rules.model import Rules
from whist_score.rules.scoring import points

_ENOUGH_ROUNDS = 5  # To judge by the look of the numbers.
_LARGEST_HAND = 26
# The presets whose fit alone settles a reading. Each one more would fit some sheet's other reading
# by chance, so the rest count only where the look of the numbers agrees.
_WITNESSES = (
    *("whist", "boerenbridge", "kachuful", "nomination", "oh-hell"),
    *("plump", "podrida", "romanian", "romanian-818", "wizard"),
)


class Meaning(NamedTuple):
    column: int
    running: bool
    with_extras: bool  # Whether its numbers include the columns of bonuses.


class Scored(NamedTuple):
    """A game under one meaning."""

    draft: Draft
    totals: Counter[str]

    @property
    def points(self) -> list[int | None]:
        return [line.points for line in self.draft.plays]


def has_scores(draft: Draft) -> bool:
    return any(value is not None for line in draft.plays for _role, value in line.scores)


def with_points(
    draft: Draft,
    rules: Rules,
    settings: Settings,
    usual: Callable[[], bool | None],
    notes: list[str],
) -> Draft:
    """`usual` says whether the worksheet's other games have running totals, if they agree."""
    if draft.detail == 1:
        draft = scores_alone.with_empty_cells(draft)
    if not (meanings := _likeliest(draft, rules, settings)):
        return draft
    if len({each.running for each in meanings if each.column == meanings[0].column}) > 1:
        if (running := usual()) is None:
            cause = _("The scores could be each round's points, or running totals.")
            hint = _(
                "Say which, with --scores round or --scores running; or --scores final if each "
                "row is a whole game."
            )
            raise AmbiguousInput(cause, hint).within(row_name(draft.deals[0].row))
        meanings = [each for each in meanings if each.running == running]
    if not settings.scores and len(draft.deals) > 1:
        note = _("The scores are read as each round's points. --scores says otherwise.")
        if meanings[0].running:
            note = _("The scores are read as running totals. --scores says otherwise.")
        notes.append(Assumed(note))
    if rules.lives and _lists_losses(draft, meanings[0], rules):
        notes.append(_("The numbers are read as lives lost."))
        draft = draft.with_lines(partial(_negated, meanings[0].column))
    scored = _scored(draft, meanings[0], rules).draft
    if rules.lives:
        scored = _without_those_out(scored, rules)
    if any(line.points == 0 and _value(line, meanings[0]) is None for line in scored.plays):
        notes.append(_("An empty score is taken as a round of no points."))
    return scored


def _lists_losses(draft: Draft, meaning: Meaning, rules: Rules) -> bool:
    """Whether each round's numbers lack the minus sign that these rules would give them all."""
    players = len(draft.deals[0].lines)
    gains = max(_every_score(rules, min(max(peak(rules, players), 1), _LARGEST_HAND), players)) > 0
    unsigned = all((_value(line, meaning) or 0) >= 0 for line in draft.plays)
    return unsigned and not (gains or meaning.running)


def _negated(column: int, line: Line) -> Line:
    scores = [
        (role, -value if value and at == column else value)
        for at, (role, value) in enumerate(line.scores)
    ]
    return line._replace(scores=tuple(scores))


def _without_those_out(draft: Draft, rules: Rules) -> Draft:
    """Once a player has no lives, a round with no bid and no change is none of theirs."""
    gains, deals = Counter[str](), []

    def sat(line: Line) -> bool:
        lifeless = is_out(rules, opening_total(rules) + gains[person(line.name)])
        return not lifeless or line.bid is not None or bool(line.points)

    for deal in draft.deals:
        deals.append(deal._replace(lines=[*filter(sat, deal.lines)]))
        gains.update({person(line.name): (line.points or 0) + line.bonus for line in deal.lines})
    return draft._replace(deals=[deal for deal in deals if deal.lines])


def is_running(draft: Draft, rules: Rules, settings: Settings) -> bool | None:
    """None where the game's own numbers do not show it."""
    kinds = {each.running for each in _likeliest(draft, rules, settings)}
    return kinds.pop() if len(kinds) == 1 and len(draft.deals) > 1 else None


def _likeliest(draft: Draft, rules: Rules, settings: Settings) -> list[Meaning]:
    """The meanings that no evidence tells apart, the most usual first."""
    plays = draft.plays
    columns = sorted(
        {at for line in plays for at, each in enumerate(line.scores) if each[1] is not None}
    )
    extras = (False, True) if any(line.changes for line in plays) else (False,)
    every = [Meaning(*each) for each in product(columns, (False, True), extras)]
    every.sort(
        key=lambda each: (each.running, each.with_extras != (each.running or draft.detail == 3))
    )
    scored = cache(lambda meaning: _scored(draft, meaning, rules))

    def against_other_columns(meaning: Meaning) -> int:
        return sum(
            min(
                _differences(scored(meaning), scored(each))
                for each in every
                if each.column == other
            )
            for other in columns
        )

    def looks_and_fits(meaning: Meaning) -> bool:
        others = [name for name in preset_names() if name not in _WITNESSES]
        looks = _looks_running(draft, meaning) == meaning.running
        return looks and not _against_rules(scored(meaning).draft, rules, settings, others)

    left = every
    for misfit in (
        lambda each: bool(settings.scores) and each.running != (settings.scores == RUNNING),
        against_other_columns,
        lambda each: _against_totals(scored(each)),
        lambda each: not looks_and_fits(each),
        lambda each: _against_rules(scored(each).draft, rules, settings, _WITNESSES),
        lambda each: _against_its_look(draft, each),
    ):
        if all(scored(each).points == scored(left[0]).points for each in left):
            return left[:1]
        misfits = [*map(misfit, left)]
        left = [each for each, count in zip(left, misfits, strict=True) if count == min(misfits)]
    return left


def _scored(draft: Draft, meaning: Meaning, rules: Rules) -> Scored:
    """Where a sheet has no column of tricks, an empty cell is a round of no points."""
    totals, unshown = Counter[str](), Counter[str]()
    changes = [line for line in draft.others if line.kind in ("adjust", "start")]
    deals, started = [], set()
    scoring = {person(line.name) for line in draft.plays if _value(line, meaning) is not None}
    for deal in draft.deals:
        while changes and changes[0].row < deal.row:
            totals[person(changes[0].name)] += changes.pop(0).score or 0
        if deal is draft.deals[-1] and _is_unfinished(draft, meaning):
            deals.append(deal)
            break
        lines = []
        for line in deal.lines:
            name, value, extra = person(line.name), _value(line, meaning), line.bonus
            if name not in started:
                totals[name] += sum(each.points for each in line.changes if each.role == "start")
                totals[name] += opening_total(rules)
                started.add(name)
            before = totals[name] - unshown[name] if meaning.running else 0
            gained = 0 if value is None else value - before - (extra if meaning.with_extras else 0)
            totals[name] += gained + extra
            unshown[name] += 0 if meaning.with_extras else extra
            lost = value is None and (draft.detail == 3 or name not in scoring)
            lines.append(line._replace(points=None if lost else gained))
        deals.append(deal._replace(lines=lines))
    for line in changes:
        totals[person(line.name)] += line.score or 0
    return Scored(draft._replace(deals=deals), totals)


def _value(line: Line, meaning: Meaning) -> int | None:
    return line.scores[meaning.column][1] if meaning.column < len(line.scores) else None


def _is_unfinished(draft: Draft, meaning: Meaning) -> bool:
    """Where other rounds have tricks, one without is unfinished, whatever its formulas show."""
    last = draft.deals[-1].lines
    if any(line.tricks is not None or line.made is not None for line in last):
        return False
    counted = any(line.tricks is not None for line in draft.plays)
    return counted or all(_value(line, meaning) is None for line in last)


def _differences(one: Scored, other: Scored) -> int:
    return sum(own != theirs for own, theirs in zip(one.points, other.points, strict=True))


def _against_totals(scored: Scored) -> int:
    stated = {person(e.name): e.scores for e in scored.draft.others if e.kind in ("total", "final")}
    return sum(
        all(value != scored.totals[name] for _role, value in scores)
        for name, scores in stated.items()
    )


def _against_rules(draft: Draft, rules: Rules, settings: Settings, presets: Sequence[str]) -> float:
    """The share of the points that the best rules could not give, or 1 if none come close."""
    shares = [_impossible(draft, rules)]
    if not settings.rules_given and len(draft.plays) >= 6:
        for name in presets:
            with suppress(WhistError):
                shares.append(_impossible(draft, preset(name)))
    close = 0.2 if draft.detail > 1 or settings.rules_given else 0.05
    return min(shares) if min(shares) <= close else 1


def _impossible(draft: Draft, rules: Rules) -> float:
    misfits = 0
    for deal in draft.deals:
        players = len(deal.lines)
        cards = min(deal.cards or max(peak(rules, players), 1), _LARGEST_HAND)
        for line in deal.lines:
            if line.bid is None:
                misfits += line.points not in _every_score(rules, cards, players)
            else:
                misfits += not could_score(rules, line, cards, players)
    return misfits / len(draft.plays)


@lru_cache(maxsize=1024)
def _every_score(rules: Rules, cards: int, players: int) -> frozenset[int]:
    cases = product(range(cards + 1), repeat=2)
    return frozenset(points(rules.scoring, bid, won, cards, players) for bid, won in cases)


def _against_its_look(draft: Draft, meaning: Meaning) -> bool:
    running = _looks_running(draft, meaning)
    return running is not None and running != meaning.running


def _looks_running(draft: Draft, meaning: Meaning) -> bool | None:
    """By how the numbers follow the bids, by the heading, or by the size of their steps."""
    series: dict[str, list[Line]] = {}
    for line in draft.plays:
        if _value(line, meaning) is not None:
            series.setdefault(person(line.name), []).append(line)
    if role := score_role([_samples(own, meaning) for own in series.values()]):
        return role == "total"
    if any(own[0].scores[meaning.column][0] == "total" for own in series.values()):
        return True
    values = [[_value(line, meaning) or 0 for line in own] for own in series.values()]
    steps = [after - before for own in values for before, after in pairwise(own)]
    size = sum(abs(value) for own in values for value in own[1:])
    if len(draft.deals) < _ENOUGH_ROUNDS or not steps:
        return None
    if min(steps) >= 0 or sum(map(abs, steps)) < 0.4 * size:
        # Points that stay at one level have small steps too, but come back to it.
        drift = sum(abs(own[-1]) for own in values) / sum(abs(own[0]) + 1 for own in values)
        return True if drift > 2 else None
    return False if sum(map(abs, steps)) > 0.8 * size else None


def _samples(lines: Sequence[Line], meaning: Meaning) -> list[Sample]:
    """A miss whose tricks are not known is given as -1."""
    return [
        Sample(
            line.bid,
            line.tricks if line.tricks is not None else line.bid if line.made else -1,
            _value(line, meaning) or 0,
        )
        for line in lines
        if line.bid is not None and (line.tricks is not None or line.made is not None)
    ]
