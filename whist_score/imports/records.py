"""A sheet's rows, whatever their layout, as one line for each player in each round."""

from collections.abc import Iterator
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.exports.details import read_details
from whist_score.i18n import _
from whist_score.imports import cells
from whist_score.imports.blocks import ABOVE, Block
from whist_score.imports.cells import Row, Unsaved, bad_row, unsaved_formula
from whist_score.imports.columns import Group, Layout
from whist_score.imports.dates import has_date, was_a_pair
from whist_score.imports.headings import closing_kind, is_aggregate, row_kind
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
    made: bool | None = None
    changes: tuple["Extra", ...] = ()
    unknown: tuple["Extra", ...] = ()  # Numbers that are changes only if the scores show it.
    points: int | None = None  # For the round alone, once it is known what the scores mean.
    won_bonus: int = 0  # Taken out of `changes`, under rules whose rounds have bonuses.

    @property
    def score(self) -> int | None:
        """The number in its first score column."""
        return self.scores[0][1] if self.scores else None

    @property
    def bonus(self) -> int:
        """Its bonuses less its penalties."""
        return sum(each.points for each in self.changes if each.role != "start")


class Extra(NamedTuple):
    """Points in a column of their own, beside a round."""

    role: str  # One of CHANGES.
    heading: str
    points: int


def records(block: Block) -> Iterator[Line]:
    layout, facts = block.layout, block.facts
    for row in block.above:  # Details and totals may stand among the titles.
        if row.details:
            yield Line(row.number, "details", facts, row.details)
        elif layout.wide and row_kind(next(filter(None, row.cells), "")) == "total":
            yield from _scores_only(row, layout, facts, "total")
    written = any(read_details(row.details).written for row in block.above if row.details)
    needed = _needed(layout)
    for row in block.body:
        _check_cells(row, layout, needed)
        if not any(row.cells):
            continue
        facts = _facts(row, layout, facts)
        if details := row.details:
            written = bool(read_details(details).written)
            yield Line(row.number, "details", facts, details)
        if layout.only_totals:
            yield from _finals(row, layout, facts)
        else:
            yield from _lines(row, layout, facts, written)


def _needed(layout: Layout) -> list[int]:
    """The columns in which a failed formula would lose a value, or put it in the wrong round."""
    roles = ["cards", "date"]
    if not layout.wide or layout.detail < 3:
        roles += "round", "game", "player"
    theirs = [
        each.used if each.thin else each.used - {at for _r, at in each.scores}
        for each in layout.groups
    ]
    return sorted({layout.shared[role] for role in roles if role in layout.shared}.union(*theirs))


def _check_cells(row: Row, layout: Layout, needed: list[int]) -> None:
    """A row that is no round may hold any error, and hand sizes can be done without."""
    for at in needed:
        cell = row.at(at)
        if isinstance(cell, Unsaved):
            if at != layout.shared.get("cards") and _could_be_a_round(row, layout, empty=True):
                raise unsaved_formula(cell)
        elif cell and cells.is_error(cell) and _could_be_a_round(row, layout, empty=False):
            cause = _("{text} is a spreadsheet's error, where a value belongs.")
            raise bad_row(row.number, cause, _("Type the value into that cell."), text=quoted(cell))


def _could_be_a_round(row: Row, layout: Layout, empty: bool) -> bool:
    """`empty` is the answer for a row with nothing in it."""
    if not any(row.cells):
        return empty
    labels = (row.at(layout.shared.get(role)) for role in ("round", "cards"))
    named = any(cells.labelled_number(each) is not None for each in labels) or has_date(
        row.at(layout.shared.get("date"))
    )
    return not _sums_up(row, layout) and (named or layout.has_values(row))


def _finals(row: Row, layout: Layout, facts: dict[str, str]) -> Iterator[Line]:
    """A row of a list of games."""
    if _sums_up(row, layout) or (not layout.wide and row_kind(facts.get("player", "")) == "total"):
        return
    if not layout.has_values(row):
        return
    for group in layout.groups:
        name = group.name or facts.get("player", "")
        scores = sorted(each for each in _scores(row, group, name) if each[1] is not None)
        if scores:  # A total comes after points in the alphabet, and so is preferred.
            yield Line(row.number, "final", facts, name, scores=(scores[-1],))


