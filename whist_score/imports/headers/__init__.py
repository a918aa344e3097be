"""Recognising a table's header. Each layout has a recogniser, and the first to answer wins."""

from collections.abc import Sequence

from whist_score.imports.cells import Row
from whist_score.imports.columns import Layout
from whist_score.imports.headers import one_row, two_rows
from whist_score.imports.headers.candidate import Candidate
from whist_score.imports.headings import Vocabulary

_LONG = (one_row.row_for_each_player,)
_WIDE = (
    two_rows.roles_for_each_name,
    two_rows.names_under_each_role,
    one_row.names_in_headings,
    one_row.names_over_pairs,
)


def layout_at(words: Vocabulary, rows: Sequence[Row], position: int) -> Layout | None:
    found = Candidate(rows, position, words)
    below = [each.role for row in found.body[:1] for each in found.headings(row.cells).values()]
    if found.columns and min(below.count("bid"), below.count("tricks")) > 1:
        return None  # These are the players' names, however much they look like headings.
    recognisers = _LONG if one_row.has_player_column(found) else _WIDE
    return next(filter(None, (recognise(found) for recognise in recognisers)), None)
