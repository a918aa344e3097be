"""Recognising a table's header: which column holds what, and whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_score.errors import AmbiguousInput, InvalidInput
from whist_score.exchange import cells
from whist_score.exchange.cells import Row
from whist_score.exchange.details import details_cell
from whist_score.exchange.headings import PAIRS, SCORES, Heading, Vocabulary, is_aggregate
from whist_score.game.names import person
from whist_score.i18n import _, listed
from whist_score.text import quoted

PAIR = "pair"  # A column of "2/1" whose heading does not say which number is the bid.
_PERSONAL = ("bid", "tricks", *SCORES, *PAIRS, PAIR)
_NUMERIC = ("round", "cards", "bid", "tricks")
_SAMPLE = 40
_NAMES_WITHIN = 4

Columns = dict[int, Heading]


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


def layout_at(rows: Sequence[Row], position: int, words: Vocabulary) -> Layout | None:
    """The layout, if this row is a header. Raises for a header that lacks something."""
    header, body = rows[position], rows[position + 1 : position + 1 + _SAMPLE]
    columns = {at: found for at, cell in enumerate(header.cells) if (found := words.read(cell))}
    bare = [each.role for each in columns.values() if not each.name]
    first = last = position
    below = [found.role for row in body[:1] for found in map(words.read, row.cells) if found]
    if columns and min(below.count("bid"), below.count("tricks")) > 1:
        return None  # These are the players' names, however much they look like headings.
    if "player" in bare and {"bid", "tricks", *PAIRS} & set(bare):
        columns = {at: each for at, each in columns.items() if not each.name}
        shared = _shared(columns, header, body)
        # With no rounds and half the numbers missing, this is a summary such as "Player, Wins".
        if shared.keys() & {"round", "cards"} or {"bid", "tricks"} <= {*bare} or {*PAIRS} & {*bare}:
            return Layout(shared, [_group("", columns, header, body)], first, last)
        return None
    bids = [at for at, each in columns.items() if each.role == "bid"]
    over_pairs = any(cells.pair(row.at(at)) for row in body[:1] for at in bids)
    if not over_pairs and (apart := _names_apart(rows, position, columns)):
        named, other = apart
        first, last = min(position, other), max(position, other)
        beside = enumerate(rows[other].cells[: min(named)])
        columns = {at: each for at, cell in beside if (each := words.read(cell))} | columns
    else:
        named = _names_inline(header, body, columns)
    people: dict[str, Columns] = {}
    for at, each in sorted(named.items()):
        people.setdefault(person(each.name), {})[at] = each
    playing = [own for own in people.values() if any(h.role not in SCORES for h in own.values())]
    if len(playing) < 2:
        return None
    body = rows[last + 1 : last + 1 + _SAMPLE]
    groups = [_group(next(iter(own.values())).name, own, header, body) for own in playing]
    rest = {at: each for at, each in columns.items() if at not in named and each.role != "player"}
    # "Tricks" that are nobody's are those to be won: the hand size.
    rest |= {
        at: Heading("cards", False) for at in rest if rest[at].role == "tricks" and at < min(named)
    }
    return Layout(_shared(rest, header, body), groups, first, last)


def _names_inline(header: Row, body: Sequence[Row], columns: Columns) -> Columns:
    """Headings such as "Ana bid", and plain names over cells such as "2/1"."""
    named = {at: each for at, each in columns.items() if each.name}
    if sum(each.role == "bid" for each in named.values()) > 1:
        return named
    owner = ""
    for at, cell in enumerate([*header.cells, ""]):
        role = columns[at].role if at in columns and columns[at].sure else ""
        if at in named and role in PAIRS:
            owner = named[at].name
        elif not cell and at - 1 in named and named[at - 1].role == PAIR:
            if any(cells.number(row.at(at)) is not None for row in body[:2]):
                named[at] = Heading("points", name=owner)
        elif role in ("", "bid", "tricks") and _could_be_a_name(cell):
            filled = [row.at(at) for row in body if not cells.is_blank(row.at(at))][:4]
            if filled and 2 * sum(bool(cells.pair(each)) for each in filled) >= len(filled):
                owner, named[at] = cell, Heading(PAIR, name=cell)
        elif owner and role in SCORES and at not in named:
            named[at] = Heading(role, name=owner)
    scores = [at for at, each in named.items() if each.role in SCORES]
    if len(scores) == 1:  # After the last player alone, "Total" is the table's.
        del named[scores[0]]
    return named if not owner or _has_pairs(body[:3], named) else {}


def _could_be_a_name(cell: str) -> bool:
    return cells.is_text(cell) and not cells.pair(cell) and not is_aggregate(cell)


def _has_pairs(body: Sequence[Row], named: Columns) -> bool:
    """Whether values follow at once, which tells a row of names from a title above it."""
    for row in body:
        if filled := [row.at(at) for at in named if named[at].role not in SCORES and row.at(at)]:
            return any(cells.pair(cell) for cell in filled)
    return False


def _names_apart(
    rows: Sequence[Row], position: int, columns: Columns
) -> tuple[Columns, int] | None:
    """Roles on this row and names on another, with the position of that other."""
    roles = {at: each for at, each in columns.items() if each.role in _PERSONAL and not each.name}
    bids = sum(each.role in ("bid", *PAIRS) for each in roles.values())
    # "A" and "B" alone are likelier to be initials than headings.
    if not bids or not any(each.sure or each.role == "tricks" for each in roles.values()):
        return None
    near = range(position - 1, max(position - _NAMES_WITHIN, 0) - 1, -1) if bids > 1 else ()
    ours = any(details_cell(rows[other]) for other in near)
    for other in (*near, position + 1):
        names = rows[other].cells if other < len(rows) else []
        texts = {at: cell for at, cell in enumerate(names) if cells.is_text(cell)}
        if other > position and any(map(cells.pair, texts.values())):
            break
        spread = _names_over(roles, texts) if bids > 1 else _names_under(roles, columns, texts)
        named = {at: each for at, each in spread.items() if ours or not is_aggregate(each.name)}
        if len({person(each.name) for each in named.values()}) > 1:
            return named, other
    return None


def _names_over(roles: Columns, names: dict[int, str]) -> Columns:
    """A name may be merged over, or centred on, its player's run of columns."""
    runs: list[Columns] = []
    for at, each in roles.items():
        if not runs or (each.role, each.sure) in [other[:2] for other in runs[-1].values()]:
            runs.append({})
        runs[-1][at] = each
    # Columns after the last player's, such as a sum of the bids, are nobody's.
    runs[-1] = dict(list(runs[-1].items())[: max(map(len, runs[:-1]), default=None)])
    named = {}
    for run, after in zip(runs, [*map(min, runs[1:]), max(roles) + 2], strict=True):
        over = [names[at] for at in range(min(run), after) if at in names]
        for at, each in run.items():
            if name := names.get(at) or "".join(over[:1]):
                named[at] = each._replace(name=name)
    return named


