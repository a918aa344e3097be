"""The scorekeeper's desk: the game in hand, and the page, menu or question that is open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from whist_score import scorer
from whist_score.entry.fronts import PLAIN, SCREEN, refusal
from whist_score.entry.pencil import Pencil, Stage
from whist_score.entry.session import Session
from whist_score.errors import WhistError
from whist_score.game import actions, journal
from whist_score.game.events import Tricks
from whist_score.game.journal import Game
from whist_score.game.pace import was_left
from whist_score.game.start import Choices
from whist_score.i18n import _
from whist_score.store import folder
from whist_score.table import guide, keymap, pages
from whist_score.table.dialogs import sharing, starting
from whist_score.table.dialogs.asking import Dialog, Page, Question, WentBack
from whist_score.table.dialogs.starting import Opening
from whist_score.table.keymap import Opened
from whist_score.table.offers import offer
from whist_score.text import is_yes
from whist_score.views.terminal import board, layout

if TYPE_CHECKING:
    from whist_score.web.server import Board

# Nobody reacts to a change on the screen faster than this, so a key that comes sooner
# was aimed at what was there before.
_GRACE_SECONDS = 0.2


class Desk:
    def __init__(
        self,
        start: Opening | Dialog[Opening | None],
        on_screen: bool,
        attended: bool = True,
        pinned: bool = False,
    ) -> None:
        """`start` is a game, or the questions that lead to one.

        A program that pipes its answers in leaves the desk not `attended`, and meets no start
        screen. A `pinned` desk follows no other window's game.
        """
        self._on_screen, self._attended, self._pinned = on_screen, attended, pinned
        self._pencil: Pencil | None = None
        self._dialog: Dialog[Page | None] | None = None
        self._board: Board | None = None
        self._troubles: list[WhistError] = []  # Added to by the board's thread.
        self._guided = ""  # The id of the game whose first round is explained.
        self.question: Question | None = None
        self.page: Page | None = None
        self.menu: int | None = None  # The line that is chosen in the open menu, or -1.
        self.number: str | None = None  # The digits after a +.
        self.done = False
        self.unscored = 0  # Rounds taken back by the present run of undo keys.
        if isinstance(start, Opening):
            self.page = self._take_up(start)
        else:
            self.open(self._starting(start))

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
        if not typed and self.question and self.question.chosen is not None:
            typed = str(self.question.chosen + 1)
        if dialog and self.question and (typed or self.question.optional):
            self._advance(lambda: dialog.send(typed))
        else:
            self.cancel()

    def cancel(self) -> None:
        """Back to the question before, or out of the dialog."""
        if (dialog := self._dialog) and self.question and not self.question.at_top:
            self._advance(lambda: dialog.throw(WentBack()))

    def dismiss(self) -> None:
        """Close whatever is open, unanswered."""
        self.question = self.page = self.menu = self._dialog = None

    def guidance(self) -> str:
        return guide.next_step(self.pencil) if self._guided == self.session.game.id else ""

    def close(self) -> None:
        if self._board:
            self._board.stop()

    def quit(self) -> None:
        self.done = True

    def help(self) -> Page | None:
        if self._on_screen:
            self.menu = -1
            return None
        ways = [
            ("2", _("the next bid or count; several go on one line")),
            (
                f"{self.session.state.names[0]}=2",
                _("that player's, out of turn or over an earlier one"),
            ),
        ]
        ways += [("Enter", _("alone, it accepts forced tricks, or cancels a question"))]
        keys = keymap.offered(keymap.KEYS, self.session.state.rules)
        ways += [(key.word, key.does) for key in keys if key.word]
        return Page("", lambda width, _height: layout.definitions(ways, width))

    def begin_number(self) -> None:
        if self.pencil.target:
            self.number = ""
            self.session.tell("")
        else:
            self.pencil.refuse_value()

    def going_back(self, step: Callable[[], None]) -> Dialog[None] | None:
        """Take a step back, but ask first if a run of them reaches a second scored round."""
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

    def accept_offer(self) -> Dialog[Page] | None:
        if self.pencil.stage == Stage.COUNTING and actions.unconfirmed(self.session.state):
            self.pencil.accept()
        elif (offered := offer(self.pencil)) is None:
            self.session.tell(_("That does nothing here. ? lists the keys."), refused=True)
        elif event := offered.event:
            self.session.enter(lambda _state: event)
        else:
            return pages.ruling(self.pencil)
        return None

    def new_game(self) -> Dialog[Page | None]:
        """It takes the commands away from no other table that is still playing."""
        game, other = self.session.game, scorer.unfinished()
        choices = Choices(after=game.setup.uid, current=other is None or other.id == game.id)
        return self._starting(first_questions(choices, self._attended, game))

    def live_board(self) -> Dialog[Page]:
        from whist_score.web.host import Terms
        from whist_score.web.server import Board

        now = self._board.addresses if self._board else None
        if not (now and now.lan and (now.keeper or not self._attended)):
            lan, play = yield from sharing.who_may(self._attended, bool(now and now.lan))
            if not now or (lan, play) > (now.lan, bool(now.keeper)):
                terms = Terms(self._followed, self._troubles.append, self._pinned, play)
                self._board = Board(None, lan, terms, replacing=self._board)
                self._board.start()
        assert self._board
        where = self._board.addresses
        return Page(_("Live board"), lambda width, _h: board.invitation(where, width))

    def poll(self) -> bool:
        """Catch up with other windows and the board, and say whether there is anything new."""
        changed = self.session.poll()
        while self._troubles:
            self.session.tell(self._troubles.pop().cause, refused=True)
            changed = True
        return changed

    def _followed(self) -> str:
        return self.session.to_follow(folder.current_id())

    def _starting(self, questions: Dialog[Opening | None]) -> Dialog[Page | None]:
        if opening := (yield from questions):
            return self._take_up(opening)
        self.quit()
        return None

    def _take_up(self, opening: Opening) -> Page | None:
        """Gives the page that the game opens with, if any."""
        game, grace = opening.game, _GRACE_SECONDS if self._on_screen else 0
        session = Session(game, grace, self._pinned, SCREEN if self._on_screen else PLAIN)
        session.tell(" ".join(opening.notes))
        self._pencil = Pencil(session)
        if not self._attended:
            return None
        self._guided = game.id if guide.is_needed(game) else ""
        return (
            pages.welcome_back(session, self._on_screen) if was_left(game, scorer.now()) else None
        )

    def _advance(self, step: Callable[[], Question]) -> None:
        self.question = None
        try:
            self.question = step()
        except WentBack:
            pass
        except StopIteration as done:
            self.page = done.value
        except WhistError as error:
            if not self.started:
                raise
            self.session.tell(refusal(error), refused=True)


def first_questions(
    choices: Choices, attended: bool, in_hand: Game | None = None
) -> Dialog[Opening | None]:
    if not attended:
        return starting.from_a_pipe(choices, in_hand)
    from whist_score.table.dialogs.welcome import start_screen

    return start_screen(choices, in_hand)
