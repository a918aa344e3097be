"""Gathering a table's lines into rounds, and its rounds into games."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports.blocks import Block
from whist_score.imports.cells import bad_row, labelled_number, row_name
from whist_score.imports.dates import same_evening
from whist_score.imports.records import Line, records
from whist_score.imports.shelf import Packed
from whist_score.text import quoted

_AT_ONCE = 30_000  # Lines held unpacked. The longest game has fewer than half as many.


class Deal(NamedTuple):
    """One round as the sheet has it."""

    number: int | None
    cards: int | None
    lines: list[Line]
    as_written: bool = False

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
    detail: int = 3  # As its table's Layout gives these.
    shape: str = ""

    def fact(self, role: str) -> str:
        first = self.deals[0].lines[0] if self.deals else (self.finals or self.others)[0]
        return first.facts.get(role, "")

    @property
    def plays(self) -> list[Line]:
        return [line for deal in self.deals for line in deal.lines]

    @property
    def finals(self) -> list[Line]:
        """Each player's total, where the game has no rounds."""
        return [] if self.deals else [line for line in self.others if line.kind == "final"]

    @property
    def ours(self) -> bool:
        """Whether it has the details cell of one of our own sheets."""
        return any(line.kind == "details" for line in self.others)

    def with_lines(self, change: Callable[[Line], Line]) -> "Draft":
        deals = [deal._replace(lines=[*map(change, deal.lines)]) for deal in self.deals]
        return self._replace(deals=deals)


def drafts(blocks: Iterable[Block], notes: list[str]) -> Iterator[Draft]:
    last: Draft | None = None
    for block in blocks:
        layout = block.layout
        # Tables without bids are too much alike for their layout to tell them apart.
        shape = layout.shape + (f"@{layout.first}" if layout.detail < 2 else "")
        strays: list[Line] = []
        for lines in _by_game(records(block)):
            split = (
                _lists(lines, layout.wide)
                if layout.only_totals
                else _games(lines, layout.wide, notes)
            )
            for draft in split:
                draft = Draft(draft.deals, strays + draft.others, layout.detail, shape)
                strays = []
                if not (draft.deals or draft.finals or draft.ours):
                    strays = draft.others
                elif last and _continues(last, draft):
                    last.deals.extend(draft.deals)
                    last.others.extend(draft.others)
                else:
                    if last:
                        yield _with_pages_joined(last)
                    last = draft
        if last and last.detail == layout.detail:
            last.others.extend(strays)
    if last:
        yield _with_pages_joined(last)


def _with_pages_joined(draft: Draft) -> Draft:
    """A score "brought forward" between a player's rounds is their total so far, not a start."""
    if draft.ours or all(line.kind != "start" for line in draft.others):
        return draft
    rows: dict[str, list[int]] = {}
    for line in draft.plays:
        rows.setdefault(person(line.name), []).append(line.row)

    def is_between(line: Line) -> bool:
        own = rows.get(person(line.name), [line.row])
        return line.kind == "start" and min(own) < line.row < max(own)

    others = [each._replace(kind="total") if is_between(each) else each for each in draft.others]
    return draft._replace(others=others)


def _by_game(lines: Iterable[Line]) -> Iterator[Iterator[Line]]:
    """The lines of each game and date, wherever in the table they stand."""
    packed: dict[tuple[str, str], list[Packed[list[Line]]]] = {}
    source = iter(lines)
    while some := [*islice(source, _AT_ONCE)]:
        games: dict[tuple[str, str], list[Line]] = {}
        for line in some:
            games.setdefault(_game_of(line), []).append(line)
        if not packed and len(some) < _AT_ONCE:
            yield from map(iter, games.values())
            return
        for key, own in games.items():
            packed.setdefault(key, []).append(Packed(own))
    for key in [*packed]:
        yield (line for part in packed.pop(key) for line in part.open())


def _games(lines: Iterator[Line], wide: bool, notes: list[str]) -> Iterator[Draft]:
    """A long run of lines is split a piece at a time, and the last game carried into the next."""
    piece: list[Line] = []
    for line in lines:
        if len(piece) >= _AT_ONCE and _label(line) != _label(piece[-1]):
            *whole, rest = _split(piece, wide, notes)
            yield from whole or [rest]
            piece = sorted(rest.plays + rest.others, key=lambda each: each.row) if whole else []
        piece.append(line)
    yield from _split(piece, wide, notes)


def _lists(lines: Iterable[Line], wide: bool) -> Iterator[Draft]:
    """In a list of totals, a game is a row, or else runs until a name comes again."""
    game: list[Line] = []
    for line in lines:
        again = any(person(each.name) == person(line.name) for each in game)
        if game and (line.row != game[0].row if wide else again):
            yield Draft([], game)
            game = []
        game.append(line)
    yield Draft([], game)


def _label(line: Line) -> int | None:
    return labelled_number(line.facts.get("round") or line.facts.get("cards", ""))


def _game_of(line: Line) -> tuple[str, str]:
    return person(line.facts.get("game", "")), line.facts.get("date", "")


def _continues(before: Draft, draft: Draft) -> bool:
    """Whether the rounds go on counting, under a repeated header or past midnight."""
    if not (before.deals and draft.deals) or before.detail != draft.detail:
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
        note = _("The hands start again at {place}, as a new game. Round numbers prevent that.")
        notes += [note.format(place=row_name(game[0].row)) for game in games[1:]]
    elif len(numbers) == len(deals):
        if len(set(numbers)) == len(numbers):
            deals.sort(key=lambda deal: deal.number or 0)
        else:
            games = list(_restarts(deals, numbers))
    found = [Draft(game, []) for game in games]
    starts = [game[0].row for game in games[1:]]
    ends = [game[-1].lines[-1].row for game in games if game]
    # Between two games, starting scores are the later one's, unless the table puts them last.
    lead = not any(line.kind == "start" and line.row > max(ends, default=0) for line in lines)
    for line in lines:
        if line.kind == "start" and lead:
            found[bisect_left(ends, line.row)].others.append(line)
        elif line.kind != "play":
            found[bisect_right(starts, line.row)].others.append(line)
    return found


def _rounds(lines: list[Line], wide: bool) -> Iterable[list[Line]]:
    rounds: dict[object, list[Line]] = {}
    if wide:
        for line in lines:
            rounds.setdefault(line.row, []).append(line)
        return rounds.values()
    keys = [(person(line.name), _label(line)) for line in lines]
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
        if not runs or key in present or key[1] != _label(runs[-1][0]):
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
    if all(line.tricks is None for deal in deals for line in deal.lines):
        numbers = [deal.number or 0 for deal in deals]
        return all(numbers) and _rises_and_falls(numbers)
    # Either number of a pair may turn out to be the tricks.
    fits = sum(
        deal.number in (deal.won, sum(line.bid or 0 for line in deal.lines if line.packed))
        for deal in deals
    )
    return 4 * fits >= 3 * len(deals)


def _rises_and_falls(numbers: Sequence[int]) -> bool:
    """By one at a time, which games of two rounds each would do too."""
    steps = {after - before for before, after in pairwise(numbers)}
    return -1 in steps and steps <= {-1, 0, 1} and (max(numbers) > 2 or len(numbers) == 3)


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
