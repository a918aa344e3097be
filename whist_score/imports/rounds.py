"""Gathering a table's lines into rounds, and its rounds into games."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from whist_score.errors import PastALimit
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports.cells import bad_row, labelled_number, row_name
from whist_score.imports.dates import same_evening
from whist_score.imports.headings import Vocabulary
from whist_score.imports.lines import DETAILS, Line
from whist_score.imports.shelf import Packed
from whist_score.imports.split import is_a_caption
from whist_score.limits import MAX_ROUNDS, MAX_SHEET_NAMES
from whist_score.text import quoted

_AT_ONCE = 30_000  # Lines held unpacked. The longest game has fewer than half as many.


class Deal(NamedTuple):
    """One round as the sheet has it."""

    row: int
    number: int | None
    cards: int | None
    lines: list[Line]
    as_written: bool = False

    @property
    def won(self) -> int:
        return sum(line.tricks or 0 for line in self.lines)

    @property
    def scored(self) -> bool:
        return self.as_written or any(line.tricks is not None for line in self.lines)


class Draft(NamedTuple):
    """One game as the sheet has it."""

    deals: list[Deal]
    others: list[Line]  # Labelled rows.
    slots: tuple[str, ...] = ()  # The heading of each value of a line.
    listed: bool = False  # Whether its one deal is the whole game's totals.
    seats: tuple[str, ...] = ()  # The names in its header.

    @property
    def plays(self) -> list[Line]:
        return [line for deal in self.deals for line in deal.lines]

    @property
    def names(self) -> list[str]:
        return [*{person(line.name): line.name for line in self.plays if line.values}.values()]

    @property
    def details(self) -> str:
        """The details cell, in one of our own sheets."""
        return next((line.name for line in self.others if line.label == DETAILS), "")

    @property
    def first(self) -> Line:
        return self.deals[0].lines[0] if self.deals else self.others[0]

    def fact(self, role: str) -> str:
        return self.first.facts.get(role, "")

    def without(self, names: Iterable[str]) -> "Draft":
        gone = {*map(person, names)}

        def kept(lines: list[Line]) -> list[Line]:
            return [line for line in lines if person(line.name) not in gone]

        deals = [deal._replace(lines=own) for deal in self.deals if (own := kept(deal.lines))]
        return self._replace(deals=deals, others=kept(self.others))


def games_of(lines: Iterable[Line], long: bool, keyed: bool, words: Vocabulary) -> Iterator[Draft]:
    """`keyed` is whether a column of games or dates may bring lines together from anywhere."""
    for own in _by_game(lines) if keyed else [iter(lines)]:
        piece: list[Line] = []
        for line in own:  # A long run is split a piece at a time, and its last game carried on.
            if len(piece) >= _AT_ONCE and (
                _label(line) != _label(piece[-1]) or piece[_AT_ONCE * 2 :]
            ):
                *whole, rest = _split(piece, long, words)
                yield from whole or [rest]
                piece = sorted(rest.plays + rest.others, key=lambda e: e.row) if whole else []
            piece.append(line)
        yield from _split(piece, long, words)


def lists_of(lines: Iterable[Line], long: bool) -> Iterator[Draft]:
    """In a list of totals, a game is a row, or else runs until a name comes again."""
    for own in _by_game(line for line in lines if line.values and not line.label):
        game: dict[str, Line] = {}
        for line in own:
            first = next(iter(game.values()), line)
            if person(line.name) in game or not (long or line.row == first.row):
                yield Draft([Deal(first.row, None, None, [*game.values()])], [], listed=True)
                game, first = {}, line
            game[person(line.name)] = line
        yield Draft([Deal(first.row, None, None, [*game.values()])], [], listed=True)


def continues(before: Draft, draft: Draft) -> bool:
    """Whether the rounds go on counting, under a repeated header or past midnight."""
    if not (before.deals and draft.deals) or before.slots != draft.slots or draft.details:
        return False
    if not {*map(person, before.names)} & {*map(person, draft.names)}:
        return False
    last, following = before.deals[-1], draft.deals[0]
    (game, date), (earlier_game, earlier_date) = game_of(draft.first), game_of(last.lines[0])
    if game != earlier_game or not (game or not date or same_evening(earlier_date, date)):
        return False
    if last.number is not None:
        return following.number == last.number + 1
    steps = last.cards and following.cards and abs(following.cards - last.cards) == 1
    first = before.deals[0].cards  # Hands that have come back to it are a whole game's.
    whole = following.cards == first or (last.cards == first and len(before.deals) > 1)
    return bool(steps) and not (whole or is_a_caption(draft.fact("title")))


def game_of(line: Line) -> tuple[str, str]:
    return person(line.facts.get("game", "")), line.facts.get("date", "")


def _by_game(lines: Iterable[Line]) -> Iterator[Iterator[Line]]:
    """The lines of each game and date, wherever in the table they stand."""
    packed: dict[tuple[str, str], list[Packed[list[Line]]]] = {}
    source = iter(lines)
    while some := [*islice(source, _AT_ONCE)]:
        games: dict[tuple[str, str], list[Line]] = {}
        for line in some:
            games.setdefault(game_of(line), []).append(line)
        if not packed and len(some) < _AT_ONCE:
            yield from map(iter, games.values())
            return
        for key, own in games.items():
            packed.setdefault(key, []).append(Packed(own))
    for key in [*packed]:
        yield (line for part in packed.pop(key) for line in part.open())


def _too_long(row: int) -> Exception:
    cause = _("A game may have at most {limit} rounds.")
    return PastALimit(cause, limit=MAX_ROUNDS).within(row_name(row))


def _label(line: Line) -> int | None:
    return labelled_number(line.facts.get("round") or line.facts.get("cards", ""))


def _split(lines: list[Line], long: bool, words: Vocabulary) -> list[Draft]:
    """One game, or several where the round numbers or the hand sizes start again."""
    deals = [_deal(group) for group in _rounds([e for e in lines if not e.label], long)]
    if _numbers_are_hand_sizes(deals):
        deals = [deal._replace(number=None, cards=deal.cards or deal.number) for deal in deals]
    numbers = [deal.number for deal in deals if deal.number is not None]
    games = [deals]
    if deals and not numbers:
        games = list(_runs_of_hands(deals))
    elif len(numbers) == len(deals):
        if len(set(numbers)) == len(numbers):
            deals.sort(key=lambda deal: deal.number or 0)
        else:
            games = list(_restarts(deals, numbers))
    if too_long := next((game for game in games if game[MAX_ROUNDS:]), None):
        raise _too_long(too_long[MAX_ROUNDS].row)
    found = [Draft(game, []) for game in games]
    starts = [game[0].row for game in games[1:]]
    ends = [game[-1].lines[-1].row for game in games if game]
    others = [(line, words.label(line.label) == "start") for line in lines if line.label]
    # Between two games, starting scores are the later one's, unless the table puts them last.
    lead = not any(opens and line.row > max(ends, default=0) for line, opens in others)
    for line, opens in others:
        at = bisect_left(ends, line.row) if opens and lead else bisect_right(starts, line.row)
        found[at].others.append(line)
    return found


def _rounds(lines: list[Line], long: bool) -> Iterable[list[Line]]:
    rounds: dict[object, list[Line]] = {}
    if not long:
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
    if lines[MAX_SHEET_NAMES:]:
        cause = _("One game may have at most {limit} different names.")
        raise PastALimit(cause, limit=MAX_SHEET_NAMES).within(row_name(lines[MAX_SHEET_NAMES].row))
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
    return Deal(lines[0].row, labelled_number(lines[0].facts.get("round", "")), cards, lines)


def _numbers_are_hand_sizes(deals: Sequence[Deal]) -> bool:
    """Whether a column headed "Round" or "Hand" comes down again, as in 1, 2, 3, 2, 1."""
    numbers = [deal.number or 0 for deal in deals]
    if not all(numbers) or any(deal.cards not in (None, deal.number) for deal in deals):
        return False
    steps = [after - before for before, after in pairwise(numbers)]
    by_one = all(abs(step) <= 1 or numbers[at] == numbers[0] for at, step in enumerate(steps, 1))
    # Games of two rounds each go up and down too.
    return by_one and -1 in steps and (max(numbers) > 2 or len(numbers) == 3)


def _runs_of_hands(deals: list[Deal]) -> Iterator[list[Deal]]:
    """Split where the hands break their run and open as at the top."""
    sizes = [deal.cards or 0 for deal in deals]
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
