"""What a game stores. A player is an index into the game's names, in order of arrival."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from whist_score.rules.model import Rules

# ISO 8601, in the table's own time zone.
Moment = Annotated[str, "moment"]


class _Word(StrEnum):
    def __repr__(self) -> str:
        # Stored uids are digests of events as they print, so a member prints as its word.
        return repr(self.value)


class Part(_Word):
    BIDS = "bids"
    TRICKS = "tricks"


class Outcome(_Word):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Setup(NamedTuple):
    players: tuple[str, ...]
    dealer: int
    rules: Rules
    title: str
    started: Moment
    uid: str  # Tells this game from all others, in any data folder.
    dealers_known: bool = True  # False when it comes from a sheet that names no dealers.


class Bids(NamedTuple):
    """The next bids, in bidding order."""

    values: tuple[int, ...]


class Tricks(NamedTuple):
    """Everyone's tricks, in bidding order. Scores the round."""

    values: tuple[int, ...]


class Trump(NamedTuple):
    suit: str


class Fix(NamedTuple):
    """New bids or tricks for a round, in its bidding order."""

    round: int
    part: Part
    values: tuple[int, ...]


class Adjust(NamedTuple):
    player: int
    points: int
    why: str


class Join(NamedTuple):
    """A newcomer takes the next free index; a returning player has their old one."""

    player: int
    name: str
    score: int
    seats: tuple[int, ...]
    dealer: int
    sizes: tuple[int, ...]


class Leave(NamedTuple):
    player: int
    seats: tuple[int, ...]
    dealer: int


class Seat(NamedTuple):
    seats: tuple[int, ...]
    dealer: int


class Rename(NamedTuple):
    player: int
    name: str


class Replan(NamedTuple):
    """The hand sizes of the rounds not yet begun. Reopens a game that was over."""

    sizes: tuple[int, ...]
    endless: bool


class Stop(NamedTuple):
    outcome: Outcome


Event = Bids | Tricks | Trump | Fix | Adjust | Join | Leave | Seat | Rename | Replan | Stop


class Entry(NamedTuple):
    at: Moment
    event: Event
