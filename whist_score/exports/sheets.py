"""What our own CSV and XLSX sheets write around their numbers."""

import re

from whist_score.game.journal import Game
from whist_score.game.state import Adjustment, Round
from whist_score.i18n import LANGUAGE, _, vocabulary
from whist_score.rules.cards import SYMBOLS

# What our own exports write, in the user's language.
OURS: dict[str, str] = vocabulary("en")["own_headings"] | vocabulary(LANGUAGE).get(
    "own_headings", {}
)
ROW_LABELS: dict[str, str] = vocabulary("en")["own_labels"] | vocabulary(LANGUAGE).get(
    "own_labels", {}
)

Value = str | int | None
NUMBERS = ("bid", "tricks", "points", "total")  # The first fields of a Box.


def margin(game: Game, line: Round | Adjustment) -> list[Value]:
    """The round, the cards, the dealer and the trump."""
    if isinstance(line, Adjustment):
        return [ROW_LABELS[line.kind], None, None, None]
    dealer = game.state.names[line.dealer] if game.setup.dealers_known else None
    return [line.number, line.cards, dealer, line.trump and SYMBOLS.get(line.trump, "NT")]


def remark(game: Game, line: Round | Adjustment) -> str:
    if isinstance(line, Adjustment):
        return line.why
    remarks = {
        _("blind"): line.blind,
        _("streak award included"): any(play.award for play in line.plays),
        _("breaks a sum rule"): line.faults(game.state.rules),
    }
    return "; ".join(text for text, applies in remarks.items() if applies)


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula when it opens a CSV file."""
    return "'" + text if re.match(r"'*[=+\-@]", text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and re.match(r"'+[=+\-@]", cell) else cell
