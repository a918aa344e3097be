"""The rounds not yet begun, and the actions that change them."""

from whist_score.errors import IllegalEntry
from whist_score.game.actions import check_playing
from whist_score.game.events import Replan
from whist_score.game.state import Round, State
from whist_score.i18n import _
from whist_score.rules import hands
from whist_score.rules.options import read_rounds
from whist_score.rules.scoring import check_scoring

_ENDLESS_PAGE = 30


def all_rounds(state: State) -> list[Round]:
    """Every round, played or planned, with no bids. An endless game gets a page's worth more."""
    found = [each._replace(bids=(), tricks=(), points=(), awards=()) for each in state.rounds]
    state = state._replace(bids=(), noted_trump=None)
    for _cards in state.sizes[len(found) :][: _ENDLESS_PAGE if state.endless else None]:
        found.append(state.current)
        state = state._replace(rounds=tuple(found), dealer=state.order[0])
    return found


def replace(state: State, typed: str) -> Replan:
    return _checked(state, (), _read_sizes(state, typed))


def extend(state: State, typed: str = "") -> Replan:
    """Add the sizes typed. With none, take up a stopped game's plan, or add another lap."""
    coming = state.sizes[state.begun :]
    if state.stopped and coming and not typed:
        return Replan(coming, state.endless)
    if state.endless and not state.over:
        raise IllegalEntry(_("This game is endless, so there is no end to add rounds to."))
    if typed:
        more = _read_sizes(state, typed)
    else:
        more = hands.another_lap(state.rules, len(state.seats), state.sizes[-1])
    return _checked(state, () if state.stopped else coming, more)


def turn_back(state: State) -> Replan:
    check_playing(state)
    if not state.begun or state.sizes[state.begun - 1] == 1:
        raise IllegalEntry(
            _("There is no way down yet: turn back after a hand of 2 cards or more."),
            _("'whist end' finishes the game now."),
        )
    sizes = hands.way_down(state.rules, len(state.seats), state.sizes[state.begun - 1])
    return _checked(state, (), sizes)


def _read_sizes(state: State, typed: str) -> tuple[int, ...]:
    rules = state.rules._replace(rounds=read_rounds(typed), endless=False)
    hands.check_hands(rules, len(state.seats), ())
    return hands.hand_sizes(rules, len(state.seats))


def _checked(state: State, kept: tuple[int, ...], added: tuple[int, ...]) -> Replan:
    hands.check_hands(state.rules, len(state.seats), added)
    hands.check_length(state.begun + len(kept) + len(added))
    check_scoring(state.rules.scoring, added, len(state.seats))
    return Replan(kept + added, endless=False)
