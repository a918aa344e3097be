"""The worked example, written out in the layouts that people use."""

from openpyxl import Workbook

NAMES = ["Ana", "Bia", "Caio", "Davi"]
CARDS = [1, 2, 3, 2, 1]
# For each round, in seat order: bid, tricks, points, running total.
PLAYS = [
    [(1, 0, -2, -2), (1, 1, 5, 5), (0, 0, 2, 2), (0, 0, 2, 2)],
    [(0, 1, -2, -4), (0, 0, 2, 7), (1, 1, 5, 7), (0, 0, 2, 4)],
    [(3, 3, 15, 11), (2, 0, -4, 3), (0, 0, 2, 9), (0, 0, 2, 6)],
    [(0, 0, 2, 13), (1, 1, 5, 8), (0, 0, 2, 11), (2, 1, -2, 4)],
    [(0, 0, 2, 15), (0, 0, 2, 10), (0, 0, 2, 13), (0, 1, -2, 2)],
]
FIELDS = "btps"


def _values(number, **more):
    return {"r": number + 1, "c": CARDS[number], "d": NAMES[number % 4], **more}


def long(headings, cells, by_player=False):
    """`cells` are patterns over r, c, d (dealer), n (name), b, t, p and s (running total)."""
    places = [(number, seat) for number in range(5) for seat in range(4)]
    rows = [headings.split(",")]
    for number, seat in sorted(places, key=lambda place: place[::-1]) if by_player else places:
        own = dict(zip(FIELDS, PLAYS[number][seat], strict=True))
        values = _values(number, n=NAMES[seat], **own)
        rows.append([cell.format(**values) for cell in cells.split(",")])
    return rows


def wide(shared, shared_cells, headings, cells):
    """`headings` and `cells` repeat for each player."""
    rows = [_split(shared) + [each.format(n=n) for n in NAMES for each in headings.split(",")]]
    for number, plays in enumerate(PLAYS):
        row = [cell.format(**_values(number)) for cell in _split(shared_cells)]
        for play in plays:
            row += cells.format(**dict(zip(FIELDS, play, strict=True))).split(",")
        rows.append(row)
    return rows


def names_row(margin, before, after):
    return [""] * margin + [
        cell for name in NAMES for cell in [*[""] * before, name, *[""] * after]
    ]


def text(rows, separator=","):
    return "".join(
        separator.join(f'"{c}"' if separator in c else c for c in r) + "\n" for r in rows
    )


def workbook(name, sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(c) if str(c).lstrip("-").isdigit() else c or None for c in row])
    book.save(name)
    return name


def edited(rows, row, column, value):
    """Rows and columns count from 1, as in a spreadsheet."""
    rows = [list(each) for each in rows]
    rows[row - 1][column - 1] = value
    return rows


def _split(cells):
    return cells.split(",") if cells else []
