"""The worked example, written out in the layouts that people use."""

import random
import re
from datetime import date
from itertools import groupby, zip_longest
from pathlib import Path

import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from tests.support.commands import FINAL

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


def saved_as(extension, rows):
    name = f"sheet.{extension}"
    values = [[int(c) if re.fullmatch("-?[0-9]+", str(c)) else c for c in row] for row in rows]
    {"ods": _ods, "xls": _xls, "md": _markdown}[extension](name, values)
    return name


def _ods(name, rows):
    """With equal neighbours stored once, and a million empty rows, as LibreOffice writes them."""
    book, table = OpenDocumentSpreadsheet(), Table(name="Sheet1")
    for row in rows:
        table.addElement(line := TableRow())
        for value, run in groupby(row):
            kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {}
            line.addElement(cell := TableCell(numbercolumnsrepeated=len([*run]), **kind))
            cell.addElement(P(text=str(value)))
        line.addElement(TableCell(numbercolumnsrepeated=16_000))
    table.addElement(line := TableRow(numberrowsrepeated=1_000_000))
    line.addElement(TableCell(numbercolumnsrepeated=16_384))
    book.spreadsheet.addElement(table)
    book.save(name)


def _xls(name, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            style = "yyyy-mm-dd" if isinstance(value, date) else "General"
            sheet.write(number, column, value, xlwt.easyxf(num_format_str=style))
    book.save(name)


def _markdown(name, rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    lines[:1] = [
        "## Friday",
        "",
        lines[0].replace("Cards", "**Cards**"),
        "|:--" * len(rows[0]) + "|",
    ]
    Path(name).write_text("\n".join(lines), encoding="utf-8")


def edited(rows, row, column, value):
    """Rows and columns count from 1, as in a spreadsheet."""
    rows = [list(each) for each in rows]
    rows[row - 1][column - 1] = value
    return rows


def turned(rows):
    return [[*column] for column in zip_longest(*rows, fillvalue="")]


def alternating(header, *patterns):
    """Several rows for each round. A pattern is its margin, then the cell under each name."""
    rows = [[*header.split(","), *NAMES]]
    for number, plays in enumerate(PLAYS):
        for *margin, cell in (each.split(",") for each in patterns):
            own = [cell.format(**dict(zip(FIELDS, play, strict=True))) for play in plays]
            rows.append([each.format(**_values(number)) for each in margin] + own)
    return rows


def _split(cells):
    return cells.split(",") if cells else []


LONG = long("Round,Cards,Player,Bid,Tricks,Points", "{r},{c},{n},{b},{t},{p}")
WIDE = wide("Round,Cards,Dealer", "{r},{c},{d}", "{n} bid,{n} won,{n} score", "{b},{t},{s}")
STACKED = wide("Cartas", "{c}", "Aposta,Vazas,Pontuação", "{b},{t},{p}")
PACKED = wide("Cards", "{c}", "{n}", "{b}/{t}")
TOTALS = ["Total", *(cell for total in FINAL.values() for cell in ("", "", str(total)))]
BY_ROLE = [
    ["Round", "Cards", "Bids", "", "", "", "Tricks", "", "", ""],
    ["", "", *NAMES, *NAMES],
    *([*row[:2], *row[3::3], *row[4::3]] for row in WIDE[1:]),
]
LAYOUTS = {
    "long": LONG,
    "long, by player": long(
        "Name,Hand,No. of cards,Called,Won,Made?", "{n},{r},{c},{b},{t},yes", True
    ),
    "long, other order": long(
        "TOTAL,vazas feitas,Obs,JOGADOR,Palpite,Nº de cartas", "{s},{t},ok,{n},{b},{c}"
    ),
    "long, no round, by player": long("player,hand_size,bid,tricksWon", "{n},{c},{b},{t}", True),
    "long, no cards": long("Rodada,Nome,Aposta,Fez", "{r},{n},{b}.0,{t}.0"),
    "long, packed": long("Round,Cards,Player,Tricks/Bid", "R{r},{c},{n},{t}/{b}"),
    "long, rounds merged": [
        row if i % 4 == 1 or not i else ["", "", *row[2:]] for i, row in enumerate(LONG)
    ],
    "long, shuffled": [LONG[0], *random.Random(1).sample(LONG[1:], 20)],
    "long, letter case": edited(edited(LONG, 6, 3, "ANA "), 7, 3, "bía"),
    "long, totals": LONG + [["Total", "", name, "", "", str(n)] for name, n in FINAL.items()],
    "long, sums below": [*LONG, ["Total", "36", "", "11", "9", "40"]],
    "long, accounting": [[cell.replace("-2", "(2)") for cell in row] for row in LONG],
    "long, capitals": long("RONDA,N.º CARTAS,JOGADOR,PREVISÃO,VAZAS", "{r},{c},{n},{b},{t}"),
    "packed, a sum beside": [[*row, "9" if i else "Total"] for i, row in enumerate(PACKED)],
    "wide": WIDE,
    "wide, tricks to win": wide("Vazas", "{c}", "{n} pediu,{n} fez", "{b},{t}"),
    "wide, past midnight": wide(
        "Date,Round,Time,First bid,Soma das apostas",
        "2026-01-01 23:5{r},{r},21:10,{d},3",
        "{n} bid,{n} won",
        "{b},{t}",
    ),
    "two headers, initials": [
        names_row(1, 0, 2),
        *(
            [*row, "Total" if not i else "7"]
            for i, row in enumerate(wide("Cartas", "{c}", "A,V,P", "{b},{t},{p}"))
        ),
    ],
    "packed, page break": [*PACKED[:4], PACKED[0], *PACKED[4:], ["Acertos", *["3/5"] * 4]],
    "packed, empty rows": [each for row in PACKED for each in (row, [])],
    "wide, sums below": [*WIDE, ["Total", "9", "", *TOTALS[1:]], ["Average", "2", "", *"111" * 4]],
    "wide, role first": wide("Mão", "{c}", "Vazas de {n},Aposta ({n}),pts_{n}", "{t},{b},{p}"),
    "wide, extra columns": wide(
        "#,Cards,Total bids,Trump", "{r},{c},9,♠", "{n}'s bid,{n} ok,{n} - made", "{b},y,{t}"
    ),
    "wide, rounds not played": [*WIDE, ["6", "2", "Bia"], ["7", "3", "Caio"]],
    "wide, header repeated": [*WIDE[:3], [], WIDE[0], *WIDE[3:]],
    "wide, footers": [*WIDE, ["Total", "", "", *TOTALS[1:]], ["Rank", "", "", "1"], ["Nice game!"]],
    "two headers": [["Liga"], [], names_row(1, 0, 2), TOTALS, *STACKED],
    "two headers, centred names": [names_row(1, 1, 1), *STACKED, ["", *TOTALS[1:]]],
    "two headers, margin above": [
        ["Cartas", *names_row(0, 0, 2)],
        ["", *STACKED[0][1:]],
        *STACKED[1:],
    ],
    "roles above names": BY_ROLE,
    "packed": [["Saturday", "at Ana's"], *PACKED, ["Total", *map(str, FINAL.values())]],
    "packed, tricks first": wide("Round,Cards", "{r},{c}", "{n}", "{t} / {b}"),
    "packed, no cards": wide("", "", "{n}", "{t}-{b}"),
    "packed, with scores": wide("Cards", "{c}", "{n},Pts", "{b}/{t},{s}"),
    "three in a cell": wide("Cards", "{c}", "{n}", "{b} / {t} / {s}"),
    "three in a cell, tight": wide("Cards", "{c}", "{n}", "{b}/{t}/{p}"),
    "three in a cell, spaces": wide("Cards", "{c}", "{n}", "{b} {t} {p}"),
    "three in a cell, score first": wide("Cards", "{c}", "{n}", "{s} ({b}/{t})"),
    "packed, with an x": wide("Cards", "{c}", "{n}", "{b}x{t}"),
    "alternate rows, initials": alternating("Cards,", "{c},B,{b}", ",T,{t}", ",S,{p}"),
    "standings beside": [
        [*row, "", *more]
        for row, more in zip_longest(
            LONG, [["Player", "Total"], *([n, str(t)] for n, t in FINAL.items())], fillvalue=[]
        )
    ],
    "pairs become times": wide("Cards", "{c}", "{n}", "0{b}:0{t}:00"),
    "exact heading": long("No. of players,Cards,Player,Bid,Won", "4,{c},{n},{b},{t}"),
    "exact heading, numbers": long("Rounds,Round,Name,Bid,Won", "5,{r},{n},{b},{t}"),
    "across": [["Saturday"], *turned(wide("Cards", "{c}", "{n} bid,{n} tricks", "{b},{t}"))],
    "across, rounds and dealers": turned(WIDE),
    "across, pairs": turned(wide("Player", "R{r}", "{n}", "{b}/{t}")),
    "across, pairs and totals": turned([*PACKED, ["Total", *map(str, FINAL.values())]]),
    "across, two labels": turned([names_row(1, 0, 2), *STACKED]),
    "across, numbered headings": turned(alternating("Player", "R{r} bid,{b}", "R{r} won,{t}")),
    "across, two headers": turned(alternating("Nome,", "Rodada {r},Pediu,{b}", ",Fez,{t}")),
    "alternate rows": alternating("Cards,", "{c},Bid,{b}", ",Tricks,{t}"),
    "alternate rows, with totals": [
        *alternating(
            "Round,Cards,What", "{r},{c},Bids,{b}", "{r},{c},Won,{t}", "{r},{c},Score,{s}"
        ),
        ["", "", "Total", *map(str, FINAL.values())],
    ],
    "alternate rows, labels last": [
        row[::-1] for row in alternating("Cards,", "{c},Bid,{b}", ",Won,{t}")
    ],
    "bids and points": wide("Cards", "{c}", "{n} bid,{n} score", "{b},{p}"),
    "bids and running totals": long("Round,Player,Bid,Score", "{r},{n},{b},{s}"),
    "bids and scores, two headers": [
        names_row(1, 0, 1),
        *wide("Cartas", "{c}", "Pediu,Pontos", "{b},{s}"),
    ],
    "bids and scores in a cell": wide("Cards", "{c}", "{n}", "{b}/{p}"),
    "bids and scores, alternate rows": alternating("Cards,", "{c},Bid,{b}", ",Points,{p}"),
    "scores only": wide("Round,Cards", "{r},{c}", "{n}", "{p}"),
    "scores only, running": wide("Cards", "{c}", "{n}", "{s}"),
    "scores only, no headings": [["", *NAMES], *wide("Round", "{r}", "{n}", "{p}")[1:]],
    "scores only, names alone": wide("", "", "{n}", "{s}"),
    "scores only, both kinds": wide("Hand", "{c}", "{n} points,{n} total", "{p},{s}"),
    "scores only, two headers": [names_row(1, 0, 1), *wide("Round", "{r}", "Pts,Total", "{p},{s}")],
    "scores only, long": long("Round,Player,Points", "{r},{n},{p}"),
    "scores only, across": turned(wide("Player", "{r}", "{n}", "{s}")),
    "tricks and scores": long("Round,Player,Won,Points", "{r},{n},{t},{p}"),
    "final totals": [["Game", *NAMES, "Winner"], ["1", *map(str, FINAL.values()), "Ana"]],
    "final totals, long": [
        ["Rank", "Player", "Total"],
        *(["1", n, str(t)] for n, t in FINAL.items()),
    ],
}
