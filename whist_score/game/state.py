"""Where a game stands. Derived by replay, never stored."""

from typing import NamedTuple

from whist_score.rules.bidding import breaks_bid_sum, forbidden_bid
from whist_score.rules.hands import fixed_trump, is_blind
from whist_score.rules.values import Rules


class Round(NamedTuple):
    """One deal. Each tuple follows `order`, the bidding order, which ends with the dealer."""

    number: int
    cards: int
    order: tuple[int, ...]
    blind: bool
    trump: str | None
    bids: tuple[int, ...] = ()
    tricks: tuple[int, ...] = ()
    points: tuple[int, ...] = ()  # Streak awards included.
    awards: tuple[int, ...] = ()

    @property
    def dealer(self) -> int:
        return self.order[-1]

    def faults(self, rules: Rules) -> tuple[str, ...]:
        """Which of "bids" and "tricks" break their sum rule, having been forced in."""
        bad_bids = breaks_bid_sum(rules, self.cards, len(self.order), self.bids)
        bad_tricks = bool(self.tricks) and sum(self.tricks) != self.cards
        return ("bids",) * bad_bids + ("tricks",) * bad_tricks


class Adjustment(NamedTuple):
    """Points from outside a round: an "adjust", or the "start" of a late joiner."""

    kind: str
    after_round: int
    player: int
    points: int
    why: str


class State(NamedTuple):
    rules: Rules
    names: tuple[str, ...]  # Everyone who has been in the game; `totals` and `runs` follow it.
    seats: tuple[int, ...]  # Those now at the table, clockwise.
    dealer: int
    sizes: tuple[int, ...]  # Of every round, scored or to come.
    endless: bool
    totals: tuple[int, ...]
    runs: tuple[int, ...]
    arrivals: tuple[int, ...]  # How many rounds had been scored when each player first sat down.
    rounds: tuple[Round, ...] = ()  # The scored ones.
    bids: tuple[int, ...] = ()
    noted_trump: str | None = None
    adjustments: tuple[Adjustment, ...] = ()
    stopped: str | None = None

    @property
    def over(self) -> bool:
        return self.stopped is not None or len(self.rounds) >= len(self.sizes)

    @property
    def outcome(self) -> str:
        """One of "playing", "finished" and "abandoned"."""
        return self.stopped or ("finished" if self.over else "playing")

    @property
    def phase(self) -> str:
        if self.over:
            return "over"
        return "tricks" if len(self.bids) == len(self.seats) else "bids"

    @property
    def begun(self) -> int:
        """How many rounds are scored or have a bid."""
        return len(self.rounds) + bool(self.bids)

    @property
    def forced(self) -> tuple[int, ...]:
        """The numbers of the scored rounds that break a sum rule."""
        return tuple(each.number for each in self.rounds if each.faults(self.rules))

    @property
    def order(self) -> tuple[int, ...]:
        first = self.seats.index(self.dealer) + 1
        return self.seats[first:] + self.seats[:first]

    @property
    def current(self) -> Round:
        """The round being played. There is none once the game is over."""
        number = len(self.rounds) + 1
        return Round(
            number,
            self.sizes[number - 1],
            self.order,
            is_blind(self.rules, len(self.seats), self.sizes, self.endless, number),
            self.noted_trump or fixed_trump(self.rules, number),
            self.bids,
        )

    @property
    def bidder(self) -> int | None:
        return self.order[len(self.bids)] if self.phase == "bids" else None

    @property
    def forbidden(self) -> int | None:
        if self.over:
            return None
        return forbidden_bid(self.rules, self.sizes[len(self.rounds)], len(self.seats), self.bids)

    def named(self, players: tuple[int, ...], values: tuple[int, ...]) -> dict[str, int]:
        """Each value under its player's name, for as many values as there are."""
        return {self.names[player]: value for player, value in zip(players, values, strict=False)}

    def names_of(self, players: tuple[int, ...]) -> list[str]:
        return [self.names[player] for player in players]
