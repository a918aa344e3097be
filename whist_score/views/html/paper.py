"""How a score sheet is laid on A4."""

import math
from typing import NamedTuple

from whist_score.limits import MAX_PLAYERS
from whist_score.views.wording.sheet import SheetText

# The most players who fit across an upright page, with numbers in their boxes or with room to
# write; and across a sideways one, with a row of boxes to write in.
_UPRIGHT, _UPRIGHT_BLANK, _SIDEWAYS_BLANK = 7, 6, 9
_FEW_ROUNDS = 4  # So few would look absurd if stretched to fill a page.
# Room for a row's totals and the space around them: across a sideways page, and across an
# upright one on which each also has its bid and points beside it.
_DIGITS_ACROSS, _DIGITS_IN_A_LINE = 96, 30


class Paper(NamedTuple):
    sideways: bool
    dense: bool  # A box has its total on a second line.
    stacked: bool  # A blank sheet has each player's total under their other boxes.
    stretched: bool  # A blank sheet's rows grow to fill the page.
    blocks: list[range]  # The players of each table. Many names, or long numbers, take several.


def paper(sheet: SheetText, blank: bool) -> Paper:
    players = len(sheet.names)
    boxes = (box for row in sheet.rows for box in row.boxes)
    digits = max((max(len(box.points), len(box.total)) for box in boxes), default=0)
    abreast = min(MAX_PLAYERS, _DIGITS_ACROSS // (digits + 3))
    size = math.ceil(players / math.ceil(players / abreast))
    return Paper(
        size > (_UPRIGHT_BLANK if blank else min(_UPRIGHT, abreast * 2 // 3)),
        size * (digits + 2) > _DIGITS_IN_A_LINE,
        blank and players > _SIDEWAYS_BLANK,
        blank and len(sheet.rows) > _FEW_ROUNDS,
        [range(players)[first : first + size] for first in range(0, players, size)],
    )
