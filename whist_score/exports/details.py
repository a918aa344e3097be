"""The one cell of an exported sheet that holds what its rows cannot show.

The rows stay the source of every bid, trick and adjustment, so an edit to them counts.
"""

import json
from typing import Any, NamedTuple

from whist_score.errors import InvalidInput
from whist_score.game.events import Outcome
from whist_score.game.journal import Game
from whist_score.game.names import clean_name, clean_note
from whist_score.i18n import _
from whist_score.rules.model import Rules
from whist_score.rules.schema import rules_from_table, rules_to_table
from whist_score.store.codec import FORMAT_VERSION, check_version, read_time

DETAILS_MARK = '{"whist_sheet":'


class Details(NamedTuple):
    """Players are positions in `names`. A blank sheet has only the first three fields."""

    rules: Rules
    title: str
    names: tuple[str, ...]
    uid: str = ""
    started: str = ""
    outcome: Outcome | None = None
    arrivals: tuple[int, ...] = ()
    seatings: tuple[tuple[int, ...], ...] = ()  # A round's number, then its bidding order.
    seats: tuple[int, ...] = ()
    dealer: int = 0
    coming: tuple[int, ...] = ()
    endless: bool = False
    forced: tuple[int, ...] = ()


def details_text(game: Game, blank: bool) -> str:
    state, setup = game.state, game.setup
    details = Details(state.rules, setup.title, state.names)
    if not blank:
        seatings, expected = [], None
        for each in state.rounds:
            if each.order != expected:
                seatings.append((each.number, *each.order))
            expected = each.order[1:] + each.order[:1]
        details = details._replace(
            uid=setup.uid,
            started=setup.started,
            outcome=state.outcome,
            arrivals=state.arrivals,
            seatings=tuple(seatings),
            seats=state.seats,
            dealer=state.dealer,
            coming=state.sizes[len(state.rounds) :],
            endless=state.endless,
            forced=state.forced,
        )
    fields = details._asdict() | {
        "rules": rules_to_table(state.rules),
        "outcome": details.outcome or "",
    }
    return json.dumps({"whist_sheet": FORMAT_VERSION, **fields}, separators=(",", ":"))


def read_details(text: str) -> Details:
    try:
        data = json.loads(text)
        check_version(data["whist_sheet"])
        names = tuple(clean_name(name) for name in data["names"])
        seatings = tuple(_numbers(each) for each in data["seatings"])
        seats, (dealer,) = _numbers(data["seats"]), _numbers([data["dealer"]])
        for player in (*seats, dealer, *(player for each in seatings for player in each[1:])):
            names[player]
        if data["uid"] and (len(data["arrivals"]) < len(names) or not seats):
            raise damaged_details()
        return Details(
            rules_from_table(dict(data["rules"])),
            clean_note(data["title"]),
            names,
            clean_note(data["uid"]),
            read_time(data["started"]) if data["started"] else "",
            Outcome(data["outcome"]) if data["outcome"] else None,
            _numbers(data["arrivals"]),
            tuple(filter(None, seatings)),
            seats,
            dealer,
            _numbers(data["coming"]),
            bool(data["endless"]),
            _numbers(data["forced"]),
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise damaged_details() from None


def damaged_details() -> InvalidInput:
    return InvalidInput(
        _("The cell with the game's details is damaged, or no longer fits the rows."),
        _("Empty that cell, and give --rules if they were not the default."),
    )


def _numbers(values: Any) -> tuple[int, ...]:
    if not all(type(value) is int and value >= 0 for value in values):
        raise TypeError(values)
    return tuple(values)
