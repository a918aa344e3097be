"""Which readings of a game its arithmetic leaves standing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from whist_score.errors import InvalidInput, WhistError
from whist_score.game.events import Part
from whist_score.i18n import _
from whist_score.imports.check import Checked, check
from whist_score.imports.headings import CHANGES
from whist_score.imports.mismatches import Fault
from whist_score.imports.readings import Case, Reading, propose
from whist_score.limits import MAX_PLAYERS, MIN_PLAYERS
from whist_score.rules.files import preset, preset_names
from whist_score.rules.hands import hand_sizes

_MOST_VARIED = 8  # Rows and columns that are tried as counting, and as not.


def nearest(case: Case, roles: Reading | None = None, written: bool = False) -> list[Checked]:
    """Those that leave least unexplained. `roles` are what its table is known to have."""
    readings = propose(case, written)
    readings = [each for each in readings if each.roles == roles] or readings
    if not readings and not written:
        cause = _("The sheet has neither tricks nor scores.")
        raise InvalidInput(
            cause, _("Name their column with --column tricks=HEADING or points=HEADING.")
        )
    found = [check(case, each) for each in readings]
    found += [own for each in found if (own := _with_zeros(case, each))]
    least = min((each.cost for each in found), default=0)
    # A bonus under an unknown heading spoils even the right reading.
    found = [_varied(case, e) if is_near(e) or e.cost == least else e for e in found]
    # A slip in the tricks must not be escaped by reading the sheet without them.
    found = [each for each in found if each.reading.full and is_near(each)] or found
    found = _least(found, lambda each: each.cost)
    found = _least(found, lambda each: _against_headings(case, each.reading))
    return _least(found, _is_erratic) if written else found


def is_near(checked: Checked) -> bool:
    """Whether its mismatches are few enough to be slips, and so leave no doubt of the reading."""
    sums = len(checked.faults(Fault.SHEET, Fault.HANDS)) if checked.reading.full else 0
    few = bool(checked.game) and sums <= max(len(checked.deals) // 3, 1)
    return few and len(checked.wrong) <= max(checked.size // 4, checked.size > 3)


def distinct(found: Sequence[Checked]) -> list[Checked]:
    """Readings that make the same game are one outcome."""
    outcomes: dict[tuple[object, str], Checked] = {}
    for each in found:
        state = each.game and each.game.state
        result = state and (state.names, state.totals, state.ranked, state.rules.winner)
        if state and each.reading.full:
            plays = [(one.values(Part.BIDS), one.values(Part.TRICKS)) for one in state.rounds]
            outcomes.setdefault((result, str(plays)), each)
        else:
            outcomes.setdefault((result, str(each.reading[:2]) if state else ""), each)
    return [*outcomes.values()]


def under(name: str, case: Case, roles: Reading | None) -> Checked | None:
    """The one reading that nearly adds up by a preset's rules, if there is one."""
    with suppress(WhistError):
        rules = preset(name)
        settings = case.settings._replace(rules=rules, rules_given=False)
        other = case._replace(settings=settings, setup=case.setup._replace(rules=rules))
        own, *rivals = distinct(nearest(other, roles))
        # Any numbers at all could be lives lost.
        vague = rules.lives and own.reading.scores_alone
        if is_near(own) and not (rivals or vague or own.faults(Fault.VALUE)):
            return own
    return None


def better_presets(case: Case, best: Checked) -> dict[str, Checked]:
    """Those under which the sheet adds up, or very nearly."""
    names = (
        ()
        if case.details.names
        else presets_by_hands([e.cards for e in best.deals], len(case.draft.names))
    )
    tried = (
        (name, under(name, case, best.reading.roles if best.reading.full else None))
        for name in names
    )
    found = {name: own for name, own in tried if own and 3 * own.cost < best.cost}
    least = min((each.cost for each in found.values()), default=0)
    return {name: own for name, own in found.items() if own.cost == least}


def presets_by_hands(sizes: Sequence[int | None], players: int) -> list[str]:
    """All of them, led by those whose hands go most like these."""

    def fits(name: str) -> int:
        planned = hand_sizes(preset(name), min(max(players, MIN_PLAYERS), MAX_PLAYERS))
        return sum(one == other for one, other in zip(sizes, planned, strict=False))

    return sorted(preset_names(), key=fits, reverse=True)


def strangers_that_misfit(case: Case, best: Checked, strangers: Sequence[str]) -> list[str]:
    """Among scores alone, those without whose columns the rules could give all the rest."""

    def fits_without(names: Sequence[str]) -> bool:
        draft = case.draft.without(names)
        return len(draft.names) > 1 and not nearest(case._replace(draft=draft))[0].wrong

    odd = [name for name in strangers if any(f" {name} " in each.text for each in best.wrong)]
    if odd and fits_without(odd):
        return odd
    return [name for name in strangers if fits_without([name])]


def _least(found: Sequence[Checked], measure: Callable[[Checked], float]) -> list[Checked]:
    least = min(map(measure, found), default=0)
    return [each for each in found if measure(each) == least]


def _is_erratic(checked: Checked) -> bool:
    """Whether the same bid and tricks get different points, in hands of one size."""
    plays = [(deal.cards, e.bid, e.tricks, e.points) for deal in checked.deals for e in deal.lines]
    return checked.reading.full and len({*plays}) > len({each[:3] for each in plays})


def _against_headings(case: Case, reading: Reading) -> int:
    """How many of the headings that are only hints it goes against."""
    roles = {reading.bid: "bid", reading.tricks: "tricks", reading.made: "tricks"}
    hints = ((at, each.role) for at, each in enumerate(case.headings) if not each.sure)
    return sum(roles.get(at) != role for at, role in hints if role in ("bid", "tricks"))


def _with_zeros(case: Case, checked: Checked) -> Checked | None:
    """Some write a dash for 0, or nothing. The scores must then bear every round out."""
    reading = checked.reading
    if not reading.full or not (checked.wrong or checked.error):
        return None
    gaps = any(
        e.values and None in (e.values[reading.bid or 0], e.values[reading.tricks or 0])
        for e in case.draft.plays
    )
    other = check(case, Reading(reading.bid, reading.tricks, zeros=True)) if gaps else None
    return other if other and other.scored and not other.wrong else None


def _varied(case: Case, checked: Checked) -> Checked:
    """With whatever else counts, or does not, that the sheet's own scores show."""
    for reading in _variants(case, checked) if checked.wrong and checked.game else ():
        other = check(case, reading)
        if other.game and len(other.wrong) < len(checked.wrong) and is_near(other):
            return _varied(case, other)
    return checked


def _variants(case: Case, checked: Checked) -> Iterator[Reading]:
    reading = checked.reading
    said = [
        text
        for text, each in zip(case.draft.slots, case.headings, strict=True)
        if each.sure in CHANGES and not each.given
    ]
    changes = [(each.heading, sign) for each in checked.loose[:_MOST_VARIED] for sign in (1, -1)]
    changes += [(text, 0) for text in said if text not in dict(reading.counted)]
    if reading.score is not None and not reading.netted and (said or reading.counted):
        yield reading._replace(netted=True)
    for change in dict.fromkeys(changes):
        yield reading._replace(counted=(*reading.counted, change))
        if reading.score is not None and not reading.running:
            yield reading._replace(counted=(*reading.counted, change), netted=True)
