"""Large files to import."""

import random
from datetime import date, timedelta
from itertools import count

from tests.support.commands import random_round
from tests.support.sheets import WIDE
from tests.support.workbooks import ods_row, ods_with, tall_xlsx

NAMES = ("Ana", "Bia", "Caio", "João")
HANDS = (*range(1, 12), *range(12, 0, -1))


def large_csv(path, megabytes):
    """Dated games of 23 rounds, with a row for each player in each round."""
    rng = random.Random(megabytes)
    with path.open("w", encoding="utf-8") as file:
        file.write("Game,Date,Round,Cards,Player,Bid,Tricks,Points\n")
        for game in count(1):
            if file.tell() >= megabytes * 10**6:
                return path
            day = date(1990, 1, 1) + timedelta(game // 2)
            for number, cards in enumerate(HANDS, 1):
                for name, bid, won in zip(NAMES, *random_round(rng, cards, 4), strict=True):
                    points = -2 * abs(bid - won) if bid != won else 5 * won or 2
                    file.write(f"{game},{day},{number},{cards},{name},{bid},{won},{points}\n")
    return path


def tall_workbooks(root):
    """For each format: what is measured, a clean workbook, and the same with empty rows."""
    yield (
        "An XLSX with a million formatted, empty rows",
        tall_xlsx(root / "clean.xlsx", WIDE, 0),
        tall_xlsx(root / "tall.xlsx", WIDE, 10**6, empty_cells=1),
    )
    yield (
        "An ODS with a million empty rows, each stored by itself",
        ods_with(root / "clean.ods", WIDE, ""),
        ods_with(root / "tall.ods", WIDE, ods_row() * 10**6),
    )
