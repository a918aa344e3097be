"""Seeded small sheets, each with something that only its keeper can explain."""

import io
import random
from typing import NamedTuple

from tests.support.importing import beside
from tests.support.sheets import LAYOUTS, NAMES, PACKED, PLAYS, long, text, wide, workbook

SCORES_ALONE = [rows for name, rows in LAYOUTS.items() if name.startswith("scores only")]
ODD_CELLS = "", "", "-", "7", "1", "2*", "Ana", "Extra"


class Doubtful(NamedTuple):
    content: bytes
    known: tuple[str, ...] = ()  # The names in the folder's games.


def _csv(rows, known=()):
    return Doubtful(text([[*map(str, row)] for row in rows]).encode(), known)


def _any_layout(rng):
    return [[*row] for row in rng.choice([*LAYOUTS.values()])]


def _numbers(rng, count, most=60):
    return [rng.randint(0, most) for _ in range(count)]


def a_game_to_a_row(rng):
    days = sorted(rng.choices(["2026-03-06", "2026-03-13"], k=rng.randint(2, 6)))
    are_places = rng.random() < 0.3
    games = [rng.sample(range(1, 5), 4) if are_places else _numbers(rng, 4) for _ in days]
    dated = [*zip(days, games, strict=True)]
    if rng.random() < 0.6:
        return _csv([["Date", *NAMES], *([day, *totals] for day, totals in dated)])
    rows = [[day, *line] for day, totals in dated for line in zip(NAMES, totals, strict=True)]
    return _csv([["Date", "Player", rng.choice(["Total", "Score"])], *rows])


def a_column_more(rng):
    rows = rng.choice([*SCORES_ALONE[:2], LAYOUTS["long"], LAYOUTS["long, no cards"]])
    return _csv(beside(rows, "Beers", _numbers(rng, len(rows) - 1, 9)))


def a_bonus_for_nobody(rng):
    return _csv(beside(PACKED, rng.choice(["Bonus", "Penalty"]), _numbers(rng, 5, 9)))


def a_score_against_the_rules(rng):
    rows = wide("Cards", "{c}", "{n} bid,{n} score", "{b},{p}")
    rows[rng.randint(1, 5)][rng.choice([2, 4, 6, 8])] = "77"
    return _csv(rows)


def a_row_more(rng):
    row = rng.choice([["Oops", "", "-5"], ["Bia", "-5"], ["Caio -5 for talking"]])
    return _csv([*rng.choice([PACKED, *SCORES_ALONE[:2]]), *[[]] * rng.randrange(2), row])


def other_rules(rng):
    def points(bid, tricks):
        return bonus + tricks if bid == tricks else tricks

    bonus, with_bids = rng.choice([10, 7]), rng.random() < 0.6
    headings = [f"{name} {part}" for name in NAMES for part in ("bid", "score")]
    rows = [["Round", *(headings if with_bids else NAMES)]]
    for number, plays in enumerate(PLAYS, 1):
        boxes = ([bid] * with_bids + [points(bid, tricks)] for bid, tricks, *_scores in plays)
        rows.append([number, *(cell for box in boxes for cell in box)])
    return _csv(rows)


def too_short_to_tell(rng):
    cell = rng.choice(["{b}/{t}", "{t}/{b}", "{p}/{s}"])
    return _csv(wide("Round", "{r}", "{n}", cell)[: rng.randint(2, 3)])


def someone_stops(rng):
    rows = [[*row] for row in rng.choice([PACKED, *SCORES_ALONE[:2]])]
    for row in rows[-rng.randint(1, 2) :]:
        row[-2] = rng.choice(["", "-"])
    return _csv(rows)


def pasted_twice(rng):
    rows = _any_layout(rng)
    return _csv([*rows, [], *rows])


def a_doubtful_date(rng):
    titles = ["03/06/2026"], ["Friday 6 March"], ["6/3"], ["7 May 2026", "14 May 2026"]
    return _csv([*([title] for title in rng.choice(titles)), *PACKED])


def an_accent(rng):
    return _csv(_any_layout(rng), known=("Ána", *rng.sample(["Bía", "Caio", "Davi"], 2)))


def rounds_called_games(rng):
    return _csv(long(f"{rng.choice(['Game', 'Jogo'])},Cards,Player,Bid,Won", "{r},{c},{n},{b},{t}"))


def another_worksheet(rng):
    other = rng.choice(
        [
            [["Date", *NAMES], ["2026-05-01", *_numbers(rng, 4)]],
            [["Player", "Games", "Total"], *([name, 7, rng.randint(0, 99)] for name in NAMES)],
            [_numbers(rng, 4), _numbers(rng, 4)],
            [["Caio -5 for talking"]],
        ]
    )
    return Doubtful(workbook(io.BytesIO(), {"Friday": PACKED, "Other": other}).getvalue())


def an_odd_cell(rng):
    rows = _any_layout(rng)
    row = rng.choice([row for row in rows if row])
    row[rng.randrange(len(row))] = rng.choice(ODD_CELLS)
    return _csv(rows)


KINDS = (
    a_game_to_a_row,
    a_column_more,
    a_bonus_for_nobody,
    a_score_against_the_rules,
    a_row_more,
    other_rules,
    too_short_to_tell,
    someone_stops,
    pasted_twice,
    a_doubtful_date,
    an_accent,
    rounds_called_games,
    another_worksheet,
    an_odd_cell,
)


def doubtful(seed):
    return KINDS[seed % len(KINDS)](random.Random(seed))
