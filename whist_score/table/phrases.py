"""What a line typed on the table screen says: a player, with a number or without, or an action."""

import re

from whist_score.entry.editor import Editor
from whist_score.game.events import Part
from whist_score.game.names import matches
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.table import keymap
from whist_score.text import folded, quoted

_AZERTY = "&é\"'(-è_çà"  # Its top row, without Shift.


def named(state: State, text: str) -> tuple[int, int | None] | None:
    """Only a whole name, or a whole word of one, since talk often begins as a name does."""
    if (player := _player(state, text)) is not None:
        return player, None
    pair = re.fullmatch(r"(.*[^\s=:,0-9]|.*[0-9](?=[\s=:,]))[\s=:,]*([0-9]{1,4})\s*", text[:200])
    if pair and (player := _player(state, pair[1])) is not None:
        return player, int(pair[2])
    pair = re.fullmatch(r"([0-9]{1,4}) +(.*)", text[:200])
    if pair and (player := _player(state, pair[2])) is not None:
        return player, int(pair[1])
    return None


def begins_a_name(state: State, text: str) -> bool:
    start = folded(text) + " " * text.endswith(" ")
    forms = (form for name in state.names for form in (name, *_words(name)))
    return any(f"{folded(form)} ".startswith(start) for form in forms)


def is_stray(text: str) -> bool:
    """Whether it is only keys beside the digits. A minus would be part of the number."""
    return not text.endswith("-") and all(each in _AZERTY or not each.isalnum() for each in text)


def meaningless(text: str) -> str:
    return _("Nothing was entered: {text} is no player or action.").format(text=quoted(text))


def preview(editor: Editor, text: str) -> str:
    """What Enter would do."""
    state = editor.session.state
    if found := named(state, text):
        spot, name = editor.box_of(found[0]), state.names[found[0]]
        if spot is None:
            return editor.no_box_for(found[0])
        if found[1] is None:
            return _("Add {name}'s number, or Enter goes to their box.").format(name=name)
        sentence = (
            _("Enter: {name} bids {value}.")
            if spot.part == Part.BIDS
            else _("Enter: {name} won {value}.")
        )
        return sentence.format(name=name, value=found[1])
    if key := keymap.by_word(text, state.rules):
        return f"Enter: {key.does}."
    if {*text} <= {*_AZERTY}:
        return _("For a digit on an AZERTY keyboard, hold Shift.")
    if begins_a_name(state, text):
        return _("Type a name and its number. Tab completes the name.")
    return _("This is no player or action. Esc clears it, and then numbers count again.")


def _player(state: State, text: str) -> int | None:
    by_word = [at for at, name in enumerate(state.names) if matches(_words(name), text)]
    found = matches(state.names, text) or by_word
    return found[0] if len(found) == 1 else None


def _words(name: str) -> list[str]:
    """Not the "de" of Maria de Souza, an initial, or a number."""
    words = (word for word in name.split() if len(word) > 1 and word[0].isalpha())
    return [word for word in words if name.islower() or not word.islower()]
