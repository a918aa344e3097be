"""Actions that correct the numbers of a round."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import cast

from whist_score.errors import IllegalEntry, NeedsForce, WayOut
from whist_score.game.actions import (
    Values,
    check_has_bonuses,
    check_haul,
    trump,
    written,
    wrong_tricks,
)
from whist_score.game.elimination import after_eliminations
from whist_score.game.events import Amend, Fix, FixTrump, Part, Restate, Trump
from whist_score.game.points import rescored
from whist_score.game.replay import apply, cleared
from whist_score.game.restating import line_of
from whist_score.game.scoresheet import ledger
from whist_score.game.state import Round, Spot, State
from whist_score.i18n import _, listed, n_cards, ngettext
from whist_score.limits import MIN_PLAYERS
from whist_score.rules.bidding import Bar
from whist_score.rules.bonuses import Haul
from whist_score.rules.model import Rules
from whist_score.rules.predicates import has_bonuses, is_out, scores_by_trump
from whist_score.text import first_few


def fix(
    state: State, number: int, part: Part, values: Values, force: bool = False
) -> Fix | Restate:
    """Given by player, those left out keep their numbers. A round as written keeps its points."""
    played = begun_round(state, number)
    if part == Part.TRICKS:
        _check_scored(played)
    players = [*played.values(part)]
    if isinstance(values, Mapping) and played.as_written:
        players = [each for each in played.order if each in values or each in players]
    elif played.as_written:
        players = [*played.order]
    if isinstance(values, Mapping):
        _check_among(state, values, players, number)
        values = [{**played.values(part), **values}[each] for each in players]
    played = written(state, played, part, players, values)
    if part in played.faults(state.rules) and not force:
        raise NeedsForce(broken_rule(state, played, part), WayOut.FORCE)
    if played.as_written:
        return Restate(number, True, line_of(played))
    return Fix(number, part, tuple(values))


def fix_bonuses(state: State, number: int, hauls: Mapping[int, Haul]) -> Fix | Restate:
    """Those left out keep theirs."""
    check_has_bonuses(state)
    _check_scored(played := begun_round(state, number))
    _check_among(state, hauls, played.order, number)
    played = played.written(Part.BONUS, {e: check_haul(state.rules, hauls[e]) for e in hauls})
    if played.as_written:
        return Restate(number, True, line_of(played))
    return Fix(number, Part.BONUS, tuple(played.hauls.values()))


def _check_scored(played: Round) -> None:
    if not played.scored:
        cause = _("Round {round} has no tricks to correct yet.").format(round=played.number)
        raise IllegalEntry(cause, WayOut.ENTER_TRICKS)


def in_order(state: State, played: Round, part: Part, values: Values) -> Sequence[int]:
    """Given by player, those left out keep their numbers, or else have 0."""
    if not isinstance(values, Mapping):
        return values
    _check_among(state, values, played.order, played.number)
    return [{**played.values(part), **values}.get(each, 0) for each in played.order]


def _check_among(state: State, named: Iterable[int], players: Iterable[int], number: int) -> None:
    if strangers := state.names_of({*named} - {*players}):
        raise IllegalEntry(
            _("{name} has no bid in round {round}."), name=strangers[0], round=number
        )


def fix_trump(state: State, number: int | None, suit: str) -> FixTrump | Trump:
    """With no `number`, that of the round in play."""
    if number is None or number == len(state.rounds) + 1:
        return trump(state, suit)
    return FixTrump(begun_round(state, number).number, suit)


def check_can_rescore(state: State) -> None:
    if state.only_totals:
        raise IllegalEntry(_("This game has only its final totals, so no rules can score it."))
    if thin := [each.number for each in state.rounds if not each.complete]:
        cause = ngettext(
            "Round {rounds} is kept as written, without all that other rules need to score it.",
            "Rounds {rounds} are kept as written, without all that other rules need to score them.",
            len(thin),
        )
        raise IllegalEntry(cause, rounds=first_few(thin, 12))


def under_other_rules(state: State, rules: Rules) -> State:
    """The game as `rules` would have scored it, rounds as written included."""
    check_can_rescore(state)
    unnoted = [each.number for each in state.rounds if each.trump is None]
    if unnoted and scores_by_trump(rules):
        cause = _("These rules score by the trump, and round {round} has none noted.")
        raise IllegalEntry(cause, round=unnoted[0])
    for played in state.rounds if has_bonuses(rules) else ():
        for haul in played.hauls.values():
            check_haul(rules, haul)
    rounds = tuple(each._replace(as_written=False) for each in state.rounds)
    state = rescored(state._replace(rounds=rounds), rules)
    return after_eliminations(_while_they_last(state) if rules.lives else state)


def _while_they_last(state: State) -> State:
    """Without what anyone scored once they would have been out, or the game over."""
    last: dict[int, int] = {}
    for line, totals in ledger(state):
        if isinstance(line, Round):
            last = {e: line.number for e in line.order if is_out(state.rules, totals[e])} | last
            if len({*state.ranked} - {*last}) < MIN_PLAYERS:
                last = dict.fromkeys(range(len(totals)), line.number) | last
                break
    rounds = (
        each._replace(plays=tuple(e for e in each.plays if last.get(e.player, inf) >= each.number))
        for each in state.rounds
    )
    changes = (each for each in state.adjustments if each.after_round < last.get(each.player, inf))
    kept = tuple(each for each in rounds if each.plays)
    state = cleared(state)._replace(rounds=kept, adjustments=tuple(changes))
    return state._replace(totals=ledger(state)[-1][1]) if kept else state


def begun_round(state: State, number: int) -> Round:
    if state.only_totals:
        cause = _("This game has only its final totals, so there is no round to correct.")
        raise IllegalEntry(cause, WayOut.FIX_TOTALS)
    if not state.begun:
        raise IllegalEntry(_("No round has begun, so there is nothing to correct."))
    if not 1 <= number <= state.begun:
        cause = _("There is no round {round} to correct. The latest is round {latest}.")
        raise IllegalEntry(cause, round=number, latest=state.begun)
    return state.round(number)


def amend(state: State, draft: Mapping[Spot, Haul], force: bool = False) -> Fix | Restate | Amend:
    """New numbers for any boxes of scored rounds, as one correction."""
    parts: dict[tuple[int, Part], dict[int, Haul]] = {}
    for spot, value in sorted(draft.items()):
        parts.setdefault((spot.round, spot.part), {})[spot.player] = value
    fixes = []
    for (number, part), values in parts.items():
        if part == Part.BONUS:
            fixes.append(fix_bonuses(state, number, values))
        else:
            fixes.append(fix(state, number, part, cast(Values, values), force))
        state = apply(state, fixes[-1]) if isinstance(fixes[-1], Restate) else state
    return fixes[0] if len(fixes) == 1 else Amend(tuple(fixes))


def last_round(state: State) -> int:
    """What "last" names: the round last scored, or the first while there is none."""
    return max(len(state.rounds), 1)


def broken_rule(state: State, played: Round, part: Part) -> str:
    if part == Part.TRICKS:
        return wrong_tricks(played)
    if zeros := too_many_zeros(state, played):
        return zeros
    sentence = _("The bids of round {round} would add up to the {cards} in hand.")
    return sentence.format(round=played.number, cards=n_cards(played.cards))


def too_many_zeros(state: State, played: Round) -> str:
    """Empty unless somebody's bid in this round is a zero too many."""
    who = [each for each, bar in played.barred_made(state.rules).items() if bar == Bar.ZEROS]
    sentence = _("Round {round} has a zero too many in a row, for {names}.")
    return sentence.format(round=played.number, names=listed(state.names_of(who))) if who else ""
