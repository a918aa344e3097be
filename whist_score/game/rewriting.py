"""Actions that restate a round as a whole, or what heads the sheet."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from whist_score.errors import IllegalEntry, NeedsForce, WayOut, within
from whist_score.game import actions, later_rounds
from whist_score.game.actions import Values
from whist_score.game.corrections import begun_round, broken_rule, check_can_rescore, in_order
from whist_score.game.events import Line, Outcome, Part, Restate, Seat, Shift
from whist_score.game.names import clean_note
from whist_score.game.replay import apply
from whist_score.game.restating import dealt_by, line_of
from whist_score.game.roster import dealer as deals_now
from whist_score.game.scoresheet import ledger
from whist_score.game.start import check_rules
from whist_score.game.state import Phase, Round, State
from whist_score.i18n import _, n_cards
from whist_score.rules.bounds import check_scoring
from whist_score.rules.hands import check_hands, most_cards
from whist_score.rules.model import Rules
from whist_score.rules.predicates import has_bonuses, is_out, scores_by_trump

Rewrite = TypeVar("Rewrite", bound=Restate | Shift)


def any_round(state: State, number: int) -> Round:
    """A scored round, or the one in play even before its first bid."""
    in_play = number == len(state.rounds) + 1 and not state.over
    return state.current if in_play else begun_round(state, number)


def hand(
    state: State,
    number: int,
    cards: int,
    tricks: Values | None = None,
    onward: bool = False,
    force: bool = False,
) -> Restate | Shift:
    """Counts that are all in, and add up to the new hand, score the round in play.

    With `onward`, the plan goes on from the new hand, unless a later round is scored.
    """
    played = check_hand(state, number, cards)
    if tricks is not None:
        values = in_order(state, played, Part.TRICKS, tricks)
        played = actions.written(state, played, Part.TRICKS, played.order, values)
    _check_within(state, played, Part.TRICKS)
    coming = later_rounds.hands_onward(state, number, cards) if onward else None
    if played.scored:
        event = Restate(number, True, line_of(played), coming)
        return checked(state, event if coming is None else later_rounds.shift(state, event), force)
    is_counted = state.phase == Phase.TRICKS and played.complete and not state.lacks_trump
    if is_counted and played.total(Part.TRICKS) == cards:
        return checked(state, Restate(number, True, line_of(played), coming, scores=True), force)
    if tricks is not None:
        actions.tricks(state._replace(sizes=(*state.sizes[: number - 1], cards)), tricks)
    coming = state.sizes[number:] if coming is None else coming
    return checked(state, Restate(sizes=(cards, *coming)), force)


def check_hand(state: State, number: int, cards: int) -> Round:
    """The round with this hand, provided that it could have been dealt and bid so."""
    played = any_round(state, number)._replace(cards=cards)
    check_dealable(state.rules, played)
    _check_within(state, played, Part.BIDS)
    return played


def check_dealable(rules: Rules, played: Round) -> None:
    with within(_round(played.number)):
        check_hands(rules, len(played.plays), [played.cards])


def dealer(state: State, number: int, player: int, onward: bool = False) -> Restate | Shift | Seat:
    """With `onward`, the deal went on from them."""
    played = any_round(state, number)
    if not played.scored:
        return deals_now(state, player)
    played = dealt_by(state.rules, played, check_was_in(state, played.order, player, number))
    event = Restate(number, True, line_of(played))
    if not onward:
        return event
    return later_rounds.shift(state, event, later_rounds.dealers_after(state, played, number + 1))


def points(state: State, number: int, values: Values) -> Restate:
    """Of a round as written, which no rules score."""
    played = begun_round(state, number)
    if not played.as_written:
        cause = _("The points of round {round} follow from its bids and tricks.")
        raise IllegalEntry(cause, WayOut.MOVE_TOTAL, round=number)
    return Restate(number, True, with_points(state, played, values))


def with_points(state: State, played: Round, values: Values) -> Line:
    """Points are read as bids are, and checked as bonuses are."""
    old = played.written(Part.BIDS, {each.player: each.points for each in played.plays})
    new = in_order(state, old, Part.BIDS, values)
    actions.written(state, played, Part.BONUS, played.order, new)
    return line_of(played)._replace(points=tuple(new))


def drop(state: State, number: int, onward: bool = False) -> Restate | Shift:
    """With `onward`, it was never played: it gives back its deal and its place in the plan."""
    if not any_round(state, number).scored:
        raise IllegalEntry(_("Round {round} is not scored yet."), WayOut.REDEAL, round=number)
    is_finished = state.stopped == Outcome.FINISHED or (len(state.sizes) == 1 and not onward)
    if len(state.rounds) == 1 and is_finished:
        raise IllegalEntry(_("A finished game needs a round, and this is its only one."))
    if not onward or state.play_offs:
        return checked(state, Restate(number, True), force=False)
    coming = later_rounds.hands_without(state, number)
    dealers = later_rounds.dealers_without(state, number)
    event = Restate(number, True, sizes=coming)
    return checked(state, later_rounds.shift(state, event, dealers, coming is not None), False)


def title(typed: str) -> Restate:
    return Restate(title=clean_note(typed))


def rules(state: State, new: Rules, force: bool = False) -> Restate:
    """The hands stay as they were dealt and planned, but for any that its deck cannot deal."""
    check_can_rescore(state)
    players = len(state.ranked)
    check_rules(new._replace(rounds="up"), players)
    for played in _begun(state):
        check_dealable(new, played)
        with within(_round(played.number)):
            if any(played.hauls.values()) and not has_bonuses(new):
                raise IllegalEntry(_("It has a bonus, and {rules} has none."), rules=new.name)
            for haul in played.hauls.values():
                actions.check_haul(new, haul)
    coming = tuple(min(cards, most_cards(new, players)) for cards in state.coming)
    sizes = (*state.sizes[len(state.rounds) : state.begun], *coming)
    event = Restate(sizes=None if coming == state.coming else sizes, rules=new)
    if not force:
        _check_lives(state, apply(state, event))
    return checked(state, event, force)


def _check_lives(before: State, new: State) -> None:
    """Points are not lives, and nobody plays on without any."""
    if bool(before.rules.lives) != bool(new.rules.lives):
        for each in (each for each in before.shown_adjustments if not each.follows_totals):
            cause = _(
                "{name}'s {points} after round {round} would change between points and lives."
            )
            facts = {"name": before.names[each.player], "points": f"{each.points:+}"}
            raise NeedsForce(cause, WayOut.FORCE, round=each.after_round, **facts)
    for (_line, totals), (played, _totals) in pairwise(ledger(new)):
        if isinstance(played, Round):
            for name in new.names_of(e for e in played.order if is_out(new.rules, totals[e])):
                cause = _("{name} would have had no lives left to play round {round}.")
                raise NeedsForce(cause, WayOut.FORCE, name=name, round=played.number)


def checked(state: State, event: Rewrite, force: bool) -> Rewrite:
    """Refuse what the rules cannot score and, without `force`, a sum that is newly broken."""
    new = apply(state, event)
    correction = event.correction if isinstance(event, Shift) else event
    check_scoring(new.rules, new.sizes[len(new.rounds) :], len(new.seats), len(new.rounds))
    known = {_fault(each, part) for each in _begun(state) for part in each.faults(state.rules)}
    for played in _begun(new):
        _check_trump_is_noted(new.rules, played)
        is_inserted = played.number == correction.round and not correction.struck
        for part in played.faults(new.rules):
            if not force and (is_inserted or _fault(played, part) not in known):
                resized = part == Part.TRICKS and correction.struck
                way_out = WayOut.GIVE_TRICKS if resized else WayOut.FORCE
                raise NeedsForce(broken_rule(new, played, part), way_out)
    return event


def _check_trump_is_noted(rules: Rules, played: Round) -> None:
    if played.scored and not played.as_written and not played.trump and scores_by_trump(rules):
        cause = _("These rules score by the trump, and round {round} has none noted.")
        raise IllegalEntry(cause, round=played.number)


def _fault(played: Round, part: Part) -> tuple[object, ...]:
    return part, played.cards, *sorted(played.values(part).items())


def _begun(state: State) -> Sequence[Round]:
    return [*state.rounds, state.current] if state.bids and not state.over else state.rounds


def _check_within(state: State, played: Round, part: Part) -> None:
    if max(played.values(part).values(), default=0) > played.cards:
        cause = (
            _("Round {round} has a bid of more than {cards}. Correct that first.")
            if part == Part.BIDS
            else _("Round {round} has a count of more than {cards}. Correct that too.")
        )
        raise IllegalEntry(cause, round=played.number, cards=n_cards(played.cards))


def check_was_in(state: State, order: tuple[int, ...], player: int, number: int) -> int:
    if player not in order:
        cause = _("{name} was not in round {round}.")
        raise IllegalEntry(cause, name=state.names[player], round=number)
    return player


def _round(number: int) -> str:
    return _("Round {round}").format(round=number)
