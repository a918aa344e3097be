"""The scorekeeper's desk: the keys, and the page or question that they have opened."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from whist_score.errors import WhistError
from whist_score.game.journal import Game
from whist_score.game.start import Choices
from whist_score.i18n import _
from whist_score.table.dialogs import starting
from whist_score.table.dialogs.asking import Dialog, Question
from whist_score.table.entry import Session
from whist_score.table.keymap import KEYS, Page
from whist_score.text import is_yes
from whist_score.views.terminal import board
from whist_score.views.wording import entries

if TYPE_CHECKING:
    from whist_score.web.server import Board


class Desk:
    def __init__(self, game: Game | None, choices: Choices, grace: float = 0) -> None:
        self._grace = grace
        self._session = Session(game, grace) if game else None
        self._dialog: Dialog[None] | Dialog[Page] | None = None
        self._board: Board | None = None
        self.question: Question | None = None
        self.page: Page | None = None
        if game is None:
            self._dialog = self.new_game(choices)
            self.question = next(self._dialog)

    @property
    def started(self) -> bool:
        """False while it is still asking who plays the first game."""
        return self._session is not None

    @property
    def session(self) -> Session:
        assert self._session is not None
        return self._session

    def command(self, typed: str) -> None:
        """Do what a key, or its word, stands for."""
        typed = "?" if typed == "h" else typed.lower()
        key = next((key for key in KEYS if typed in (key.key, key.word)), None)
        if key is None:
            word, refusal = typed.partition(" ")[0], _("That does nothing here. ? lists the keys.")
            if any(word == key.word for key in KEYS):
                refusal = _("Type {word} alone, and it asks for the rest.").format(word=word)
            self.session.tell(refusal, refused=True)
            return
        self.session.tell("")
        opened = key.run(self)
        if isinstance(opened, Page):
            self.page = opened
        elif opened:
            self._dialog = opened
            self._advance(lambda: next(opened))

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

    def new_game(self, choices: Choices) -> Dialog[None]:
        last = self._session.game if self._session else None
        game = yield from starting.new_game(choices, last)
        self._session = Session(game, self._grace)
        if last and not last.state.over:
            self.session.tell(entries.kept_notice(last))

    def live_board(self) -> Dialog[Page]:
        from whist_score.web.server import Board

        if not (self._board and self._board.lan):
            text = _(
                "Let phones on this network see the board? With no, only this computer can. (y/n)"
            )
            lan = is_yes((yield Question(text)))
            if lan or not self._board:
                opened = Board(port=None, lan=lan)
                self.close()
                self._board = opened
                opened.start()
        url, lan = self._board.url, self._board.lan
        return Page(_("Live board"), lambda _game, width, _h: board.invitation(url, lan, width))

    def _advance(self, step: Callable[[], Question]) -> None:
        try:
            self.question = step()
        except StopIteration as done:
            self.cancel()
            self.page = done.value
        except WhistError as error:
            self.cancel()
            self.session.tell(error.cause, refused=True)
