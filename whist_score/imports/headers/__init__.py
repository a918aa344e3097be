"""Recognising a table's header. Each layout has a recogniser, and the first to answer wins."""

from collections.abc import Sequence

from whist_score.errors import WhistError
from whist_score.imports.cells import Row
from whist_score.imports.columns import Layout
from whist_score.imports.headers import one_row, scores_only, two_rows
from whist_score.imports.headers.candidate import Candidate
from whist_score.imports.headings import Vocabulary

_LONG = (one_row.row_for_each_player,)
_WIDE = (
    two_rows.roles_for_each_name,
    two_rows.names_under_each_role,
    one_row.names_in_headings,
    one_row.names_over_pairs,
)
_WITHOUT_BIDS = (
    scores_only.players_and_scores,
    scores_only.scores_for_each_name,
    scores_only.names_over_scores,
)


def layout_at(
    words: Vocabulary, scores: str | None, rows: Sequence[Row], position: int
) -> Layout | None:
    """`scores` is what the user says that a table of scores alone holds."""
    if sum(map(bool, rows[position].cells)) < 2:
        return None
    found = Candidate(rows, position, words)
    if layout := _with_bids(found):
        return layout
    if any(each.role == "bid" and each.sure for each in found.columns.values()):
        return None
    try:
        layout = next(filter(None, (each(found, scores) for each in _WITHOUT_BIDS)), None)
    except WhistError:  # Too little says that it is a score sheet to hold that against the file.
        return None
    # Names over totals may be the top of a header that goes on below.
    below = range(position + 1, min(position + 1 + two_rows.NAMES_WITHIN, len(rows)))
    lower = (_with_bids(Candidate(rows, at, words)) for at in below)
    return None if layout and any(each and each.first <= position for each in lower) else layout


def _with_bids(found: Candidate) -> Layout | None:
    below = [each.role for row in found.body[:1] for each in found.headings(row.cells).values()]
    if found.columns and min(below.count("bid"), below.count("tricks")) > 1:
        return None  # These are the players' names, however much they look like headings.
    recognisers = _LONG if one_row.has_player_column(found) else _WIDE
    return next(filter(None, (recognise(found) for recognise in recognisers)), None)
