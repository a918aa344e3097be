"""A row that may be a header, and the layout that a recogniser's findings add up to."""

from collections.abc import Sequence

from whist_score.errors import AmbiguousInput, InvalidInput
from whist_score.game.names import person
from whist_score.i18n import _, listed
from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.columns import PAIR, Group, Layout
from whist_score.imports.headings import PAIRS, SCORES, Heading, Vocabulary
from whist_score.text import quoted

PERSONAL = ("bid", "tricks", *SCORES, *PAIRS, PAIR)
_NUMERIC = ("round", "cards", "bid", "tricks")
_SAMPLE = 40

Columns = dict[int, Heading]


class Candidate:
    def __init__(self, rows: Sequence[Row], position: int, words: Vocabulary) -> None:
        self.rows, self.position, self.words = rows, position, words
        self.header, self.body = rows[position], rows[position + 1 : position + 1 + _SAMPLE]
        self.columns = self.headings(self.header.cells)
        self.bare = {at: each for at, each in self.columns.items() if not each.name}
        self.roles = {each.role for each in self.bare.values()}

    def headings(self, texts: Sequence[str]) -> Columns:
        return {at: found for at, text in enumerate(texts) if (found := self.words.read(text))}

    def long(self) -> Layout | None:
        """The layout in which each row names its player."""
        shared, roles = _shared(self.bare, self.header, self.body), self.roles
        # With no rounds and half the numbers missing, this is a summary such as "Player, Wins".
        if not (
            shared.keys() & {"round", "cards"} or {"bid", "tricks"} <= roles or roles & {*PAIRS}
        ):
            return None
        group = _group("", self.bare, self.header, self.body)
        return Layout(shared, [group], self.position, self.position)

    def wide(self, named: Columns, names_row: int | None = None) -> Layout | None:
        """The layout in which these columns are the players' own, if there are two players."""
        people: dict[str, Columns] = {}
        for at, each in sorted(named.items()):
            people.setdefault(person(each.name), {})[at] = each
        playing = [
            own for own in people.values() if any(h.role not in SCORES for h in own.values())
        ]
        if len(playing) < 2:
            return None
        first = last = self.position
        columns = self.columns
        if names_row is not None:
            first, last = sorted([first, names_row])
            columns = self.headings(self.rows[names_row].cells[: min(named)]) | columns
        body = self.rows[last + 1 : last + 1 + _SAMPLE]
        groups = [_group(next(iter(own.values())).name, own, self.header, body) for own in playing]
        rest = {
            at: each for at, each in columns.items() if at not in named and each.role != "player"
        }
        for at, each in rest.items():
            if each.role == "tricks" and at < min(named):  # Nobody's tricks are those to be won.
                rest[at] = Heading("cards", sure=False)
        return Layout(_shared(rest, self.header, body), groups, first, last)


def _group(name: str, columns: Columns, header: Row, body: Sequence[Row]) -> Group:
    scores = tuple((each.role, at) for at, each in columns.items() if each.role in SCORES)
    if pairs := [at for at, each in columns.items() if each.role in (*PAIRS, PAIR)]:
        if len(pairs) > 1:
            cause = _("{name} has two columns of bids and tricks.")
            hint = _("Put games one below another, or in a worksheet each.")
            raise AmbiguousInput(cause, hint, name=quoted(name))
        return Group(name, pairs[0], pairs[0], columns[pairs[0]].role, scores)
    bid, tricks = (_one(role, columns, header, body) for role in ("bid", "tricks"))
    if bid is None or tricks is None:
        if bid is None:
            role, cause = "bid", _("The sheet has no bids for {name}, so it cannot be scored.")
        else:
            role, cause = "tricks", _("The sheet has no tricks for {name}, so it cannot be scored.")
        hint = _("If they are under another heading, name it: --column {role}=HEADING.")
        whose = quoted(name) if name else _("anybody")
        raise InvalidInput(cause, hint.format(role=role), name=whose)
    return Group(name, bid, tricks, None, scores)


def _shared(columns: Columns, header: Row, body: Sequence[Row]) -> dict[str, int]:
    sure = {each.role for each in columns.values() if each.sure}
    # "Hand" numbers the round, unless another column does: then it is the hand size.
    hand = Heading("cards", sure=False) if "round" in sure else Heading("round")
    columns = {at: hand if each.role == "hand" else each for at, each in columns.items()}
    roles = dict.fromkeys(each.role for each in columns.values() if each.role not in PERSONAL)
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
        cause = _("The columns {headings} could each be the '{role}' column.")
        hint = _("Choose one with --column {role}=HEADING.").format(role=role)
        raise AmbiguousInput(
            cause, hint, headings=listed(quoted(header.at(at)) for at in best[:4]), role=role
        )
    return best[0] if best else None
