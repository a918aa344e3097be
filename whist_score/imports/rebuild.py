"""A sheet's game as the entries that would have recorded it."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from whist_score.errors import InvalidInput, within
from whist_score.exports.details import Details, damaged_details
from whist_score.game import events, journal
from whist_score.game.actions import check_points
from whist_score.game.damage import ImpossibleEvent
from whist_score.game.events import Outcome
from whist_score.game.journal import Game
from whist_score.game.roster import dealer_without
from whist_score.game.start import check_rules
from whist_score.i18n import _
from whist_score.imports.cells import bad_row, one_line, row_name
from whist_score.imports.lines import Line
from whist_score.imports.mismatches import Mismatch
from whist_score.imports.readings import Case
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Deal
from whist_score.imports.settings import ZERO
from whist_score.imports.values import Extra
from whist_score.limits import MAX_PLAYERS
from whist_score.rules.bidding import dealer_in
from whist_score.rules.bonuses import Haul, face_value
from whist_score.rules.cards import find_suit
from whist_score.rules.hands import check_length, check_table_size
from whist_score.rules.predicates import scores_the_last


class Rebuilt(NamedTuple):
    game: Game
    deals: Sequence[Deal]
    roll: Roll
    players: list[int]  # The game's index for each player of the roll.
    look_alikes: Sequence[Mismatch]

    def player(self, line: Line) -> int:
        return self.players[self.roll.player(line)]


def rebuild(case: Case, deals: Sequence[Deal], extras: Sequence[Extra]) -> Rebuilt:
    """Our own sheet's details count only while its names are as they were exported."""
    check_length(len(deals))
    finals = [e.line._replace(points=e.points) for e in extras if e.role == "final" and not deals]
    if case.draft.listed:
        finals, deals = deals[0].lines, []
    roll = Roll(deals, finals, case.details)
    builder = _Builder(
        roll, case.details if roll.as_exported else None, case.settings.blanks == ZERO
    )
    try:
        game, players = builder.build(case.setup, deals, finals, [e for e in extras if e.changes])
    except ImpossibleEvent as error:
        if roll.as_exported:
            raise damaged_details() from None
        cause = _("A value is missing or impossible ({detail}).")
        raise InvalidInput(cause, detail=error) from None
    return Rebuilt(game, deals, roll, players, roll.look_alikes())


class _AroundAPaper(NamedTuple):
    """The adjustments of a game that was finished on paper."""

    before: list[Extra]
    gains: list[Extra]  # What each total needed to reach the paper's.
    after: list[Extra]