def _names_under(roles: Columns, columns: Columns, names: dict[int, str]) -> Columns:
    """One heading such as "Bids", merged over a column for each player."""
    named = {}
    for at, name in names.items():
        start = max((other for other in columns if other <= at), default=-1)
        if start in roles:
            named[at] = roles[start]._replace(name=name)
    repeated = len({person(each.name) for each in named.values()}) < len(named)
    return named if repeated else {}


def _group(name: str, columns: Columns, header: Row, body: Sequence[Row]) -> Group:
    scores = tuple((each.role, at) for at, each in columns.items() if each.role in SCORES)
    if pairs := [at for at, each in columns.items() if each.role in (*PAIRS, PAIR)]:
        if len(pairs) > 1:
            raise AmbiguousInput(
                _("{name} has two columns of bids and tricks.").format(name=quoted(name)),
                _("Put games one below another, or in a worksheet each."),
            )
        return Group(name, pairs[0], pairs[0], columns[pairs[0]].role, scores)
    bid, tricks = (_one(role, columns, header, body) for role in ("bid", "tricks"))
    if bid is None or tricks is None:
        if bid is None:
            role, cause = "bid", _("The sheet has no bids for {name}, so it cannot be scored.")
        else:
            role, cause = "tricks", _("The sheet has no tricks for {name}, so it cannot be scored.")
        raise InvalidInput(
            cause.format(name=quoted(name) if name else _("anybody")),
            _("If they are under another heading, name it: --column {role}=HEADING.").format(
                role=role
            ),
        )
    return Group(name, bid, tricks, None, scores)


def _shared(columns: Columns, header: Row, body: Sequence[Row]) -> dict[str, int]:
    sure = {each.role for each in columns.values() if each.sure}
    # "Hand" numbers the round, unless another column does: then it is the hand size.
    hand = Heading("cards", sure=False) if "round" in sure else Heading("round")
    columns = {at: hand if each.role == "hand" else each for at, each in columns.items()}
    roles = dict.fromkeys(each.role for each in columns.values() if each.role not in _PERSONAL)
    return {role: at for role in roles if (at := _one(role, columns, header, body)) is not None}


def _one(role: str, columns: Columns, header: Row, body: Sequence[Row]) -> int | None:
    """The column for a role. Of several, numbers beat words and a sure heading beats a doubtful."""

    def merit(at: int) -> tuple[bool, bool]:
        numeric = any(cells.number(row.at(at)) is not None for row in body)
        return role in _NUMERIC and numeric, columns[at].sure

    found = [at for at, each in columns.items() if each.role == role]
    top = max(map(merit, found), default=None)
    best = [at for at in found if merit(at) == top]
    if (
        role not in ("note", "other")
        and len({tuple(row.at(at) for row in body) for at in best}) > 1
    ):
        raise AmbiguousInput(
            _("The columns {headings} could each be the '{role}' column.").format(
                headings=listed(quoted(header.at(at)) for at in best[:4]), role=role
            ),
            _("Choose one with --column {role}=HEADING.").format(role=role),
        )
    return best[0] if best else None
