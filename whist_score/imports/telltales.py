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
    if not missed or not any(made) or all(map(_counts_a_run, series)):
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
