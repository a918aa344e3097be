"""One game of a sheet, taken through the stages from its draft to its entries."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from whist_score.errors import WhistError
from whist_score.exports.details import Details
from whist_score.game.events import Part, Setup
from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports import extras, points
from whist_score.imports.audit import Mismatch, audit, fitting_presets, remarks
from whist_score.imports.blocks import unused_columns
from whist_score.imports.rebuild import Rebuilt, is_scored, rebuild
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Deal, Draft
from whist_score.imports.scores_alone import check_they_are_points
from whist_score.imports.settings import Settings
from whist_score.imports.sizes import sized
from whist_score.imports.tricks import worked_out


class Attempt(NamedTuple):
    draft: Draft
    roll: Roll
    built: Rebuilt
    wrong: list[Mismatch]

    @property
    def wrong_scores(self) -> int:
        return sum(each.kind == "score" for each in self.wrong)


class SheetGame(NamedTuple):
    game: Game
    wrong: list[Mismatch]
    presets: list[str]  # Those that would fit better.


def read_game(
    draft: Draft,
    setup: Setup,
    details: Details,
    settings: Settings,
    usual: Callable[[], bool | None],
    notes: list[str],
) -> SheetGame:
    """`usual` says whether the worksheet's other games have running totals."""

    def attempt(draft: Draft) -> Attempt:
        draft = extras.with_round_bonuses(draft, setup.rules)
        roll = Roll(draft, details)
        built = rebuild(draft, roll, setup, details)
        return Attempt(draft, roll, built, audit(draft, roll, built, details.forced))

    rules, by_rules = setup.rules, list[str]()
    draft = _as_exported(draft, details)
    thin = _is_thin(draft) and not details.names
    if draft.detail == 1 and not details.names:
        check_they_are_points(draft, settings)
    if thin:
        draft = points.with_points(draft, rules, settings, usual, notes)
    draft = sized(draft, rules, settings, notes)
    best = _revised(
        attempt(worked_out(draft, rules, by_rules) if thin else draft), attempt, by_rules
    )
    if settings.as_written and any(each.kind in ("score", Part.BIDS) for each in best.wrong):
        pointed = draft if thin else points.with_points(draft, rules, settings, usual, notes)
        if kept := _as_written(pointed):
            by_rules = [_("The sheet's own points are kept as written.")]
            best = _revised(attempt(kept), attempt, by_rules)
    notes += by_rules
    if unused := extras.unknown_headings(best.draft):
        notes.append(unused_columns(unused))
    if not best.roll.as_exported:
        notes += remarks(best.draft, best.built.game)
    presets = [] if details.names or settings.force else fitting_presets(*best)
    return SheetGame(best.built.game, best.wrong, presets)


def _is_thin(draft: Draft) -> bool:
    """Whether the rules alone cannot score it, and it has scores or marks to go by."""
    if draft.detail < 3:
        return bool(draft.deals)
    finished = [deal for deal in draft.deals if deal is not draft.deals[-1] or is_scored(deal)]
    gaps = any(line.tricks is None for deal in finished for line in deal.lines)
    return gaps and points.has_scores(draft)


def _revised(first: Attempt, attempt: Callable[[Draft], Attempt], notes: list[str]) -> Attempt:
    best = first
    for revise in (extras.without_parts_of_scores, extras.with_scores_carried_in):
        needed = best.wrong_scores or revise is extras.without_parts_of_scores
        if needed and not best.roll.as_exported and (revised := revise(*best[:3])):
            other = attempt(revised[0])
            if other.wrong_scores <= best.wrong_scores:
                best = other
                notes.append(revised[1])
    for draft, note in extras.with_unknown_changes(best.draft) if best.wrong_scores else ():
        with suppress(WhistError):
            other = attempt(draft)
            if other.wrong_scores < best.wrong_scores:
                notes.append(note)
                return _revised(other, attempt, notes)
    return best


def _as_written(draft: Draft) -> Draft | None:
    """With every round that has points kept so; or, where it has only a row of totals, as those."""
    if points.has_scores(draft):
        deals = [
            deal._replace(as_written=all(line.points is not None for line in deal.lines))
            for deal in draft.deals
        ]
        return draft._replace(deals=deals)
    totals = {person(line.name): line for line in draft.others if line.kind in ("total", "final")}
    if totals.keys() != {person(line.name) for line in draft.plays}:
        return None
    return draft._replace(
        deals=[], others=[line._replace(kind="final") for line in totals.values()]
    )


def _as_exported(draft: Draft, details: Details) -> Draft:
    """The rounds that our own sheet has as written, with the marks that its rows cannot show."""
    written = {
        each[0]: dict(zip(map(person, details.names), each[1:], strict=False))
        for each in details.written
        if each
    }

    def marked(deal: Deal) -> Deal:
        if deal.number not in written:
            return deal
        marks = written[deal.number or 0]
        lines = [
            line._replace(
                made={0: False, 1: True}.get(marks.get(person(line.name), 2)),
                points=line.score or 0,
            )
            for line in deal.lines
        ]
        return deal._replace(lines=lines, as_written=True)

    return draft._replace(deals=[*map(marked, draft.deals)]) if written else draft
