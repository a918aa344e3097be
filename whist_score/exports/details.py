"""The one cell of an exported sheet that holds what its rows cannot show.

The rows stay the source of every bid, trick and adjustment, so an edit to them counts.
"""

import json
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.game.events import Outcome
from whist_score.game.journal import Game
from whist_score.game.names import clean_name, clean_note
from whist_score.game.state import Round, State
from whist_score.history.summary import digest, steps
from whist_score.i18n import _
from whist_score.rules.bonuses import items, names_in
from whist_score.rules.model import Rules
from whist_score.rules.predicates import scores_the_last
from whist_score.rules.schema import rules_to_table
from whist_score.store.codec import (
    FORMAT_VERSION,
    check_version,
    compact,
    encode_event,
    read_time,
    reader,
)

DETAILS_MARK = '{"whist_sheet":'
_CELL = 32_000  # Excel holds 32,767 characters in a cell.


class PaperRows(NamedTuple):
    """Which of the rows of adjustments are there only to reach the final totals of a paper."""

    first: int
    length: int
    off_paper: tuple[int, ...]  # By player, as in the event `Totals`, and likewise:
    stand: bool


class Details(NamedTuple):
    """Players are positions in `names`. A blank sheet has only the first three fields."""

    rules: Rules
    title: str
    names: tuple[str, ...]
    uid: str = ""
    started: str = ""
    outcome: str = ""  # An Outcome.
    arrivals: tuple[int, ...] = ()
    seatings: tuple[tuple[int, ...], ...] = ()  # A round's number, then its bidding order.
    seats: tuple[int, ...] = ()
    dealer: int = 0
    coming: tuple[int, ...] = ()
    endless: bool = False
    forced: tuple[int, ...] = ()
    away: tuple[tuple[int, ...], ...] = ()  # A player, and the round after which they are back.
    trail: str = ""  # Tells a later game that looks like an earlier stage from that stage.
    # A round kept as written, then for each player: 1 for made, 0 for missed, 2 for neither.
    written: tuple[tuple[int, ...], ...] = ()
    out: tuple[int, ...] = ()  # Those among `seats` who have no lives left.
    play_offs: tuple[int, ...] = ()
    takeovers: tuple[tuple[int, ...], ...] = ()  # After which round, who, and from whom.
    bonuses: tuple[tuple[str | int, ...], ...] = ()  # A round, a player, and what theirs was for.
    lasts: tuple[int, ...] = ()  # The rounds that were played as the last, where that scores.
    paper: PaperRows | None = None


def details_cells(game: Game, blank: bool) -> list[str]:
    """One cell, or as many side by side as it takes."""
    state, setup = game.state, game.setup
    details = Details(state.rules, game.title, state.names)
    if not blank:
        seatings, expected = [], None
        for each in state.rounds:
            if each.order != expected:
                seatings.append((each.number, *each.order))
            expected = each.order[1:] + each.order[:1]
        details = details._replace(
            uid=setup.uid,
            started=game.started,
            outcome=state.outcome,
            arrivals=state.arrivals,
            seatings=tuple(seatings),
            seats=state.ranked,
            dealer=state.dealer,
            coming=state.sizes[len(state.rounds) :],
            endless=state.endless,
            forced=state.forced,
            away=tuple(state.away.items()),
            trail=trail(game),
            out=tuple(state.out),
            play_offs=state.play_offs,
            takeovers=tuple(
                (e.after_round, e.player, e.takes) for e in state.adjustments if e.takes is not None
            ),
            bonuses=tuple(
                (each.number, play.player, *items(play.haul))
                for each in state.rounds
                for play in each.plays
                if names_in(play.haul)
            ),
            lasts=tuple(each.number for each in state.rounds if each.last),
            paper=_paper_rows(state) if state.paper else None,
            written=tuple(
                _marks(each, len(state.names)) for each in state.rounds if each.as_written
            ),
        )
    fields = details._asdict() | {"rules": rules_to_table(state.rules)}
    if not state.rules.lives:
        del fields["out"]
    if details.paper:
        fields["paper"] = details.paper._asdict()
    else:
        del fields["paper"]
    if not details.bonuses:
        del fields["bonuses"]
    if not scores_the_last(state.rules):
        del fields["lasts"]
    text = compact({"whist_sheet": FORMAT_VERSION, **fields}, ascii_only=True)
    # Escaped, so that the guard on a CSV cell finds nothing to change in the JSON.
    text = re.sub(r"""([;,|][ "'\\]*)([=+@-])""", lambda hit: f"{hit[1]}\\u{ord(hit[2]):04x}", text)
    if len(text) > _CELL:
        text = text.replace(" ", "\\u0020")  # A space at the edge of a cell would be trimmed.
    return [text[start : start + _CELL] for start in range(0, len(text), _CELL)]


def trail(game: Game, length: int | None = None) -> str:
    """Equal for games reached by the same steps, whenever and however those were typed.

    It starts with their number. With a `length`, it is the trail of so many of the first.
    """
    own = [e if isinstance(e, int) else encode_event(e) for e in steps(game.entries)[:length]]
    return f"{len(own)}:{digest(compact(own))}"


def _paper_rows(state: State) -> PaperRows:
    positions = state.paper_positions
    earlier = state.adjustments[: positions[0]]
    gains = [state.adjustments[position] for position in positions]
    return PaperRows(
        first=sum(line.is_shown for line in earlier),
        length=sum(line.is_shown for line in gains),
        off_paper=tuple(
            0 if line.reaches is None else line.reaches - state.paper[line.player] for line in gains
        ),
        stand=gains[0].reaches is not None,
    )


def _marks(played: Round, players: int) -> tuple[int, ...]:
    known = {play.player: int(play.made) for play in played.plays if play.verdict is not None}
    return played.number, *(known.get(player, 2) for player in range(players))


def details_joined(cells: list[str]) -> list[str]:
    """A row in which details that ran over several cells are in one again."""
    if len(cells) > 1 and len(cells[-2]) == _CELL:
        at = next(
            (at for at, cell in enumerate(cells) if cell.startswith(DETAILS_MARK)), len(cells) - 1
        )
        return [*cells[:at], "".join(cells[at:])]
    return cells


@lru_cache(maxsize=1)
def read_details(text: str) -> Details:
    try:
        data = json.loads(text)
        check_version(data["whist_sheet"])
        details: Details = reader(Details)(data)
        if details.uid or details.started:
            read_time(details.started)
            Outcome(details.outcome)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise damaged_details() from None
    players = {*details.seats, details.dealer, *(p for each in details.seatings for p in each[1:])}
    whole = bool(details.seats) and len(details.arrivals) >= len(details.names)
    whole = whole and all(len(each) == 2 for each in details.away)
    whole = whole and Counter(each[0] for each in details.away) <= Counter({*details.seats})
    whole = whole and all(len(each) == 3 for each in details.takeovers)
    players |= {player for each in details.takeovers for player in each[1:]}
    if players - {*range(len(details.names))} or (details.uid and not whole):
        raise damaged_details()
    names = tuple(map(clean_name, details.names))
    return details._replace(
        names=names, title=clean_note(details.title), uid=clean_note(details.uid)
    )


def damaged_details() -> InvalidInput:
    cause = _("The cell with the game's details is damaged, or no longer fits the rows.")
    return InvalidInput(cause, _("Empty that cell, and give --rules if they were not the default."))
