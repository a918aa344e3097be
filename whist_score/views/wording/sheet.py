"""The score sheet's text, for every format."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_score.game.events import Part
from whist_score.game.scoresheet import Box, SheetRow, scoresheet
from whist_score.game.state import Adjustment, Round, State
from whist_score.i18n import _, pgettext
from whist_score.rules.cards import SYMBOLS
from whist_score.views.wording.marks import (
    AWARD,
    BLIND,
    DEALER,
    FORCED,
    MADE,
    MISSED,
    WRITTEN,
    signed,
)
from whist_score.views.wording.results import crowned_name, made_mark, points_text


class BoxText(NamedTuple):
    deals: str = ""
    bid: str = ""
    tricks: str = ""
    mark: str = ""
    points: str = ""
    total: str = ""

    @property
    def play(self) -> str:
        """Such as "*2/1"."""
        return self.deals + self.bid + (f"/{self.tricks}" if self.tricks else "")

    def numbers(self, bid: int, tricks: int) -> str:
        """Such as "2/1", with its halves padded to these widths."""
        return f"{self.bid:>{bid}}{'/' if self.tricks else ' '}{self.tricks:<{tricks}}"


class RowText(NamedTuple):
    round: str
    cards: str
    marks: str
    boxes: list[BoxText]  # One for each of the game's names.


class SheetText(NamedTuple):
    names: list[str]
    rows: list[RowText]
    totals: list[str]
    key: list[str]
    notes: list[str]


def sheet_text(state: State, blank: bool = False) -> SheetText:
    """With `blank`, a sheet to fill in by hand."""
    rows = [_row_text(state, row) for row in scoresheet(state, blank)]
    if state.only_totals and not blank:
        rows = [RowText(WRITTEN, "", "", [BoxText(total=str(each)) for each in state.totals])]
    if blank:
        return SheetText([*state.names], rows, [""] * len(state.names), _key(rows, blank), [])
    names = [crowned_name(state, player) for player in range(len(state.names))]
    for player in set(range(len(names))) - set(state.ranked):
        names[player] = _("{name} (left)").format(name=names[player])
    return SheetText(names, rows, [*map(str, state.totals)], _key(rows, blank), _notes(state))


def box_text(box: Box) -> BoxText:
    bid, tricks, total = ("" if n is None else str(n) for n in (box.bid, box.tricks, box.total))
    mark = "" if box.made is None else made_mark(box.made)
    points = "" if box.points is None else points_text(box.points, box.award)
    return BoxText(DEALER if box.deals else "", bid, tricks, mark, points, total)


def round_marks(state: State, played: Round) -> str:
    marks = "" if played.trump is None else SYMBOLS.get(played.trump, pgettext("no trump", "NT"))
    if played.blind:
        marks += BLIND
    if played.as_written:
        marks += WRITTEN
    return marks + FORCED if played.faults(state.rules) else marks


def _row_text(state: State, row: SheetRow) -> RowText:
    boxes = [box_text(row.boxes.get(player, Box())) for player in range(len(state.names))]
    if isinstance(row.line, Adjustment):
        return RowText("±", "", "", boxes)
    return RowText(
        str(row.line.number), str(row.line.cards or ""), round_marks(state, row.line), boxes
    )


def _key(shown: Sequence[RowText], blank: bool) -> list[str]:
    """How to read this sheet's boxes and marks."""
    used = "".join(
        row.round + row.marks + "".join(box.points for box in row.boxes) for row in shown
    )
    optional = {
        BLIND: _("blind"),
        pgettext("no trump", "NT"): _("no trump"),
        AWARD: _("streak award included"),
        FORCED: _("breaks a sum rule"),
        WRITTEN: _("as written"),
    }
    meanings = {} if blank else {MADE: _("made"), MISSED: _("missed")}
    meanings[DEALER] = _("dealer")
    meanings |= {mark: meaning for mark, meaning in optional.items() if mark in used}
    marks = (f"{mark} {meaning}" for mark, meaning in meanings.items())
    return [_("Each box: bid/won, points, total."), *marks]


def adjustment_text(name: str, points: int, why: str) -> str:
    return f"{name} {signed(points)}" + (f" ({why})" if why else "")


def _notes(state: State) -> list[str]:
    """A sentence for each forced round and each adjustment."""
    faults = {
        Part.BIDS: _("{mark} Round {round}: the bids add up to the hand size, {cards}."),
        Part.TRICKS: _("{mark} Round {round}: the tricks add up to {tricks}, not {cards}."),
    }
    found = [
        faults[fault].format(
            mark=FORCED, round=each.number, cards=each.cards, tricks=each.total(Part.TRICKS)
        )
        for each in state.rounds
        for fault in each.faults(state.rules)
    ]
    for each in () if state.only_totals else state.adjustments:
        why = _("starting score") if each.kind != "adjust" else each.why
        sentence = (
            _("± After round {round}: {change}.")
            if each.after_round
            else _("± At the start: {change}.")
        )
        change = adjustment_text(state.names[each.player], each.points, why)
        found.append(sentence.format(round=each.after_round, change=change))
    return found
