"""The rounds not yet begun, and the actions that change them."""

from whist_score.errors import IllegalEntry, WayOut
from whist_score.game.actions import check_playing
from whist_score.game.events import Replan
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.rules import hands
from whist_score.rules.scoring import check_scoring

# One of the rules' shapes, or hand sizes.
Plan = str | tuple[int, ...]


def replace(state: State, plan: Plan) -> Replan:
    return _checked(state, (), _sizes(state, plan))


def extend(state: State, plan: Plan = ()) -> Replan:
    """Add these rounds. With none, take up a stopped game's plan, or add another lap."""
    coming = state.coming
    if state.stopped and coming and not plan:
        return Replan(coming, state.endless)
    if state.endless and not state.over:
        raise IllegalEntry(_("This game is endless, so there is no end to add rounds to."))
    if plan:
        more = _sizes(state, plan)
    else:
        more = hands.another_lap(state.rules, len(state.seats), state.sizes[-1])
    return _checked(state, () if state.stopped else coming, more)


def turn_back(state: State) -> Replan:
    check_playing(state)
    if not state.begun or state.sizes[state.begun - 1] == 1:
        cause = _("There is no way down yet: turn back after a hand of 2 cards or more.")
        raise IllegalEntry(cause, WayOut.END)
    sizes = hands.way_down(state.rules, len(state.seats), state.sizes[state.begun - 1])
    return _checked(state, (), sizes)


def _sizes(state: State, plan: Plan) -> tuple[int, ...]:
    rules = state.rules._replace(rounds=plan, endless=False)
    hands.check_hands(rules, len(state.seats), ())
    return hands.hand_sizes(rules, len(state.seats))


def _checked(state: State, kept: tuple[int, ...], added: tuple[int, ...]) -> Replan:
    hands.check_hands(state.rules, len(state.seats), added)
    hands.check_length(state.begun + len(kept) + len(added))
    check_scoring(state.rules.scoring, added, len(state.seats))
    return Replan(kept + added, endless=False)
