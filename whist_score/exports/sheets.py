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

# Where a formula could start: at the head of a cell, or after what could be taken for its end.
_START, _SIGN = r"(?:^|(?<=[;,|\t]))", r"""(?=[ "']*[=+\-@])"""
_FORMULA, _GUARD = re.compile(_START + _SIGN), re.compile(f"{_START}'{_SIGN}")


def margin(game: Game, line: Round | Adjustment) -> list[Value]:
    """The round, the cards, the dealer and the trump."""
    if isinstance(line, Adjustment):
        kind = "start" if line.kind == "final" and game.state.rounds else line.kind
        return [ROW_LABELS[kind], None, None, None]
    dealer = game.state.names[line.dealer] if game.setup.dealers_known else None
    return [line.number, line.cards or None, dealer, line.trump and SYMBOLS.get(line.trump, "NT")]


def remark(game: Game, line: Round | Adjustment) -> str:
    if isinstance(line, Adjustment):
        return line.why
    remarks = {
        _("blind"): line.blind,
        _("as written"): line.as_written,
        _("streak award included"): any(play.award for play in line.plays),
        _("breaks a sum rule"): line.faults(game.state.rules),
    }
    return "; ".join(text for text, applies in remarks.items() if applies)


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, whichever separator it assumes."""
    return _FORMULA.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)
