"""Telling what a column holds from its numbers, where its heading does not say."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.imports import cells
from whist_score.imports.cells import Row
from whist_score.imports.columns import Group, Layout

_SAMPLE = 400
_MOSTLY = 0.85


class Sample(NamedTuple):
    """One player's number in one round."""

    bid: int
    tricks: int
    value: int


Series = Sequence[Sequence[Sample]]  # For each player, round by round.


def with_scores_found(layout: Layout, body: Sequence[Row]) -> Layout:
    """The layout, with any unknown column whose numbers are scores taken for them."""
    groups = layout.groups
    if any(group.scores or group.thin for group in groups):
        return layout
    rows = [*body[:_SAMPLE]]
    found: list[list[tuple[str, int]]] = [[] for _group in groups]
    for spare in zip(*(group.spare for group in groups), strict=False):
        series = [*_series(layout, dict(zip(groups, spare, strict=True)), rows).values()]
        if role := score_role(series):
            for own, at in zip(found, spare, strict=True):
                own.append((role, at))
    scored = [each._replace(scores=tuple(own)) for each, own in zip(groups, found, strict=True)]
    return layout._replace(groups=scored)


def with_sparse_found(layout: Layout, header: Sequence[Row], body: Sequence[Row]) -> Layout:
    """The layout, with the unknown columns that are mostly empty, as those of bonuses are."""
    if not all(group.scores and not group.thin for group in layout.groups):
        return layout
    rows = [*body[:_SAMPLE]]

    def sparse(group: Group) -> tuple[tuple[str, int], ...]:
        counts = {at: sum(bool(cells.number(row.at(at))) for row in rows) for at in group.spare}
        found = [at for at, count in counts.items() if 0 < 2 * count <= len(rows)]
        headed = ((header[-1].at(at) if header else "", at) for at in found if at not in group.used)
        return tuple(each for each in headed if each[0])

    return layout._replace(groups=[each._replace(sparse=sparse(each)) for each in layout.groups])


def without_season_totals(layout: Layout, body: Sequence[Row]) -> Layout:
    """In a list of games, a column of totals may add up each player's games so far."""
    sums: dict[str, int] = {}
    for row in body[:_SAMPLE]:
        for group in layout.groups:
            values = {role: cells.number(row.at(at)) for role, at in group.scores}
            name = person(group.name or row.at(layout.shared.get("player")))
            if "points" not in values:
                return layout
            if (points := values["points"]) is not None:
                sums[name] = sums.get(name, 0) + points
                if values.get("total") != sums[name]:
                    return layout
    groups = [
        each._replace(scores=tuple(score for score in each.scores if score[0] == "points"))
        for each in layout.groups
    ]
    return layout._replace(groups=groups)


def ends_in_bare_sums(layout: Layout, body: Sequence[Row]) -> bool:
    """Whether the last row of a table of scores has no label, and adds up those above."""
    if not layout.wide or len(body) < 3 or any(map(body[-1].at, layout.shared.values())):
        return False
    sums = [
        (sum(cells.number(row.at(at)) or 0 for row in body[:-1]), cells.number(body[-1].at(at)))
        for group in layout.groups
        for _role, at in group.scores[:1]
    ]
    return all(above == (last or 0) for above, last in sums) and any(last for _above, last in sums)


def score_role(series: Series) -> str | None:
    """Either "points" or "total", if the numbers or their steps follow the bids made and missed."""
    if _follows(series):
        return "points"
    return "total" if _follows([_steps(each) for each in series]) else None


def _series(
    layout: Layout, columns: Mapping[Group, int], rows: Iterable[Row]
) -> dict[str, list[Sample]]:
    found: dict[str, list[Sample]] = {}
    for row in rows:
        for group, at in columns.items():
            bid, tricks, value = (cells.number(row.at(n)) for n in (group.bid, group.tricks, at))
            if pair := group.packed and cells.pair(row.at(group.bid)):
                bid, tricks = pair[:2]
            if bid is not None and tricks is not None and value is not None:
                name = person(group.name or row.at(layout.shared.get("player")))
                found.setdefault(name, []).append(Sample(bid, tricks, value))
    return found


def _steps(running: Sequence[Sample]) -> list[Sample]:
    before = [0, *(each.value for each in running)]
    return [
        each._replace(value=each.value - old) for each, old in zip(running, before, strict=False)
    ]


def _follows(series: Series) -> bool:
    """Whether a made bid nearly always gets more than a missed one, and it is no mere count."""
    samples = [each for own in series for each in own]
    made = [each.value for each in samples if each.bid == each.tricks]
    missed = [each.value for each in samples if each.bid != each.tricks]
    if (
        not missed
        or 2 * sum(value > 0 for value in made) < max(len(made), 1)
        or all(map(_counts_a_run, series))
    ):
        return False
    if {*made, *missed} in ({0, 1}, {0, 100}, {-1, 1}):
        return False
    ahead = sum(one > other for one in made for other in missed)
    # Scores may depend on the hand size too, so only half need agree with their like.
    usual = {each[:2]: each.value for each in samples}
    alike = sum(usual[each[:2]] == each.value for each in samples)
    return ahead >= _MOSTLY * len(made) * len(missed) and 2 * alike > len(samples)


def _counts_a_run(own: Sequence[Sample]) -> bool:
    before = [0, *(each.value for each in own)]
    return all(
        each.value in (1, old + 1) if each.bid == each.tricks else each.value <= 0
        for each, old in zip(own, before, strict=False)
    )
