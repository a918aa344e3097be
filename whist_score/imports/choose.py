"""What becomes of one game of a sheet: it is proven, or refused, or asked about."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports import choices
from whist_score.imports.cells import row_name
from whist_score.imports.check import Checked, check
from whist_score.imports.lines import Line
from whist_score.imports.mismatches import Fault, Mismatch, shown
from whist_score.imports.readings import Case, Reading, are_places
from whist_score.imports.search import (
    better_presets,
    distinct,
    is_near,
    nearest,
    strangers_that_misfit,
    under,
)
from whist_score.imports.tricks import possible
from whist_score.imports.values import RETYPE_PAIRS
from whist_score.text import folded


class Known(NamedTuple):
    """What the other games of a table have shown."""

    roles: Reading | None = None
    witness: str = ""  # A preset that gives their scores, which the rules do not.


class Choosing:
    """`finalists` are the outcomes that the arithmetic leaves, and `verdict` judges them."""

    def __init__(self, case: Case, known: Known) -> None:
        self._case, self._settings, self._first = case, case.settings, known.roles is None
        self._by_rules = found = nearest(case, known.roles)
        self._doubts: list[str] = []
        best, witness = found[0], ""
        if best.carried and not (self._settings.force or self._settings.as_written):
            carried = check(case, best.reading._replace(carried=best.carried))
            if not carried.wrong:
                rest = _("The rest may be a starting score.")
                self._doubts, found = [f"{each} {rest}" for each in best.wrong], [carried]
        if found[0].faults(Fault.RULES) and (self._settings.as_written or not best.reading.full):
            summed = best.reading.full and not best.faults(Fault.SHEET, Fault.HANDS, Fault.VALUE)
            sure = len(found) == 1 and (summed or is_near(best))
            roles = best.reading.roles if sure else known.roles
            witness, roles = self._witness(known) or ("", roles)
            found = self._as_written(roles) or found
        if found[1:] and found[0].reading.full and found[0].reading.written:
            # A preset that gives the scores shows whether they are points or totals.
            exact = [
                e.game.state.totals
                for e in better_presets(case, best).values()
                if e.game and not e.wrong
            ]
            found = [e for e in found if e.game and e.game.state.totals in exact] or found
        self.finalists = distinct(found)
        alike = {each.reading.roles for each in found}
        self.known = Known(alike.pop() if len(alike) == 1 and found[0].game else None, witness)

    @property
    def fits(self) -> bool:
        """Whether the rules, or else a preset, give all its scores."""
        return bool(self.known.witness) or not self._by_rules[0].wrong

    def _witness(self, known: Known) -> tuple[str, Reading] | None:
        """A preset that gives every score, where the rules were not named and are far off."""
        case, best = self._case, self._by_rules[0]
        if self._settings.rules_given or best.reading.full or is_near(best):
            return None
        if known.roles:
            own = under(known.witness, case, known.roles) if known.witness else None
            return (known.witness, known.roles) if own and not own.wrong else None
        exact = {n: e.reading.roles for n, e in better_presets(case, best).items() if not e.wrong}
        return next(iter(exact.items())) if len({*exact.values()}) == 1 else None

    def _as_written(self, roles: Reading | None) -> list[Checked]:
        """Where the rules are not the sheet's, only its own sums can tell the readings apart."""
        best, found = self._by_rules[0], nearest(self._case, roles, written=True)
        found = [each for each in found if each.reading.full or not (roles and roles.full)]
        totals = [e for e in self._case.draft.others if self._case.words.label(e.label) == "total"]
        if not found and {e.name for e in totals} == {*self._case.draft.names}:
            lines = [
                Line(e.row, e.name, e.facts, tuple(v for v in e.values if v is not None)[-1:])
                for e in totals
            ]
            deal = best.deals[0]._replace(lines=lines)
            draft = self._case.draft._replace(deals=[deal], others=[], slots=("",), listed=True)
            return [check(self._case._replace(draft=draft), Reading(score=0))]
        return found

    def verdict(self) -> "Verdict":
        """Raises whatever stands in the way of this game by itself."""
        case, best, settings = self._case, self.finalists[0], self._settings
        # Where most pairs have become dates, it is the others that look odd.
        for each in sorted(best.faults(Fault.VALUE), key=lambda e: e.hint != RETYPE_PAIRS)[:1]:
            raise InvalidInput(each.text, each.hint).within(row_name(each.row))
        if best.game is None:
            raise best.error or InvalidInput(_("The sheet does not add up."))
        unfit = [] if best.reading.full else self._by_rules[0].faults(Fault.RULES)
        self._check_columns(unfit)
        if self.finalists[1:]:
            raise choices.between_readings(case, self.finalists, self._by_rules[0])
        slipped = is_near(best) and not settings.force  # A slip is named first.
        loose = next((each for each in best.loose if not each.harmless), None)
        if loose and not (slipped and best.faults(Fault.SHEET, Fault.RULES)):
            raise choices.about_loose_numbers(case, best, loose)
        agreed = settings.as_written or settings.force or settings.yes or self.known.witness
        if unfit and not best.reading.scores_alone and not agreed:
            raise choices.about_other_rules(case, best, self._by_rules[0])
        wrong = best.faults(Fault.SHEET, Fault.RULES)
        if not wrong or settings.force:
            self._check_gaps(best, best.game)
        if not (settings.force or best.scored):  # Scores bear the tricks out, and so the hands.
            self._doubts += map(str, best.faults(Fault.HANDS))
        if best.reading.scores_alone and not case.draft.listed:
            self._doubt_scores(best, unfit)
        proven = not (best.reading.scores_alone and (unfit or case.draft.listed))
        return Verdict(best, best.game, wrong, self._doubts, proven or best.reading.places)

    def _check_columns(self, unfit: Sequence[Mismatch]) -> None:
        case, best = self._case, self._by_rules[0]
        known = self._settings.known | {*map(person, self._settings.players)}
        strangers = [name for name in case.draft.names if person(name) not in known]
        asks = unfit and best.reading.scores_alone and case.draft.seats and self._first
        if asks and (odd := strangers_that_misfit(case, best, strangers)):
            raise choices.about_players(case, odd, unfit)

    def _doubt_scores(self, best: Checked, unfit: Sequence[Mismatch]) -> None:
        """Numbers that the rules nearly give may hold a slip, and some are no points at all."""
        if (
            unfit
            and is_near(self._by_rules[0])
            and not (best.totalled or self._settings.as_written)
        ):
            self._doubts += shown(unfit, 3)
        rounds = [(deal.cards, [line.points or 0 for line in deal.lines]) for deal in best.deals]
        odd = all(are_places(own) or (min(own) >= 0 and sum(own) == n) for n, own in rounds)
        if odd and unfit and not self._settings.scores:
            self._doubts.append(_("These numbers could be tricks or places, and no points."))

    def _check_gaps(self, best: Checked, game: Game) -> None:
        """An empty box may be a round that was sat out, or one that nobody filled in."""
        case, state, alone = self._case, game.state, best.reading.scores_alone
        if case.details.uid or case.draft.listed or self._settings.blanks:
            return
        deals = [deal for deal in best.deals if deal.scored]
        present = [{folded(line.name) for line in deal.lines if line.values} for deal in deals]
        struck = {(e.row, folded(e.name)) for e in case.draft.plays if not e.values}
        in_turn = all(len(own) < len(state.names) for own in present)
        borne_out = in_turn or best.totalled or (alone and _zero_is_a_score(best, game))
        for name in (name for at, name in enumerate(state.names) if at not in state.out):
            for first, length in _gaps([folded(name) in own for own in present]):
                rows = range(
                    deals[first].row - (not case.draft.seats),
                    deals[first].lines[-1].row + 1 + (not case.draft.seats),
                )
                meant = length > 1 or any((row, folded(name)) in struck for row in rows)
                if first + length == len(deals) and (alone or not meant):
                    raise choices.about_leaving(case, name, first + 1)
                if not (meant or borne_out):
                    text = _("Round {round}: {name} has an empty box, as if sitting out.")
                    said = text.format(round=first + 1, name=name)
                    self._doubts.append(f"{row_name(rows[0])}: {said}")


def _gaps(present: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """Where each run of absences begins, and its length."""
    runs = ([*run] for here, run in groupby(range(len(present)), present.__getitem__) if not here)
    return ((run[0], len(run)) for run in runs)


def _zero_is_a_score(best: Checked, game: Game) -> bool:
    deal = best.deals[0]
    nothing = deal._replace(lines=[line._replace(points=0, values=(0,)) for line in deal.lines])
    return bool(possible(nothing, deal.cards or 1, game.state.rules)[0])


class Verdict(NamedTuple):
    checked: Checked
    game: Game
    wrong: list[Mismatch]  # Only --force lets these through.
    doubts: list[str]  # One yes answers them all.
    players_proven: bool  # Whether its numbers show that every name is a player's.
