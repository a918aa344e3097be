"""Tables that belong to one game: a table for each part, and lists beside it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from whist_score.game.names import person
from whist_score.imports.drafts import Found, Misfit, packed
from whist_score.imports.headings import CHANGES, SCORES, Vocabulary
from whist_score.imports.lines import APART, Line
from whist_score.imports.rounds import Draft
from whist_score.imports.shelf import Packed

_MOST_PARTS = 4


class Companions:
    def __init__(self, words: Vocabulary, misfit: Misfit) -> None:
        self._words, self._misfit = words, misfit

    def joined(self, found: list[Found]) -> list[Found]:
        return self._with_lists_attached(self._with_parts_joined(found))

    def _with_parts_joined(self, found: list[Found]) -> list[Found]:
        """Tables of one number a box, for the same people and rounds, may be one game's parts."""
        alike: dict[object, list[int]] = {}
        for at, each in enumerate(found):
            if len(each.slots) == 1 and each.rounds:
                alike.setdefault((each.key, each.people, each.rounds), []).append(at)
        joined: dict[int, Found | None] = {}
        for places in alike.values():
            while places[1:]:
                own = {found[at].source.name: at for at in reversed(places[:_MOST_PARTS])}
                run = sorted(own.values())
                run = [at for at, usual in zip(run, places, strict=False) if at == usual]
                draft = _side_by_side([found[at] for at in run])
                said = {self._words.read(each).sure for each in draft.slots} & {
                    "bid",
                    "tricks",
                    *CHANGES,
                }
                if run[1:] and (said or self._misfit(draft) <= 1):
                    joined |= dict.fromkeys(run) | {run[0]: packed(found[run[0]].source, draft)}
                del places[: len(run) if run[0] in joined else 1]
        return [*filter(None, (joined.get(at, each) for at, each in enumerate(found)))]

    def _with_lists_attached(self, found: list[Found]) -> list[Found]:
        """Names with a number each, apart from a game's table, are further rows of that game."""
        games = [
            at for at, each in enumerate(found) if each.rounds and not self._only_changes(each)
        ]
        taken: set[int] = set()
        for at in sorted({*range(len(found))} - {*games}) if games else ():
            each = found[at]
            own = [game for game in games if each.people <= found[game].people]
            if each.source.layout.margin.keys() & {"game", "date"}:
                own = [
                    game for game in own if found[game].key == each.key and self._only_changes(each)
                ]
            above = [
                e for e in own if e < at and found[e].source.worksheet == each.source.worksheet
            ]
            for game in own if len(own) == 1 else above[-1:]:
                found[game] = self._attached(found[game], each)
                taken.add(at)
        return [each for at, each in enumerate(found) if at not in taken]

    def _only_changes(self, found: Found) -> bool:
        return all(self._words.read(each).sure in CHANGES for each in found.slots)

    def _attached(self, game: Found, other: Found) -> Found:
        draft, source = game.packed.open(), other.source
        title = source.title or (
            source.worksheet if source.worksheet != game.source.worksheet else ""
        )
        said = [e for e in other.slots if self._words.read(e).sure in (*SCORES, *CHANGES)]
        for line in other.packed.open().plays:
            for heading, value in zip(other.slots, line.values, strict=False):
                own = (
                    heading
                    if (said or other.slots)[1:] or self._words.label(heading) in CHANGES
                    else ""
                )
                label, facts = own or title or heading or source.name, line.facts | {APART: "yes"}
                if isinstance(value, int) and (heading in said or not said):
                    draft.others.append(Line(line.row, line.name, facts, (value,), label))
        return game._replace(packed=Packed(draft))


def _side_by_side(parts: Sequence[Found]) -> Draft:
    drafts = [each.packed.open() for each in parts]

    def values(draft: Draft, at: int, name: str) -> Iterator[int | str | None]:
        own = (
            e.values for e in draft.deals[at].lines if person(e.name) == person(name) and e.values
        )
        return islice(next(own, (None,)), 1)

    deals = []
    for at, deal in enumerate(drafts[0].deals[: parts[0].rounds]):
        lines = {person(e.name): e for each in drafts for e in each.deals[at].lines if e.values}
        own = [
            line._replace(
                row=deal.row, values=tuple(v for e in drafts for v in values(e, at, name))
            )
            for name, line in lines.items()
        ]
        cards = next(filter(None, (each.deals[at].cards for each in drafts)), None)
        deals.append(deal._replace(lines=own or deal.lines, cards=cards))
    others = [
        line._replace(values=tuple(line.values[0] if k == at else None for k in range(len(drafts))))
        for at, draft in enumerate(drafts)
        for line in draft.others
    ]
    return Draft(deals, others, tuple(each.slots[0] or each.source.name for each in parts))
