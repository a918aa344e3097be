"""What sets the front ends apart, as far as entering values goes."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.errors import WayOut, WhistError
from whist_score.i18n import _


class Front(NamedTuple):
    # With the sheet in view there is a Playing phase, and counts that do not add up may stand.
    shows_sheet: bool
    ways_out: Mapping[WayOut, str]
    way_back: str  # To a version that was set aside.
    not_saved: str
    unbalanced: str  # Why a draft is not saved.


SCREEN = Front(
    True,
    {
        WayOut.NOTE_TRUMP: _("t notes it."),
        WayOut.ADJUST: _("a adjusts it afterwards."),
        WayOut.MOVE_TOTAL: _("a adjusts a total."),
        WayOut.LEAVE: _("x takes a player out."),
        WayOut.END: _("e ends the game now."),
        WayOut.ABANDON: _("z stops it without a result."),
        WayOut.UNDO: _("u takes that back, and g starts another."),
        WayOut.REMATCH: _("g starts a rematch."),
        WayOut.PLAY_ON: _("g starts a rematch, and m plays on."),
        WayOut.COUNT_ROUNDS: _("Give a number of rounds instead."),
    },
    _("v brings it back."),
    _("NOT SAVED. Enter tries again. {reason}"),
    _("Not saved: it does not add up. Change another box, or ! keeps it, marked."),
)
PLAIN = SCREEN._replace(shows_sheet=False, way_back=_("Type recover to bring it back."))
# A phone is told no reason for a failed save, since that names a path.
PHONE = Front(
    True,
    {},
    _("The scorekeeper's computer can bring it back."),
    _("NOT SAVED. The scorekeeper's computer says why. Then tap again."),
    _("Not saved: it does not add up."),
)


def refusal(error: WhistError, front: Front = SCREEN) -> str:
    """The cause, and the way out in the front end's own terms."""
    way_out = front.ways_out.get(error.hint, "") if isinstance(error.hint, WayOut) else ""
    return f"{error.cause} {way_out}".strip()
