"""What the table can look at in place of the sheet."""

from whist_score.game.outlook import outlook
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.rules.cards import read_trick
from whist_score.table.dialogs.asking import Dialog, Page, Question, ask
from whist_score.views.terminal import chart, referee, sheet
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal.outlook import report

SHEET = Page(_("Score sheet"), lambda game, w, _h: sheet.sheet(game.state, w), from_the_end=True)
STANDINGS = Page(_("Standings"), lambda game, w, _h: game_view.standings_table(game.state, w))
CHART = Page(_("Chart"), lambda game, w, h: chart.chart(game.state, w, h, chart.in_colour()))
OUTLOOK = Page(_("Outlook"), lambda game, w, _h: report(game.state, outlook(game.state), w))
LOG = Page(_("Log"), lambda game, w, _h: game_view.log(game, w), from_the_end=True)


def ruling(state: State) -> Dialog[Page]:
    text = _("The cards played, the lead first? For example KH 10S 2H.")
    cards = yield from ask(Question(text), lambda typed: read_trick(typed, state.rules.deck))
    trump, names = None if state.over else state.current.trump, referee.holders(state, cards)
    return Page(
        _("Who takes the trick"), lambda _game, w, _h: referee.ruling(cards, trump, names, w)
    )
