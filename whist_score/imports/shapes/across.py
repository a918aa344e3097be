"""Rounds across the columns, turned upright."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile, zip_longest

from whist_score.exports.sheets import OURS
from whist_score.imports import cells
from whist_score.imports.cells import Row, Upright
from whist_score.imports.dates import is_a_month, is_only_a_date, was_a_pair
from whist_score.imports.headings import Vocabulary, is_aggregate
from whist_score.imports.shapes.labels import STEPS, label
from whist_score.limits import MAX_SHEET_COLUMNS

_MARGIN = 4  # Labels stand in the first few columns.


def with_games_apart(words: Vocabulary, rows: Iterable[Row]) -> Iterator[Row]:
    """Under "Date, Player, R1, R2", each game gets a caption and a header of its own."""
    head, keys, game = None, dict[int, str](), None
    for row in rows:
        if found := _game_columns(words, row):
            head, keys, game = row, found, None
        elif head and any(map(cells.is_value, row.cells[max(keys) + 1 :])):
            own = {role: row.at(at) for at, role in keys.items() if row.at(at)}
            if game is None or not own.items() <= game.items():
                game = (game or {}) | own
                caption = game.get("date") or f"{OURS['game']} {game.get('game', '')}"
                yield from (Row(row.number, [caption]), _without(head, keys))
            yield _without(row, keys)
        else:
            yield row


def _game_columns(words: Vocabulary, row: Row) -> dict[int, str]:
    if words.role(row.cells[0]) not in ("game", "date", "player"):
        return {}
    roles = dict(enumerate(map(words.role, row.cells[: _first_step(words, row, True) or 0])))
    keys = {at: role for at, role in roles.items() if role in ("game", "date")}
    return keys if "player" in roles.values() else {}


def _without(row: Row, columns: Container[int]) -> Row:
    return Row(row.number, ["" if at in columns else cell for at, cell in enumerate(row.cells)])


def upright(words: Vocabulary, rows: Iterator[Row]) -> Iterator[Row]:
    row, fresh, turned = next(rows, None), True, 0
    while row:
        row = _months_as_games(words, row)
        start = _first_step(words, row, fresh)
        if start is None:
            fresh = fresh and not any(map(cells.is_value, row.cells)) and _filled(row) < 3
            yield row
            row = next(rows, None)
            continue
        table, row = _table(words, row, start, rows)
        if sum(not label(words, _name(each, start))[0] for each in table[1:]) < 2:
            yield from table  # No two players.
            continue
        turned = max(turned, table[0].number)
        yield from _turned(words, table, start, turned)
        turned += MAX_SHEET_COLUMNS


def _months_as_games(words: Vocabulary, row: Row) -> Row:
    """Beside a column of players, "Jan, Feb" cannot be names."""
    if words.role(row.cells[0]) != "player":
        return row
    months = len([*takewhile(is_a_month, row.cells[1:])])
    games = [f"{OURS['game']} {number + 1}" for number in range(months)]
    return Row(row.number, [row.cells[0], *games, *row.cells[months + 1 :]]) if months > 1 else row


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _name(row: Row, start: int) -> str:
    return " ".join(filter(None, row.cells[:start]))


def _first_step(words: Vocabulary, row: Row, fresh: bool) -> int | None:
    """The column where rounds or games begin to run across, if this row numbers them.

    Once there has been a table, the row must say what it is, for it could be one of its rows.
    """
    corner = label(words, row.cells[0])
    if row.cells[0] and (corner[1] is not None or not corner[0]):
        return None
    margin = [*takewhile(lambda cell: _is_a_corner(words, cell), row.cells[:_MARGIN])]
    rest = [*filter(None, row.cells[len(margin) :])]
    if corner[0] == "player" and rest and cells.is_text(rest[0]) and not _is_a_step(words, rest[0]):
        rest = (
            rest[1:] if words.role(rest[0]) not in ("bid", "tricks") else rest
        )  # A handicap, say.
    steps = [*takewhile(lambda cell: _is_a_step(words, cell), rest)]
    if not margin or len(steps) < 2 or not (fresh or any(margin)):
        return None
    numbers = [label(words, cell)[1] for cell in steps]
    if any(abs(one - other) > 1 for one, other in pairwise(n for n in numbers if n is not None)):
        return None
    return None if any(map(cells.is_value, rest[len(steps) :])) else len(margin)


def _is_a_step(words: Vocabulary, cell: str) -> bool:
    return label(words, cell)[1] is not None or is_only_a_date(cell)


def _is_a_corner(words: Vocabulary, cell: str) -> bool:
    role, number = label(words, cell)
    corners = *STEPS, "player", "dealer", "seat", "game", "date"
    return not cell or (number is None and role in corners)


def _table(
    words: Vocabulary, head: Row, start: int, rows: Iterator[Row]
) -> tuple[list[Row], Row | None]:
    """The rows of the table that `head` begins, and the row after it."""
    table, players = [head], False
    for row in rows:
        name, values = _name(row, start), [*filter(None, row.cells[start:])]
        role = label(words, name)[0]
        numeric = any(cells.is_value(each) or cells.verdict(each) is not None for each in values)
        if name and not role:
            belongs = cells.is_text(name) and (numeric or any(map(was_a_pair, values)))
            belongs = belongs or (not values and len(row.cells) > 1)
            players = True
        elif role in (*STEPS, "player", "game", "date") or not name:
            belongs = not players
        else:
            belongs = bool(values)
        if not belongs or len(table) >= MAX_SHEET_COLUMNS:
            return table, row
        table.append(row)
    return table, None


def _turned(words: Vocabulary, table: Sequence[Row], start: int, first: int) -> Iterator[Row]:
    head = [*table[0].cells]
    said = next((cell for cell in head[:start] if words.role(cell) in (*STEPS, "game")), "")
    step = next(cell for cell in head[start:] if _is_a_step(words, cell))
    role = "date" if is_only_a_date(step) else label(words, step)[0]
    head[:start] = [""] * (start - 1) + [
        said or OURS[role if role in ("game", "date", "cards") else "round"]
    ]
    # A sum across the players is no round's, and a name is no heading.
    body = [row.cells for row in table[1:] if not is_aggregate(row.cells[0])]
    body = [
        ["" if at < start and words.role(cell) == "player" else cell for at, cell in enumerate(row)]
        for row in body
    ]
    for at, column in enumerate(zip_longest(head, *body, fillvalue="")):
        if any(column):
            number = Upright(first + at)
            number.letters = cells.column_letters(at)
            yield Row(number, [*column])
