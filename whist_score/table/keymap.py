"""Every action of the table, with its key."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from whist_score.game.journal import Game
from whist_score.game.outlook import outlook
from whist_score.game.start import Choices
from whist_score.i18n import _
from whist_score.rules.cards import read_trick
from whist_score.table.dialogs import mending
from whist_score.table.dialogs.asking import Dialog, Question, ask
from whist_score.table.drawing.panels import beside
from whist_score.views.terminal import chart, layout, referee, sheet
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal.layout import Lines
from whist_score.views.terminal.outlook import report

if TYPE_CHECKING:
    from whist_score.table.controller import Desk


class Page(NamedTuple):
    title: str
    draw: Callable[[Game, int, int], Lines]  # Takes the game as it stands, a width and a height.
    from_the_end: bool = False


class Key(NamedTuple):
    key: str
    word: str  # The command that does the same, which plain mode also accepts.
    does: str
    run: Callable[["Desk"], Page | Dialog[None] | Dialog[Page] | None]


def _referee(desk: "Desk") -> Dialog[Page]:
    state = desk.session.state
    text = _("The cards played, the lead first? For example KH 10S 2H.")
    cards = yield from ask(Question(text), lambda typed: read_trick(typed, state.rules.deck))
    trump, names = None if state.over else state.current.trump, referee.holders(state, cards)
    return Page(
        _("Who takes the trick"), lambda _game, w, _h: referee.ruling(cards, trump, names, w)
    )


def _help(_desk: "Desk") -> Page:
    keys = [
        ("0-9", _("the bid, or the tricks, of the player shown")),
        ("+", _("10 or more: +, the number, Enter.")),
        ("Enter", _("accept the tricks that are forced")),
        ("Bksp", _("take back the last value")),
        *((key.key, key.does) for key in KEYS if key.key != "?"),
        ("q", _("quit; every bid and scored round is saved")),
    ]

    def draw(_game: Game, width: int, height: int) -> Lines:
        if width < 76 or height > len(keys):
            return layout.definitions(keys, width)
        half = (len(keys) + 4) // 2
        letters = (keys[4:half], keys[half:-1])
        two = beside(*(layout.definitions(part, width // 2 - 2) for part in letters))
        return layout.stacked(layout.definitions([*keys[:4], keys[-1]], width), two)

    return Page(_("Keys"), draw)


_SHEET = Page(_("Score sheet"), lambda game, w, _h: sheet.sheet(game.state, w), from_the_end=True)
_STANDINGS = Page(_("Standings"), lambda game, w, _h: game_view.standings_table(game.state, w))
_CHART = Page(_("Chart"), lambda game, w, h: chart.chart(game.state, w, h))
_OUTLOOK = Page(_("Outlook"), lambda game, w, _h: report(game.state, outlook(game.state), w))
_LOG = Page(_("Log"), lambda game, w, _h: game_view.log(game, w), from_the_end=True)

KEYS = (
    Key("u", "undo", _("undo a whole entry"), lambda desk: desk.session.undo()),
    Key("r", "redo", _("redo"), lambda desk: desk.session.redo()),
    Key("s", "sheet", _("score sheet"), lambda _desk: _SHEET),
    Key("i", "standings", _("standings in full"), lambda _desk: _STANDINGS),
    Key("c", "chart", _("chart"), lambda _desk: _CHART),
    Key("o", "outlook", _("who can still win"), lambda _desk: _OUTLOOK),
    Key("l", "log", _("log of entries"), lambda _desk: _LOG),
    Key("w", "referee", _("who takes a trick"), _referee),
    Key("b", "serve", _("live board for phones"), lambda desk: desk.live_board()),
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
