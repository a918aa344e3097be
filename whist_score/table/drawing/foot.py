"""The foot of the screen: what has been said or is asked, and the keys that apply."""

from collections.abc import Sequence

from rich.cells import cell_len

from whist_score.entry.asking import Question
from whist_score.entry.editor import Editor
from whist_score.entry.position import Stage
from whist_score.game.actions import unconfirmed
from whist_score.game.events import Part
from whist_score.i18n import _
from whist_score.rules.predicates import has_bonuses
from whist_score.table import keymap, phrases
from whist_score.table.answer import completions
from whist_score.table.controller import Desk
from whist_score.table.drawing import chooser, frame, screen, spans
from whist_score.table.drawing.spans import Strip
from whist_score.views.terminal import layout


def asking(question: Question, typed: str, chosen: int | None, width: int) -> list[Strip]:
    way_out = ("Esc", _("back") if question.page else _("cancel"))
    way_out = ("Ctrl-C", _("quit")) if question.at_top else way_out
    hints = _tab(typed, question.choices, width - cell_len(" ".join(way_out)))
    if question.options and not typed:
        hints = [("↑↓", _("choose")), ("Enter", _("pick"))][: 1 + (chosen is not None)]
    elif question.reading:
        hints = [("↑↓", _("scroll"))]
    asked = frame.notes(question.error, width, spans.ALERT)
    asked += frame.notes(question.prompt, width, spans.ACTIVE)
    if question.options and not question.page:
        asked += chooser.in_a_row(question.options, chosen, width)
    return [frame.footer(hints, [way_out], width), *asked]


def typing(desk: Desk, typed: str, width: int) -> list[Strip]:
    """Above a line that nobody asked for."""
    state = desk.session.state
    known = phrases.named(state, typed) or keymap.by_word(typed, state.rules)
    style = spans.ACTIVE if known or phrases.begins_a_name(state, typed) else spans.ALERT
    said = frame.notes(phrases.preview(desk.editor, typed), width, style)
    return [frame.footer([], [("Esc", _("cancel"))], width), *said]


def at_rest(desk: Desk, size: tuple[int, int]) -> list[Strip]:
    session, (width, height), back = desk.session, size, [("Esc", _("back"))]
    if desk.page:
        return [frame.footer([("↑↓", _("scroll"))], [*back, ("q", _("quit"))], width)]
    hints = _hints(desk.editor)  # First, since dropping a stale draft adds to the message.
    if session.refused:
        notes = frame.notes(session.message, width, spans.ALERT)
    else:
        note, style = (
            (session.message, layout.GOOD) if session.message else screen.standing_note(desk.editor)
        )
        notes = frame.notes(note, width, style, max(2, height - len(session.state.ranked) - 12))
        notes += frame.notes(desk.guidance(), width, spans.ACTIVE)
        notes += frame.notes(keymap.suggestion(desk), width, layout.GOLD)
    if desk.number is not None:
        hints = [("Enter", _("write it")), ("Esc", _("cancel"))]
    return [*notes, frame.footer(hints, [("?", _("more")), ("q", _("quit"))], width)]


def _hints(editor: Editor) -> frame.Hints:
    """The keys that apply now, in the order in which the footer gives them room."""
    state, stage, spot, edit = editor.session.state, editor.stage, editor.target, editor.edit
    counting, correcting = stage == Stage.COUNTING, stage == Stage.CORRECTING
    over, written = stage == Stage.OVER, spot.part if spot and editor.takes_a_value else None
    hints = [
        ("g", _("rematch"), over),
        ("m", _("more rounds"), over and not state.nobody_is_left),
        ("@", _("share"), over),
        ("Enter", enter := _enter_hint(editor), enter),
        ("0-9", _("bid") if written == Part.BIDS else _("tricks"), written),
        (_("Space"), _("made it"), counting and spot),
        ("*", _("bonus"), (counting or correcting) and has_bonuses(state.rules)),
        ("Esc", _("drop") if edit.draft else _("back"), edit.draft or edit.by_arrow),
        ("f", _("hand, dealer"), correcting and not edit.draft),
        ("↑↓", _("change a bid") if stage == Stage.PLAYING else _("player"), not over),
        ("←→", _("box"), correcting),
        ("←", _("earlier rounds"), state.rounds and not (counting or correcting)),
        ("Bksp", _("take back"), counting or stage == Stage.BIDDING),
        ("!", _("keep it"), editor.faults),
    ]
    return [(key, does) for key, does, applies in hints if applies]


def _enter_hint(editor: Editor) -> str:
    if editor.session.retry:
        return _("try again")
    if editor.forced is not None:
        return _("yes, nobody") if unconfirmed(editor.session.state) else _("accept the rest")
    if editor.edit.draft:
        return "" if editor.faults else _("save")
    return _("count the tricks") if editor.stage == Stage.PLAYING else ""


def _tab(typed: str, choices: Sequence[str], width: int) -> frame.Hints:
    offered = ", ".join(name for name, _text in completions(typed, choices))
    return [("Tab", layout.shortened(offered, width - 10).plain)] if offered else []
