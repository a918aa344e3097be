"""Points for a round, and the streak awards on top of them."""

from collections.abc import Iterable
from itertools import product

from whist_score.errors import InvalidInput
from whist_score.i18n import _
from whist_score.limits import MAX_POINTS
from whist_score.rules.formula import compile_formula
from whist_score.rules.model import Scoring, Streak
from whist_score.rules.ranges import Range, formula_range, union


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
    zero, table = Range(0, 0), (Range(cards, cards), Range(players, players))
    bids = Range(0, cards) if bid is None else Range(bid, bid)
    worst_miss = max(bids.high, cards - bids.low)
    cases = [formula_range(scoring.missed, (bids, Range(0, cards), Range(1, worst_miss), *table))]
    if bids.low == 0:
        cases.append(formula_range(scoring.made_zero, (zero, zero, zero, *table)))
    if bids.high > 0:
        made = Range(max(bids.low, 1), bids.high)
        cases.append(formula_range(scoring.made, (made, made, zero, *table)))
    return union(cases)


def check_scoring(scoring: Scoring, sizes: Iterable[int], players: int) -> None:
    """Refuse formulas that fail for some bid and tricks in hands of these sizes."""
    hands = sorted(set(sizes))
    if not any("cards" in formula for formula in scoring):
        hands = hands[-1:]  # The largest hand then holds every case of the smaller ones.
    for cards in hands:
        low, high, may_fail = points_range(scoring, cards, players)
        if may_fail or max(-low, high) > MAX_POINTS:
            for bid, tricks in product(range(cards + 1), repeat=2):
                points(scoring, bid, tricks, cards, players)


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
