"""What each link shows, and who may do what. It knows nothing of HTTP, and runs on one thread."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple, TypeVar

from whist_score import scorer
from whist_score.entry.editor import Editor
from whist_score.entry.frontends import PHONE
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
from whist_score.i18n import _
from whist_score.limits import MAX_PAGES
from whist_score.store import links
from whist_score.store.links import Links, SeatClaim
from whist_score.views.html.live import Parts, Scenery
from whist_score.web import keeper_menu, keeper_panel, seat_panel, seats, tap_handlers
from whist_score.web.tap_handlers import Keeper
from whist_score.web.taps import Tap, TapAction, bad_tap, round_fingerprint, seat_fingerprint

K = TypeVar("K")
V = TypeVar("V")

_TRIES = 3  # Another window may write between our look at the game and our save.
_TAPS_REMEMBERED = 2000


class LinkKind(StrEnum):
    BOARD = "board"
    KEEPER = "keeper"
    INVITE = "invite"


class Visitor(NamedTuple):
    token: str
    kind: LinkKind
    phone: str = ""


class ServeOptions(NamedTuple):
    game_id: Callable[[], str | None]  # Which game to show now. None is whichever is current.
    report: Callable[[WhistError], None]  # For what only the scorekeeper's computer may be told.
    pinned: bool = False
    play: bool = False


class Host:
    def __init__(self, options: ServeOptions, known: Links) -> None:
        self.links, self._options = known, options
        self._stored = links.stored()
        self._game: Game | None = None
        self._scenery = Scenery()
        self._reported = ""
        self._keepers: dict[str, Keeper] = {}  # By phone.
        self._drawn: dict[Visitor, Parts] = {}
        self._answered: dict[tuple[Visitor, str], str] = {}

    def kind(self, token: str) -> LinkKind | None:
        kinds = LinkKind if self._options.play else [LinkKind.BOARD]
        typed = token.encode(errors="replace")
        known = (d for d in kinds if secrets.compare_digest(typed, getattr(self.links, d).encode()))
        return next(known, None)

    def allowance(self, visitor: Visitor) -> str:
        """Whose rate of taps this visitor's count towards."""
        held = any(claim.phone == visitor.phone for claim in self.links.claims)
        return visitor.phone if held and visitor.kind == LinkKind.INVITE else visitor.kind

    def refresh(self) -> None:
        if (stored := links.stored()) != self._stored:
            self._stored, self.links = stored, stored or self.links
            self._drawn.clear()
        game, notice = self._look()
        if self._scenery.show(game, notice):
            self._drawn.clear()
            claims = self.links.claims
            if game and self._options.play and seats.respelled(claims, game) != claims:
                with suppress(StorageError):
                    self._reseat(lambda now: seats.respelled(now, game))
        self._game = game

    def parts(self, visitor: Visitor) -> Parts | None:
        """None once their link is dead."""
        if not self.kind(visitor.token):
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
                self._options.report(error)
                raise SaveFailed(PHONE.not_saved) from None
            finally:
                self._drawn.pop(visitor, None)
            _remember(self._answered, (visitor, tap.id), said, _TAPS_REMEMBERED)
        return said

    def _insisting(self, visitor: Visitor, tap: Tap) -> str:
        for _try in range(_TRIES):
            self.refresh()
            if not (game := self._game) or not self.kind(visitor.token):
                raise tap_handlers.moved_on()
            # It may have been saved before a restart, and taken back since.
            if tap.again and game.undone and game.undone[0].by is not None:
                raise tap_handlers.moved_on()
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
        keeps = visitor.kind == LinkKind.KEEPER
        editor = self._keeper(visitor, game).editor if keeps else _editor(game, player)
        if tap.action == (TapAction.FREE if keeps else TapAction.TAKE):
            self._change_seat(visitor, tap, game)
        elif keeps:
            self._keeper(visitor, game).tap(tap)
        elif player is None:
            raise NotYours(_("This phone has no seat. Tap your name first."))
        else:
            tap_handlers.by_a_player(editor, tap, player)
            unseen = seats.holders(self.links.claims, game)[player].unseen
            if unseen and tap.part == Part.BIDS and not editor.session.refused:
                with suppress(StorageError):  # The bid is saved, and only its showing is at stake.
                    self._reseat(lambda claims: seats.seeing(claims, visitor.phone))
        return editor.session

    def _change_seat(self, visitor: Visitor, tap: Tap, game: Game) -> None:
        state, player = game.state, tap.player
        if not 0 <= player < len(state.names):
            raise bad_tap()
        held = seats.holders(self.links.claims, game).get(player)
        holder = held.phone if held and tap.action == TapAction.FREE else ""
        if tap.fingerprint != seat_fingerprint(game, player, holder):
            raise tap_handlers.moved_on()
        if tap.action == TapAction.FREE:
            self._reseat(lambda claims: seats.freed(claims, game, player))
            return
        hidden = state.secret and player in state.bids
        unseen = round_fingerprint(game, state.current.number) if hidden else ""
        claim = SeatClaim(visitor.phone, state.names[player], unseen)
        self._reseat(lambda claims: seats.taken(claims, game, player, claim))

    def _reseat(self, change: Callable[[seats.Claims], seats.Claims]) -> None:
        self.links = links.update(lambda now: now._replace(claims=change(now.claims)), self.links)
        self._drawn.clear()

    def _keeper(self, visitor: Visitor, game: Game) -> Keeper:
        keeper = self._keepers.pop(visitor.phone, None)
        if not keeper or keeper.editor.session.game.setup.uid != game.setup.uid:
            keeper = Keeper(_editor(game, Role.KEEPER, self._options.pinned))
        _remember(self._keepers, visitor.phone, keeper, MAX_PAGES)
        keeper.editor.take_up(game)
        return keeper

    def _draw(self, visitor: Visitor) -> Parts:
        game, scenery = self._game, self._scenery
        if visitor.kind == LinkKind.BOARD:
            return scenery.board()
        if game is None:
            return scenery.phone("waiting")
        held = seats.holders(self.links.claims, game)
        if visitor.kind == LinkKind.KEEPER:
            keeper = self._keeper(visitor, game)
            if keeper.question:
                return scenery.phone("question", form=keeper_menu.form(keeper.question))
            panel, menu = keeper_panel.panel(keeper.editor), keeper_menu.menu(keeper.editor, held)
            return scenery.phone("keeper", panel=panel, menu=menu)
        for player, claim in held.items():
            if claim.phone == visitor.phone:
                own = seat_panel.panel(_editor(game, player), player, claim)
                return scenery.phone("seat", panel=own)
        return scenery.phone("choosing", choices=seat_panel.choices(game, held))

    def _look(self) -> tuple[Game | None, str]:
        """The game, or a notice. An error's own text has a path in it, which pages never get."""
        try:
            game, self._reported = scorer.load(self._options.game_id()), ""
        except NoSuchGame:
            return None, _("Waiting for a game to begin.")
        except WhistError as error:
            if error.cause != self._reported:
                self._reported = error.cause
                self._options.report(error)
            return None, _("The game cannot be read. The scorekeeper's computer says why.")
        return game, ""


def _editor(game: Game, by: Author, pinned: bool = True) -> Editor:
    return Editor(Session(game, PHONE, pinned=pinned, by=by))


def _remember(recent: dict[K, V], key: K, value: V, most: int) -> None:
    recent[key] = value
    if len(recent) > most:
        del recent[next(iter(recent))]