def _sums_up(row: Row, layout: Layout) -> str:
    """The word that starts a row such as "Total" or "Average", whatever column it is under."""
    at, cell = next((at, cell) for at, cell in enumerate(row.cells) if cell)
    sums = is_aggregate(cell) or (row_kind(cell[:-4]) == "total" and cell[-4:].isdigit())
    return cell if sums and at != layout.shared.get("player") else ""


def _facts(row: Row, layout: Layout, above: dict[str, str]) -> dict[str, str]:
    """A cell left empty, or merged with the one above, repeats it where that makes sense."""
    own = {role: cell for role, at in layout.shared.items() if (cell := row.at(at))}
    if label := _sums_up(row, layout):
        own = {role: cell for role, cell in own.items() if cell != label}
    has_values = layout.has_values(row)
    if not (has_values or row.details):
        # Words on a row of their own, under the date column, need not be a date.
        own = {role: cell for role, cell in own.items() if role != "date" or has_date(cell)}
    repeated = ["game", "date", "title", ABOVE]
    if own.get("game", above.get("game")) != above.get("game"):
        repeated = [role for role in repeated if role != "title" or role not in layout.shared]
    if has_values and not layout.wide:
        if "player" not in own:
            repeated.append("player")
        elif own.get("round", above.get("round")) == above.get("round"):
            repeated += ["round", "cards"]
    return {role: above[role] for role in repeated if role in above} | own


def _lines(row: Row, layout: Layout, facts: dict[str, str], written: bool) -> Iterator[Line]:
    """With `written`, points alone make a play, as in our own sheet of a game kept as written."""
    labels = [cell for role in ("round", "cards") if (cell := row.at(layout.shared.get(role)))]
    summary = _sums_up(row, layout)
    numbered = not summary and any(cells.labelled_number(label) is not None for label in labels)
    kind = None if numbered else _kind(row, layout, labels)
    if labels[:1] == ["0"] and not _has_bids(row, layout):
        kind = "start"
    if kind:
        yield from _scores_only(row, layout, facts, kind)
    elif numbered or (not summary and _is_a_round(row, layout, labels)):
        scores_do = written or (layout.detail < 3 and (not layout.wide or _has_bids(row, layout)))
        played = [line for group in layout.groups for line in _play(row, group, facts, scores_do)]
        if not played and layout.detail == 1 and layout.wide:  # Nobody scored, or it is to come.
            played = [Line(row.number, "play", facts, group.name) for group in layout.groups]
        yield from played or [Line(row.number, "unread", facts)]
    elif not row.details and any(cells.number(cell) is not None for cell in row.cells):
        # Scores alone, with no word beside them, are the totals.
        bare = not any(cells.is_text(cell) for cell in row.cells)
        found = [*_scores_only(row, layout, facts, "total")]
        unread = [line._replace(kind="unread") for line in found] or [
            Line(row.number, "unread", facts)
        ]
        yield from found if bare and found else unread


def _kind(row: Row, layout: Layout, labels: list[str]) -> str | None:
    theirs = {at for group in layout.groups for at in (group.bid, group.tricks)}
    theirs.add(layout.shared.get("note"))
    words = (cell for at, cell in enumerate(row.cells) if at not in theirs and cells.is_text(cell))
    if kind := next(filter(None, map(row_kind, [*labels, *words])), None):
        return kind
    has_points = any(cells.number(cell) is not None for cell in row.cells)
    return closing_kind(labels[0]) if labels and has_points else None


def _has_bids(row: Row, layout: Layout) -> bool:
    return any(cells.is_value(row.at(group.bid)) for group in layout.groups)


