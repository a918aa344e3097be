"""A game whose bids, tricks and scores stand in a table each, put together again."""

from collections.abc import Callable, Sequence

from whist_score.errors import AmbiguousInput
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports.cells import row_name
from whist_score.imports.records import Line
from whist_score.imports.rounds import Draft
from whist_score.imports.telltales import Sample, score_role

Outline = tuple[frozenset[str], int]


def outline(draft: Draft) -> Outline:
    """Equal for the tables of one game."""
    return frozenset(person(line.name) for line in draft.plays), len(draft.deals)


def as_bids(table: Draft) -> Draft:
    def bid(line: Line) -> Line:
        return line._replace(bid=line.score, scores=(), facts=line.facts | {"title": ""})

    return table.with_lines(bid)._replace(others=[], detail=2)


def with_tricks(game: Draft, table: Draft) -> Draft:
    whole = _merged(game, table, lambda own, theirs: own._replace(tricks=theirs.score))
    return whole._replace(detail=3)


def with_scores(game: Draft, table: Draft) -> Draft:
    def scored(own: Line, theirs: Line) -> Line:
        return own._replace(scores=own.scores + theirs.scores)

    return _merged(game, table, scored)


def are_its_scores(game: Draft, table: Draft) -> bool:
    """Whether a table's numbers follow the bids made and missed in a game that has no scores."""
    rest = [line for line in table.others if line.kind in ("adjust", "start")]
    if rest or any(each[1] is not None for line in game.plays for each in line.scores):
        return False
    series: dict[str, list[Sample]] = {}
    for line in with_scores(game, table).plays:
        if None not in (line.bid, line.tricks) and line.scores and line.scores[-1][1] is not None:
            sample = Sample(line.bid or 0, line.tricks or 0, line.scores[-1][1])
            series.setdefault(person(line.name), []).append(sample)
    return score_role([*series.values()]) is not None


def alone(table: Draft) -> AmbiguousInput:
    cause = _("This table is headed as bids or tricks, and no other has the rest of its game.")
    hint = _("If they are points, add --scores round.")
    return AmbiguousInput(cause, hint).within(row_name(table.deals[0].row))


def _merged(game: Draft, table: Draft, merge: Callable[[Line, Line], Line]) -> Draft:
    def both(own: Sequence[Line], theirs: Sequence[Line]) -> list[Line]:
        named = {person(line.name): line for line in theirs}
        found = ((line, named.get(person(line.name))) for line in own)
        return [merge(line, other) if other else line for line, other in found]

    deals = [
        own._replace(cards=own.cards or theirs.cards, lines=both(own.lines, theirs.lines))
        for own, theirs in zip(game.deals, table.deals, strict=True)
    ]
    return game._replace(deals=deals)
