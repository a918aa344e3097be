"""What each link shows, and who may do what. It knows nothing of HTTP, and runs on one thread."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple, TypeVar

from whist_score import scorer
from whist_score.entry.fronts import PHONE
from whist_score.entry.pencil import Pencil
from whist_score.entry.session import Session
from whist_score.errors import (
    IllegalEntry,
    NoSuchGame,
    NotYours,
    SaveFailed,
    StaleTurn,
    StorageError,
    WhistError,
)
from whist_score.game.events import Author, Part, Role
from whist_score.game.journal import Game
from whist_score.game.start import Choices, rematch
from whist_score.i18n import _
from whist_score.limits import MAX_PAGES
from whist_score.store import links
from whist_score.store.links import Links, SeatClaim
from whist_score.views.html.live import Parts, Scenery
from whist_score.web import keeper_menu, keeper_panel, seat_panel, seats, tapping
from whist_score.web.taps import Deed, Tap, bad_tap, round_aim, seat_aim

K = TypeVar("K")
V = TypeVar("V")

_TRIES = 3  # Another window may write between our look at the game and our save.
_TAPS_REMEMBERED = 2000


class Door(StrEnum):
    BOARD = "board"
    KEEPER = "keeper"
    INVITE = "invite"


class Visitor(NamedTuple):
    token: str
    door: Door
    phone: str = ""


class Terms(NamedTuple):
    game_id: Callable[[], str | None]  # Which game to show now. None is whichever is current.
    report: Callable[[WhistError], None]  # For what only the scorekeeper's computer may be told.
    pinned: bool = False
    play: bool = False


class Host:
    def __init__(self, terms: Terms, known: Links) -> None:
        self.links, self._terms = known, terms
        self._stored = links.stored()
        self._game: Game | None = None
        self._scenery = Scenery()
        self._reported = ""
        self._pencils: dict[str, Pencil] = {}  # Of each phone with the keeper's link.
        self._drawn: dict[Visitor, Parts] = {}
        self._answered: dict[tuple[Visitor, str], str] = {}

    def door(self, token: str) -> Door | None:
        doors = Door if self._terms.play else [Door.BOARD]
        typed = token.encode(errors="replace")
        known = (d for d in doors if secrets.compare_digest(typed, getattr(self.links, d).encode()))
        return next(known, None)

    def allowance(self, visitor: Visitor) -> str:
        """Whose rate of taps this visitor's count towards."""
        held = any(claim.phone == visitor.phone for claim in self.links.claims)
        return visitor.phone if held and visitor.door == Door.INVITE else visitor.door

    def refresh(self) -> None:
        if (stored := links.stored()) != self._stored:
            self._stored, self.links = stored, stored or self.links
            self._drawn.clear()
        game, notice = self._look()
        if self._scenery.show(game, notice):
            self._drawn.clear()
            claims = self.links.claims
            if game and self._terms.play and seats.respelled(claims, game) != claims:
                with suppress(StorageError):
                    self._reseat(lambda now: seats.respelled(now, game))
        self._game = game

    def parts(self, visitor: Visitor) -> Parts | None:
        """None once their link is dead."""
        if not self.door(visitor.token):
            return None
        if visitor not in self._drawn:
            _remember(self._drawn, visitor, self._draw(visitor), 2 * MAX_PAGES)
        return self._drawn[visitor]

    def tap(self, visitor: Visitor, tap: Tap) -> str:
        """What to say once it is saved. A tap that comes again gets its first answer."""
        if (said := self._answered.get((visitor, tap.id))) is None:
            try:
                said = self._insisting(visitor, tap)
            except StorageError as error:
                self._terms.report(error)
                raise SaveFailed(PHONE.not_saved) from None
            finally:
                self._drawn.pop(visitor, None)
            _remember(self._answered, (visitor, tap.id), said, _TAPS_REMEMBERED)
        return said

    def _insisting(self, visitor: Visitor, tap: Tap) -> str:
        for _try in range(_TRIES):
            self.refresh()
            if not (game := self._game) or not self.door(visitor.token):
                raise tapping.moved_on()
            # It may have been saved before a restart, and taken back since.
            if tap.again and game.undone and game.undone[0].by is not None:
                raise tapping.moved_on()
            session = self._attempt(visitor, tap, game)
            session.retry = None
            if not isinstance(session.failure, StaleTurn):
                break
        if isinstance(session.failure, StorageError | StaleTurn):
            raise session.failure
        if session.refused:
            raise IllegalEntry(session.message)
        return session.message

    def _attempt(self, visitor: Visitor, tap: Tap, game: Game) -> Session:
        player = seats.seat_of(visitor.phone, self.links.claims, game)
        keeps = visitor.door == Door.KEEPER
        pencil = self._keepers(visitor, game) if keeps else _pencil(game, player)
        if keeps and tap.deed == Deed.REMATCH:
            self._rematch(pencil, tap)
        elif tap.deed == (Deed.FREE if keeps else Deed.TAKE):
            self._change_seat(visitor, tap, game)
        elif keeps:
            tapping.by_the_keeper(pencil, tap)
        elif player is None:
            raise NotYours(_("This phone has no seat. Tap your name first."))
        else:
            tapping.by_a_player(pencil, tap, player)
            unseen = seats.holders(self.links.claims, game)[player].unseen
            if unseen and tap.part == Part.BIDS and not pencil.session.refused:
                with suppress(StorageError):  # The bid is saved, and only its showing is at stake.
                    self._reseat(lambda claims: seats.seeing(claims, visitor.phone))
        return pencil.session

    def _rematch(self, pencil: Pencil, tap: Tap) -> None:
        tapping.check_moment(pencil, tap)
        if self._terms.pinned or not pencil.session.state.over:
            raise IllegalEntry(_("A rematch cannot be started from here now."))
        scorer.start(rematch(pencil.session.game, Choices()), after=pencil.session.game.setup.uid)

    def _change_seat(self, visitor: Visitor, tap: Tap, game: Game) -> None:
        state, player = game.state, tap.player
        if not 0 <= player < len(state.names):
            raise bad_tap()
        held = seats.holders(self.links.claims, game).get(player)
        holder = held.phone if held and tap.deed == Deed.FREE else ""
        if tap.aim != seat_aim(game, player, holder):
            raise tapping.moved_on()
        if tap.deed == Deed.FREE:
            self._reseat(lambda claims: seats.freed(claims, game, player))
            return
        hidden = state.secret and player in state.bids
        unseen = round_aim(game, state.current.number) if hidden else ""
        claim = SeatClaim(visitor.phone, state.names[player], unseen)
        self._reseat(lambda claims: seats.taken(claims, game, player, claim))

    def _reseat(self, change: Callable[[seats.Claims], seats.Claims]) -> None:
        self.links = links.update(lambda now: now._replace(claims=change(now.claims)), self.links)
        self._drawn.clear()

    def _keepers(self, visitor: Visitor, game: Game) -> Pencil:
        """The pencil that remembers this phone's stage and draft."""
        pencil = self._pencils.pop(visitor.phone, None)
        if not pencil or pencil.session.game.setup.uid != game.setup.uid:
            pencil = _pencil(game, Role.KEEPER)
        _remember(self._pencils, visitor.phone, pencil, MAX_PAGES)
        pencil.take_up(game)
        return pencil

    def _draw(self, visitor: Visitor) -> Parts:
        game, scenery = self._game, self._scenery
        if visitor.door == Door.BOARD:
            return scenery.board()
        if game is None:
            return scenery.phone("waiting")
        held = seats.holders(self.links.claims, game)
        if visitor.door == Door.KEEPER:
            pencil = self._keepers(visitor, game)
            panel = keeper_panel.panel(pencil, may_rematch=not self._terms.pinned)
            return scenery.phone("keeper", panel=panel, menu=keeper_menu.menu(pencil, held))
        for player, claim in held.items():
            if claim.phone == visitor.phone:
                own = seat_panel.panel(_pencil(game, player), player, claim)
                return scenery.phone("seat", panel=own)
        return scenery.phone("choosing", choices=seat_panel.choices(game, held))

    def _look(self) -> tuple[Game | None, str]:
        """The game, or a notice. An error's own text has a path in it, which pages never get."""
        try:
            game, self._reported = scorer.load(self._terms.game_id()), ""
        except NoSuchGame:
            return None, _("Waiting for a game to begin.")
        except WhistError as error:
            if error.cause != self._reported:
                self._reported = error.cause
                self._terms.report(error)
            return None, _("The game cannot be read. The scorekeeper's computer says why.")
        return game, ""


def _pencil(game: Game, by: Author) -> Pencil:
    return Pencil(Session(game, pinned=True, front=PHONE, by=by))


def _remember(recent: dict[K, V], key: K, value: V, most: int) -> None:
    recent[key] = value
    if len(recent) > most:
        del recent[next(iter(recent))]
