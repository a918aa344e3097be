"""Standings that stand beside a table, moved below it."""

from collections.abc import Iterable, Iterator, Sequence

from whist_score.imports.cells import Row
from whist_score.imports.headings import SCORES, Vocabulary


def gap_before_standings(words: Vocabulary, rows: Sequence[Row]) -> int:
    """The empty column between a table and a list of players and totals beside it, or 0."""
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    gap = max({*range(max(filled, default=0))} - filled, default=0)
    if sum(at < gap for at in filled) < 3:
        return 0
    beside = [row for row in rows if len(row.cells) > gap]
    for at, row in enumerate(beside):
        roles = {words.role(cell): n for n, cell in enumerate(row.cells) if n > gap}
        if (
            "player" in roles
            and {*roles} & {*SCORES}
            and {*roles} <= {"", "player", "seat", *SCORES}
        ):
            names = [each.at(roles["player"]) for each in beside[at:]]
            return gap if len({*names}) == len(names) else 0
    return 0


def moved_below(rows: Iterable[Row], gap: int) -> Iterator[Row]:
    beside = []
    for row in rows:
        if any(row.cells[:gap]):
            yield Row(row.number, row.cells[:gap])
        if row.cells[gap:]:
            beside.append(Row(row.number, row.cells[gap + 1 :]))
    yield from beside
