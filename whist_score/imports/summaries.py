"""Tables that only sum up a game which the same file has in full."""

from typing import NamedTuple

from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.game.scoresheet import Box, scoresheet
from whist_score.game.state import Round
from whist_score.i18n import _
from whist_score.imports.cells import labelled_number
from whist_score.imports.records import Line
from whist_score.imports.rounds import Draft
from whist_score.imports.shelf import Packed
from whist_score.text import folded

_MOSTLY = 0.8


class Original(NamedTuple):
    date: str
    label: object
    totals: dict[str, int]
    rounds: Packed[list[dict[str, Box]]]
    shapes: list[str]  # Of its own table, and of those that have summed it up.


class Originals:
    """Equal games in tables of one shape are two games. In two shapes, they are one."""

    def __init__(self) -> None:
        self._games: dict[frozenset[str], list[Original]] = {}

    def add(self, draft: Draft, date: str, game: Game) -> None:
        people = [*map(person, game.state.names)]
        rounds = [
            {people[player]: box for player, box in row.boxes.items()}
            for row in scoresheet(game.state)
            if isinstance(row.line, Round)
        ]
        totals = dict(zip(people, game.state.totals, strict=True))
        found = Original(date, _label(draft), totals, Packed(rounds), [draft.shape])
        self._games.setdefault(frozenset(people), []).append(found)

    def claim(self, draft: Draft, date: str) -> str | None:
        """A note, if this is the summary of a game that was added. `date` may be empty."""
        people = frozenset(person(line.name) for line in draft.plays + draft.finals)
        label, doubtful = _label(draft), None
        for each in self._games.get(people, ()):
            apart = (date and each.date not in ("", date)) or (
                label and each.label not in ("", label)
            )
            if apart or draft.shape in each.shapes:
                continue
            agreement = _agreement(draft, each)
            if agreement == 1:
                each.shapes.append(draft.shape)
                return _("A table that sums up another game of the file is not added again.")
            if agreement >= _MOSTLY or (draft.finals and date and date == each.date):
                doubtful = doubtful or each
        if doubtful is None:
            return None
        doubtful.shapes.append(draft.shape)
        return _(
            "A table is taken for the summary of another game of the file, and left out, though "
            "some of its numbers differ."
        )


def _label(draft: Draft) -> object:
    """Equal for "2" and "Game 2"."""
    return labelled_number(draft.fact("game")) or folded(draft.fact("game"))


def _agreement(draft: Draft, game: Original) -> float:
    if draft.finals:
        alike = [game.totals[person(line.name)] == line.scores[0][1] for line in draft.finals]
        return sum(alike) / len(alike)
    rounds = game.rounds.open()
    if len(rounds) != len(draft.deals):
        return 0
    alike = [
        _agrees(line, boxes.get(person(line.name)))
        for deal, boxes in zip(draft.deals, rounds, strict=True)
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
