"""The parts of the table screen that show the players."""

from itertools import zip_longest

from rich.text import Text

from whist_score.game.actions import forced_tricks
from whist_score.game.standings import standings, winners
from whist_score.game.state import Phase, State
from whist_score.i18n import _, ngettext
from whist_score.table.drawing.digits import big
from whist_score.views.terminal import layout
from whist_score.views.terminal.game import result_text
from whist_score.views.terminal.layout import Cell, Lines
from whist_score.views.wording.marks import CROWN, DEALER

ACTIVE = "bold reverse cyan"
_LONGEST_NAME = 20


def scoreboard(state: State, width: int) -> Lines:
    """The standings in big figures, or nothing where they do not fit side by side."""
    rows = [row for row in standings(state) if row.rank]
    figures = [big(row.total) for row in rows]
    size = width // len(rows)
    if size < max(12, *(len(figure[0]) + 2 for figure in figures)):
        return []
    crowned = winners(state)
    names = layout.told_apart([row.name for row in rows], size - 4)
    tiles = []
    for row, name, figure in zip(rows, names, figures, strict=True):
        style = layout.GOLD if row.rank == 1 and state.rounds else layout.STRONG
        place = CROWN if row.player in crowned else f"{row.rank}."
        label = f"{place} {name}" if state.rounds else name
        parts: list[Cell] = [label, *figure]
        tiles.append([layout.pad(layout.styled(part, style), size, "^") for part in parts])
    return [Text.assemble(*line) for line in zip(*tiles, strict=True)]


def hand_card(cards: int) -> Lines:
    """The hand size, drawn on a playing card."""
    label = " " + ngettext("card", "cards", cards) + " "
    inner = max(len(big(cards)[0]) + 2, len(label) + 2, 9)
    side = ("│", layout.QUIET)
    return [
        Text(f"╭{'─' * inner}╮", layout.QUIET),
        *(Text.assemble(side, (row.center(inner), layout.STRONG), side) for row in big(cards)),
        Text(f"╰{label.center(inner, '─')}╯", layout.QUIET),
    ]


def active_place(state: State, tricks: tuple[int, ...]) -> int:
    """Whose value the next key gives, as a place in the bidding order."""
    return len(state.bids) if state.phase == Phase.BIDS else len(tricks)


def bidding_table(state: State, tricks: tuple[int, ...], width: int, ranks: bool) -> Lines:
    """A heading, then a line for each player in bidding order."""
    now, active = state.current, active_place(state, tricks)
    bidding = state.phase == Phase.BIDS
    forced = () if bidding else forced_tricks(now, tricks) or ()
    bids: list[Cell] = [Text(str(bid), layout.STRONG) for bid in state.bids.values()]
    won: list[Cell] = [Text(str(value), layout.STRONG) for value in tricks]
    won += [Text(f"({value})", layout.NOTICE) for value in forced]
    if not forced:
        (bids if bidding else won).append(Text(" _ ", ACTIVE))
    rank = {row.player: str(row.rank) for row in standings(state)} if ranks else {}
    rows: list[list[Cell]] = [["", _("Player"), _("Bid"), _("Won"), _("Last"), _("Total"), "#"]]
    for place, player in enumerate(now.order):
        mark = "▸" if place == active else DEALER if player == now.dealer else ""
        style = f"bold {layout.NOTICE}" if place == active else ""
        values = [each[place] if place < len(each) else "" for each in (bids, won)]
        last = result_text(state.rounds[-1], player) if state.rounds else ""
        name, total = (
            Text(state.names[player], style),
            Text(str(state.totals[player]), layout.STRONG),
        )
        rows.append([Text(mark, style), name, *values, last, total, rank.get(player, "")])
    aligns = "<<^^<>>"
    if not ranks:
        rows, aligns = [row[:-1] for row in rows], aligns[:-1]
    return _one_line_each(rows, aligns, width, spare_column=4)


def ranking(state: State, width: int) -> Lines:
    rows: list[list[Cell]] = [["#", _("Standings"), ""]]
    for row in standings(state):
        if row.rank:
            style = layout.GOLD if row.rank == 1 and state.rounds else ""
            rows.append([str(row.rank), Text(row.name, style), Text(str(row.total), layout.STRONG)])
    return _one_line_each(rows, "><>", width)


def beside(*panels: Lines, gap: int = 3) -> Lines:
    widths = [max(map(layout.width_of, panel)) + gap for panel in panels[:-1]] + [0]
    return [
        Text.assemble(*map(layout.pad, parts, widths))
        for parts in zip_longest(*panels, fillvalue=layout.BLANK)
    ]


def _one_line_each(
    rows: list[list[Cell]], aligns: str, width: int, spare_column: int | None = None
) -> Lines:
    """Like `layout.columns`, but the names in column 1 are cut short instead of wrapped."""
    widths = [max(map(layout.width_of, column)) for column in zip(*rows, strict=True)]
    widths[1] = min(widths[1], _LONGEST_NAME)
    room = width - (sum(widths) - widths[1]) - (len(widths) - 1)
    if room < widths[1] and any(layout.width_of(cell) > 3 for cell in rows[0][2:4]):
        heading = [*rows[0][:2], *(str(cell)[:3] for cell in rows[0][2:4]), *rows[0][4:]]
        return _one_line_each([heading, *rows[1:]], aligns, width, spare_column)
    if room < min(widths[1], 5) and spare_column is not None:
        rows = [row[:spare_column] + row[spare_column + 1 :] for row in rows]
        return _one_line_each(rows, aligns[:spare_column] + aligns[spare_column + 1 :], width)
    widths[1] = max(min(widths[1], room), 1)
    gap = Text(" " * min(max((width - sum(widths)) // (len(widths) - 1), 1), 3))
    names = layout.told_apart([row[1] for row in rows], widths[1])
    lines = [
        gap.join(map(layout.pad, [row[0], name, *row[2:]], widths, aligns))
        for row, name in zip(rows, names, strict=True)
    ]
    return [layout.styled(lines[0], layout.QUIET), *lines[1:]]
