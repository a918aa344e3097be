"""What the keeper's page keeps folded away."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.entry.pencil import Pencil
from whist_score.game.events import Part
from whist_score.game.state import Spot
from whist_score.i18n import _
from whist_score.rules.model import NO_TRUMP, TRUMPS
from whist_score.store.links import SeatClaim
from whist_score.views.wording import status
from whist_score.web.buttons import Button, at_this_moment, in_round, opening
from whist_score.web.taps import Deed, Tap, seat_aim


class Menu(NamedTuple):
    rounds: list[Button]
    trumps: list[Button]
    careful: list[Button]  # Each asks first, with its note.
    seats: list[Button]


def menu(pencil: Pencil, seats: Mapping[int, SeatClaim]) -> Menu:
    game, state = pencil.session.game, pencil.session.state
    rounds = [
        Button(str(each.number), opening(pencil, Spot(each.number, Part.TRICKS, each.dealer)))
        for each in reversed(state.rounds)
        if not each.as_written
    ]
    held = [
        Button(state.names[who], Tap(Deed.FREE, seat_aim(game, who, claim.phone), player=who))
        for who, claim in sorted(seats.items())
    ]
    if state.over:
        return Menu(rounds, [], [], held)
    careful = []
    if state.bids or state.noted_trump:
        careful.append(
            Button(_("Redeal"), at_this_moment(pencil, Deed.REDEAL), _("Yes, clear this round"))
        )
    if state.rounds:
        careful.append(
            Button(_("End the game"), at_this_moment(pencil, Deed.END), _("Yes, end it now"))
        )
    return Menu(rounds, [] if state.rules.trump == NO_TRUMP else trumps(pencil), careful, held)


def trumps(pencil: Pencil) -> list[Button]:
    now = pencil.session.state.current
    noting = in_round(pencil, Deed.TRUMP, Spot(now.number, Part.BIDS, now.dealer))
    return [
        Button(status.suit_name(suit), noting._replace(value=at), pressed=suit == now.trump)
        for at, suit in enumerate(TRUMPS)
    ]
