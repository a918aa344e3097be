"""Which columns of a table hold what: the answer that a header gives."""

import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.marks import Legend

PAIR = "pair"  # A column of "2/1" whose heading does not say which number is the bid.


class Group(NamedTuple):
    """One player's columns. Where each row names its player, the one group has no name."""

    name: str
    bid: int | None
    tricks: int | None  # The same column as `bid` when both share a cell.
    packed: str | None
    scores: tuple[tuple[str, int], ...]
    made: int | None = None  # Marks of made or missed.
    changes: tuple[tuple[str, str, int], ...] = ()  # The role and heading of bonuses and the like.
    spare: tuple[int, ...] = ()  # The player's, under headings that are not known.
    sparse: tuple[tuple[str, int], ...] = ()  # Those of them that could be bonuses, with headings.
    legend: Legend = Legend()

    @property
    def thin(self) -> bool:
        """Whether the rules alone could not score it."""
        return self.bid is None or self.tricks is None

    @property
    def keys(self) -> list[int]:
        """The columns that are filled when the player was in a round."""
        if self.bid is None:
            return [at for _role, at in self.scores]
        return [self.bid] if self.tricks is None else [self.bid, self.tricks]

    @property
    def used(self) -> set[int]:
        own = self.bid, self.tricks, self.made, *(each[-1] for each in self.scores + self.changes)
        return {at for at in own if at is not None}


class Layout(NamedTuple):
    shared: dict[str, int]
    groups: list[Group]
    first: int  # The positions, among the rows, of the header's first and last.
    last: int
    only_totals: bool = False  # Whether its numbers are whole games' totals.

    @property
    def wide(self) -> bool:
        """Whether each row is a whole round, or a whole game."""
        return "player" not in self.shared

    @property
    def detail(self) -> int:
        """How much it tells: 3 for bids and tricks, 2 for bids, 1 for scores, 0 for totals."""
        if self.only_totals:
            return 0
        return min(1 if each.bid is None else 2 if each.thin else 3 for each in self.groups)

    @property
    def shape(self) -> str:
        """Equal for tables that are laid out alike, whoever plays in them."""
        group = self.groups[0]
        facts = self.detail, self.wide, bool(group.packed), len(group.used), sorted(self.shared)
        return sys.intern(str(facts))

    def has_values(self, row: Row) -> bool:
        return any(cells.is_value(row.at(at)) for group in self.groups for at in group.keys)


# The layout, if the row at this position is a header. Raises for a header that lacks something.
HeaderFinder = Callable[[Sequence[Row], int], Layout | None]
