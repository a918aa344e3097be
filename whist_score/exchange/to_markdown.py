"""A game as Markdown, to paste in a chat."""

import re
from collections.abc import Iterable, Sequence

from whist_score.game.journal import Game
from whist_score.game.standings import standings
from whist_score.i18n import _
from whist_score.views import layout, sheet
from whist_score.views.standings import crowning, gap_text, progress_note, rank_text
from whist_score.views.status import game_facts

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]")


def markdown_text(games: Iterable[Game], blank: bool) -> str:
    return "\n\n".join(block for game in games for block in _blocks(game, blank)) + "\n"


def _blocks(game: Game, blank: bool) -> Iterable[str]:
    state = game.state
    yield "## " + _plain(" · ".join(game_facts(game)))
    if not blank:
        yield f"**{_plain(crowning(state))}**" if state.over else f"({progress_note(state)})"
        ranking = [
            [rank_text(row), row.name, str(row.total), gap_text(row), f"{row.made}/{row.rounds}"]
            for row in standings(state)
        ]
        yield _table([["#", _("Player"), _("Total"), _("Behind"), _("Made")], *ranking], "><>>>")
    rows = sheet.blank_rows(state) if blank else sheet.rows(state)
    if rows:
        body = [[row.round, f"{row.cards} {row.marks}", *map(_box, row.boxes)] for row in rows]
        yield _table([[_("Round"), _("Cards"), *state.names], *body], "><" + ">" * len(state.names))
        yield _plain(" · ".join(sheet.key(rows, blank)))
    if not blank:
        yield from map(_plain, sheet.notes(state))


def _box(box: sheet.Box) -> str:
    play = box.deals + box.bid + (f"/{box.tricks}" if box.tricks else "")
    return " ".join(filter(None, [play, box.mark, box.points, box.total and f"= {box.total}"]))


def _table(rows: Sequence[Sequence[str]], aligns: str) -> str:
    """Padded, so that it also reads well where Markdown is not rendered."""
    cells = [[cell if cell == "#" else _plain(cell) for cell in row] for row in rows]
    widths = [max(3, *map(layout.width_of, column)) for column in zip(*cells, strict=True)]
    lines = [[text.plain for text in map(layout.pad, row, widths, aligns)] for row in cells]
    rule = [
        "-" * (width - 1) + (":" if align == ">" else "-")
        for width, align in zip(widths, aligns, strict=True)
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in [lines[0], rule, *lines[1:]])


def _plain(text: str) -> str:
    entities = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return _MARKUP.sub(lambda mark: entities.get(mark[0], "\\" + mark[0]), text.strip())
