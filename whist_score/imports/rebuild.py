"""A sheet's game as the entries that would have recorded it."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from whist_score.errors import InvalidInput, WhistError, within
from whist_score.exports.details import Details, damaged_details
from whist_score.game import events, journal
from whist_score.game.actions import check_points, check_value
from whist_score.game.events import Outcome, Part
from whist_score.game.journal import Game
from whist_score.game.replay import ImpossibleEvent
from whist_score.game.roster import dealer_without
from whist_score.game.start import check_rules
from whist_score.i18n import _
from whist_score.imports.cells import bad_row, one_line, row_name
from whist_score.imports.records import Line, as_a_line
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Deal, Draft
from whist_score.limits import MAX_HAND, MAX_PLAYERS
from whist_score.rules.answers import opening_total
from whist_score.rules.cards import find_suit
from whist_score.rules.hands import check_length, check_table_size


class Rebuilt(NamedTuple):
    game: Game
    players: list[int]  # The game's index for each player of the roll.


def rebuild(draft: Draft, roll: Roll, setup: events.Setup, details: Details) -> Rebuilt:
    """`setup` lacks only its players and dealer. `details` count if the roll is as exported."""
    check_length(len(draft.deals))
    for number, deal in enumerate(draft.deals, 1):
        _check(deal, number, is_last=number == len(draft.deals))
    try:
        return _Builder(draft, roll, details if roll.as_exported else None).build(setup)
    except ImpossibleEvent as error:
        if roll.as_exported:
            raise damaged_details() from None
        cause = _("A value is missing or impossible ({detail}).")
        raise InvalidInput(cause, detail=error) from None


def is_scored(deal: Deal) -> bool:
    return deal.as_written or any(line.tricks is not None for line in deal.lines)


def _check(deal: Deal, number: int, is_last: bool) -> None:
    """Refuse what no option can let through."""
    cards = MAX_HAND if deal.as_written and deal.cards is None else deal.cards or 0
    if not 1 <= cards <= MAX_HAND:
        cause = _("A hand has 1 to {limit} cards, not {cards}.")
        raise bad_row(deal.row, cause, limit=MAX_HAND, cards=cards)
    for line in deal.lines:
        try:
            _check_line(line, cards, not deal.as_written, is_scored(deal) or not is_last)
        except WhistError as error:
            if (
                sum(not (each.scores or 0 <= (each.tricks or 0) <= cards) for each in deal.lines)
                > 1
            ):
                error.hint = _("If that column holds scores, name it: --column points=HEADING.")
            place = _("Round {round}").format(round=number)
            raise error.within(place).within(row_name(line.row)) from None


def _check_line(line: Line, cards: int, by_rules: bool, scored: bool) -> None:
    name = one_line(line.name)
    if by_rules and line.bid is None:
        raise InvalidInput(_("{name} has tricks but no bid."), name=name)
    check_value(Part.BIDS, name, line.bid or 0, cards)
    if by_rules and scored and line.tricks is None:
        raise InvalidInput(_("{name} has a bid but no tricks."), name=name)
    check_value(Part.TRICKS, name, line.tricks or 0, cards)
    check_points(line.points or 0)
    check_points(line.won_bonus)


class _Builder:
    """Works in the roll's numbering, and turns it into the game's as each player arrives."""

    def __init__(self, draft: Draft, roll: Roll, details: Details | None) -> None:
        self._draft, self._roll, self._details = draft, roll, details
        self._orders = {each[0]: each[1:] for each in details.seatings if each} if details else {}
        self._arrived: list[int] = []
        self._seats: list[int] = []
        self._started: set[int] = set()
        self._ring = list(range(len(roll.names)))  # Everyone, clockwise.

    def build(self, setup: events.Setup) -> Rebuilt:
        deals, details = self._draft.deals, self._details
        scored = [deal for deal in deals if is_scored(deal)]
        changes = [line for line in self._draft.others if line.kind in ("adjust", "start")]
        self._begin(setup, scored)
        if self._draft.finals:
            self._add_totals(self._draft.finals)
        sizes = tuple(deal.cards or 1 for deal in deals)  # A round as written puts its own right.
        sizes += details.coming[len(deals) - len(scored) :] if details else ()
        self._plan, endless = sizes, bool(details and details.endless)
        planned = self._game.state.sizes, self._game.state.endless
        if (sizes, endless) != planned and not self._draft.finals:
            self._add(events.Replan(sizes, endless))
        for number, deal in enumerate(scored, 1):
            while changes and changes[0].row < deal.row:
                self._adjust(changes.pop(0))
            self._extras(deal, before=True)
            self._play(number, deal)
            self._extras(deal, before=False)
        for line in changes:
            self._adjust(line)
        self._finish(deals[len(scored) :])
        return Rebuilt(self._game, [self._arrived.index(p) for p in range(len(self._roll.names))])

    def _begin(self, setup: events.Setup, scored: Sequence[Deal]) -> None:
        roll, details = self._roll, self._details
        first = scored[0] if scored else None
        if details:
            self._arrived = [p for p in self._ring if details.arrivals[p] == 0][:MAX_PLAYERS]
        else:
            self._arrived = sorted(self._present(first)) if first else self._ring[:]
        self._seats = self._arrived[:]
        with within(row_name(self._draft.finals[0].row) if self._draft.finals else ""):
            check_table_size(len(self._seats))
        check_rules(setup.rules._replace(rounds="up"), len(self._seats))
        dealer = roll.dealer(first) if first else None
        self._game = journal.begin(
            setup._replace(
                players=tuple(roll.names[player] for player in self._arrived),
                dealer=self._arrived.index(dealer) if dealer in self._arrived else 0,
                dealers_known=any(roll.dealer(each) is not None for each in scored)
                or not (scored or self._draft.finals),
            )
        )

    def _present(self, deal: Deal) -> dict[int, Line]:
        present = {self._roll.player(line): line for line in deal.lines}
        if len(present) == 1:
            cause = _("{name} is the only player in this round: empty cells mean sitting out.")
            raise bad_row(deal.row, cause, name=self._roll.names[next(iter(present))])
        with within(row_name(deal.row)):
            check_table_size(len(present))
        return present

    def _play(self, number: int, deal: Deal) -> None:
        present, dealer = self._present(deal), self._roll.dealer(deal)
        if order := self._orders.get(number):
            self._ring = [*order, *(player for player in self._ring if player not in order)]
            dealer = order[-1] if dealer is None else dealer
        self._admit_before(max(present))
        seats = [player for player in self._ring if player in present]
        self._seat_or_play_off(seats, dealer)
        plan = self._plan[number:]
        self._note_trump(deal)
        lines = [present[self._arrived[player]] for player in self._game.state.order]
        if deal.as_written:
            columns = ((line.points or 0, line.bid, line.tricks, line.made) for line in lines)
            self._add(events.Written(deal.cards, *zip(*columns, strict=True)))
        else:
            self._add(events.Bids(tuple(line.bid or 0 for line in lines)))
            if self._game.state.lacks_trump:
                raise bad_row(deal.row, _("The trump is not noted, and these rules score by it."))
            bonuses = tuple(line.won_bonus for line in lines)
            tricks = tuple(line.tricks or 0 for line in lines)
            self._add(events.Tricks(tricks, bonuses if any(bonuses) else ()))
        if plan and self._game.state.rounds[-1].play_off:
            self._add(events.Replan(plan, bool(self._details and self._details.endless)))

    def _seat_or_play_off(self, seats: list[int], dealer: int | None) -> None:
        state = self._game.state
        if not (self._details and len(state.rounds) + 1 in self._details.play_offs):
            self._seat(seats, dealer)
        elif dealer in seats and state.coming:
            deals = self._arrived.index(dealer)
            self._add(events.PlayOff(self._indices(seats), deals, state.coming[0]))
            self._seats = seats

    def _extras(self, deal: Deal, before: bool) -> None:
        """A starting score comes `before` the round, and once, however often it is repeated."""
        for line in deal.lines:
            for extra in (each for each in line.changes if (each.role == "start") == before):
                if not (before and self._roll.player(line) in self._started):
                    self._adjust(as_a_line(extra, line))
            if before:
                self._started.add(self._roll.player(line))

    def _add_totals(self, finals: Sequence[Line]) -> None:
        totals = {self._roll.player(line): line.score or 0 for line in finals}
        with within(row_name(finals[0].row)):
            values = tuple(check_points(totals.get(player, 0)) for player in self._arrived)
        self._add(events.Totals(values))

    def _finish(self, unscored: Sequence[Deal]) -> None:
        details = self._details
        for player in sorted(self._ring):
            self._admit(player)
        if details:
            self._gather(details.seats)
            if details.outcome == Outcome.PLAYING or not self._game.state.decided:
                self._seat([e for e in details.seats if e not in details.out], details.dealer)
            if len(self._game.state.rounds) + 1 in details.play_offs:
                gone = {*details.out, *(each[0] for each in details.away)}
                self._seat_or_play_off([e for e in details.seats if e not in gone], details.dealer)
            for player, until in (each for each in details.away if each[0] in self._seats):
                self._leave(player, max(until - len(self._game.state.rounds), 0))
        for deal in unscored:
            out = details.out if details else [*filterfalse(self._is_in, self._seats)]
            self._seat([each for each in self._seats if each not in out], self._roll.dealer(deal))
            self._note_trump(deal)
            bids = {self._roll.player(line): line.bid or 0 for line in deal.lines}
            due = [self._arrived[player] for player in self._game.state.order[: len(bids)]]
            if set(due) == bids.keys():
                self._add(events.Bids(tuple(bids[player] for player in due)))
            elif details:
                self._add(events.Place(self._indices([*bids]), tuple(bids.values()), False))
            else:
                cause = _("The last round has no tricks, and only some of its bids.")
                raise bad_row(deal.row, cause, _("Complete that round, or remove it."))
        if details and details.outcome not in (Outcome.PLAYING, self._game.state.outcome):
            self._add(events.Stop(Outcome(details.outcome)))

    def _gather(self, seats: Sequence[int]) -> None:
        """Joins and leaves, as needed to have these players in the game."""
        while True:
            coming = [player for player in sorted(seats) if player not in self._seats]
            going = [each for each in self._seats if each not in seats and not self._stays(each)]
            if coming and (len(self._seats) < MAX_PLAYERS or not going):
                self._join(coming[0])
            elif going:
                self._leave(going[0])
            else:
                return

    def _seat(self, seats: list[int], dealer: int | None) -> None:
        """Who sat in a round is a fact, whatever the totals now say."""
        self._gather(seats)
        state = self._game.state
        wanted = self._indices(seats)
        deals = self._arrived.index(dealer) if dealer in seats else state.dealer
        deals = next(each for each in (deals, *state.order, *wanted) if each in wanted)
        if state.decided or state._replace(seats=wanted, dealer=deals).order != state.order:
            self._seats = seats + [each for each in self._seats if each not in seats]
            self._add(events.Seat(wanted, deals))

    def _is_in(self, player: int) -> bool:
        return self._arrived.index(player) not in self._game.state.out

    def _stays(self, player: int) -> bool:
        """Whether they miss a round for want of lives, and so without leaving the game."""
        if self._details and self._game.state.rules.lives:
            return player in self._details.seats
        return not self._is_in(player)

    def _admit_before(self, player: int) -> None:
        """Our own sheets number the players in order of arrival."""
        if self._details:
            for earlier in range(player):
                self._admit(earlier)

    def _admit(self, player: int) -> None:
        """Bring into the game someone whose score, or name, comes before any round of theirs."""
        if player not in self._arrived:
            if len(self._seats) == MAX_PLAYERS:
                self._leave(self._seats[-1])
            self._join(player)

    def _join(self, player: int, score: int = 0) -> None:
        if player not in self._arrived:
            self._arrived.append(player)
        self._seats = [each for each in self._ring if each == player or each in self._seats]
        state, index = self._game.state, self._arrived.index(player)
        seats, coming = self._indices(self._seats), state.coming
        self._add(events.Join(index, self._roll.names[player], score, seats, state.dealer, coming))

    def _leave(self, player: int, rounds: int | None = None) -> None:
        state, index = self._game.state, self._arrived.index(player)
        self._seats.remove(player)
        dealer = dealer_without(state, index)
        if rounds is None:
            self._add(events.Leave(index, self._indices(self._seats), dealer))
        else:
            seats = tuple(each for each in state.seats if each != index)
            self._add(events.SitOut(index, seats, dealer, rounds))

    def _adjust(self, line: Line) -> None:
        player, points = self._roll.player(line), line.score or 0
        with within(row_name(line.row)):
            check_points(points)
        self._admit_before(player)
        if line.kind == "start" and not self._details:  # Such a sheet gives the lives themselves.
            points -= opening_total(self._game.state.rules)
        if line.kind == "start" and player not in self._arrived and len(self._seats) < MAX_PLAYERS:
            self._join(player, points)
        elif points:
            self._admit(player)
            why = _("starting score") if line.kind == "start" else line.facts.get("note", "")
            self._add(events.Adjust(self._arrived.index(player), points, one_line(why)))

    def _note_trump(self, deal: Deal) -> None:
        text = deal.lines[0].facts.get("trump", "")[:40]
        # A lone C is clubs in English, but hearts (copas) in Portuguese.
        suit = None if text.lower() == "c" else find_suit(text)
        if suit and suit != self._game.state.current.trump:
            self._add(events.Trump(suit))

    def _indices(self, players: Sequence[int]) -> tuple[int, ...]:
        return tuple(self._arrived.index(player) for player in players)

    def _add(self, event: events.Event) -> None:
        self._game = journal.add(self._game, events.Entry(self._game.setup.started, event))
