"""The hand sizes of a sheet that names none: those of the plan that its rounds fit best."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import islice, product

from whist_score.errors import InvalidInput
from whist_score.i18n import _, n_rounds
from whist_score.imports.cells import labelled_number
from whist_score.imports.columns import steps_along
from whist_score.imports.rounds import Deal
from whist_score.limits import MAX_HAND, MAX_PLAYERS, MIN_PLAYERS
from whist_score.rules.hands import hand_sizes, most_cards, peak
from whist_score.rules.model import SHAPES, Plan, Rules

Sizes = tuple[int, ...]
_REPEATS: tuple[int | str, ...] = 1, 2, "players"  # Of the smallest hand, and of the largest.


def likeliest(
    deals: Sequence[Deal], rules: Rules, plan: Plan, fits: Callable[[int, int], bool]
) -> list[Sizes]:
    """The plans that fewest rounds misfit, of the first kind that has any.

    `fits` is given a round's position and a hand size. `plan` is the user's word.
    """
    players = min(max(len(deals[0].lines), MIN_PLAYERS), MAX_PLAYERS)
    kinds = [_in_the_margin(deals), *_usual(rules, players, len(deals))]
    if plan:
        shaped = rules._replace(rounds=plan, endless=False)
        if not any(kinds := _by_rules(shaped, players, len(deals))):
            cause = _("--rounds gives {given}, but the game has {rounds}.")
            given = len(hand_sizes(shaped, players))
            raise InvalidInput(cause, given=n_rounds(given), rounds=n_rounds(len(deals)))
    fit = cache(lambda at, size: deals[at].cards == size if deals[at].cards else fits(at, size))
    best, least = [*next(filter(None, kinds), [])[:1]], len(deals) // 2 + 1  # Past it, all are bad.
    for kind in filter(None, kinds):
        odd = ((at for at, size in enumerate(sizes) if not fit(at, size)) for sizes in kind)
        misfits = [len([*islice(each, least)]) for each in odd]
        if min(misfits) < least:
            least = min(misfits)
            best = [sizes for sizes, count in zip(kind, misfits, strict=True) if count == least]
        if not least:
            break
    return best


def _in_the_margin(deals: Sequence[Deal]) -> list[Sizes]:
    """Columns under an unknown heading that go as hands do, or are just the tricks won."""
    found = []
    for role in (role for role in deals[0].lines[0].facts if role.startswith("#")):
        sizes = [labelled_number(deal.lines[0].facts.get(role, "")) or 0 for deal in deals]
        won = sum(size == deal.won for size, deal in zip(sizes, deals, strict=True))
        hands = 2 * won > len(deals) or (steps_along(sizes) and len({*sizes}) > 1)
        if hands and all(1 <= size <= MAX_HAND for size in sizes):
            found.append(tuple(sizes))
    return found


def _by_rules(rules: Rules, players: int, rounds: int) -> list[list[Sizes]]:
    """At each peak that the deck allows: whole games, then those that were cut short."""
    peaks = range(peak(rules, players), rules.min_cards - 1, -1)
    plans = [hand_sizes(rules._replace(max_cards=top), players) for top in peaks]
    whole = [each for each in plans if len(each) == rounds]
    short = [each[:rounds] for each in plans if len(each) > rounds]
    return [[*dict.fromkeys(whole)], [*dict.fromkeys(short)]]


@lru_cache(maxsize=64)
def _usual(rules: Rules, players: int, rounds: int) -> list[list[Sizes]]:
    """The rules' own plans, then those of any table."""
    plain = rules._replace(max_cards=None, keep_back=0, repeat_lowest=1, repeat_highest=1)
    shapes = [plain._replace(rounds=shape, endless=False, step=1, min_cards=1) for shape in SHAPES]
    others = [_by_rules(each, players, rounds) for each in shapes]
    repeating = (
        each._replace(repeat_lowest=lowest, repeat_highest=highest)
        for each, lowest, highest in product(shapes, _REPEATS, _REPEATS)
    )
    rest = [sizes for each in repeating for sizes in _by_rules(each, players, rounds)[0]]
    rest += [(size,) * rounds for size in range(1, most_cards(plain, players) + 1)]
    whole, short = ([*dict.fromkeys(s for own in others for s in own[k])] for k in (0, 1))
    return [*_by_rules(rules, players, rounds), whole, short, rest]
