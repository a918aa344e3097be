"""The score sheet: its content for every format, and its layout in a terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from whist_score.game.events import Part
from whist_score.game.scoresheet import Box, SheetRow, scoresheet
from whist_score.game.state import Adjustment, Round, State
from whist_score.i18n import _, pgettext
from whist_score.rules.cards import SYMBOLS
from whist_score.views import layout
from whist_score.views.layout import Cell, Lines, Pinned
from whist_score.views.standings import crowned_name, made_mark, points_text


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
    if blank:
        return SheetText([*state.names], rows, [""] * len(state.names), _key(rows, blank), [])
    names = [
        crowned_name(state, player)
        if player in state.seats
        else _("{name} (left)").format(name=name)
        for player, name in enumerate(state.names)
    ]
    return SheetText(names, rows, [*map(str, state.totals)], _key(rows, blank), _notes(state))


def box_text(box: Box) -> BoxText:
    bid, tricks, total = ("" if n is None else str(n) for n in (box.bid, box.tricks, box.total))
    mark = "" if box.made is None else made_mark(box.made)
    points = "" if box.points is None else points_text(box.points, box.award)
    return BoxText(layout.DEALER if box.deals else "", bid, tricks, mark, points, total)


def round_marks(state: State, played: Round) -> str:
    marks = "" if played.trump is None else SYMBOLS.get(played.trump, pgettext("no trump", "NT"))
    if played.blind:
        marks += layout.BLIND
    return marks + layout.FORCED if played.faults(state.rules) else marks


def _row_text(state: State, row: SheetRow) -> RowText:
    boxes = [box_text(row.boxes.get(player, Box())) for player in range(len(state.names))]
    if isinstance(row.line, Adjustment):
        return RowText("±", "", "", boxes)
    return RowText(str(row.line.number), str(row.line.cards), round_marks(state, row.line), boxes)


def _key(shown: Sequence[RowText], blank: bool) -> list[str]:
    """How to read this sheet's boxes and marks."""
    used = "".join(row.marks + "".join(box.points for box in row.boxes) for row in shown)
    optional = {
        layout.BLIND: _("blind"),
        pgettext("no trump", "NT"): _("no trump"),
        layout.AWARD: _("streak award included"),
        layout.FORCED: _("breaks a sum rule"),
    }
    meanings = {} if blank else {layout.MADE: _("made"), layout.MISSED: _("missed")}
    meanings[layout.DEALER] = _("dealer")
    meanings |= {mark: meaning for mark, meaning in optional.items() if mark in used}
    marks = (f"{mark} {meaning}" for mark, meaning in meanings.items())
    return [_("Each box: bid/won, points, total."), *marks]


def adjustment_text(name: str, points: int, why: str) -> str:
    return f"{name} {layout.signed(points)}" + (f" ({why})" if why else "")


def _notes(state: State) -> list[str]:
    """A sentence for each forced round and each adjustment."""
    faults = {
        Part.BIDS: _("{mark} Round {round}: the bids add up to the hand size, {cards}."),
        Part.TRICKS: _("{mark} Round {round}: the tricks add up to {tricks}, not {cards}."),
    }
    found = [
        faults[fault].format(
            mark=layout.FORCED, round=each.number, cards=each.cards, tricks=each.total(Part.TRICKS)
        )
        for each in state.rounds
        for fault in each.faults(state.rules)
    ]
    for each in state.adjustments:
        why = _("starting score") if each.kind == "start" else each.why
        sentence = (
            _("± After round {round}: {change}.")
            if each.after_round
            else _("± At the start: {change}.")
        )
        change = adjustment_text(state.names[each.player], each.points, why)
        found.append(sentence.format(round=each.after_round, change=change))
    return found


