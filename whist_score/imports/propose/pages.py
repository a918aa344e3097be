"""A game that goes on under a repeated header, on another worksheet, or past midnight.

Each such piece of it is a *page*.
"""

from collections.abc import Sequence

from whist_score.game.names import person
from whist_score.imports.dates import same_evening
from whist_score.imports.propose.draft import Draft, GameKey, SheetRound
from whist_score.imports.propose.order import by_a_countdown
from whist_score.imports.propose.proposal import Misfit
from whist_score.imports.propose.rounds import in_sheet_order, with_numbers_as_cards
from whist_score.imports.split.rows import is_a_caption
from whist_score.limits import MAX_HAND, MAX_PLAYERS, MIN_PLAYERS
from whist_score.rules.hands import hand_sizes
from whist_score.rules.model import Rules


def rounds_across_pages(
    earlier: Draft, later: Draft, rules: Rules, misfit: Misfit
) -> list[SheetRound] | None:
    """The rounds of both, if they are pages of one game."""
    if not _may_be_one_game(earlier, later):
        return None
    if _counts_on(earlier.rounds, later.rounds):
        return earlier.rounds + later.rounds
    if _stands_newest_first(earlier.rounds):
        opening = (by_a_countdown(later) or later).rounds
        if _counts_on(opening, earlier.rounds):
            return opening + earlier.rounds
    if is_a_caption(later.in_margin("title")):
        return None
    before, after = _by_hands(earlier.rounds), _by_hands(later.rounds)
    sizes, later_sizes = _sizes(before), _sizes(after)
    if not (sizes and later_sizes) or abs(later_sizes[0] - sizes[-1]) > 1:
        return None
    if _is_planned([*sizes, *later_sizes], rules, len(earlier.names)):
        return before + after
    if _opens_alike(sizes, later_sizes):
        return None
    if _is_in_mid_course(sizes, later_sizes[0]):
        return before + after
    together = earlier._replace(rounds=before + after, labelled=earlier.labelled + later.labelled)
    totals_run_on = misfit(together) < misfit(later)
    return together.rounds if totals_run_on else None


def _may_be_one_game(earlier: Draft, later: Draft) -> bool:
    if not (earlier.rounds and later.rounds) or earlier.slots != later.slots or later.details:
        return False
    if not _keys_agree(earlier.rounds[-1].lines[0].game_key, later.first_line.game_key):
        return False
    return not {*map(person, earlier.names)}.isdisjoint(map(person, later.names))


def _keys_agree(earlier: GameKey, later: GameKey) -> bool:
    if earlier.game or later.game:
        return earlier.game == later.game
    return later.date in ("", earlier.date) or same_evening(earlier.date, later.date)


def _counts_on(first: Sequence[SheetRound], second: Sequence[SheetRound]) -> bool:
    last_number = first[-1].number
    return last_number is not None and second[0].number == last_number + 1


def _stands_newest_first(rounds: Sequence[SheetRound]) -> bool:
    return rounds[0].row >= rounds[-1].row


def _by_hands(rounds: list[SheetRound]) -> list[SheetRound]:
    """With the page's numbers taken for hand sizes. Empty if it has both."""
    if rounds[0].number is None:
        return rounds
    if any(sheet_round.cards not in (None, sheet_round.number) for sheet_round in rounds):
        return []
    return with_numbers_as_cards(in_sheet_order(rounds))


def _sizes(rounds: Sequence[SheetRound]) -> list[int]:
    return [sheet_round.cards for sheet_round in rounds if sheet_round.cards]


def _is_planned(sizes: Sequence[int], rules: Rules, players: int) -> bool:
    """Whether the rules deal these hands in one game, with their largest for its peak."""
    if rules.endless or not rules.min_cards <= max(sizes) <= MAX_HAND:
        return False
    players = min(max(players, MIN_PLAYERS), MAX_PLAYERS)
    plan = hand_sizes(rules._replace(max_cards=max(sizes)), players)
    return plan[: len(sizes)] == tuple(sizes)


def _opens_alike(sizes: Sequence[int], later_sizes: Sequence[int]) -> bool:
    """Whether the later page begins with the same hands, up to their first change."""
    length = next((place + 1 for place, size in enumerate(sizes) if size != sizes[0]), len(sizes))
    return later_sizes[:length] == sizes[:length]


def _is_in_mid_course(sizes: Sequence[int], following: int) -> bool:
    """Whether the next hand is a step on, in a game that has not come back to its first."""
    is_complete = len(sizes) > 1 and sizes[-1] == sizes[0]
    return following not in (sizes[0], sizes[-1]) and not is_complete
