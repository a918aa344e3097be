"""A game's rounds may stand newest first, with nothing but its arithmetic to say so."""

from itertools import pairwise

from whist_score.imports.cells import labelled_number
from whist_score.imports.propose.draft import Draft, SheetRound
from whist_score.imports.propose.rounds import with_numbers_as_cards
from whist_score.imports.split.table import SPARE


def by_a_countdown(draft: Draft) -> Draft | None:
    """Turned over, if a column goes 5, 4, 3, 2, 1, and so may hold round numbers or hand sizes."""
    rounds = draft.rounds
    if not _may_be_turned(draft) or any(played.number is not None for played in rounds):
        return None
    for role in rounds[0].lines[0].margin:
        if role != "round" and not role.startswith(SPARE):
            continue
        numbers = [labelled_number(played.lines[0].margin.get(role, "")) or 0 for played in rounds]
        if numbers[-1] == 1 and all(after == before - 1 for before, after in pairwise(numbers)):
            return draft._replace(rounds=_numbered(rounds[::-1], role))
    return None


def by_shrinking_scores(draft: Draft) -> Draft | None:
    """Turned over, if its numbers shrink down the page, as running totals hardly do."""
    if not _may_be_turned(draft):
        return None
    first = draft.rounds[0]
    if (first.number is not None and first.cards is not None) or not shrinks(draft):
        return None
    return draft._replace(rounds=with_numbers_as_cards(reversed(draft.rounds)))


def shrinks(draft: Draft) -> bool:
    """Whether the first round's numbers are much further from 0 than the last one's."""
    first = next(filter(None, map(_magnitude, draft.rounds)), 0)
    last = next(filter(None, map(_magnitude, reversed(draft.rounds))), 0)
    return 2 * first > 3 * last


def _may_be_turned(draft: Draft) -> bool:
    return len(draft.rounds) > 1 and not draft.details


def _numbered(rounds: list[SheetRound], role: str) -> list[SheetRound]:
    """Where the column with this role was taken for the cards, the rounds are left with none."""
    numbered = [played._replace(number=number) for number, played in enumerate(rounds, 1)]
    has_a_column_of_cards = role == "round" and "cards" in rounds[0].lines[0].margin
    if has_a_column_of_cards or any(played.cards != played.number for played in numbered):
        return numbered
    return [played._replace(cards=None) for played in numbered]


def _magnitude(played: SheetRound) -> int:
    values = (value for line in played.lines for value in line.values)
    return sum(abs(value) for value in values if isinstance(value, int))
