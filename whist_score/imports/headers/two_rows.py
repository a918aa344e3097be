"""Recognisers of headers that have the roles on one row and the names on another."""

from whist_score.game.names import person
from whist_score.imports import cells
from whist_score.imports.columns import Layout
from whist_score.imports.headers.candidate import PERSONAL, Candidate, Columns
from whist_score.imports.headings import PAIRS, is_aggregate

NAMES_WITHIN = 4


def roles_for_each_name(found: Candidate) -> Layout | None:
    """Bid, Tricks, Bid, Tricks, with Ana and Bia above or just below."""
    roles, bids = _roles(found)
    if bids < 2:
        return None
    above = range(max(found.position - NAMES_WITHIN, 0), found.position)
    ours = any(found.rows[other].details for other in above)
    for other in (*reversed(above), found.position + 1):
        named = names_over(roles, _names(found, other))
        if layout := found.wide(named if ours else _people(named), other):
            return layout
    return None


def names_under_each_role(found: Candidate) -> Layout | None:
    """Bids and Tricks, each merged over a column for every player."""
    roles, bids = _roles(found)
    if bids != 1:
        return None
    named = {}
    for at, name in _names(found, found.position + 1).items():
        start = max((other for other in found.columns if other <= at), default=-1)
        if start in roles:
            named[at] = roles[start]._replace(name=name)
    repeated = len({person(each.name) for each in named.values()}) < len(named)
    return found.wide(_people(named), found.position + 1) if repeated else None


def _roles(found: Candidate) -> tuple[Columns, int]:
    """The columns that could be a player's, and how many of them hold bids."""
    roles = {at: each for at, each in found.bare.items() if each.role in PERSONAL}
    bids = [at for at, each in found.columns.items() if each.role == "bid"]
    over_pairs = any(cells.pair(row.at(at)) for row in found.body[:1] for at in bids)
    # "A" and "B" alone are likelier to be initials than headings.
    if over_pairs or not any(each.sure or each.role == "tricks" for each in roles.values()):
        return {}, 0
    return roles, sum(each.role in ("bid", *PAIRS) for each in roles.values())


def _names(found: Candidate, position: int) -> dict[int, str]:
    row = found.rows[position].cells if position < len(found.rows) else []
    texts = {at: cell for at, cell in enumerate(row) if cells.is_text(cell)}
    return {} if position > found.position and any(map(cells.pair, texts.values())) else texts


def _people(named: Columns) -> Columns:
    return {at: each for at, each in named.items() if not is_aggregate(each.name)}


def _moved_over(runs: list[Columns], names: dict[int, str]) -> dict[int, str]:
    """Where each player's first heading is unknown, their name stands before their run."""
    if len(runs) > 1 and max(names, default=0) < min(runs[-1]):
        lead = min(runs[-1]) - max(names, default=0)
        if lead < min(runs[-1]) - max(runs[-2]) and all(min(run) - lead in names for run in runs):
            return {min(run): names[min(run) - lead] for run in runs}
    return names


def names_over(roles: Columns, names: dict[int, str]) -> Columns:
    """A name may be merged over, or centred on, its player's run of columns."""
    runs: list[Columns] = []
    for at, each in roles.items():
        if not runs or (each.role, each.sure) in [other[:2] for other in runs[-1].values()]:
            runs.append({})
        runs[-1][at] = each
    # Columns after the last player's, such as a sum of the bids, are nobody's.
    runs[-1] = dict(list(runs[-1].items())[: max(map(len, runs[:-1]), default=None)])
    names = _moved_over(runs, names)
    named = {}
    for run, after in zip(runs, [*map(min, runs[1:]), max(roles) + 2], strict=True):
        over = [names[at] for at in range(min(run), after) if at in names]
        for at, each in run.items():
            if name := names.get(at) or "".join(over[:1]):
                named[at] = each._replace(name=name)
    return named
