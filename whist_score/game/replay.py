"""Events applied to a state.

Nothing here asks whether an event obeys the rules: that was checked on entry, and a later,
stricter check must not lock an old game out. An event that makes no sense at all, which only
a damaged file can hold, raises ValueError.
"""

from collections.abc import Iterable
from functools import reduce
from typing import TypeVar

from whist_score.game import events
from whist_score.game.names import person
from whist_score.game.state import Adjustment, Round, State
from whist_score.limits import MAX_HAND, MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from whist_score.rules.hands import hand_sizes, most_cards
from whist_score.rules.scoring import advance_streak, points
from whist_score.rules.values import NO_TRUMP, SUITS, Rules

T = TypeVar("T")


def replay(setup: events.Setup, entries: Iterable[events.Entry] = ()) -> State:
    seats = tuple(range(len(setup.players)))
    _require(bool(seats) and most_cards(setup.rules, len(seats)) >= 1, "deck")
    zeros = (0,) * len(seats)
    state = State(setup.rules, (), seats, 0, (), False, zeros, zeros, zeros)
    state = _seated(_named(state, setup.players), seats, setup.dealer)
    state = _planned(state, hand_sizes(setup.rules, len(seats)), setup.rules.endless)
    return reduce(apply, (entry.event for entry in entries), state)


def apply(state: State, event: events.Event) -> State:
    match event:
        case events.Bids():
            bids = state.bids + event.values
            _require(not state.over and len(state.bids) < len(bids) <= len(state.seats), "bids")
            _require_within(event.values, state.sizes[len(state.rounds)])
            return state._replace(bids=bids)
        case events.Tricks():
            _require(state.phase == "tricks" and len(event.values) == len(state.seats), "tricks")
            played = state.current._replace(tricks=event.values)
            _require_within(event.values, played.cards)
            return _scored(state, played)._replace(
                bids=(), noted_trump=None, dealer=played.order[0]
            )
        case events.Trump():
            _require(event.suit in (*SUITS, NO_TRUMP), "trump")
            return state._replace(noted_trump=event.suit)
        case events.Fix():
            return _fixed(state, event)
        case events.Adjust():
            return _adjusted(state, "adjust", event.player, event.points, event.why)
        case events.Join():
            return _joined(state, event)
        case events.Leave():
            _require(event.player in state.seats, "player")
            return _seated(state, event.seats, event.dealer)
        case events.Seat():
            return _seated(state, event.seats, event.dealer)
        case events.Rename():
            _require(0 <= event.player < len(state.names), "player")
            return _named(state, _with(state.names, event.player, event.name))
        case events.Replan():
            return _planned(state, event.sizes, event.endless)._replace(stopped=None)
        case events.Stop():
            _require(event.outcome in ("finished", "abandoned"), "outcome")
            return state._replace(stopped=event.outcome, bids=(), noted_trump=None)


def rescored(state: State, rules: Rules) -> State:
    """The same rounds and adjustments, scored afresh by `rules`."""
    totals = [0] * len(state.names)
    for adjustment in state.adjustments:
        totals[adjustment.player] += adjustment.points
    empty = state._replace(rules=rules, rounds=(), totals=tuple(totals), runs=(0,) * len(totals))
    return reduce(_scored, state.rounds, empty)


def _scored(state: State, played: Round) -> State:
    rules, totals, runs = state.rules, list(state.totals), list(state.runs)
    gained, awards = [], []
    for player, bid, tricks in zip(played.order, played.bids, played.tricks, strict=True):
        runs[player], award = advance_streak(
            rules.streak, runs[player], bid == tricks, played.cards
        )
        awards.append(award)
        gained.append(points(rules.scoring, bid, tricks, played.cards, len(played.order)) + award)
        totals[player] += gained[-1]
    played = played._replace(points=tuple(gained), awards=tuple(awards))
    return state._replace(rounds=(*state.rounds, played), totals=tuple(totals), runs=tuple(runs))


def _fixed(state: State, fix: events.Fix) -> State:
    _require(1 <= fix.round <= state.begun and fix.part in ("bids", "tricks"), "fix")
    _require_within(fix.values, state.sizes[fix.round - 1])
    if fix.round > len(state.rounds):
        _require(fix.part == "bids" and len(fix.values) == len(state.bids), "fix")
        return state._replace(bids=fix.values)
    old = state.rounds[fix.round - 1]
    new = old._replace(bids=fix.values) if fix.part == "bids" else old._replace(tricks=fix.values)
    # A streak carries a correction into later rounds, so all of them are scored again.
    return rescored(state._replace(rounds=_with(state.rounds, fix.round - 1, new)), state.rules)


def _adjusted(state: State, kind: str, player: int, change: int, why: str) -> State:
    _require(0 <= player < len(state.names), "player")
    adjustment = Adjustment(kind, len(state.rounds), player, change, why)
    return state._replace(
        adjustments=(*state.adjustments, adjustment),
        totals=_with(state.totals, player, state.totals[player] + change),
    )


def _joined(state: State, join: events.Join) -> State:
    _require(join.player in join.seats, "player")
    if join.player == len(state.names):
        state = _named(state, (*state.names, join.name))._replace(
            totals=(*state.totals, 0),
            runs=(*state.runs, 0),
            arrivals=(*state.arrivals, len(state.rounds)),
        )
    if join.score:
        state = _adjusted(state, "start", join.player, join.score, "")
    return _planned(_seated(state, join.seats, join.dealer), join.sizes, state.endless)


def _seated(state: State, seats: tuple[int, ...], dealer: int) -> State:
    _require(MIN_PLAYERS <= len(set(seats)) == len(seats) <= MAX_PLAYERS, "seats")
    _require(min(seats) >= 0 and max(seats) < len(state.names) and not state.bids, "seats")
    _require(dealer in seats, "dealer")
    return state._replace(seats=seats, dealer=dealer)


def _named(state: State, names: tuple[str, ...]) -> State:
    _require(len({person(name) for name in names}) == len(names), "names")
    return state._replace(names=names)


def _planned(state: State, coming: tuple[int, ...], endless: bool) -> State:
    sizes = state.sizes[: state.begun] + coming
    _require(0 < len(sizes) <= MAX_ROUNDS and min(sizes) >= 1 and max(sizes) <= MAX_HAND, "sizes")
    return state._replace(sizes=sizes, endless=endless)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _require_within(values: tuple[int, ...], cards: int) -> None:
    _require(bool(values) and min(values) >= 0 and max(values) <= cards, "values")


def _require(condition: bool, field: str) -> None:
    if not condition:
        raise ValueError(field)
