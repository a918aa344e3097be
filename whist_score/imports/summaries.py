"""Tables that only sum up a game which the same file has in full."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from whist_score.errors import WhistError
from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.game.replay import rescored
from whist_score.game.scoresheet import Box, scoresheet
from whist_score.game.state import Round, State
from whist_score.i18n import _
from whist_score.imports.audit import WRONG_TOTAL, Mismatch
from whist_score.imports.cells import labelled_number
from whist_score.imports.records import Line
from whist_score.imports.rounds import Draft
from whist_score.imports.shelf import Packed
from whist_score.rules.files import preset, preset_names
from whist_score.text import folded

SUMS_UP = _("A table that sums up another game of the file is not added again.")
MOST_COMPARED = 200  # With one table, so that the work grows no faster than the file.
_MOSTLY = 0.8


class Original(NamedTuple):
    label: object
    detail: int
    totals: dict[str, int]
    state: Packed[State]
    shapes: list[str]  # Of its own table, and of those that have summed it up.


class Claim(NamedTuple):
    """That a table is the summary of a game."""

    original: Original
    exact: bool
    presets: Sequence[str] = ()  # Those that give its totals, where the game's own rules do not.
    in_part: bool = False  # Whether so many totals are the game's that the rest must be too.

    @property
    def note(self) -> str:
        if self.exact:
            return SUMS_UP
        return _(
            "A table is taken for the summary of another game of the file, and left out, though "
            "some of its numbers differ."
        )

    def mismatches(self, draft: Draft) -> Iterator[Mismatch]:
        for line in draft.finals if self.presets or self.in_part else ():
            if (right := self.original.totals[person(line.name)]) != line.score:
                text = WRONG_TOTAL.format(name=line.name, value=line.score, right=right)
                yield Mismatch(line.row, "sheet", text)


class Originals:
    """Equal games in tables of one shape are two games. In two shapes, they are one."""

    def __init__(self) -> None:
        self._games: dict[frozenset[str], dict[str, list[Original]]] = {}  # Then by date.
        self._results: dict[tuple[object, ...], Original] = {}

    def add(self, draft: Draft, shape: str, date: str, game: Game) -> None:
        totals = _totals(game.state)
        found = Original(_label(draft), draft.detail, totals, Packed(game.state), [shape])
        self._games.setdefault(frozenset(totals), {}).setdefault(date, []).append(found)
        self._results[date, *sorted(totals.values())] = found

    def claim(self, draft: Draft, shape: str, date: str) -> Claim | None:
        """`date` may be empty."""
        stated = {person(line.name): line.score or 0 for line in draft.finals}
        respelt = self._results.get((date, *sorted(stated.values()))) if date else None
        if respelt and respelt.detail and shape not in respelt.shapes:
            return Claim(respelt, exact=True)
        doubtful = None
        for each, same_day in islice(self._possible(draft, shape, date), MOST_COMPARED):
            agreement = _agreement(draft, each)
            if agreement == 1:
                return Claim(each, exact=True)
            if stated and each.detail == 3 and (presets := _presets_giving(stated, each)):
                doubtful = Claim(each, False, presets)
            elif (
                each.detail
                and agreement * len(stated) >= max(len(stated) / 2, 2)
                and (same_day or not date)
            ):
                doubtful = doubtful or Claim(each, exact=False, in_part=True)
            elif agreement >= _MOSTLY or (stated and each.detail and same_day):
                doubtful = doubtful or Claim(each, exact=False)
        return doubtful

    def _possible(self, draft: Draft, shape: str, date: str) -> Iterator[tuple[Original, bool]]:
        """The games of the same people, each with whether it is known to be of that day."""
        people = frozenset(person(line.name) for line in draft.plays + draft.finals)
        days, label = self._games.get(people, {}), _label(draft)
        wanted = (date, "") if date else days
        games = ((each, bool(date and day)) for day in wanted for each in days.get(day, ()))
        for each, same_day in games:
            if shape not in each.shapes and (not label or each.label in ("", label)):
                yield each, same_day


def _totals(state: State) -> dict[str, int]:
    return dict(zip(map(person, state.names), state.totals, strict=True))


def _presets_giving(stated: dict[str, int], game: Original) -> list[str]:
    state, found = game.state.open(), []
    for name in preset_names():
        with suppress(WhistError):
            if _totals(rescored(state, preset(name))) == stated:
                found.append(name)
    return found


def _label(draft: Draft) -> object:
    """Equal for "2" and "Game 2"."""
    return labelled_number(draft.fact("game")) or folded(draft.fact("game"))


def _agreement(draft: Draft, game: Original) -> float:
    if draft.finals:
        alike = [game.totals[person(line.name)] == line.score for line in draft.finals]
        return sum(alike) / len(alike)
    state = game.state.open()
    if len(state.rounds) != len(draft.deals):
        return 0
    players = {person(name): player for player, name in enumerate(state.names)}
    rows = [row for row in scoresheet(state) if isinstance(row.line, Round)]
    alike = [
        _agrees(line, row.boxes.get(players[person(line.name)]))
        for deal, row in zip(draft.deals, rows, strict=False)
        for line in deal.lines
    ]
    return sum(alike) / len(alike)


def _agrees(line: Line, box: Box | None) -> bool:
    if box is None:
        return False
    if line.bid is not None and line.tricks is not None:
        return (line.bid, line.tricks) == (box.bid, box.tricks)
    scores = {value for _role, value in line.scores} - {None}
    return line.bid in (None, box.bid) and scores <= {box.points, box.total}
