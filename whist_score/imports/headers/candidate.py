"""A row that may be a header, and the layout that a recogniser's findings add up to."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from whist_score.errors import AmbiguousInput, InvalidInput
from whist_score.game.names import person
from whist_score.i18n import _, listed
from whist_score.imports import cells, marks
from whist_score.imports.cells import Row
from whist_score.imports.columns import PAIR, Group, Layout
from whist_score.imports.headings import (
    CHANGES,
    PAIRS,
    PARTS,
    SCORES,
    Heading,
    Vocabulary,
    is_nearly,
)
from whist_score.text import folded, quoted

PERSONAL = (*PARTS, *PAIRS, PAIR)
_NUMERIC = ("round", "cards", "bid", "tricks")
_SAMPLE = 40

Columns = dict[int, Heading]


class Candidate:
    def __init__(self, rows: Sequence[Row], position: int, words: Vocabulary) -> None:
        self.rows, self.position, self.words = rows, position, words
        self.header, self.body = rows[position], [*rows[position + 1 : position + 1 + _SAMPLE]]
        self.columns = self.headings(self.header.cells)
        self.bare = {at: each for at, each in self.columns.items() if not each.name}
        self.roles = {each.role for each in self.bare.values()}

    def headings(self, texts: Sequence[str]) -> Columns:
        return {at: found for at, text in enumerate(texts) if (found := self.words.read(text))}

    def long(self) -> Layout | None:
        """The layout in which each row names its player."""
        shared, roles = self.shared(), self.roles
        # With no rounds and half the numbers missing, this is a summary such as "Player, Wins".
        if not (
            shared.keys() & {"round", "cards"} or {"bid", "tricks"} <= roles or roles & {*PAIRS}
        ):
            return None
        tricks = [at for at, each in self.bare.items() if each.role == "tricks"]
        if not roles & {"bid", *PAIRS} and not self.numeric(tricks):
            return None  # Standings, with "Made" over 3/5.
        return self.one_group(shared)

    def one_group(self, shared: dict[str, int]) -> Layout:
        own = dict(self.bare)
        if not self.roles & {"tricks", *PAIRS, *SCORES}:  # Such as "Hand Score".
            own |= {at: each for at, each in self.columns.items() if each.role in SCORES}
        widest = max(len(row.cells) for row in (self.header, *self.body[:1]))
        unknown = [at for at in range(widest) if at not in own]
        (group,) = _marked([_group("", own, self.header, self.body)], own, self.header, self.body)
        if group.bid is None and group.tricks is not None and self.numeric(unknown):
            raise _lacking("bid", "")
        loose = {at for at, each in own.items() if each.role in ("note", "tricks")} - group.used
        group = group._replace(spare=tuple(sorted({*unknown, *loose})))
        return Layout(shared, [group], self.position, self.position)

    def shared(self) -> dict[str, int]:
        return _shared(self.bare, self.header, self.body)

    def numeric(self, columns: Iterable[int]) -> list[int]:
        """Those that have a number in the first rows."""
        return [at for at in columns if any(cells.number(row.at(at)) for row in self.body[:8])]

    def wide(self, named: Columns, names_row: int | None = None) -> Layout | None:
        """The layout in which these columns are the players' own, if there are two players."""
        people: dict[str, Columns] = {}
        for at, each in sorted(named.items()):
            people.setdefault(person(each.name), {})[at] = each
        roles = [{each.role for each in own.values()} for own in people.values()]
        needed = {"bid", "tricks", *PAIRS, PAIR}
        needed = needed if any(each & needed for each in roles) else {*SCORES}
        playing = [own for own, each in zip(people.values(), roles, strict=True) if each & needed]
        if len(playing) < 2:
            return None
        first = last = self.position
        columns = self.columns
        if names_row is not None:
            first, last = sorted([first, names_row])
            columns = self.headings(self.rows[names_row].cells[: min(named)]) | columns
        body = [*self.rows[last + 1 : last + 1 + _SAMPLE]]
        groups = [_group(next(iter(own.values())).name, own, self.header, body) for own in playing]
        rest = {
            at: each for at, each in columns.items() if at not in named and each.role != "player"
        }
        for at, each in rest.items():
            if each.role == "tricks" and at < min(named):  # Nobody's tricks are those to be won.
                rest[at] = Heading("cards", sure=False)
        shared = _shared(rest, self.header, body)
        taken = {at for role, at in shared.items() if role != "note"}
        groups = _marked(groups, named, self.header, body)
        groups = _with_spare(groups, taken, [*self.rows[first : last + 1]])
        return Layout(shared, groups, first, last)


def _marked(groups: list[Group], columns: Columns, header: Row, body: Sequence[Row]) -> list[Group]:
    """Whether a column holds tricks or marks is settled by everybody's cells at once."""
    places = {
        each: at
        for each in groups
        if not each.packed and (at := each.made if each.tricks is None else each.tricks) is not None
    }
    if not places:
        return groups
    beside = [
        (bid, row.at(at))
        for each, at in places.items()
        for row in body
        if (bid := 0 if each.bid is None else cells.number(row.at(each.bid))) is not None
    ]
    bids, column = [bid for bid, _cell in beside], [cell for _bid, cell in beside]
    first, at = next(iter(places.items()))
    heading, of_marks = _without(first.name, header.at(at)), first.tricks is None
    if not marks.are_marks(column, bids, not of_marks and columns[at].sure and "?" not in heading):
        counts = any((cells.number(cell) or 0) > 1 for cell in column)
        misses = of_marks and marks.asks_for_misses(heading)
        if not of_marks or (counts and not misses):  # "Hit" and "Acertou" can head the tricks too.
            return [
                each._replace(tricks=places.get(each, each.tricks), made=None) for each in groups
            ]
        if counts and first.scores:  # It may count the misses so far, and the scores will do.
            return [each._replace(made=None) for each in groups]
    legend = marks.legend(heading, of_marks, column)
    return [
        each._replace(tricks=None, made=places[each], legend=legend) if each in places else each
        for each in groups
    ]


