"""Recognisers of tables with no bids: scores round by round, or whole games' totals.

Any table of numbers looks somewhat like these, so each asks for more than the others do.
"""

from collections import Counter
from itertools import takewhile
from string import digits

from whist_score.game.names import person
from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.columns import Layout
from whist_score.imports.dates import has_date
from whist_score.imports.headers.bare_names import counts, players
from whist_score.imports.headers.candidate import Candidate
from whist_score.imports.headers.one_row import could_be_a_name
from whist_score.imports.headers.two_rows import names_over
from whist_score.imports.headings import CHANGES, SCORES, Heading, is_aggregate, row_kind
from whist_score.imports.settings import FINAL
from whist_score.text import folded, known_words

_MOST_GAMES_A_DAY = 3  # More rows than this under one date are taken for rounds.


def players_and_scores(found: Candidate, scores: str | None) -> Layout | None:
    """Round, Player, Points; or Date, Player, Total."""
    headed = [at for at, each in found.columns.items() if each.role in SCORES]
    if "player" not in found.roles or not found.numeric(headed):
        return None
    if any(folded(cell) in known_words("seasons") for cell in found.header.cells):
        return None
    shared = found.shared()
    if not cells.is_text(found.body[0].at(shared["player"])):
        return None
    return _as_totals_or_rounds(found, found.one_group(shared), scores)


def names_over_scores(found: Candidate, scores: str | None) -> Layout | None:
    """Round, Ana, Bia; or Date, Ana, Bia; or Ana points, Ana total, Bia points, Bia total."""
    body = _own_rows(found)
    if not body or any(cells.pair(cell) and not has_date(cell) for cell in body[0].cells):
        return None
    named = {at: each for at, each in found.columns.items() if each.name}
    if sum(each.role in SCORES for each in named.values()) < 2:
        named = {at: Heading("points", name=name) for at, name in players(found, body).items()}
    first = body[:1] if found.roles.isdisjoint({"round", "cards"}) else body
    if sum(any(cells.number(row.at(at)) is not None for row in first) for at in named) < 2:
        return None
    if (layout := found.wide(named)) is None:
        return None
    shared = _unheaded(found, body, min(named)) | layout.shared
    if "game" in shared and "round" not in shared and counts(body, shared.get("cards")):
        shared["round"] = shared.pop("game")
    loose = {*found.numeric(range(max(len(row.cells) for row in body)))} - {
        *named,
        *shared.values(),
    }
    if any(not found.header.at(at) for at in loose):
        return None
    if not (shared.keys() & {"round", "cards", "game", "date"} or scores):
        summed = any(row_kind(cell) == "total" for row in body for cell in row.cells[:1])
        if not summed and (len(body) < 3 or len(named) < sum(map(bool, body[0].cells))):
            return None
    return _as_totals_or_rounds(found, layout._replace(shared=shared), scores)


def scores_for_each_name(found: Candidate, scores: str | None) -> Layout | None:
    """Points, Total, Points, Total, with Ana and Bia above."""
    above = enumerate(found.rows[found.position - 1].cells if found.position else ())
    names = {at: cell for at, cell in above if could_be_a_name(cell)}
    repeated = Counter(found.bare.values())
    roles = {  # Under each name, "Round" heads the round's points.
        at: each if each.role in (*SCORES, *CHANGES) else Heading("points")
        for at, each in found.bare.items()
        if each.role in (*SCORES, *CHANGES)
        or (each.role in ("round", "hand") and repeated[each] > 1 and at in names and at > 0)
    }
    if len({*roles.values()}) == len(roles):
        return None
    named = names_over(roles, names)
    return found.wide(named, found.position - 1)


def _own_rows(found: Candidate) -> list[Row]:
    """Rows of one cell, such as a caption or a year, do not count."""
    rows = (row for row in found.body if sum(map(bool, row.cells)) > 1)
    return [*takewhile(lambda row: any(map(cells.is_value, row.cells)), rows)]


def _unheaded(found: Candidate, body: list[Row], first_name: int) -> dict[str, int]:
    """A first column with no known heading holds the dates, or counts the games or rounds."""
    heading, cell = found.header.at(0), body[0].at(0)
    if first_name == 0 or 0 in found.columns or found.roles & {"round", "hand", "date"}:
        return {}
    if folded(heading) in known_words("periods") or found.words.role(cell.rstrip(digits)) == "game":
        return {"game": 0}
    if heading:
        return {"round": 0} if counts(body, 0) else {}
    if has_date(cell):
        return {"date": 0}
    return {"round": 0} if cells.labelled_number(cell) is not None else {}


def _as_totals_or_rounds(found: Candidate, layout: Layout, scores: str | None) -> Layout:
    if scores:
        return layout._replace(only_totals=scores == FINAL)
    shared, key, rows = layout.shared, ("", ""), Counter[tuple[object, str]]()
    for row in _own_rows(found):
        own = row.at(shared.get("game")), row.at(shared.get("date"))
        key = own if any(own) else key
        if not is_aggregate(next(filter(None, row.cells))):
            rows[key, person(row.at(shared.get("player")))] += 1
    most = max(rows.values(), default=0)
    counted = shared.keys() & {"round", "cards"}
    if counted and any(found.columns.get(shared[role], Heading(role)).sure for role in counted):
        return layout._replace(only_totals=most == 1 and len({key for key, _name in rows}) > 1)
    if shared.keys() & {"game", "date"}:
        return layout._replace(only_totals=most <= (1 if "game" in shared else _MOST_GAMES_A_DAY))
    return layout._replace(only_totals=most == 1)
