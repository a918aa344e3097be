"""Everyone's prospects."""

from whist_score.game.outlook import Outlook, is_open
from whist_score.game.state import State
from whist_score.i18n import _, n_rounds
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines
from whist_score.views.wording.outlook import prospect_sentence
from whist_score.views.wording.results import crowning


def report(state: State, found: Outlook, width: int) -> Lines:
    if state.over:
        return layout.paragraph(crowning(state), width, layout.GOLD)
    left = len(state.sizes) - len(state.rounds)
    if state.endless:
        intro = _("This game has no fixed end, so nothing is settled.")
    elif is_open(state):
        intro = _("The table is about to change, so nothing is called yet.")
    elif found.exact:
        intro = _("Last round: this covers every way that it can go.")
    else:
        intro = _("{rounds} to play. Only what is certain is called.").format(rounds=n_rounds(left))
    styles = {"clinched": layout.GOLD, "alive": "", "out": layout.QUIET}
    lines = layout.paragraph(intro, width, layout.STRONG)
    for each in found.prospects:
        lines += layout.paragraph(prospect_sentence(state, each), width, styles[each.state])
    return lines
