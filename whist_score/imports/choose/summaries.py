"""Finding the tables that only sum up a game which the file has elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_score.imports.choose.result import Detail, Result


class _Original(NamedTuple):
    result: Result
    tables: set[int]  # Those that tell of it. Each may do so only once.


def find_summaries(results: Sequence[Result]) -> set[int]:
    """The places of those whose totals another table has, in as much detail or more."""
    if len({result.source.number for result in results}) == 1:
        return set()

    def precedence(place: int) -> tuple[int, bool, bool, bool]:
        result = results[place]
        return (
            -result.detail,
            bool(result.written_totals),
            not result.players_proven,
            not result.date,
        )

    by_totals: dict[str, list[_Original]] = {}
    summaries = set()
    for place in sorted(range(len(results)), key=precedence):
        result, table = results[place], results[place].source.number
        originals = (
            original
            for totals in result.possible_totals | result.written_totals
            for original in by_totals.get(totals, ())
            if table not in original.tables and _may_sum_up(result, original.result)
        )
        if original := next(originals, None):
            original.tables.add(table)
            summaries.add(place)
        elif len(result.possible_totals) == 1:
            [totals] = result.possible_totals
            by_totals.setdefault(totals, []).append(_Original(result, {table}))
    return summaries


def _may_sum_up(copy: Result, original: Result) -> bool:
    if copy.exported or copy.proposal.round_count not in (0, original.proposal.round_count):
        return False
    if differ(copy.date, original.date):
        return False
    if differ(copy.proposal.key.game, original.proposal.key.game):
        return False
    return not _are_of_a_kind(copy, original)


def _are_of_a_kind(copy: Result, original: Result) -> bool:
    """Tables that say the same things in the same layout are two games, or one pasted twice."""
    layout, other = copy.source.layout, original.source.layout
    if (layout.margin, layout.parts, copy.detail) != (other.margin, other.parts, original.detail):
        return False
    return copy.detail == Detail.BIDS or copy.running == original.running


def differ(text: str, other: str) -> bool:
    """One that is not given differs from none."""
    return bool(text and other and text != other)
