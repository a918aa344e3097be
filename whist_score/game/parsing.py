"""What people type, as the numbers and players that actions take."""

import re
from collections.abc import Sequence

from whist_score.errors import InvalidInput
from whist_score.game.events import Part
from whist_score.game.names import find, matches
from whist_score.game.roster import named_twice
from whist_score.game.schedule import Plan
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.rules.options import read_rounds
from whist_score.text import folded, meanings, quoted, whole_number, words

_PAIR = r"(.+?)=\s*([+−-]?[0-9]+)(?:[\s,;]+|$)"


def read_values(state: State, typed: str) -> list[int] | dict[int, int]:
    """A list from "1 0 2" or "1,0,2"; from "Ana=1 Bia=0", each player's number in that order."""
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
            cause = _("{text} is not a pair.")
            raise InvalidInput(cause.format(text=quoted(text)) + " " + _forms(state))
        player = read_player(state, pair[1])
        if player in pairs:
            raise named_twice(state, player)
        pairs[player] = whole_number(pair[2])
        text = text[pair.end() :]
    return pairs


def read_player(state: State, typed: str) -> int:
    return find(state.names, typed)


def read_anyone(state: State, typed: str | None) -> int | None:
    """For a player who may be left unsaid."""
    return None if typed is None else read_player(state, typed)


def read_part(typed: str) -> Part:
    if part := meanings("parts").get(folded(typed)):
        return Part(part)
    raise InvalidInput(_("Choose bids or tricks, not {text}."), text=quoted(typed))


def read_plan(typed: str) -> Plan:
    return read_rounds(typed) if typed.strip() else ()


def read_names(typed: str | Sequence[str], known: Sequence[str] = ()) -> list[str]:
    """From a line or a command's arguments. Commas divide names; else a known name stays whole."""
    if isinstance(typed, str):
        typed = [typed] if "," in typed else typed.split()
    if len(typed) == 1 or any(word.endswith(",") for word in typed):
        return [name.strip() for name in " ".join(typed).split(",") if name.strip()]
    names = []
    while typed:
        lengths = range(min(len(typed), 8), 1, -1)
        length = next((n for n in lengths if matches(known, " ".join(typed[:n]))), 1)
        names.append(" ".join(typed[:length]))
        typed = typed[length:]
    return names


def read_seats(state: State, typed: str | Sequence[str]) -> list[int]:
    known = state.names if isinstance(typed, str) else ()
    return [read_player(state, name) for name in read_names(typed, known)]


def _starts_with_a_number(state: State, text: str) -> bool:
    """Whether this is a plain value run into a name, as in "1 Ana=0"."""
    return bool(re.match(r"[0-9]+[\s,]", text)) and not matches(state.names, text)


def _forms(state: State) -> str:
    sentence = _("Give either numbers in bidding order, or pairs such as {name}=1.")
    return sentence.format(name=state.names[state.order[0]])
