"""The outcomes that are left for one game, by the rules or else with its points as written."""

from typing import NamedTuple

from whist_score.imports.check.checked import Checked
from whist_score.imports.check.checker import check
from whist_score.imports.check.mismatches import Fault, Mismatch
from whist_score.imports.choose.presets import better_presets, under_preset
from whist_score.imports.choose.search import best_readings, distinct
from whist_score.imports.propose.case import Case
from whist_score.imports.propose.draft import Line
from whist_score.imports.propose.readings import Reading


class Precedent(NamedTuple):
    """What one game shows of how the others in its table are read."""

    roles: Reading | None = None
    preset: str = ""  # One that gives the scores, where the rules do not.


class Shortlist(NamedTuple):
    finalists: list[Checked]  # Each makes another game.
    by_rules: Checked  # The best reading under the rules, be it a finalist or not.
    precedent: Precedent
    carried_in: list[Mismatch]  # What would be wrong, but for starting scores that were assumed.
    had_a_precedent: bool  # Whether an earlier game showed how to read it.

    @property
    def best(self) -> Checked:
        return self.finalists[0]

    @property
    def scores_are_explained(self) -> bool:
        """Whether the rules, or else a preset, give them all."""
        return bool(self.precedent.preset) or not self.by_rules.mismatches


def shortlist_of(case: Case, precedent: Precedent) -> Shortlist:
    readings = best_readings(case, precedent.roles)
    by_rules, carried_in, preset = readings[0], [], ""
    if with_starts := _with_starting_scores(case, by_rules):
        readings, carried_in = [with_starts], by_rules.mismatches
    may_keep_points = case.settings.as_written or not by_rules.reading.has_bids_and_tricks
    if may_keep_points and readings[0].faults(Fault.RULES):
        is_settled = len(readings) == 1 and _leaves_no_doubt_of_roles(by_rules)
        own_roles = Precedent(by_rules.reading.roles if is_settled else precedent.roles)
        roles, preset = _preset_that_fits(case, by_rules, precedent) or own_roles
        readings = _as_written(case, by_rules, roles) or readings
    first = readings[0].reading
    if len(readings) > 1 and first.has_bids_and_tricks and first.as_written:
        readings = _borne_out_by_a_preset(case, by_rules, readings) or readings
    agree = len({checked.reading.roles for checked in readings}) == 1
    roles = readings[0].reading.roles if agree and readings[0].game else None
    return Shortlist(
        distinct(readings),
        by_rules,
        Precedent(roles, preset),
        carried_in,
        had_a_precedent=precedent.roles is not None,
    )


def _with_starting_scores(case: Case, best: Checked) -> Checked | None:
    """If running totals are all out by as much as in the first round, and nothing else is wrong."""
    if not best.carried or case.settings.force or case.settings.as_written:
        return None
    checked = check(case, best.reading._replace(carried=best.carried))
    return None if checked.mismatches else checked


def _leaves_no_doubt_of_roles(checked: Checked) -> bool:
    sums_hold = not checked.faults(Fault.SHEET, Fault.HANDS, Fault.VALUE)
    return checked.is_near or (checked.reading.has_bids_and_tricks and sums_hold)


def _preset_that_fits(case: Case, by_rules: Checked, precedent: Precedent) -> Precedent | None:
    """One that gives every score, where the rules were not named and are far off."""
    if case.settings.rules_given or by_rules.reading.has_bids_and_tricks or by_rules.is_near:
        return None
    if precedent.roles:
        checked = (
            under_preset(precedent.preset, case, precedent.roles) if precedent.preset else None
        )
        return precedent if checked and not checked.mismatches else None
    exact = [
        Precedent(checked.reading.roles, name)
        for name, checked in better_presets(case, by_rules).items()
        if not checked.mismatches
    ]
    return exact[0] if len({fit.roles for fit in exact}) == 1 else None


def _as_written(case: Case, by_rules: Checked, roles: Reading | None) -> list[Checked]:
    """Where the rules are not the sheet's, only its own sums can tell the readings apart."""
    readings = best_readings(case, roles, as_written=True)
    if roles and roles.has_bids_and_tricks:
        readings = [checked for checked in readings if checked.reading.has_bids_and_tricks]
    return readings or _by_totals_alone(case, by_rules)


def _by_totals_alone(case: Case, by_rules: Checked) -> list[Checked]:
    """A sheet whose rounds have no points to keep may still have everyone's total."""
    totals = [line for line in case.draft.labelled if case.vocabulary.label(line.label) == "total"]
    if {line.name for line in totals} != {*case.draft.names}:
        return []
    lines = []
    for line in totals:
        filled = tuple(value for value in line.values if value is not None)
        lines.append(Line(line.row, line.name, line.margin, filled[-1:]))
    rounds = [by_rules.rounds[0]._replace(lines=lines)]
    draft = case.draft._replace(rounds=rounds, labelled=[], slots=("",), totals_only=True)
    return [check(case._replace(draft=draft), Reading(score=0))]


def _borne_out_by_a_preset(case: Case, by_rules: Checked, readings: list[Checked]) -> list[Checked]:
    """A preset that gives the scores shows whether they are points or totals."""
    totals = [
        checked.game.state.totals
        for checked in better_presets(case, by_rules).values()
        if checked.game and not checked.mismatches
    ]
    return [checked for checked in readings if checked.game and checked.game.state.totals in totals]
