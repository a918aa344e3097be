"""Where a game stands. Derived by replay, never stored."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from whist_score.game.events import Outcome, Part, Request
from whist_score.rules.bidding import breaks_bid_sum, forbidden_bid
from whist_score.rules.hands import fixed_trump, is_marked, most_cards
from whist_score.rules.model import Rules
from whist_score.rules.predicates import (
    bids_together,
    is_out,
    ranks_cards_as_whist,
    scores_by_trump,
    tricks_add_up,
)


class Phase(StrEnum):
    BIDS = "bids"
    TRICKS = "tricks"
    OVER = "over"


def bidding_order(seats: tuple[int, ...], dealer: int) -> tuple[int, ...]:
    first = seats.index(dealer) + 1
    return seats[first:] + seats[:first]


class Play(NamedTuple):
    """One player's part in a round, as far as it is known."""

    player: int
    bid: int | None = None
    tricks: int | None = None
    points: int = 0  # The streak award included, and the bonus unless it is lost.
    award: int = 0
    mark: bool | None = None  # Made or missed, where a sheet says only that.
    bonus: int = 0
    bonus_lost: bool = False
    decider: int | None = None  # What a play-off gives in place of points.

    @property
    def verdict(self) -> bool | None:
        """Whether the bid was made, if that is known."""
        return self.mark if self.bid is None or self.tricks is None else self.bid == self.tricks

    @property
    def made(self) -> bool:
        return bool(self.verdict)

    @property
    def bonus_counted(self) -> int:
        return 0 if self.bonus_lost else self.bonus

    def value(self, part: Part) -> int | None:
        if part == Part.BONUS:
            return self.bonus
        return self.bid if part == Part.BIDS else self.tricks


class Spot(NamedTuple):
    """One box of the sheet."""

    round: int
    part: Part
    player: int


class Round(NamedTuple):
    number: int
    cards: int  # 0 in a round as written whose sheet gave no hand size.
    plays: tuple[Play, ...]  # In bidding order, which ends with the dealer.
    blind: bool
    trump: str | None
    scored: bool = False
    as_written: bool = False  # Its points are an imported sheet's, and its boxes may be empty.
    forehead: bool = False
    play_off: bool = False

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(play.player for play in self.plays)

    @property
    def dealer(self) -> int:
        return self.plays[-1].player

    @property
    def complete(self) -> bool:
        """Whether it has all that rules need to score it."""
        return bool(self.cards) and all(None not in (each.bid, each.tricks) for each in self.plays)

    @property
    def is_counted(self) -> bool:
        """Whether its hand and everyone's tricks are known."""
        return bool(self.cards) and all(each.tricks is not None for each in self.plays)

    def play_of(self, player: int) -> Play | None:
        return next((play for play in self.plays if play.player == player), None)

    def values(self, part: Part) -> dict[int, int]:
        """The numbers written so far, by player, in bidding order."""
        return {play.player: n for play in self.plays if (n := play.value(part)) is not None}

    def total(self, part: Part) -> int:
        return sum(self.values(part).values())

    def written(self, part: Part, values: Mapping[int, int]) -> "Round":
        """The round with these players' numbers written in, and not scored afresh."""
        field = {Part.BIDS: "bid", Part.TRICKS: "tricks", Part.BONUS: "bonus"}[part]
        changes: dict[int, dict[str, Any]] = {who: {field: n} for who, n in values.items()}
        plays = (play._replace(**changes.get(play.player, {})) for play in self.plays)
        return self._replace(plays=tuple(plays))

    def unwon(self, rules: Rules) -> int:
        """How many tricks went to nobody, where the rules let any."""
        counted = rules.unwon_tricks and self.complete
        return max(self.cards - self.total(Part.TRICKS), 0) if counted else 0

    def faults(self, rules: Rules) -> list[Part]:
        """The parts that break their sum rule."""
        faults = []
        miscounted = not tricks_add_up(rules, self.total(Part.TRICKS), self.cards)
        if self.as_written:  # Nothing is known of its bid-sum rule.
            return [Part.TRICKS] if self.is_counted and miscounted else []
        if breaks_bid_sum(rules, self.cards, len(self.plays), [*self.values(Part.BIDS).values()]):
            faults.append(Part.BIDS)
        if self.scored and miscounted:
            faults.append(Part.TRICKS)
        return faults


