"""Changes to the table that wait for the end of a round."""

from contextlib import suppress

from whist_score.errors import IllegalEntry, WayOut, WhistError
from whist_score.game import roster
from whist_score.game.events import Due, Join, Request, Reseating, WillJoin, WillLeave, WillSeat
from whist_score.game.replay import apply, cleared
from whist_score.game.state import State
from whist_score.i18n import _


def when_possible(state: State, request: Request) -> Request | Reseating:
    """The change itself between rounds. In mid-round, the request, if it could then be met."""
    check_may_change(state)
    change = _meet(upcoming(state), request)
    return request if state.bids else change


def check_may_change(state: State) -> None:
    """Refuse a change to the table that no round would see."""
    roster.check_no_play_off(upcoming(state))
    if state.bids and not state.coming:
        way_out = WayOut.NEXT_SITTING if state.night else WayOut.ADD_ROUNDS
        raise IllegalEntry(_("This is the last round, so the table cannot change."), way_out)


def upcoming(state: State) -> State:
    """The table at which a change asked for now would be made."""
    if not state.bids:
        return state
    state = cleared(state)._replace(dealer=state.next_dealer)
    for _request in state.waiting:
        state = apply(state, _first(state))
    return state


def due(state: State) -> Due | None:
    """The next change that has been waiting, once no round is under way."""
    if state.over or state.bids:
        return None
    if state.waiting:
        return _first(state)
    back = returning(state)
    return Due(back) if back else None


def returning(state: State) -> Join | None:
    """The return of somebody who has sat out their rounds."""
    for player, until in state.away.items():
        if until <= len(state.rounds):
            with suppress(WhistError):  # They stay out while the rules cannot seat them.
                return roster.join(state, state.names[player])
    return None


def _first(state: State) -> Due:
    try:
        return Due(_meet(state, state.waiting[0]))
    except (WhistError, IndexError):  # IndexError: it names a newcomer who did not get in.
        return Due(None)


def _meet(state: State, request: Request) -> Reseating:
    match request:
        case WillJoin(instead=int(old)):
            return roster.take_over(state, request.name, old)
        case WillJoin():
            after = None if request.after in state.out else request.after
            return roster.join(state, request.name, after, request.score)
        case WillLeave():
            return roster.leave(state, *request)
        case WillSeat():
            seats = [player for player in request.seats if player not in state.out]
            return roster.seat(
                state, seats, None if request.dealer in state.out else request.dealer
            )
