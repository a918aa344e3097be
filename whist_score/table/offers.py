"""What the screen suggests unasked. One key accepts, and carrying on declines."""

from contextlib import suppress
from typing import NamedTuple

from whist_score.entry.pencil import Pencil, Stage
from whist_score.errors import WhistError
from whist_score.game import schedule
from whist_score.game.events import Join, PlayOff, Replan, Tricks
from whist_score.game.journal import Game
from whist_score.i18n import _, listed, n_cards
from whist_score.views.wording.entries import what_happened


class Offer(NamedTuple):
    text: str
    event: Replan | PlayOff | None  # None is the tally of a blind round, which changes nothing.


def offer(pencil: Pencil) -> Offer | None:
    game, state = pencil.session.game, pencil.session.state
    if pencil.stage == Stage.CORRECTING:
        return None
    if pencil.stage == Stage.PLAYING and state.trump_is_to_come:
        return Offer(_("Cards on the table? y works out each one's chance."), None)
    with suppress(WhistError):  # What the rules would refuse is not offered.
        if state.over:
            plan = schedule.play_off(state)
            text = _("A tie! y has {names} play one more round, of {cards}, to settle it.")
            names = listed(state.names_of(plan.seats))
            return Offer(text.format(names=names, cards=n_cards(plan.cards)), plan)
    if not state.over and _just_joined(game) and (once := schedule.peak_once(state)):
        peak = max(state.coming)
        text = _("The hand of {cards} now comes {times} times. y plays the peak just once.")
        return Offer(text.format(cards=n_cards(peak), times=state.coming.count(peak)), once)
    return None


def _just_joined(game: Game) -> bool:
    for entry in reversed(game.entries):
        if isinstance(entry.event, Tricks | Replan):
            return False
        if isinstance(what_happened(entry.event), Join):
            return True
    return False
