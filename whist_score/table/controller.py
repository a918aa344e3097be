"""The scorekeeper's desk: the game in hand, and the page, menu or question that is open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from whist_score.errors import WhistError
from whist_score.game import actions, journal
from whist_score.game.events import Tricks
from whist_score.game.journal import Game
from whist_score.game.start import Choices
from whist_score.i18n import _
from whist_score.table import keymap
from whist_score.table.dialogs import starting
from whist_score.table.dialogs.asking import Dialog, Page, Question
from whist_score.table.entry import Pencil, Stage
from whist_score.table.keymap import Opened
from whist_score.table.offers import offer
from whist_score.table.session import Session, refusal
from whist_score.text import is_yes
from whist_score.views.terminal import board, layout
from whist_score.views.wording.entries import kept_notice

if TYPE_CHECKING:
    from whist_score.web.server import Board

# Nobody reacts to a change on the screen faster than this, so a key that comes sooner
# was aimed at what was there before.
_GRACE_SECONDS = 0.2


class Desk:
    def __init__(
        self, game: Game | None, choices: Choices, on_screen: bool, pinned: bool = False
    ) -> None:
        """With no game, it asks who is playing. A `pinned` desk follows no other window's game."""
        self._on_screen, self._pinned = on_screen, pinned
        self._pencil: Pencil | None = None
        self._dialog: Dialog[None] | Dialog[Page] | None = None
        self._board: Board | None = None
        self.question: Question | None = None
        self.page: Page | None = None
        self.menu: int | None = None  # The line that is chosen, while the menu is open.
        self.number: str | None = None  # The digits after a +.
        self.done = False
        self.unscored = 0  # Rounds taken back by the present run of undo keys.
        if game:
            self._take_up(game)
        else:
            self.open(self.new_game(choices))

    @property
    def started(self) -> bool:
        """False while it is still asking who plays the first game."""
        return self._pencil is not None

    @property
    def pencil(self) -> Pencil:
        assert self._pencil is not None
        return self._pencil

    @property
    def session(self) -> Session:
        return self.pencil.session

    def open(self, opened: Opened) -> None:
        """Show what an action gave back."""
        if isinstance(opened, Page):
            self.page = opened
        elif opened:
            self._dialog = opened
            self._advance(lambda: next(opened))
        if opened and self.started and (self.page or self.question):
            self.session.tell("")

    def answer(self, typed: str) -> None:
        dialog, typed = self._dialog, typed.strip()
        if dialog and self.question and (typed or self.question.optional):
            self._advance(lambda: dialog.send(typed))
        else:
            self.cancel()

    def cancel(self) -> None:
        if self.started:
            self._dialog = self.question = None

    def close(self) -> None:
        if self._board:
            self._board.stop()

    def quit(self) -> None:
        self.done = True

    def help(self) -> Page | None:
        if self._on_screen:
            self.menu = 0
            return None
        ways = [
            ("2", _("the next bid or count; several go on one line")),
            (
                f"{self.session.state.names[0]}=2",
                _("that player's, out of turn or over an earlier one"),
            ),
        ]
        ways += [("Enter", _("alone, it accepts forced tricks, or cancels a question"))]
        ways += [(key.word, key.does) for key in keymap.KEYS if key.word]
        return Page("", lambda _game, width, _height: layout.definitions(ways, width))

    def begin_number(self) -> None:
        if self.pencil.target:
            self.number = ""
            self.session.tell("")
        else:
            self.pencil.refuse_value()

    def going_back(self, step: Callable[[], None]) -> Dialog[None] | None:
        """Take a step back, but ask first if a held key is about to take a second scored round."""
        game = self.session.game
        unscores = bool(game.entries) and isinstance(journal.last_step(game)[1][0].event, Tricks)
        if self._on_screen and self.unscored and unscores and self.pencil.stage != Stage.CORRECTING:
            return self._going_further(step)
        step()
        self.unscored += len(self.session.state.rounds) < len(game.state.rounds)
        return None

    def _going_further(self, step: Callable[[], None]) -> Dialog[None]:
        text = _("Take back round {round} as well? (y/n)")
        if is_yes((yield Question(text.format(round=len(self.session.state.rounds))))):
            step()

    def redeal(self) -> None:
        if self.session.enter(actions.redeal):
            self.session.tell(f"{self.session.message} " + _("u takes that back."))

    def accept_offer(self) -> None:
        if offered := offer(self.session.game):
            self.session.enter(lambda _state: offered.event)
        else:
            self.session.tell(_("That does nothing here. ? lists the keys."), refused=True)

    def new_game(self, choices: Choices) -> Dialog[None]:
        last = self.session.game if self.started else None
        self._take_up((yield from starting.new_game(choices, last)))
        if last and not last.state.over:
            self.session.tell(kept_notice(last))

    def live_board(self) -> Dialog[Page]:
        from whist_score.web.server import Board

        if not (self._board and self._board.lan):
            text = _(
                "Let phones on this network see the board? With no, only this computer can. (y/n)"
            )
            lan = is_yes((yield Question(text)))
            if lan or not self._board:
                opened = Board(None, lan, lambda: self.session.game.id)
                self.close()
                self._board = opened
                opened.start()
        where = self._board.url, self._board.others, self._board.lan
        return Page(_("Live board"), lambda _game, width, _h: board.invitation(*where, width))

    def _take_up(self, game: Game) -> None:
        session = Session(
            game, _GRACE_SECONDS if self._on_screen else 0, self._pinned, self._on_screen
        )
        self._pencil = Pencil(session, self._on_screen)

    def _advance(self, step: Callable[[], Question]) -> None:
        try:
            self.question = step()
        except StopIteration as done:
            self.cancel()
            self.page = done.value
        except WhistError as error:
            self.cancel()
            self.session.tell(refusal(error), refused=True)
