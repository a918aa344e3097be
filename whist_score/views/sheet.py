"""The score sheet: its content for every format, and its layout in a terminal."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from rich.text import Text

from whist_score.game.standings import ledger, winners
from whist_score.game.state import Adjustment, Round, State
from whist_score.i18n import _, pgettext
from whist_score.rules.cards import SYMBOLS
from whist_score.views import layout
from whist_score.views.layout import Cell, Lines
from whist_score.views.standings import outcome_mark, points_text


class Box(NamedTuple):
    """One player's part of a row, as text. Any of it may be empty."""

    deals: str = ""
    bid: str = ""
    tricks: str = ""
    mark: str = ""
    points: str = ""
    total: str = ""


class Row(NamedTuple):
    round: str
    cards: str
    marks: str
    boxes: list[Box]


def rows(state: State) -> list[Row]:
    """The scored rounds and adjustments, then the round being bid."""
    found = [
        _round_row(state, line, totals)
        if isinstance(line, Round)
        else _adjustment_row(line, totals)
        for line, totals in ledger(state)
    ]
    return [*found, _round_row(state, state.current, state.totals)] if state.bids else found


def blank_rows(state: State) -> list[Row]:
    """Every round's hand size and dealer, for a sheet to fill in by hand."""
    from whist_score.game.schedule import all_rounds

    return [_round_row(state, each, state.totals) for each in all_rounds(state)]


def round_marks(state: State, played: Round) -> str:
    trump = "" if played.trump is None else SYMBOLS.get(played.trump, pgettext("no trump", "NT"))
    return trump + layout.BLIND * played.blind + layout.FORCED * bool(played.faults(state.rules))


def column_name(state: State, player: int) -> str:
    name = state.names[player]
    if player not in state.seats:
        return _("{name} (left)").format(name=name)
    return f"{name} {layout.CROWN}" if player in winners(state) else name


def key(shown: Sequence[Row], blank: bool = False) -> list[str]:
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


def notes(state: State) -> list[str]:
    """A sentence for each forced round and each adjustment."""
    faults = {
        "bids": _("{mark} Round {round}: the bids add up to the hand size, {cards}."),
        "tricks": _("{mark} Round {round}: the tricks add up to {tricks}, not {cards}."),
    }
    found = [
        faults[fault].format(
            mark=layout.FORCED, round=each.number, cards=each.cards, tricks=sum(each.tricks)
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
    shown = rows(state)
    if not shown:
        return layout.paragraph(_("The sheet is empty: no round has begun."), width)
    margin = _margin(shown)
    room = width - layout.width_of(margin[0])
    blocks: list[list[int]] = []
    cells = [_player_cells(state, shown, player) for player in range(len(state.names))]
    widths = [layout.width_of(column[0]) for column in cells]
    for player, needed in enumerate(widths):
        if blocks and sum(widths[other] + 1 for other in blocks[-1]) + needed + 1 <= room:
            blocks[-1].append(player)
        else:
            blocks.append([player])
    pages = [
        _block(state, margin, {player: cells[player] for player in block}, room) for block in blocks
    ]
    footer = layout.flow((Text(item, layout.QUIET) for item in key(shown)), width)
    footer += layout.paragraphs(notes(state), width)
    return layout.stacked(*pages, footer)


def heading_above(lines: Lines, top: int) -> Lines:
    """The names over the block of a sheet that line `top` is in, to pin there while it scrolls."""
    start = next((at for at in range(top, 0, -1) if not lines[at - 1].plain), 0)
    block = list(takewhile(lambda line: line.plain, lines[start:]))
    depth = next((at for at, line in enumerate(block, 1) if line.plain.startswith("──")), 0)
    return block[: max(min(depth, start + len(block) - top - 1), 0)]


def _round_row(state: State, played: Round, totals: tuple[int, ...]) -> Row:
    boxes = [Box()] * len(totals)
    for place, player in enumerate(played.order):
        box = Box(
            layout.DEALER * (player == played.dealer), *map(str, played.bids[place : place + 1])
        )
        if played.tricks:
            mark, points = outcome_mark(played, place).plain, points_text(played, place)
            box = Box(
                box.deals, box.bid, str(played.tricks[place]), mark, points, str(totals[player])
            )
        boxes[player] = box
    return Row(str(played.number), str(played.cards), round_marks(state, played), boxes)


def _adjustment_row(line: Adjustment, totals: tuple[int, ...]) -> Row:
    boxes = [Box()] * len(totals)
    boxes[line.player] = Box(points=layout.signed(line.points), total=str(totals[line.player]))
    return Row("±", "", "", boxes)


def _margin(shown: Sequence[Row]) -> Lines:
    """The left edge of the heading, of each row, and of the totals, all of one width."""
    digits, sizes, marks = (max(len(row[field]) for row in shown) for field in range(3))
    heading = _("Cards")
    sizes = max(sizes, len(heading) - marks - 1)
    labels = [f"{row.round:>{digits}} {row.cards:>{sizes}} {row.marks}" for row in shown]
    cells: list[Cell] = [Text(f"{'#':>{digits}} {heading}", layout.QUIET), *labels]
    cells.append(Text(_("Total"), layout.STRONG))
    widest = max(map(layout.width_of, cells))
    return [layout.pad(cell, widest) for cell in cells]


def _player_cells(state: State, shown: Sequence[Row], player: int) -> Lines:
    """A player's box in each row, then their total, all of one width."""
    boxes = [row.boxes[player] for row in shown] + [Box(total=str(state.totals[player]))]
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


def _block(state: State, margin: Lines, cells: dict[int, Lines], room: int) -> Lines:
    names = [column_name(state, player) for player in cells]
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
    return [*lines, rule, *body[:-1], rule, body[-1]]


_POINTS_STYLE = {layout.MADE: layout.GOOD, layout.MISSED: layout.BAD}
