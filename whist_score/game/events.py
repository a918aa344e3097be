"""What a game stores. A player is an index into the game's names, in order of arrival."""

from typing import NamedTuple

from whist_score.rules.values import Rules


class Setup(NamedTuple):
    players: tuple[str, ...]
    dealer: int
    rules: Rules
    title: str
    started: str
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
    """New "bids" or "tricks" for a round, in its bidding order."""

    round: int
    part: str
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
    """Ends the game as "finished" or "abandoned"."""

    outcome: str


Event = Bids | Tricks | Trump | Fix | Adjust | Join | Leave | Seat | Rename | Replan | Stop


class Entry(NamedTuple):
    at: str  # ISO 8601, in the table's own time zone.
    event: Event
