"""What this stage gives: the game that a reading makes, and all that speaks against it."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_score.errors import WhistError
from whist_score.game.journal import Game
from whist_score.imports.check.mismatches import Fault, Mismatch
from whist_score.imports.propose.draft import SheetRound
from whist_score.imports.propose.readings import Reading

_HOPELESS = 10**9


class Unexplained(NamedTuple):
    """A row or column of numbers that nothing accounts for."""

    heading: str
    size: int  # How many numbers it has.
    slot: int | None = None  # Of a column.
    harmless: bool = False  # Whether the sheet's own totals show that they do not count.


class Checked(NamedTuple):
    reading: Reading
    rounds: list[SheetRound]
    mismatches: list[Mismatch]
    game: Game | None = None  # None where it cannot be played at all.
    error: WhistError | None = None  # Why it cannot.
    unexplained: Sequence[Unexplained] = ()
    carried: tuple[tuple[str, int], ...] = ()  # Starting scores that would put the totals right.
    totals_agree: bool = False  # Whether the sheet has everyone's total too, and they agree.
    scores_agree: bool = False  # Whether it has a column of scores too, and that agrees.

    @property
    def cost(self) -> float:
        """How many of the sheet's numbers are wrong. One that is unexplained counts as half."""
        cost = len(self.mismatches) + sum(numbers.size for numbers in self.unexplained) / 2
        return cost if self.game else cost + _HOPELESS

    @property
    def box_count(self) -> int:
        return sum(len(sheet_round.lines) for sheet_round in self.rounds)

    @property
    def is_near(self) -> bool:
        """Whether its mismatches are few enough to be slips, and leave no doubt of the reading."""
        if not self.game:
            return False
        wrong_sums = len(self.faults(Fault.SHEET, Fault.HANDS))
        if self.reading.has_bids_and_tricks and wrong_sums > max(len(self.rounds) // 3, 1):
            return False
        return len(self.mismatches) <= self.box_count // 4

    def faults(self, *kinds: Fault) -> list[Mismatch]:
        return [mismatch for mismatch in self.mismatches if mismatch.fault in kinds]