def _with_spare(groups: list[Group], shared: set[int], header: Sequence[Row]) -> list[Group]:
    """An unknown column is a player's if its heading names them, or it stands among theirs."""
    starts = [min(group.used) for group in groups]
    size = max(after - before for before, after in pairwise(sorted(starts)))
    taken = shared.union(*(group.used for group in groups))
    patterns = [
        re.compile(rf"(?<![^\W_]){re.escape(folded(each.name))}(?![^\W_])") for each in groups
    ]
    spare: list[list[int]] = [[] for _group in groups]
    for at in range(max(max(starts) + size, *(len(row.cells) for row in header))):
        if at not in taken:
            text = folded(" ".join(row.at(at)[:80] for row in header))
            named = [n for n, pattern in enumerate(patterns) if text and pattern.search(text)]
            beside = [n for n, start in enumerate(starts) if start < at < start + size]
            for owner in sorted(named, key=lambda n: -len(groups[n].name))[:1] or beside[-1:]:
                spare[owner].append(at)
    return [each._replace(spare=tuple(own)) for each, own in zip(groups, spare, strict=True)]


def _group(name: str, columns: Columns, header: Row, body: Sequence[Row]) -> Group:
    scores = tuple((each.role, at) for at, each in columns.items() if each.role in SCORES)
    changes = tuple(
        (each.role, _without(name, header.at(at)), at)
        for at, each in columns.items()
        if each.role in CHANGES and _holds_points(each.role, at, body)
    )
    if pairs := [at for at, each in columns.items() if each.role in (*PAIRS, PAIR)]:
        if len(pairs) > 1:
            cause = _("{name} has two columns of bids and tricks.")
            hint = _("Put games one below another, or in a worksheet each.")
            raise AmbiguousInput(cause, hint, name=quoted(name))
        return Group(name, pairs[0], pairs[0], columns[pairs[0]].role, scores, changes=changes)
    bid, tricks, made = (_one(role, columns, header, body) for role in ("bid", "tricks", "made"))
    if not scores and (bid is None or (tricks is None and made is None)):
        raise _lacking("bid" if bid is None else "tricks", name)
    return Group(name, bid, tricks, None, scores, made, changes)


def _lacking(role: str, name: str) -> InvalidInput:
    if role == "bid":
        cause = _("The sheet has no bids for {name}, so it cannot be scored.")
    else:
        cause = _("The sheet has neither tricks nor scores for {name}.")
    hint = _("If they are under another heading, name it: --column {role}=HEADING.").format(
        role=role
    )
    if role != "bid":
        hint += " " + _(
            "For scores, it is points=HEADING, and for marks of made and missed, made=HEADING."
        )
    return InvalidInput(cause, hint, name=quoted(name) if name else _("anybody"))


def _without(name: str, heading: str) -> str:
    return re.sub(rf"{re.escape(name)}(['’]s)?", "", heading).strip(" -_:()[]") if name else heading


def _holds_points(role: str, at: int, body: Sequence[Row]) -> bool:
    """False for a column such as "Start" with the time in it, or "Bonus" with yes and no."""
    filled = [row.at(at) for row in body if not cells.is_blank(row.at(at))]
    if role == "start" and {*filled} == {"0", "1"}:  # Who starts the round.
        return False
    return not filled or any(cells.number(cell) is not None for cell in filled)


def _shared(columns: Columns, header: Row, body: Sequence[Row]) -> dict[str, int]:
    sure = {each.role for each in columns.values() if each.sure}
    # "Hand" numbers the round, unless another column does: then it is the hand size.
    hand = Heading("cards", sure=False) if "round" in sure else Heading("round")
    columns = {at: hand if each.role == "hand" else each for at, each in columns.items()}
    roles = dict.fromkeys(each.role for each in columns.values() if each.role not in PERSONAL)
    return {role: at for role in roles if (at := _one(role, columns, header, body)) is not None}


def _one(role: str, columns: Columns, header: Row, body: Sequence[Row]) -> int | None:
    """The column for a role. Of several, the right kind of cell wins, then the surer heading."""

    def merit(at: int) -> tuple[bool, bool]:
        numeric = any(cells.number(row.at(at)) is not None for row in body)
        return numeric if role in _NUMERIC else role == "player" and not numeric, columns[at].sure

    found = [at for at, each in columns.items() if each.role == role]
    top = max(map(merit, found), default=None)
    best = [at for at in found if merit(at) == top]
    texts = [header.at(at) for at in best]
    exact = [at for at in best if all(is_nearly(text, header.at(at)) for text in texts)]
    best = exact or best
    if (
        role not in ("note", "other", "made")
        and len({tuple(row.at(at) for row in body) for at in best}) > 1
    ):
        cause = _("The columns {headings} could each be the '{role}' column.")
        hint = _("Choose one with --column {role}=HEADING.").format(role=role)
        raise AmbiguousInput(
            cause, hint, headings=listed(quoted(header.at(at)) for at in best[:4]), role=role
        )
    return best[0] if best else None