class Adjustment(NamedTuple):
    """Points from outside a round: a bonus or penalty, a starting score, or a total alone."""

    kind: Literal["adjust", "start", "final"]
    after_round: int
    player: int
    points: int
    why: str
    takes: int | None = None  # Whose total it carries over, whatever that is corrected to.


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
    bids: Mapping[int, int] = {}  # Those of the round in play, by player.
    counts: Mapping[int, int] = {}  # Its tricks so far, by player.
    noted_trump: str | None = None
    adjustments: tuple[Adjustment, ...] = ()
    stopped: Outcome | None = None
    ring: tuple[int, ...] = ()  # Everyone, clockwise, with the absent in their old places.
    away: Mapping[int, int] = {}  # Who is sitting out, and after which round they are back.
    waiting: tuple[Request, ...] = ()
    founders: int = 0  # How many the game was begun for, which its hands were laid out by.
    bonuses: Mapping[int, int] = {}  # Those of the round in play, by player.
    out: Mapping[int, int] = {}  # Who has no lives left, and the last round that they sat in.
    decided: bool = False  # Whether the totals have ended the game.
    played_on: int | None = None  # The round after which it was reopened all the same.
    last_dealer: int | None = None  # Of the last round, until the next dealer is settled by hand.
    play_offs: tuple[int, ...] = ()  # The numbers of such rounds, scored or about to be.
    relieved: Mapping[int, int] = {}  # Who has gone home, and who took over their seat.
    title: str = ""
    date: str = ""

    @property
    def over(self) -> bool:
        return self.stopped is not None or self.decided or len(self.rounds) >= len(self.sizes)

    @property
    def nobody_is_left(self) -> bool:
        """Whether it has ended on lives, and so cannot be played on."""
        return self.decided and bool(self.rules.lives)

    @property
    def outcome(self) -> Outcome:
        return self.stopped or (Outcome.FINISHED if self.over else Outcome.PLAYING)

    @property
    def phase(self) -> Phase:
        if self.over:
            return Phase.OVER
        return Phase.TRICKS if len(self.bids) == len(self.seats) else Phase.BIDS

    @property
    def secret(self) -> bool:
        """Whether the bids of the round in play may not be shown yet."""
        return bids_together(self.rules) and self.phase == Phase.BIDS

    @property
    def begun(self) -> int:
        """How many rounds are scored or have a bid."""
        return len(self.rounds) + bool(self.bids)

    @property
    def regular_rounds(self) -> tuple[Round, ...]:
        """The scored rounds, less any play-off."""
        return tuple(each for each in self.rounds if not each.play_off)

    @property
    def coming(self) -> tuple[int, ...]:
        """The hand sizes of the rounds not yet begun."""
        return self.sizes[self.begun :]

    @property
    def forced(self) -> tuple[int, ...]:
        """The numbers of the scored rounds that break a sum rule."""
        return tuple(each.number for each in self.rounds if each.faults(self.rules))

    @property
    def only_totals(self) -> bool:
        """Whether the game came from a list of final totals, and has no rounds."""
        return not self.rounds and any(each.kind == "final" for each in self.adjustments)

    @property
    def as_written(self) -> bool:
        """Whether any of its points are an imported sheet's, and not the rules'."""
        return self.only_totals or any(each.as_written for each in self.rounds)

    @property
    def ranked(self) -> tuple[int, ...]:
        """All but those who left, clockwise."""
        return tuple(
            each
            for each in self.ring
            if each in self.seats or each in self.away or each in self.out
        )

    @property
    def gone(self) -> dict[int, int]:
        """Those who are `out`, but for any whom a correction brings back after this round."""
        return {who: n for who, n in self.out.items() if is_out(self.rules, self.totals[who])}

    @property
    def order(self) -> tuple[int, ...]:
        return bidding_order(self.seats, self.dealer)

    @property
    def current(self) -> Round:
        """The round being played. There is none once the game is over."""
        number = len(self.rounds) + 1
        blind, forehead, trump = self.set_by_place(number, len(self.seats))
        plays = (
            Play(each, self.bids.get(each), self.counts.get(each), bonus=self.bonuses.get(each, 0))
            for each in self.order
        )
        return Round(
            number,
            self.sizes[number - 1],
            tuple(plays),
            blind,
            self.noted_trump or trump,
            forehead=forehead,
            play_off=number in self.play_offs,
        )

    @property
    def trump_is_to_come(self) -> bool:
        """Whether it is a blind round of one card, whose cards are shown before the trump."""
        if self.over or not ranks_cards_as_whist(self.rules):
            return False
        return (now := self.current).blind and now.cards == 1 and not now.trump

    @property
    def lacks_trump(self) -> bool:
        """Whether the round cannot be scored until its trump is noted."""
        return scores_by_trump(self.rules) and not self.over and self.current.trump is None

    @property
    def tallied(self) -> bool:
        """Whether the count has begun."""
        return bool(self.counts or self.bonuses)

    @property
    def yet_to_bid(self) -> tuple[int, ...]:
        return () if self.over else tuple(each for each in self.order if each not in self.bids)

    @property
    def bidder(self) -> int | None:
        return next(iter(self.yet_to_bid), None)

    @property
    def yet_to_count(self) -> tuple[int, ...]:
        return tuple(each for each in self.order if each not in self.counts)

    @property
    def forbidden(self) -> int | None:
        """What the next bidder may not bid."""
        return self.forbidden_to(self.dealer) if self.bidder == self.dealer else None

    def forbidden_to(self, player: int) -> int | None:
        """The bid by which this player would make the bids add up to the hand, against the rule."""
        others = [bid for other, bid in self.bids.items() if other != player]
        return forbidden_bid(self.rules, self.sizes[len(self.rounds)], len(self.seats), others)

    def set_by_place(self, number: int, players: int) -> tuple[bool, bool, str | None]:
        """Whether the rules make this round blind, or a forehead one, and any trump they fix."""
        place = most_cards(self.rules, players), self.sizes, self.endless, number
        forehead = is_marked(self.rules.forehead, *place)
        blind = is_marked(self.rules.blind, *place) and not forehead
        return blind, forehead, fixed_trump(self.rules, number)

    def holder(self, player: int) -> int:
        """Whoever has their seat now, if it was taken over, or else they."""
        return self.holder(self.relieved[player]) if player in self.relieved else player

    def round(self, number: int) -> Round:
        """A scored round, or the one in play."""
        return self.rounds[number - 1] if number <= len(self.rounds) else self.current

    def at(self, spot: Spot) -> int | None:
        play = self.round(spot.round).play_of(spot.player)
        return play.value(spot.part) if play else None

    def named(self, values: Mapping[int, int]) -> dict[str, int]:
        return {self.names[player]: value for player, value in values.items()}

    def names_of(self, players: Iterable[int]) -> list[str]:
        return [self.names[player] for player in players]
