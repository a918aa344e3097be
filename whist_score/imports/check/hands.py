"""Giving hand sizes to the rounds of a sheet that names none."""

from functools import partial

from whist_score.i18n import _, n_cards
from whist_score.imports.check.mismatches import Fault, Mismatch
from whist_score.imports.check.plans import Sizes, likeliest_plans
from whist_score.imports.check.tricks import adding_up, lacks_tricks, possible_tricks
from whist_score.imports.propose.case import Case
from whist_score.imports.propose.draft import SheetRound
from whist_score.imports.propose.readings import Reading
from whist_score.rules.model import Rules
from whist_score.rules.predicates import tricks_add_up


def with_hand_sizes(
    case: Case, reading: Reading, rounds: list[SheetRound], mismatches: list[Mismatch]
) -> list[SheetRound]:
    """With a hand size for each round, as far as anything shows it."""
    settings, has_tricks = case.settings, reading.tricks is not None
    if all(played.cards or played.as_written for played in rounds):
        return rounds
    if reading.as_written and not (has_tricks or settings.plan):
        return rounds
    smallest = tuple(map(_smallest_hand, rounds))
    fits = partial(_fits, case.rules, reading)
    plans = likeliest_plans(rounds, case.rules, settings.plan, fits) or [smallest]
    goes_by_tricks = has_tricks and not settings.plan
    if goes_by_tricks and (off_plan := _off_plan(case, reading, rounds, plans[0])):
        mismatches += off_plan
        plans = [smallest]
    any_plan_would_do = reading.has_scores_alone and not (settings.rules_given or settings.plan)
    sized = []
    for played, sizes in zip(rounds, zip(*plans, strict=True), strict=True):
        # Where no tricks say which of several plans it was, only a size that they share is known.
        is_guessed = any_plan_would_do or (not has_tricks and len({*sizes}) > 1)
        sized.append(
            played if played.cards else played._replace(cards=sizes[0], cards_guessed=is_guessed)
        )
    return sized


def _smallest_hand(played: SheetRound) -> int:
    return max(played.tricks_won, 1, *(line.bid or 0 for line in played.lines))


def _fits(rules: Rules, reading: Reading, played: SheetRound, size: int) -> bool:
    if lacks_tricks(played):
        if not reading.as_written:
            return bool(adding_up(possible_tricks(played, size, rules), size, rules))
        if reading.tricks is None:
            return True
    if size < _smallest_hand(played):
        return False
    return not played.is_scored or tricks_add_up(rules, played.tricks_won, size)


def _off_plan(
    case: Case, reading: Reading, rounds: list[SheetRound], plan: Sizes
) -> list[Mismatch]:
    """Under rules that the user named, a few rounds off the plan are left to show as miscounts."""
    text = _("The tricks of round {round} add up to {tricks}, where a hand of {cards} was due.")
    mismatches = []
    for number, (played, size) in enumerate(zip(rounds, plan, strict=True), 1):
        if not (played.cards or _fits(case.rules, reading, played, size)):
            said = text.format(round=number, tricks=played.tricks_won, cards=n_cards(size))
            mismatches.append(Mismatch(played.row, Fault.HANDS, said))
    return [] if case.settings.rules_given and 4 * len(mismatches) <= len(rounds) else mismatches
