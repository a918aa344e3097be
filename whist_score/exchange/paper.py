"""The lines of an exported spreadsheet, with numbers kept as numbers."""

from typing import NamedTuple

from whist_score.exchange.headings import ROW_LABELS
from whist_score.game.journal import Game
from whist_score.game.schedule import all_rounds
from whist_score.game.standings import ledger
from whist_score.game.state import Round
from whist_score.i18n import _
from whist_score.rules.cards import SYMBOLS

Value = str | int | None


class Marks(NamedTuple):
    bid: int | None = None
    tricks: int | None = None
    points: int | None = None
    total: int | None = None


class PaperRow(NamedTuple):
    round: str | int
    cards: int | None
    dealer: str
    trump: str
    marks: dict[int, Marks]  # By player, in bidding order.
    note: str


def paper_rows(game: Game, blank: bool) -> list[PaperRow]:
    state = game.state
    if blank:
        return [_round(game, each, ()) for each in all_rounds(state)]
    rows = []
    for line, totals in ledger(state):
        if isinstance(line, Round):
            rows.append(_round(game, line, totals))
        else:
            marks = {line.player: Marks(points=line.points, total=totals[line.player])}
            rows.append(PaperRow(ROW_LABELS[line.kind], None, "", "", marks, line.why))
    return [*rows, _round(game, state.current, ())] if state.bids else rows


def _round(game: Game, played: Round, totals: tuple[int, ...]) -> PaperRow:
    state = game.state
    marks = {
        player: Marks(
            played.bids[place], played.tricks[place], played.points[place], totals[player]
        )
        if played.tricks
        else Marks(*played.bids[place : place + 1])
        for place, player in enumerate(played.order)
    }
    remarks = {
        _("blind"): played.blind,
        _("streak award included"): any(played.awards),
        _("breaks a sum rule"): played.faults(state.rules),
    }
    return PaperRow(
        played.number,
        played.cards,
        state.names[played.dealer] if game.setup.dealers_known else "",
        "" if played.trump is None else SYMBOLS.get(played.trump, "NT"),
        marks,
        "; ".join(remark for remark, applies in remarks.items() if applies),
    )
