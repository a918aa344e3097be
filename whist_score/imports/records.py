"""A sheet's rows, whatever their layout, as one line for each player in each round."""

from collections.abc import Iterator
from typing import NamedTuple

from whist_score.i18n import _
from whist_score.imports import cells
from whist_score.imports.blocks import Block
from whist_score.imports.cells import Row, bad_row
from whist_score.imports.columns import Group, Layout
from whist_score.imports.dates import has_date
from whist_score.imports.headings import is_aggregate, row_kind
from whist_score.text import quoted


class Line(NamedTuple):
    row: int
    kind: str  # "play", "details", a kind of labelled row, or "unread" for a row left out.
    facts: dict[str, str]  # The cells that are not one player's, by role.
    name: str = ""
    bid: int | None = None
    tricks: int | None = None
    scores: tuple[tuple[str, int | None], ...] = ()  # Each score column's role and value.
    packed: str | None = None


def records(block: Block) -> Iterator[Line]:
    layout, facts = block.layout, block.facts
    for row in block.above:  # Details and totals may stand among the titles.
        if row.details:
            yield Line(row.number, "details", facts, row.details)
        elif layout.wide and row_kind(next(filter(None, row.cells))) == "total":
            yield from _scores_only(row, layout, facts, "total")
    for row in block.body:
        facts = _facts(row, layout, facts)
        yield from _lines(row, layout, facts)


def _sums_up(row: Row, layout: Layout) -> str:
    """The word that starts a row such as "Total" or "Average", whatever column it is under."""
    at, cell = next((at, cell) for at, cell in enumerate(row.cells) if cell)
    return cell if at != layout.shared.get("player") and is_aggregate(cell) else ""


def _facts(row: Row, layout: Layout, above: dict[str, str]) -> dict[str, str]:
    """A cell left empty, or merged with the one above, repeats it where that makes sense."""
    own = {role: cell for role, at in layout.shared.items() if (cell := row.at(at))}
    if label := _sums_up(row, layout):
        own = {role: cell for role, cell in own.items() if cell != label}
    if not (row.details or layout.has_values(row)):
        # Words on a row of their own, under the date column, need not be a date.
        own = {role: cell for role, cell in own.items() if role != "date" or has_date(cell)}
    repeated = ["game", "date", "title"]
    if own.get("game", above.get("game")) != above.get("game"):
        repeated = [role for role in repeated if role != "title" or role not in layout.shared]
    if not layout.wide and layout.has_values(row):
        if "player" not in own:
            repeated.append("player")
        elif own.get("round", above.get("round")) == above.get("round"):
            repeated += ["round", "cards"]
    return {role: above[role] for role in repeated if role in above} | own


def _lines(row: Row, layout: Layout, facts: dict[str, str]) -> Iterator[Line]:
    if details := row.details:
        yield Line(row.number, "details", facts, details)
    labels = [cell for role in ("round", "cards") if (cell := row.at(layout.shared.get(role)))]
    summary = _sums_up(row, layout)
    numbered = not summary and any(cells.labelled_number(label) is not None for label in labels)
    theirs = {at for group in layout.groups for at in (group.bid, group.tricks)}
    theirs.add(layout.shared.get("note", -1))
    words = (cell for at, cell in enumerate(row.cells) if at not in theirs and cells.is_text(cell))
    kind = None if numbered else next(filter(None, map(row_kind, [*labels, *words])), None)
    if kind:
        yield from _scores_only(row, layout, facts, kind)
    elif numbered or (not summary and _is_a_round(row, layout, labels)):
        played = [line for group in layout.groups if (line := _play(row, group, facts))]
        yield from played or [Line(row.number, "unread", facts)]
    elif not details and any(cells.number(cell) is not None for cell in row.cells):
        # Scores alone, with no word beside them, are the totals.
        bare = not any(cells.is_text(cell) for cell in row.cells)
        totals = list(_scores_only(row, layout, facts, "total")) if bare else []
        yield from totals or [Line(row.number, "unread", facts)]


def _is_a_round(row: Row, layout: Layout, labels: list[str]) -> bool:
    """Whether a row with no round number holds bids and tricks all the same."""
    whole = [
        bool(cells.pair(row.at(group.bid)))
        if group.packed
        else None not in (cells.number(row.at(group.bid)), cells.number(row.at(group.tricks)))
        for group in layout.groups
    ]
    return all(whole) if labels else any(whole)


def _play(row: Row, group: Group, facts: dict[str, str]) -> Line | None:
    bid, tricks = row.at(group.bid), row.at(group.tricks)
    if cells.is_blank(bid) and cells.is_blank(tricks):
        return None
    name = group.name or facts.get("player", "")
    if not name:
        raise bad_row(row.number, _("This row names no player."))
    line = Line(row.number, "play", facts, name, scores=_scores(row, group, name))
    if not group.packed:
        return line._replace(bid=_value(row, bid, name), tricks=_value(row, tricks, name))
    if (pair := cells.pair(bid)) is None:
        cause = _("{name} has {text}, where a pair such as 2/1 belongs.")
        hint = _("Spreadsheets turn 1/1 into a date unless the cell is formatted as text.")
        raise bad_row(
            row.number, cause, hint if has_date(bid) else "", name=quoted(name), text=quoted(bid)
        )
    scores = (*line.scores, ("points", pair[2]))
    return line._replace(bid=pair[0], tricks=pair[1], scores=scores, packed=group.packed)


def _scores_only(row: Row, layout: Layout, facts: dict[str, str], kind: str) -> Iterator[Line]:
    for group in layout.groups:
        name = group.name or row.at(layout.shared.get("player"))
        scores = [(role, cells.number(row.at(at))) for role, at in group.scores]
        loose = [cells.number(row.at(at)) for at in {group.bid, group.tricks} if row.at(at)]
        if len(loose) == 1 and all(value is None for _role, value in scores):
            scores = [("points", loose[0])]
        filled = tuple(score for score in scores if score[1] is not None)
        if kind != "total":
            _check_adjustment(row, group, name, filled[0][1] if filled else None, kind)
        if filled and name and (group.name or kind != "total" or not row_kind(name)):
            yield Line(
                row.number, "adjust" if kind == "penalty" else kind, facts, name, scores=filled
            )


def _check_adjustment(row: Row, group: Group, name: str, points: int | None, kind: str) -> None:
    if points is None:
        for at in (group.bid, group.tricks, *(at for _role, at in group.scores)):
            _value(row, row.at(at), name)
    elif points > 0 and kind == "penalty":
        cause = _(
            "A penalty of {points} could add or take away. Write -{points}, or call it a bonus."
        )
        raise bad_row(row.number, cause, points=points)


def _scores(row: Row, group: Group, name: str) -> tuple[tuple[str, int | None], ...]:
    return tuple((role, _value(row, row.at(at), name)) for role, at in group.scores)


def _value(row: Row, cell: str, name: str) -> int | None:
    value = cells.number(cell)
    if value is None and not cells.is_blank(cell):
        cause = _("{name} has {text}, where a whole number belongs.")
        raise bad_row(row.number, cause, name=quoted(name), text=quoted(cell))
    return value
