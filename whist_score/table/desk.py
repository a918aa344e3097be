"""The scorekeeper's desk: the keys, and the page or question that they have opened."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from whist_score.errors import WhistError
from whist_score.game.journal import Game
from whist_score.game.outlook import outlook
from whist_score.game.start import Choices
from whist_score.i18n import _
from whist_score.rules.cards import read_trick
from whist_score.table import mending, starting
from whist_score.table.asking import Dialog, Question, ask
from whist_score.table.session import Session
from whist_score.text import is_yes
from whist_score.views import board, chart, entries, layout, referee, sheet, standings
from whist_score.views import outlook as outlook_view
from whist_score.views.layout import Lines
from whist_score.views.panels import beside

if TYPE_CHECKING:
    from whist_score.web.server import Board


class Page(NamedTuple):
    title: str
    draw: Callable[[int, int], Lines]  # Takes the width and height on offer.
    from_the_end: bool = False


class Key(NamedTuple):
    key: str
    word: str  # The command that does the same, which plain mode also accepts.
    does: str
    run: Callable[["Desk"], Page | Dialog[None] | Dialog[Page] | None]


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
        url, reach = self._board.url, board.reach(self._board.lan)
        return Page(
            _("Live board"),
            lambda width, _height: (
                layout.paragraph(url, width, layout.STRONG)
                + board.qr_code(url, width)
                + layout.paragraph(reach, width)
            ),
        )

    def _advance(self, step: Callable[[], Question]) -> None:
        try:
            self.question = step()
        except StopIteration as done:
            self.cancel()
            self.page = done.value
        except WhistError as error:
            self.cancel()
            self.session.tell(error.cause, refused=True)


def _referee(desk: Desk) -> Dialog[Page]:
    state = desk.session.state
    text = _("The cards played, the lead first? For example KH 10S 2H.")
    cards = yield from ask(Question(text), lambda typed: read_trick(typed, state.rules.deck))
    trump, names = None if state.over else state.current.trump, referee.holders(state, cards)
    return Page(
        _("Who takes the trick"), lambda width, _h: referee.ruling(cards, trump, names, width)
    )


def _help(_desk: Desk) -> Page:
    keys = [
        ("0-9", _("the bid, or the tricks, of the player shown")),
        ("+", _("10 or more: +, the number, Enter.")),
        ("Enter", _("accept the tricks that are forced")),
        ("Bksp", _("take back the last value")),
        *((key.key, key.does) for key in KEYS if key.key != "?"),
        ("q", _("quit; every bid and scored round is saved")),
    ]

    def draw(width: int, height: int) -> Lines:
        if width < 76 or height > len(keys):
            return layout.definitions(keys, width)
        half = (len(keys) + 4) // 2
        letters = (keys[4:half], keys[half:-1])
        two = beside(*(layout.definitions(part, width // 2 - 2) for part in letters))
        return layout.stacked(layout.definitions([*keys[:4], keys[-1]], width), two)

    return Page(_("Keys"), draw)


def _page(
    title: str, draw: Callable[[Game, int, int], Lines], from_the_end: bool = False
) -> Callable[[Desk], Page]:
    """A page that is drawn from the game as it then stands, and so follows other windows."""
    return lambda desk: Page(title, lambda w, h: draw(desk.session.game, w, h), from_the_end)


KEYS = (
    Key("u", "undo", _("undo a whole entry"), lambda desk: desk.session.undo()),
    Key("r", "redo", _("redo"), lambda desk: desk.session.redo()),
    Key(
        "s",
        "sheet",
        _("score sheet"),
        _page(_("Score sheet"), lambda game, w, _h: sheet.sheet(game.state, w), True),
    ),
    Key(
        "i",
        "standings",
        _("standings in full"),
        _page(_("Standings"), lambda game, w, _h: standings.standings_table(game.state, w)),
    ),
    Key(
        "c",
        "chart",
        _("chart"),
        _page(_("Chart"), lambda game, w, h: chart.chart(game.state, w, h)),
    ),
    Key(
        "o",
        "outlook",
        _("who can still win"),
        _page(
            _("Outlook"),
            lambda game, w, _h: outlook_view.report(game.state, outlook(game.state), w),
        ),
    ),
    Key(
        "l",
        "log",
        _("log of entries"),
        _page(_("Log"), lambda game, w, _h: entries.log(game, w), True),
    ),
    Key("w", "referee", _("who takes a trick"), _referee),
    Key("b", "serve", _("live board for phones"), Desk.live_board),
    Key("t", "trump", _("note the trump"), lambda desk: mending.trump(desk.session)),
    Key("f", "fix", _("correct any round"), lambda desk: mending.fix(desk.session)),
    Key("a", "adjust", _("bonus or penalty"), lambda desk: mending.adjust(desk.session)),
    Key("j", "join", _("a player joins"), lambda desk: mending.join(desk.session)),
    Key("x", "leave", _("a player leaves"), lambda desk: mending.leave(desk.session)),
    Key("p", "seat", _("change places or dealer"), lambda desk: mending.seat(desk.session)),
    Key("n", "rename", _("respell a name"), lambda desk: mending.rename(desk.session)),
    Key("m", "rounds", _("more or fewer rounds"), lambda desk: mending.rounds(desk.session)),
    Key("e", "end", _("end the game now"), lambda desk: mending.end(desk.session)),
    Key("z", "abandon", _("abandon the game"), lambda desk: mending.abandon(desk.session)),
    Key("g", "new", _("rematch or new game"), lambda desk: desk.new_game(Choices())),
    Key("?", "help", _("all keys"), _help),
)
