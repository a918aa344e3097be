"""The foot of the screen: what has been said or is asked, and the keys that apply."""

from collections.abc import Sequence

from rich.cells import cell_len

from whist_score.entry.pencil import Stage
from whist_score.i18n import _
from whist_score.table import keymap, phrases
from whist_score.table.controller import Desk
from whist_score.table.dialogs.asking import Question, completions
from whist_score.table.drawing import chooser, frame, ink, screen
from whist_score.table.drawing.ink import Strip
from whist_score.table.offers import offer
from whist_score.views.terminal import layout


def asking(question: Question, typed: str, chosen: int | None, width: int) -> list[Strip]:
    way_out = ("Esc", _("back") if question.page else _("cancel"))
    way_out = ("Ctrl-C", _("quit")) if question.at_top else way_out
    hints = _tab(typed, question.choices, width - cell_len(" ".join(way_out)))
    if question.options and not typed:
        hints = [("↑↓", _("choose")), ("Enter", _("pick"))]
    elif question.reading:
        hints = [("↑↓", _("scroll"))]
    asked = frame.notes(question.error, width, ink.ALERT)
    asked += frame.notes(question.text, width, ink.ACTIVE)
    if question.options and not question.page:
        asked += chooser.in_a_row(question.options, chosen, width)
    return [frame.footer(hints, [way_out], width), *asked]


def typing(desk: Desk, typed: str, width: int) -> list[Strip]:
    """Above a line that nobody asked for."""
    state = desk.session.state
    known = phrases.named(state, typed) or phrases.action(state, typed)
    style = ink.ACTIVE if known or phrases.begins_a_name(state, typed) else ink.ALERT
    said = frame.notes(phrases.preview(desk.pencil, typed), width, style)
    return [frame.footer([], [("Esc", _("cancel"))], width), *said]


def at_rest(desk: Desk, size: tuple[int, int]) -> list[Strip]:
    session, (width, height), back = desk.session, size, [("Esc", _("back"))]
    if desk.menu is not None:
        picked = [("Enter", _("do it"))] if desk.menu >= 0 else []
        return [frame.footer([("↑↓", _("choose")), *picked], back, width)]
    if desk.page:
        return [frame.footer([("↑↓", _("scroll"))], [*back, ("q", _("quit"))], width)]
    over = desk.pencil.stage == Stage.OVER  # Asked first, since it may add to the message.
    if session.refused:
        notes = frame.notes(session.message, width, ink.ALERT)
    else:
        note, style = (
            (session.message, layout.GOOD) if session.message else screen.standing_note(desk.pencil)
        )
        offered = offer(desk.pencil)
        notes = frame.notes(note, width, style, max(2, height - len(session.state.ranked) - 12))
        notes += frame.notes(desk.guidance(), width, ink.ACTIVE)
        notes += frame.notes(offered.text if offered else "", width, layout.GOLD)
    keys = keymap.ACTIONS + keymap.WRITING if over else keymap.WRITING + keymap.ACTIONS
    hints = keymap.hints(desk.pencil, keys)
    if desk.number is not None:
        hints = [("Enter", _("write it")), ("Esc", _("cancel"))]
    return [*notes, frame.footer(hints, keymap.hints(desk.pencil, keymap.ALWAYS), width)]


def _tab(typed: str, choices: Sequence[str], width: int) -> frame.Hints:
    offered = ", ".join(name for name, _text in completions(typed, choices))
    return [("Tab", layout.shortened(offered, width - 10).plain)] if offered else []