def sheet(state: State, width: int) -> Lines:
    """Players who do not fit side by side continue in further blocks, like pages."""
    shown = sheet_text(state)
    if not shown.rows:
        return layout.paragraph(_("The sheet is empty: no round has begun."), width)
    margin = _margin(shown.rows)
    room = width - layout.width_of(margin[0])
    blocks: list[list[int]] = []
    cells = [_player_cells(shown, player) for player in range(len(state.names))]
    widths = [layout.width_of(column[0]) for column in cells]
    for player, needed in enumerate(widths):
        if blocks and sum(widths[other] + 1 for other in blocks[-1]) + needed + 1 <= room:
            blocks[-1].append(player)
        else:
            blocks.append([player])
    pages = [
        _block(shown, margin, {player: cells[player] for player in block}, room) for block in blocks
    ]
    footer = layout.flow((Text(item, layout.QUIET) for item in shown.key), width)
    footer += layout.paragraphs(shown.notes, width)
    return layout.stacked(*pages, footer)


def _margin(shown: Sequence[RowText]) -> Lines:
    """The left edge of the heading, of each row, and of the totals, all of one width."""
    digits, sizes, marks = (max(len(row[field]) for row in shown) for field in range(3))
    heading = _("Cards")
    sizes = max(sizes, len(heading) - marks - 1)
    labels = [f"{row.round:>{digits}} {row.cards:>{sizes}} {row.marks}" for row in shown]
    cells: list[Cell] = [Text(f"{'#':>{digits}} {heading}", layout.QUIET), *labels]
    cells.append(Text(_("Total"), layout.STRONG))
    widest = max(map(layout.width_of, cells))
    return [layout.pad(cell, widest) for cell in cells]


def _player_cells(shown: SheetText, player: int) -> Lines:
    """A player's box in each row, then their total, all of one width."""
    boxes = [row.boxes[player] for row in shown.rows] + [BoxText(total=shown.totals[player])]
    _deals, bid, tricks, _mark, points, total = (
        max(map(len, part)) for part in zip(*boxes, strict=True)
    )
    return [
        Text.assemble(
            f"{box.deals:1}{box.bid:>{bid}}{'/' if box.tricks else ' '}{box.tricks:<{tricks}} ",
            (f"{box.mark:1} {box.points:>{points}}", _POINTS_STYLE.get(box.mark, "")),
            (f" {box.total:>{total}} ", layout.STRONG),
        )
        for box in boxes
    ]


def _block(shown: SheetText, margin: Lines, cells: dict[int, Lines], room: int) -> Lines:
    names = [shown.names[player] for player in cells]
    widths = [layout.width_of(column[0]) for column in cells.values()]
    spare = max(room - sum(widths) - len(widths), 0)
    for column, name in enumerate(names):
        extra = min(max(layout.width_of(name) + 2 - widths[column], 0), spare)
        widths[column] += extra
        spare -= extra

    def line(edge: Cell, parts: Sequence[Cell], align: str) -> Text:
        padded = (layout.pad(part, size, align) for part, size in zip(parts, widths, strict=True))
        text = Text.assemble(("│", layout.QUIET)).join([Text.assemble(edge), *padded])
        text.rstrip()
        return text

    edge = layout.width_of(margin[0])
    wrapped = [layout.wrap(name, size) for name, size in zip(names, widths, strict=True)]
    lines = [
        line(
            " " * edge if depth else margin[0],
            [Text("".join(name[depth : depth + 1]), layout.STRONG) for name in wrapped],
            "^",
        )
        for depth in range(max(map(len, wrapped)))
    ]
    rule = Text("┼".join("─" * size for size in (edge, *widths)), layout.QUIET)
    body = [
        line(left, parts, ">") for left, *parts in zip(margin[1:], *cells.values(), strict=True)
    ]
    heading = [Pinned(line.plain, line.style, spans=line.spans) for line in (*lines, rule)]
    return [*heading, *body[:-1], rule, body[-1]]


_POINTS_STYLE = {layout.MADE: layout.GOOD, layout.MISSED: layout.BAD}
