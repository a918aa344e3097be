"""Points for a round, and the streak awards on top of them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from whist_score.errors import InvalidInput
from whist_score.i18n import _
from whist_score.limits import MAX_POINTS
from whist_score.rules.formula import compile_formula
from whist_score.rules.model import Scoring, Streak
from whist_score.rules.ranges import Range, formula_range, union

# The work allowed for checking formulas, in cases tried. It covers every case of two packs.
_BUDGET, _COST_OF_BOUNDS, _FEW = 130_000, 20, 128


def points(scoring: Scoring, bid: int, tricks: int, cards: int, players: int) -> int:
    key = "missed" if bid != tricks else "made" if bid else "made_zero"
    formula = compile_formula(getattr(scoring, key))
    try:
        result = formula((bid, tricks, abs(bid - tricks), cards, players))
    except ZeroDivisionError:
        fault = _("scoring.{key} divides by zero when {case}.")
    else:
        if abs(result) <= MAX_POINTS:
            return result
        fault = _("scoring.{key} gives more than {limit} points when {case}.")
    case = f"bid = {bid}, tricks = {tricks}, cards = {cards}, players = {players}"
    raise InvalidInput(fault, key=key, case=case, limit=MAX_POINTS)


def examples(scoring: Scoring, cards: int, players: int) -> list[tuple[int, int, int]]:
    """Worked scores: a bid, the tricks won, and their points."""
    cases = (0, 0), (1, 1), (3, 3), (1, 0), (0, 1), (3, 1), (1, 3)
    return [(*case, points(scoring, *case, cards, players)) for case in cases if max(case) <= cards]


def points_range(scoring: Scoring, cards: int, players: int, bid: int | None = None) -> Range:
    """Bounds on one player's points in a round, before any streak award."""
    bids = Range(0, cards) if bid is None else Range(bid, bid)
    return _bounds(scoring, Range(cards, cards), bids, Range(0, cards), players)


def check_scoring(scoring: Scoring, sizes: Iterable[int], players: int) -> None:
    """Refuse formulas that fail for some bid and tricks in hands of these sizes."""
    hands = tuple(sorted(set(sizes)))
    if not any("cards" in formula for formula in scoring):
        hands = hands[-1:]  # The largest hand then holds every case of the smaller ones.
    if hands:
        _search(scoring, hands, players)


@lru_cache(maxsize=256)
def _search(scoring: Scoring, hands: tuple[int, ...], players: int) -> None:
    """Halve the cases until bounds clear them or they are few enough to try, smallest hands first.

    What a contrived formula leaves untried when the budget ends is refused only if it is played.
    """
    every = range(hands[-1] + 1)
    left: list[tuple[Sequence[int], ...]] = [(hands, every, every)]
    budget = _BUDGET
    while left and budget > 0:
        sizes, bids, tricks = left.pop()
        bids, tricks = (range(each[0], min(each[-1], sizes[-1]) + 1) for each in (bids, tricks))
        box = sizes, bids, tricks
        if (cases := math.prod(map(len, box))) <= _FEW:
            budget -= cases
            for cards, bid, won in product(*box):
                if max(bid, won) <= cards:
                    points(scoring, bid, won, cards, players)
            continue
        budget -= _COST_OF_BOUNDS
        of_cards, of_bids, of_tricks = (Range(each[0], each[-1]) for each in box)
        low, high, may_fail = _bounds(scoring, of_cards, of_bids, of_tricks, players)
        if may_fail or max(-low, high) > MAX_POINTS:
            side = max(range(len(box)), key=lambda at: len(box[at]))
            half = len(box[side]) // 2
            left += [
                (*box[:side], part, *box[side + 1 :])
                for part in (box[side][half:], box[side][:half])
            ]


def _bounds(scoring: Scoring, cards: Range, bids: Range, tricks: Range, players: int) -> Range:
    zero, table = Range(0, 0), (cards, Range(players, players))
    nearest = max(bids.low - tricks.high, tricks.low - bids.high, 1)
    furthest = max(bids.high - tricks.low, tricks.high - bids.low, 1)
    cases = [formula_range(scoring.missed, (bids, tricks, Range(nearest, furthest), *table))]
    if bids.low == tricks.low == 0:
        cases.append(formula_range(scoring.made_zero, (zero, zero, zero, *table)))
    made = Range(max(bids.low, tricks.low, 1), min(bids.high, tricks.high))
    if made.low <= made.high:
        cases.append(formula_range(scoring.made, (made, made, zero, *table)))
    return union(cases)


def advance_streak(streak: Streak | None, run: int, made: bool, cards: int) -> tuple[int, int]:
    """The run after one more round, and its award. Misses in a row are a negative run."""
    if streak is None or (cards == 1 and streak.one_card_rounds == "skip"):
        return run, 0
    if cards == 1 and streak.one_card_rounds == "reset":
        return 0, 0
    run = max(run, 0) + 1 if made else min(run, 0) - 1
    if abs(run) < streak.length:
        return run, 0
    return 0, streak.bonus if made else streak.penalty


def streak_range(streak: Streak | None, run: int, sizes: Iterable[int]) -> Range:
    """Bounds on the awards that a player on this run can collect in these rounds."""
    if streak is None:
        return Range(0, 0)
    counted = sum(cards > 1 or streak.one_card_rounds == "count" for cards in sizes)
    awards = (
        (max(run, 0) + counted) // streak.length * streak.bonus,
        (max(-run, 0) + counted) // streak.length * streak.penalty,
    )
    return Range(sum(min(each, 0) for each in awards), sum(max(each, 0) for each in awards))
