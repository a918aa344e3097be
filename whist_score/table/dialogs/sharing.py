"""Asking how far the live board is to reach."""

from whist_score.i18n import _
from whist_score.table.dialogs.asking import Dialog, Question
from whist_score.text import folded, is_yes, known_words


def who_may(attended: bool, watching: bool) -> Dialog[tuple[bool, bool]]:
    """Whether phones may watch, and whether they may play. A pipe is offered only the first."""
    if watching:
        text = _("Let phones enter bids and tricks too? Enter only shows the code. (y/n)")
        typed = yield Question(text, optional=True)
        return True, is_yes(typed) or folded(typed) in known_words("play")
    text = _("Let phones on this network see the board? With no, only this computer can. (y/n)")
    if attended:
        text += " " + _("Or type p, to let them enter bids and tricks too.")
    typed = yield Question(text)
    play = attended and folded(typed) in known_words("play")
    return play or is_yes(typed), play
