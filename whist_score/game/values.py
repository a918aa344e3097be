"""Bids and tricks as people type them: "1 0 2", "1,0,2" or "Ana=1 Bia=0"."""

import re

from whist_score.errors import IllegalEntry, InvalidInput
from whist_score.game.names import find, matches
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.text import quoted, whole_number, words

_PAIR = r"(.+?)=\s*([+−-]?[0-9]+)(?:[\s,;]+|$)"


def read_values(state: State, typed: str) -> list[int] | dict[int, int]:
    """Plain numbers as a list, or pairs as a dict from player to number, in the order typed."""
    text = typed.strip()
    if "=" not in text:
        try:
            numbers = [whole_number(word) for word in words(text)]
        except InvalidInput as error:
            raise InvalidInput(f"{error.cause} {_forms(state)}") from None
        if not numbers:
            raise InvalidInput(_forms(state))
        return numbers
    pairs: dict[int, int] = {}
    while text:
        pair = re.match(_PAIR, text)
        if pair is None or _starts_with_a_number(state, pair[1]):
            raise InvalidInput(
                _("{text} is not a pair.").format(text=quoted(text)) + " " + _forms(state)
            )
        player = find(state.names, pair[1])
        if player in pairs:
            raise named_twice(state, player)
        pairs[player] = whole_number(pair[2])
        text = text[pair.end() :]
    return pairs


def named_twice(state: State, player: int) -> InvalidInput:
    return InvalidInput(_("{name} is named twice.").format(name=state.names[player]))


def check_seated(state: State, player: int) -> int:
    if player not in state.seats:
        raise IllegalEntry(_("{name} has left the table.").format(name=state.names[player]))
    return player


def _starts_with_a_number(state: State, text: str) -> bool:
    """Whether this is a plain value run into a name, as in "1 Ana=0"."""
    return bool(re.match(r"[0-9]+[\s,]", text)) and not matches(state.names, text)


def _forms(state: State) -> str:
    return _("Give either numbers in bidding order, or pairs such as {name}=1.").format(
        name=state.names[state.order[0]]
    )
