"""Who has clinched, who is out, and what the others need."""

from collections import Counter
from contextlib import suppress
from enum import Enum, auto
from typing import Literal, NamedTuple

from whist_score.errors import InvalidInput
from whist_score.game.endgame import LastRound, Result, TooManyCases, can_search
from whist_score.game.standings import bids_made, leaders, standings, winners
from whist_score.game.state import State
from whist_score.rules.bounds import points_range
from whist_score.rules.predicates import has_bonuses, merit
from whist_score.rules.ranges import Range
from whist_score.rules.scoring import streak_range

BUDGET = 70_000


class Unsettled(Enum):
    LIVES = auto()
    TARGET = auto()
    ENDLESS = auto()
    TABLE = auto()  # Who will play the rounds to come is not fixed.
    BONUSES = auto()
    PLAY_OFF = auto()


class Need(NamedTuple):
    """Making `bid` wins, provided that the players in `missing` miss theirs."""

    bid: int
    missing: tuple[int, ...]
    shared: bool  # The win may turn out to be shared.


class Prospect(NamedTuple):
    player: int
    state: Literal["clinched", "alive", "out"]  # "alive" is whatever is not certain.
    need: Need | None = None
    example: tuple[Result, ...] = ()  # A winning outcome, in bidding order.


class Outlook(NamedTuple):
    prospects: list[Prospect]  # In the order of the standings.
    exact: bool  # False where "alive" may only mean "not ruled out".


def outlook(state: State, budget: int = BUDGET, needs: bool = True) -> Outlook:
    if state.secret:  # What follows from the bids would give them away.
        state = state._replace(bids={})
    found = {player: Prospect(player, "out") for player in range(len(state.names))}
    exact = state.over
    if state.over:
        found |= {player: Prospect(player, "clinched") for player in winners(state)}
    elif unsettled(state):
        found |= {player: Prospect(player, "alive") for player in _contenders(state)}
    else:
        found |= _by_bounds(state)
        if len(state.rounds) == len(state.sizes) - 1 and can_search(state):
            # Whatever is settled before the budget runs out is kept.
            with suppress(TooManyCases, InvalidInput):
                search = LastRound(state, budget)
                for place, player in enumerate(state.order):
                    if found[player].state == "alive":
                        found[player] = _by_search(search, place, player)
                exact = True
                for place, player in enumerate(state.order):
                    if needs and found[player].state == "alive":
                        found[player] = found[player]._replace(need=_need(state, search, place))
    return Outlook([found[row.player] for row in standings(state)], exact)


def unsettled(state: State) -> Unsettled | None:
    """Why nobody's total can be bounded, if it cannot."""
    rules = state.rules
    if (rules.lives or rules.target) and len(state.sizes) - len(state.rounds) > 1:
        return Unsettled.LIVES if rules.lives else Unsettled.TARGET
    if len(state.rounds) + 1 in state.play_offs:
        return Unsettled.PLAY_OFF
    if state.endless:
        return Unsettled.ENDLESS
    if state.away or state.waiting or {*_contenders(state)} != {*state.seats}:
        return Unsettled.TABLE
    return Unsettled.BONUSES if has_bonuses(rules) else None


def _contenders(state: State) -> list[int]:
    if not state.over and state.current.play_off:
        return [*leaders(state)]
    return [each for each in state.ranked if each not in state.gone]


def _by_bounds(state: State) -> dict[int, Prospect]:
    """Compare the least and the most merit that each player could finish on."""
    rules, players, done = state.rules, len(state.seats), len(state.rounds)
    coming, numbers = state.sizes[done:], range(done + 1, len(state.sizes) + 1)
    later = [
        (points_range(rules.scoring, cards, players, numbers[1:]), times)
        for cards, times in Counter(coming[1:]).items()
    ]
    least = sum(each.low * times for each, times in later)
    most = sum(each.high * times for each, times in later)
    final, made = {}, bids_made(state)[0]
    for player in state.order:
        now = points_range(rules.scoring, coming[0], players, numbers[:1], state.bids.get(player))
        streak = streak_range(rules.streak, state.runs[player], coming)
        gains = now.low + least + streak.low, now.high + most + streak.high
        ends = [
            merit(rules, state.totals[player] + gain, made[player] + more)
            for gain in gains
            for more in (0, len(coming))
        ]
        final[player] = Range(min(ends), max(ends))
    found = {}
    for player, own in final.items():
        rivals = [each for other, each in final.items() if other != player]
        if all(own.low >= rival.high for rival in rivals):
            found[player] = Prospect(player, "clinched")
        else:
            beaten = any(own.high < rival.low for rival in rivals)
            found[player] = Prospect(player, "out" if beaten else "alive")
    return found


def _by_search(search: LastRound, place: int, player: int) -> Prospect:
    win = search.a_win(place)
    if win is None:
        return Prospect(player, "out")
    if any(search.can_pass(search.results, place, rival, 1) for rival in _rivals(search, place)):
        return Prospect(player, "alive", example=tuple(win))
    return Prospect(player, "clinched")


def _need(state: State, search: LastRound, place: int) -> Need | None:
    """The made bid that wins with the least help, then outright, then the lowest."""
    rivals, order = _rivals(search, place), state.order
    needs = []
    for made in (each for each in search.results[place] if each.bid == each.tricks):
        alone = search.given(place, made, ())
        threats = [rival for rival in rivals if search.can_pass(alone, place, rival, 1)]
        helped = search.given(place, made, threats)
        if search.an_outcome(helped) and not any(
            search.can_pass(helped, place, rival, 1) for rival in threats
        ):
            shared = any(search.can_pass(helped, place, rival, 0) for rival in rivals)
            needs.append(Need(made.bid, tuple(order[rival] for rival in threats), shared))
            if not threats and not shared:
                break
    return min(needs, key=lambda need: (len(need.missing), need.shared, need.bid), default=None)


def _rivals(search: LastRound, place: int) -> list[int]:
    return [rival for rival in range(len(search.results)) if rival != place]
