"""The hand sizes of a sheet that has none: from the user, the rules, or the tricks."""

from collections.abc import Sequence
from itertools import pairwise

from whist_score.errors import AmbiguousInput, InvalidInput
from whist_score.i18n import _, n_rounds
from whist_score.imports.cells import Assumed, row_name
from whist_score.imports.rounds import Deal, Draft
from whist_score.imports.settings import Settings
from whist_score.imports.tricks import rules_fit
from whist_score.rules.answers import tricks_add_up
from whist_score.rules.hands import hand_sizes, peak
from whist_score.rules.model import SHAPES, Rules

Sizes = Sequence[int]


def sized(draft: Draft, rules: Rules, settings: Settings, notes: list[str]) -> Draft:
    """The game with a size for every round; or, if it has no tricks, with those that are known."""
    deals = draft.deals
    if all(deal.cards is not None or deal.as_written for deal in deals):
        return draft
    if settings.plan:
        return _filled(draft, _given(draft, rules, settings))
    if all(line.tricks is None for line in draft.plays):
        sizes = _by_scores(draft, rules, settings)
    else:
        sizes = _by_rules(deals, rules, settings)
        if sizes is None:
            notes.append(_("Missing hand sizes are taken from the tricks. --rounds gives others."))
            return _filled(draft, _by_tricks(deals, rules))
    if sizes:
        note = _("Missing hand sizes are taken from the rules, {rules}. --rounds gives others.")
        notes.append(Assumed(note.format(rules=rules.name)))
    return _filled(draft, sizes) if sizes else draft


def first_jump(sizes: Sizes) -> int | None:
    """The first round that breaks a run of hands that rise and fall by one card."""
    steps = [0, *(after - before for before, after in pairwise(sizes))]
    return next((at for at, size in enumerate(sizes) if size < 1 or abs(steps[at]) > 1), None)


def _filled(draft: Draft, sizes: Sizes) -> Draft:
    filled = zip(draft.deals, sizes, strict=False)
    return draft._replace(deals=[deal._replace(cards=deal.cards or size) for deal, size in filled])


def _plans(deals: Sequence[Deal], rules: Rules) -> list[Sizes]:
    """The rules' hands at each peak that has rounds enough: whole games first, then the longest."""
    players = len(deals[0].lines)
    peaks = range(peak(rules, players), rules.min_cards - 1, -1)
    plans = [hand_sizes(rules._replace(max_cards=top), players) for top in peaks]
    return sorted(
        (each for each in plans if len(each) >= len(deals)), key=lambda each: len(each) > len(deals)
    )


def _misfits(deals: Sequence[Deal], sizes: Sizes, rules: Rules) -> list[int]:
    def fits(deal: Deal, size: int) -> bool:
        return deal.cards == size if deal.cards else tricks_add_up(rules, deal.won, size)

    return [at for at, deal in enumerate(deals) if not fits(deal, sizes[at])]


def _closest(deals: Sequence[Deal], plans: Sequence[Sizes], rules: Rules) -> Sizes | None:
    return min(plans, key=lambda sizes: len(_misfits(deals, sizes, rules)), default=None)


def _given(draft: Draft, rules: Rules, settings: Settings) -> Sizes:
    deals, shaped = draft.deals, rules._replace(rounds=settings.plan, endless=False)
    if not (plans := _plans(deals, shaped)):
        cause = _("--rounds gives {given}, but the game has {rounds}.")
        given = len(hand_sizes(shaped, len(deals[0].lines)))
        raise InvalidInput(cause, given=n_rounds(given), rounds=n_rounds(len(deals)))
    if any(line.tricks for line in draft.plays):
        return _closest(deals, plans, rules) or ()
    return next((each for each in plans if rules_fit(_filled(draft, each), rules)), plans[0])


def _by_rules(deals: Sequence[Deal], rules: Rules, settings: Settings) -> Sizes | None:
    """The hands of the user's rules, unless the tricks show that the table played others."""
    if settings.rules is None or (sizes := _closest(deals, _plans(deals, rules), rules)) is None:
        return None
    smooth = first_jump([deal.cards or deal.won for deal in deals]) is None
    allowed = max(len(deals) // 5, 1) if smooth else len(deals) // 2
    if smooth and (not settings.rules_given or len(deals) < 4):
        allowed = 0
    return sizes if len(_misfits(deals, sizes, rules)) <= allowed else None


def _by_tricks(deals: Sequence[Deal], rules: Rules) -> Sizes:
    sizes = [deal.won if deal.cards is None else deal.cards for deal in deals]
    if (odd := first_jump(sizes)) is None:
        return sizes
    # A round that is one short leaves the jump at its neighbour.
    plans = [each for shape in SHAPES for each in _plans(deals, rules._replace(rounds=shape))]
    misfits = _misfits(deals, _closest(deals, plans, rules) or sizes, rules)
    if odd - 1 in misfits and odd not in misfits:
        odd -= 1
    raise AmbiguousInput(
        _(
            "The sheet gives no hand size, and the tricks of round {round} add up to "
            "{tricks}, which may be a slip."
        ),
        _(
            "Give the hand sizes with --rounds 1,2,3 or --rules, or name their column "
            "with --column."
        ),
        round=odd + 1,
        tricks=deals[odd].won,
    ).within(row_name(deals[odd].row))


def _by_scores(draft: Draft, rules: Rules, settings: Settings) -> Sizes | None:
    """Bids and scores must bear the rules' hands out. Scores alone take the user's word."""
    plans = _plans(draft.deals, rules)
    if all(line.bid is None for line in draft.plays):
        return plans[0] if plans and settings.rules_given else None
    return next(
        (each for each in plans if rules_fit(_filled(draft, each), rules, slips=False)), None
    )
