"""Tables that lie another way, rearranged so that each row is a round.

A table can need more than one change, as with "R1 bid, R1 tricks" across the top.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from whist_score.imports.cells import Row
from whist_score.imports.headings import Vocabulary
from whist_score.imports.shapes.across import upright, with_games_apart
from whist_score.imports.shapes.alternate import side_by_side
from whist_score.imports.shapes.beside import gap_before_standings, moved_below
from whist_score.limits import HEADER_WITHIN


def reshaped(words: Vocabulary, rows: Iterable[Row]) -> Iterator[Row]:
    rest = iter(rows)
    first = [*islice(rest, HEADER_WITHIN)]
    if any(row.details for row in first):  # In our own sheets, a player may be called Bid.
        return chain(first, rest)
    rows, gap = chain(first, rest), gap_before_standings(words, first)
    apart = with_games_apart(words, moved_below(rows, gap) if gap else rows)
    return side_by_side(words, upright(words, apart))
