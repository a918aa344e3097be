"""The buttons of a phone's page, each with the tap that it sends."""

from typing import NamedTuple

from whist_score.entry.pencil import Pencil
from whist_score.game.events import Part
from whist_score.game.state import Spot
from whist_score.web.taps import Deed, Tap, round_aim, shown


class Button(NamedTuple):
    label: str
    tap: Tap | None  # None while it does not apply.
    note: str = ""
    pressed: bool = False


class Numbers(NamedTuple):
    """One box of the sheet, as a row of all that it could hold."""

    tap: Tap
    most: int
    chosen: int | None
    forbidden: int | None
    hinted: int | None  # In a row of tricks, the bid.


def in_round(pencil: Pencil, deed: Deed, spot: Spot) -> Tap:
    return Tap(deed, round_aim(pencil.session.game, spot.round), *spot)


def numbers(pencil: Pencil, spot: Spot, sees_secret: bool = False) -> Numbers:
    sheet = pencil.sheet
    in_play, was = spot.round > len(sheet.rounds), shown(sheet, spot)
    deals = in_play and spot.part == Part.BIDS and spot.player == sheet.dealer
    return Numbers(
        in_round(pencil, Deed.WRITE, spot)._replace(was=was),
        sheet.round(spot.round).cards,
        sheet.at(spot) if sees_secret or was.isdecimal() else None,
        sheet.forbidden_to(spot.player) if deals else None,
        sheet.at(spot._replace(part=Part.BIDS)) if spot.part == Part.TRICKS else None,
    )
