"""Tables of bare numbers: whether they are points at all, and what their empty cells mean."""

from collections.abc import Iterable, Sequence
from itertools import islice

from whist_score.errors import AmbiguousInput
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports.cells import row_name
from whist_score.imports.records import Line
from whist_score.imports.rounds import Deal, Draft
from whist_score.imports.settings import Settings

_ROWS_OF_PLACES = 30
_LONG_ABSENCE = 3  # Rounds. Fewer empty cells are rounds of no points.


def trimmed(draft: Draft) -> Draft:
    """Without the rounds still to be played, and the columns that nobody uses."""
    written = [line for line in draft.plays if any(each[1] is not None for each in line.scores)]
    if not any(each[1] for line in written for each in line.scores):
        return draft._replace(deals=[])
    rows, names = {line.row for line in written}, {line.name for line in written}
    deals = [
        deal._replace(lines=[line for line in deal.lines if line.name in names])
        for deal in draft.deals
    ]
    deals = [deal for deal in deals if deal.lines]
    while not rows & {line.row for line in deals[-1].lines}:
        deals.pop()
    return draft._replace(deals=deals)


def check_they_are_points(draft: Draft, settings: Settings) -> None:
    """Tricks alone, or bids and tricks on alternate rows, can look like scores."""
    unread = sorted({line.row for line in draft.others if line.kind == "unread"})
    if len(unread) > 2 and 4 * len(unread) >= 3 * len(draft.deals):
        cause = _("Each round has several rows, and their labels are not known.")
        hint = _("Name the labels, as in --column bid=LABEL --column tricks=LABEL.")
        raise AmbiguousInput(cause, hint).within(row_name(unread[0]))
    if not settings.scores and 2 * sum(map(_are_tricks, draft.deals)) >= max(len(draft.deals), 3):
        cause = _("These numbers add up to the hands, as tricks do, and no column has bids.")
        hint = _("If they are points, add --scores round.")
        raise AmbiguousInput(cause, hint).within(row_name(draft.deals[0].row))


def check_they_are_not_places(table: Iterable[Draft]) -> None:
    """`table` is the games of one table. Two rows of 1, 2, 3 could be chance."""
    rows = (
        lines for each in table for lines in [deal.lines for deal in each.deals] or [each.finals]
    )
    first = [*islice(rows, _ROWS_OF_PLACES)]
    if len(first) > 2 and all(map(_are_places, first)):
        cause = _("These numbers look like places, where 1 is the best, and not like points.")
        hint = _("If the highest wins, add --scores round, or --scores final for whole games.")
        raise AmbiguousInput(cause, hint).within(row_name(first[0][0].row))


def _are_tricks(deal: Deal) -> bool:
    values = [line.score or 0 for line in deal.lines]
    return min(values) >= 0 and sum(values) == deal.cards


def _are_places(lines: Sequence[Line]) -> bool:
    values = sorted(line.score or 0 for line in lines)
    return len(values) > 2 and all(each == values.index(each) + 1 for each in values)


def with_empty_cells(draft: Draft) -> Draft:
    """Everyone is in every round; or came late or left early, if the sheet has no other gaps."""
    present: dict[str, tuple[Line, list[int]]] = {}
    for at, deal in enumerate(draft.deals):
        for line in (each for each in deal.lines if each.scores):
            present.setdefault(person(line.name), (line, []))[1].append(at)
    deals, count = [deal._replace(lines=[*deal.lines]) for deal in draft.deals], len(draft.deals)
    steady = all(len(rounds) == rounds[-1] + 1 - rounds[0] for _line, rounds in present.values())
    steady = steady and all(sum(bool(line.scores) for line in deal.lines) > 1 for deal in deals)
    for name, (line, rounds) in present.items():
        first = rounds[0] if steady and rounds[0] >= _LONG_ABSENCE else 0
        end = rounds[-1] + 1 if steady and count - rounds[-1] > _LONG_ABSENCE else count
        for deal in deals[first:end]:
            beside = deal.lines[0]
            missing = all(person(each.name) != name for each in deal.lines)
            if missing and "player" not in beside.facts:  # A missing row may be a misspelt name.
                deal.lines.append(Line(beside.row, "play", beside.facts, line.name))
    order = {name: at for at, name in enumerate(present)}
    for deal in deals:
        deal.lines.sort(key=lambda line: order.get(person(line.name), len(order)))
    return draft._replace(deals=deals)
