"""Who played in a sheet's game, where they sat, and who dealt."""

from collections.abc import Sequence
from difflib import get_close_matches

from whist_score.errors import within
from whist_score.exports.details import Details
from whist_score.game.names import beginning, clean_name, matches, person
from whist_score.i18n import _
from whist_score.imports.cells import bad_row, is_blank, number, row_name
from whist_score.imports.lines import Line
from whist_score.imports.mismatches import Fault, Mismatch
from whist_score.imports.rounds import Deal
from whist_score.limits import MAX_OWN_SHEET_NAMES, MAX_SHEET_NAMES
from whist_score.text import folded, known_words, quoted

_YES = known_words("marked") | {"1", "1.0", "*", "✓"}
_NO = known_words("unmarked") | {"0", "0.0"}


class Roll:
    """The players of one game. Each is a position in `names`, which follows the seats."""

    def __init__(self, deals: Sequence[Deal], finals: Sequence[Line], details: Details) -> None:
        self.names: list[str] = []
        self._ours = bool(details.names)
        self._player: dict[str, int] = {}
        self._rounds: list[set[int]] = []
        self._rows: list[int] = []  # Where each name first stands.
        played = [(at, line) for at, deal in enumerate(deals) for line in deal.lines]
        played += [(0, line) for line in finals]
        spellings: dict[str, tuple[Line, set[int]]] = {}
        for at, line in played:
            spellings.setdefault(person(line.name), (line, set()))[1].add(at)
        known = details.names if details.uid else ()
        # Names edited in our own sheet leave its details with nothing to say about the seats.
        self.as_exported = bool(known) and spellings.keys() <= set(map(person, known))
        if self.as_exported:
            for name in known:
                self._add(name, spellings.get(person(name), (None, set()))[1], 0)
        for key, (line, rounds) in sorted(spellings.items(), key=lambda item: _seat(item[1][0])):
            twins = [] if key in self._player else matches(self.names, line.name)
            if len(twins) == 1 and not rounds & self._rounds[twins[0]]:
                self._player[key] = twins[0]
                self._rounds[twins[0]] |= rounds
            elif key not in self._player:
                self._add(line.name, rounds, line.row)

    def player(self, line: Line) -> int:
        known = self._player.get(person(line.name))
        return self._find(line.name, line.row) if known is None else known

    def dealer(self, deal: Deal) -> int | None:
        for line in deal.lines:
            cell = line.facts.get("dealer", "")
            if person(cell) in self._player:
                return self._player[person(cell)]
            if "player" in line.facts and folded(cell) in _YES:
                return self.player(line)
            if not is_blank(cell) and folded(cell) not in _NO:
                hint = _("Correct it, or leave the column out with --column dealer=")
                return self._find(cell, line.row, hint)
        return None

    def look_alikes(self) -> Sequence[Mismatch]:
        """Names that never share a round, and are similar or appear once, like a misspelling."""
        if self.as_exported:
            return []
        text = _("{name} and {other} never share a round, and may be one player.")
        return [
            Mismatch(self._rows[player], Fault.SHEET, text.format(name=name, other=other))
            for player, name in enumerate(self.names)
            for other, rounds in zip(self.names[:player], self._rounds, strict=False)
            if not rounds & self._rounds[player]
            and (
                1 in (len(rounds), len(self._rounds[player]))
                or folded(name).split()[:1] == folded(other).split()[:1]
                or get_close_matches(folded(name), [folded(other)], cutoff=0.65)
            )
        ]

    def _add(self, name: str, rounds: set[int], row: int) -> None:
        limit = MAX_OWN_SHEET_NAMES if self._ours else MAX_SHEET_NAMES
        if len(self.names) == limit:
            cause = _("One game may have at most {limit} different names.")
            raise bad_row(row, cause, limit=limit)
        with within(row_name(row)):
            self.names.append(clean_name(name))
        self._player[person(name)] = len(self._rounds)
        self._rounds.append(rounds)
        self._rows.append(row)

    def _find(self, text: str, row: int, hint: str = "") -> int:
        """A name, or its start where only one begins so."""
        found = matches(self.names, text) or beginning(self.names, text.rstrip("."))
        if len(found) != 1:
            cause = _("{text} is not one of the players of this game.")
            raise bad_row(row, cause, hint, text=quoted(text))
        return found[0]


def _seat(line: Line) -> int:
    return number(line.facts.get("seat", "")) or 0
