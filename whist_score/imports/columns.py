"""Which columns of a table hold what: the answer that a header gives."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from whist_score.imports import cells
from whist_score.imports.cells import Row

PAIR = "pair"  # A column of "2/1" whose heading does not say which number is the bid.


class Group(NamedTuple):
    """One player's columns. Where each row names its player, the one group has no name."""

    name: str
    bid: int
    tricks: int  # The same column as `bid` when both share a cell.
    packed: str | None
    scores: tuple[tuple[str, int], ...]


class Layout(NamedTuple):
    shared: dict[str, int]
    groups: list[Group]
    first: int  # The positions, among the rows, of the header's first and last.
    last: int

    @property
    def wide(self) -> bool:
        """Whether each row is a whole round."""
        return "player" not in self.shared

    def has_values(self, row: Row) -> bool:
        texts = (row.at(at) for group in self.groups for at in (group.bid, group.tricks))
        return any(cells.number(text) is not None or cells.pair(text) for text in texts)


# The layout, if the row at this position is a header. Raises for a header that lacks something.
HeaderFinder = Callable[[Sequence[Row], int], Layout | None]
