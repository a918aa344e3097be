"""The league table, and one player's games in it."""

from collections.abc import Sequence

from whist_score.history.league import Contender, League
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Cell, Lines
from whist_score.views.wording.league import DOWN, UP, LeagueText, league_text, outings_text

_RANK, _NAME, _POINTS, _GAMES, _WINS, _MADE, _FORM, _MOVE = range(8)
# A table too wide for the terminal is shown as two.
_HALVES = (_RANK, _NAME, _POINTS, _GAMES, _MOVE), (_NAME, _WINS, _MADE, _FORM)
_ROOM_FOR_A_NAME = 20
_MOVES = {UP: layout.GOOD, DOWN: layout.BAD}


def league_table(league: League, width: int) -> Lines:
    text = league_text(league)
    rows: list[Sequence[Cell]] = [text.heading, *map(_styled, text.rows)]
    widths = [max(map(layout.width_of, column)) for column in zip(*rows, strict=True)]
    widths[_NAME] = min(widths[_NAME], _ROOM_FOR_A_NAME)
    parts = [range(len(widths))] if sum(widths) + len(widths) - 1 <= width else _HALVES
    return _page(text, [_part(rows, text.aligns, part, width) for part in parts], width)


def player_page(league: League, player: Contender, width: int) -> Lines:
    text = outings_text(league, player)
    rows = [text.heading, *text.rows]
    if sum(max(map(len, column)) + 1 for column in zip(*rows, strict=True)) > width + 1:
        # The remarks go first: brackets and the notes say the same.
        rows = [row[:4] for row in rows]
    return _page(text, [layout.columns(rows, text.aligns[: len(rows[0])], width)], width)


def _page(text: LeagueText, tables: Sequence[Lines], width: int) -> Lines:
    top = layout.paragraph(text.title, width, layout.GOLD) + layout.paragraph(text.rule, width)
    return layout.stacked(top, *tables, layout.paragraphs(text.notes, width))


def _styled(row: Sequence[str]) -> list[Cell]:
    cells: list[Cell] = [*row]
    cells[_POINTS] = layout.styled(row[_POINTS], layout.STRONG)
    cells[_MOVE:] = [layout.styled(move, _MOVES.get(move[0], layout.QUIET)) for move in row[_MOVE:]]
    return cells


def _part(rows: Sequence[Sequence[Cell]], aligns: str, wanted: Sequence[int], width: int) -> Lines:
    kept = [column for column in wanted if column < len(aligns)]
    cells = [[row[column] for column in kept] for row in rows]
    own_aligns = "".join(aligns[column] for column in kept)
    return layout.columns(cells, own_aligns, width, name=kept.index(_NAME))
