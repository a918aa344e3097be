"""Gathering a table's lines into rounds, and its rounds into games."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports.blocks import Block
from whist_score.imports.cells import bad_row, labelled_number
from whist_score.imports.dates import same_evening
from whist_score.imports.records import Line, records
from whist_score.text import quoted


class Deal(NamedTuple):
    """One round as the sheet has it."""

    number: int | None
    cards: int | None
    lines: list[Line]

    @property
    def row(self) -> int:
        return self.lines[0].row

    @property
    def won(self) -> int:
        return sum(line.tricks or 0 for line in self.lines)


class Draft(NamedTuple):
    """One game as the sheet has it."""

    deals: list[Deal]
    others: list[Line]  # Totals, adjustments, details and rows left out.

    def fact(self, role: str) -> str:
        first = self.deals[0].lines[0] if self.deals else self.others[0]
        return first.facts.get(role, "")


def drafts(blocks: Iterable[Block], notes: list[str]) -> list[Draft]:
    found: list[Draft] = []
    for block in blocks:
        games: dict[tuple[str, str], list[Line]] = {}
        for line in records(block):
            games.setdefault(_game_of(line), []).append(line)
        strays: list[Line] = []
        for lines in games.values():
            if not any(line.kind in ("play", "details") for line in lines):
                strays += lines
                continue
            for draft in _split(strays + lines, block.layout.wide, notes):
                if found and _continues(found[-1], draft):
                    found[-1].deals.extend(draft.deals)
                    found[-1].others.extend(draft.others)
                else:
                    found.append(draft)
            strays = []
        if found:
            found[-1].others.extend(strays)
    return found


def _game_of(line: Line) -> tuple[str, str]:
    return person(line.facts.get("game", "")), line.facts.get("date", "")


def _continues(before: Draft, draft: Draft) -> bool:
    """Whether the rounds go on counting, under a repeated header or past midnight."""
    if not (before.deals and draft.deals):
        return False
    last, following = before.deals[-1], draft.deals[0]
    (game, date), (earlier_game, earlier_date) = map(_game_of, (following.lines[0], last.lines[0]))
    if game != earlier_game or not (game or not date or same_evening(earlier_date, date)):
        return False
    if last.number is not None:
        return following.number == last.number + 1
    steps = last.cards and following.cards and abs(following.cards - last.cards) == 1
    return bool(steps) and following.cards != before.deals[0].cards and not draft.fact("title")


def _split(lines: list[Line], wide: bool, notes: list[str]) -> list[Draft]:
    """One game, or several where the round numbers or the hand sizes start again."""
    deals = [_deal(group) for group in _rounds([e for e in lines if e.kind == "play"], wide)]
    if _numbers_are_hand_sizes(deals):
        deals = [Deal(None, deal.cards or deal.number, deal.lines) for deal in deals]
    numbers = [deal.number for deal in deals if deal.number is not None]
    games = [deals]
    if deals and not numbers:
        games = list(_runs_of_hands(deals))
        note = _("The hands start again at row {row}, as a new game. Round numbers prevent that.")
        notes += [note.format(row=game[0].row) for game in games[1:]]
    elif len(numbers) == len(deals):
        if len(set(numbers)) == len(numbers):
            deals.sort(key=lambda deal: deal.number or 0)
        else:
            games = list(_restarts(deals, numbers))
    found = [Draft(game, []) for game in games]
    starts = [game[0].row for game in games[1:]]
    for line in lines:
        if line.kind != "play":
            found[bisect_right(starts, line.row)].others.append(line)
    return found


def _rounds(lines: list[Line], wide: bool) -> Iterable[list[Line]]:
    def label(line: Line) -> int | None:
        return labelled_number(line.facts.get("round") or line.facts.get("cards", ""))

    rounds: dict[object, list[Line]] = {}
    if wide:
        for line in lines:
            rounds.setdefault(line.row, []).append(line)
        return rounds.values()
    keys = [(person(line.name), label(line)) for line in lines]
    by_player = 2 * sum(one[0] == other[0] for one, other in pairwise(keys)) > len(keys) // 2
    if by_player or len(set(keys)) == len(keys):
        seen: Counter[object] = Counter()
        for key, line in zip(keys, lines, strict=True):
            seen[key] += 1
            rounds.setdefault((key[1], seen[key]), []).append(line)
        return rounds.values()
    runs: list[list[Line]] = []
    present: set[object] = set()
    for key, line in zip(keys, lines, strict=True):
        if not runs or key in present or key[1] != label(runs[-1][0]):
            runs.append([])
            present = set()
        runs[-1].append(line)
        present.add(key)
    return runs


def _deal(lines: list[Line]) -> Deal:
    cards = None
    for line in lines:
        if text := line.facts.get("cards"):
            size = labelled_number(text)
            if size is None:
                cause = _("{text} is not a number of cards.").format(text=quoted(text))
                raise bad_row(line.row, cause)
            if cards not in (None, size):
                cause = _("This round has {size} cards here, but {cards} in row {row}.")
                raise bad_row(line.row, cause, size=size, cards=cards, row=lines[0].row)
            cards = size
    return Deal(labelled_number(lines[0].facts.get("round", "")), cards, lines)


def _numbers_are_hand_sizes(deals: Sequence[Deal]) -> bool:
    """Whether a column headed "Round" or "Hand" runs 1, 2, 3, 2, 1 with the cards."""
    if all(
        one.number is not None and other.number == one.number + 1 for one, other in pairwise(deals)
    ):
        return False
    if any(deal.cards for deal in deals):
        falls = any(other.number == (one.number or 0) - 1 for one, other in pairwise(deals))
        return falls and all(deal.number == deal.cards for deal in deals)
    # Either number of a pair may turn out to be the tricks.
    fits = sum(
        deal.number in (deal.won, sum(line.bid or 0 for line in deal.lines if line.packed))
        for deal in deals
    )
    return 4 * fits >= 3 * len(deals)


def _runs_of_hands(deals: list[Deal]) -> Iterator[list[Deal]]:
    """Split where the hands break their run and open as at the top."""
    sizes = [deal.cards or deal.won for deal in deals]
    opening = next((sizes[: at + 1] for at, size in enumerate(sizes) if size != sizes[0]), None)
    start = 0
    for at, (before, size) in enumerate(pairwise(sizes), 1):
        if abs(size - before) != 1 and opening and sizes[at : at + len(opening)] == opening:
            yield deals[start:at]
            start = at
    yield deals[start:]


def _restarts(deals: list[Deal], numbers: list[int]) -> Iterator[list[Deal]]:
    start = 0
    for position, (before, number) in enumerate(pairwise(numbers), 1):
        if number == numbers[0] < before and len(deals[position].lines) > 1:
            yield deals[start:position]
            start = position
        elif number <= before:
            cause = _("Round {round} is there twice, or out of order.")
            hint = _("If the sheet holds several games, name their column: --column game=HEADING.")
            raise bad_row(deals[position].row, cause, hint, round=number)
    yield deals[start:]