class _Builder:
    """Works in the roll's numbering, and turns it into the game's as each player arrives."""

    def __init__(self, roll: Roll, details: Details | None, all_stay: bool) -> None:
        """With `all_stay`, someone who misses the last rounds sits them out, and is ranked."""
        self._roll, self._details, self._all_stay = roll, details, all_stay
        self._orders = {each[0]: each[1:] for each in details.seatings if each} if details else {}
        self._takeovers = [*details.takeovers] if details else []
        self._hauls = {each[:2]: each[2:] for each in details.bonuses} if details else {}
        self._arrived: list[int] = []
        self._seats: list[int] = []
        self._ring = list(range(len(roll.names)))  # Everyone, clockwise.

    def build(
        self, setup: events.Setup, deals: Sequence[Deal], finals: list[Line], changes: list[Extra]
    ) -> tuple[Game, list[int]]:
        details, scored = self._details, [deal for deal in deals if deal.scored]
        self._begin(setup, scored, finals)
        paper = None if finals else self._split_at_the_paper(changes, len(scored))
        if paper:
            changes = paper.before
        if finals:
            # Final totals hold whatever stands above them.
            while changes and changes[0].line.row < finals[0].row:
                self._adjust(changes.pop(0))
            self._add_totals(finals)
        sizes = tuple(deal.cards or 1 for deal in deals)  # A round as written puts its own right.
        sizes += details.coming[len(deals) - len(scored) :] if details else ()
        self._plan, endless = sizes, bool(details and details.endless)
        planned = self._game.state.sizes, self._game.state.endless
        stopped_early = len(sizes) < len(planned[0]) and sizes == planned[0][: len(sizes)]
        self._lasts = () if stopped_early else (len(sizes),)
        if (sizes, endless) != planned and not finals:
            self._add(events.Replan(sizes, endless))
        self._ends = {
            self._roll.player(e): n for n, deal in enumerate(deals, 1) for e in deal.lines
        }
        for number, deal in enumerate(scored, 1):
            while changes and changes[0].after < number:
                self._adjust(changes.pop(0))
            self._play(number, deal)
        for each in changes:
            self._adjust(each)
        for player in sorted(self._ring):
            self._admit(player)
        if paper:
            self._hand_in(paper)
        self._finish(deals[len(scored) :])
        return self._game, [self._arrived.index(each) for each in range(len(self._roll.names))]

    def _begin(self, setup: events.Setup, scored: Sequence[Deal], finals: list[Line]) -> None:
        roll, details = self._roll, self._details
        first = scored[0] if scored else None
        if details:
            self._arrived = [p for p in self._ring if details.arrivals[p] == 0][:MAX_PLAYERS]
        else:
            self._arrived = sorted(self._present(first)) if first else self._ring[:]
        self._seats = self._arrived[:]
        with within(row_name(finals[0].row) if finals else ""):
            check_table_size(len(self._seats))
        check_rules(setup.rules._replace(rounds="up"), len(self._seats))
        dealer = roll.dealer(first) if first else None
        if details and finals:
            dealer = details.dealer
        self._game = journal.begin(
            setup._replace(
                players=tuple(roll.names[player] for player in self._arrived),
                dealer=self._arrived.index(dealer) if dealer in self._arrived else 0,
                dealers_known=any(roll.dealer(each) is not None for each in scored)
                or not (scored or finals),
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
            dealer = dealer_in(self._game.state.rules, order) if dealer is None else dealer
        arrivals = self._details.arrivals[: len(self._ring)] if self._details else ()
        self._admit_before(max(*present, sum(each < number for each in arrivals)))
        seats = [player for player in self._ring if player in present]
        self._seat_or_play_off(seats, dealer)
        plan, state = self._plan[number:], self._game.state
        last = number in (self._details.lasts if self._details else self._lasts)
        if replanned := scores_the_last(state.rules) and last != state.current.last:
            self._add(events.Replan((state.current.cards,) * (2 - last), False))
        self._note_trump(deal)
        lines = [present[self._arrived[player]] for player in self._game.state.order]
        if deal.as_written:
            columns = ((line.points or 0, line.bid, line.tricks, line.made) for line in lines)
            self._add(events.Written(deal.cards, *zip(*columns, strict=True)))
        else:
            self._add(events.Bids(tuple(line.bid or 0 for line in lines)))
            if self._game.state.lacks_trump:
                raise bad_row(deal.row, _("The trump is not noted, and these rules score by it."))
            bonuses = tuple(self._haul(number, line) for line in lines)
            tricks = tuple(line.tricks or 0 for line in lines)
            self._add(events.Tricks(tricks, bonuses if any(bonuses) else ()))
        if replanned or (plan and self._game.state.rounds[-1].play_off):
            self._add(events.Replan(plan, bool(self._details and self._details.endless)))

    def _haul(self, number: int, line: Line) -> Haul:
        """By its names, unless the number in its cell was changed."""
        haul, rules = self._hauls.get((number, self._roll.player(line)), 0), self._game.state.rules
        return haul if face_value(rules, haul) == line.bonus else line.bonus

    def _seat_or_play_off(self, seats: list[int], dealer: int | None) -> None:
        state = self._game.state
        if not (self._details and len(state.rounds) + 1 in self._details.play_offs):
            self._seat(seats, dealer)
        elif dealer in seats and state.coming:
            deals = self._arrived.index(dealer)
            self._add(events.PlayOff(self._indices(seats), deals, state.coming[0]))
            self._seats = seats

    def _add_totals(self, finals: Sequence[Line]) -> None:
        totals = {self._roll.player(line): line.points or 0 for line in finals}
        with within(row_name(finals[0].row)):
            self._end_on([totals.get(player, 0) for player in self._arrived])

    def _split_at_the_paper(self, changes: list[Extra], rounds: int) -> _AroundAPaper | None:
        """None if the game had no paper, or its rows were edited and no longer fit."""
        if not (self._details and (rows := self._details.paper)):
            return None
        end = rows.first + rows.length
        before, gains, after = changes[: rows.first], changes[rows.first : end], changes[end:]
        are_last = all(row.after == rounds and row.role == "adjust" for row in gains + after)
        has_a_reason = any(row.line.facts.get("note") for row in gains)
        return _AroundAPaper(before, gains, after) if are_last and not has_a_reason else None

    def _hand_in(self, paper: _AroundAPaper) -> None:
        totals = [*self._game.state.totals]
        for gain in paper.gains:
            totals[self._arrived.index(self._roll.player(gain.line))] += gain.points
        self._end_on(totals)
        for change in paper.after:
            self._adjust(change)

    def _end_on(self, totals: Sequence[int]) -> None:
        event = events.Totals(tuple(map(check_points, totals)))
        if self._details and (paper := self._details.paper):
            off_paper = paper.off_paper if any(paper.off_paper) else ()
            event = event._replace(off_paper=off_paper, stand=paper.stand)
        self._add(event)

    def _finish(self, unscored: Sequence[Deal]) -> None:
        details = self._details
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
                left = len(self._plan) - len(self._game.state.rounds)
                stays = self._all_stay and self._ends.get(going[0], 0) <= len(self._plan) - left
                self._leave(going[0], left if stays else None)
            else:
                return

    def _seat(self, seats: list[int], dealer: int | None) -> None:
        """Who sat in a round is a fact, whatever the totals now say."""
        self._gather(seats)
        state = self._game.state
        wanted = self._indices(seats)
        deals = self._arrived.index(dealer) if dealer in seats else state.dealer
        check_table_size(len(wanted))
        deals = next(
            each for each in (deals, state.next_dealer, *state.order, *wanted) if each in wanted
        )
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

    def _take_over(self, player: int, old: int) -> None:
        if old not in self._seats or self._arrived.index(old) not in self._game.state.seats:
            self._join(old)
        if player not in self._arrived:
            self._arrived.append(player)
        self._seats = [player if each == old else each for each in self._seats if each != player]
        state, (index, gone) = self._game.state, self._indices([player, old])
        dealer, name = index if state.dealer == gone else state.dealer, self._roll.names[player]
        self._add(
            events.Join(index, name, 0, self._indices(self._seats), dealer, state.coming, gone)
        )

    def _leave(self, player: int, rounds: int | None = None) -> None:
        state, index = self._game.state, self._arrived.index(player)
        self._seats.remove(player)
        dealer = dealer_without(state, index)
        if rounds is None:
            self._add(events.Leave(index, self._indices(self._seats), dealer))
        else:
            seats = tuple(each for each in state.seats if each != index)
            self._add(events.SitOut(index, seats, dealer, rounds))

    def _adjust(self, change: Extra) -> None:
        line, player, points = change.line, self._roll.player(change.line), change.points
        with within(row_name(line.row)):
            check_points(points)
        self._admit_before(player)
        done = len(self._game.state.rounds)
        if change.role == "start" and self._takeovers and self._takeovers[0][:2] == (done, player):
            self._take_over(*self._takeovers.pop(0)[1:])
        elif (
            change.role == "start"
            and player not in self._arrived
            and len(self._seats) < MAX_PLAYERS
        ):
            self._join(player, points)
        elif points:
            self._admit(player)
            why = line.facts.get("note", "" if self._details else change.heading)
            why = _("starting score") if change.role == "start" else why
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