def _is_a_round(row: Row, layout: Layout, labels: list[str]) -> bool:
    """Whether a row with no round number holds a round's values all the same."""
    if layout.detail == 1 and layout.shared.keys() & {"round", "cards"}:
        return False
    whole = [
        bool(cells.pair(row.at(group.bid)))
        if group.packed
        else all(cells.number(row.at(at)) is not None for at in group.keys)
        for group in layout.groups
    ]
    return all(whole) if labels else any(whole)


def _play(row: Row, group: Group, facts: dict[str, str], scores_do: bool) -> list[Line]:
    """The player's line; or, if they sat the round out, any bonus that they got all the same."""
    name = group.name or facts.get("player", "")
    changes = _changes(row, group, name) if group.changes else ()
    filled = [*group.keys, *(at for _role, at in group.scores)] if scores_do else group.keys
    if all(cells.is_blank(row.at(at)) for at in filled):
        return [as_a_line(each, Line(row.number, "", facts, name)) for each in changes]
    if not name:
        raise bad_row(row.number, _("This row names no player."))
    bid, scores = row.at(group.bid), _scores(row, group, name)
    if not group.packed:
        values = _value(row, bid, name), _value(row, row.at(group.tricks), name)
    elif pair := cells.pair(bid):
        values, scores = pair[:2], (*scores, ("points", pair[2]))
    else:
        raise _not_a_pair(row, name, bid)
    mark, scored = row.at(group.made), any(value is not None for _role, value in scores)
    made = group.legend.read(mark) if mark or scored or not scores else None
    loose = ((heading, cells.number(row.at(at))) for heading, at in group.sparse)
    unknown = tuple(Extra("bonus", heading, points) for heading, points in loose if points)
    (bids, tricks), packed = values, group.packed
    return [
        Line(row.number, "play", facts, name, bids, tricks, scores, packed, made, changes, unknown)
    ]


def _not_a_pair(row: Row, name: str, cell: str) -> InvalidInput:
    cause, hint = _("{name} has {text}, where a pair such as 2/1 belongs."), ""
    if was_a_pair(cell):
        cause = _("{name} has {text}: the spreadsheet has turned a pair such as 2/1 into a date.")
        hint = _("Type those pairs again, in cells that are formatted as text.")
    return bad_row(row.number, cause, hint, name=quoted(name), text=quoted(cell))


def _changes(row: Row, group: Group, name: str) -> tuple[Extra, ...]:
    """A penalty takes away, with or without its minus sign."""
    found = ((role, heading, _value(row, row.at(at), name)) for role, heading, at in group.changes)
    return tuple(
        Extra(role, heading, -abs(points) if role == "penalty" else points)
        for role, heading, points in found
        if points
    )


def as_a_line(extra: Extra, beside: Line) -> Line:
    kind = "start" if extra.role == "start" else "adjust"
    facts = beside.facts | {"note": beside.facts.get("note") or extra.heading}
    return Line(beside.row, kind, facts, beside.name, scores=(("points", extra.points),))


def _scores_only(row: Row, layout: Layout, facts: dict[str, str], kind: str) -> Iterator[Line]:
    for group in layout.groups:
        name = group.name or row.at(layout.shared.get("player"))
        scores = [(role, cells.number(row.at(at))) for role, at in group.scores]
        others = {group.bid, group.tricks, group.made}
        others |= set() if kind == "total" else {at for *_about, at in group.changes}
        loose = [cells.number(row.at(at)) for at in others if row.at(at)]
        if len(loose) == 1 and all(value is None for _role, value in scores):
            scores = [("points", loose[0])]
        filled = tuple(score for score in scores if score[1] is not None)
        if kind not in ("total", "final"):
            _check_adjustment(row, group, name, filled[0][1] if filled else None, kind)
        if filled and name and (group.name or kind != "total" or not row_kind(name)):
            yield Line(
                row.number, "adjust" if kind == "penalty" else kind, facts, name, scores=filled
            )


def _check_adjustment(row: Row, group: Group, name: str, points: int | None, kind: str) -> None:
    if points is None:
        for at in sorted(group.used):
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
        hint = _("Type the number alone, or empty the cell if they did not play.")
        raise bad_row(row.number, cause, hint, name=quoted(name), text=quoted(cell))
    return value
