"""People's own sheets."""

import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from tests.support.commands import FINAL, posix_only, write
from tests.support.sheets import (
    LAYOUTS,
    LONG,
    PACKED,
    PLAYS,
    WIDE,
    edited,
    long,
    text,
    wide,
    workbook,
)
from tests.support.terminal import Terminal


def totals(whist, name, *more):
    return [game["totals"] for game in whist.json("import", name, *more)["games"]]


def sheet(rows):
    return write("sheet.csv", text(rows))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_imports_once(whist, layout):
    unproven = ["--yes"] * layout.startswith("final totals")
    assert totals(whist, sheet(LAYOUTS[layout]), *unproven) == [FINAL]
    assert totals(whist, "sheet.csv") == []
    again = whist.json("import", workbook("sheet.xlsx", {"Sheet1": LAYOUTS[layout]}))
    assert (again["games"], again["skipped"][0]["totals"]) == ([], FINAL)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(whist, separator, encoding):
    rows = [["Sábado, à noite"], *LAYOUTS["two headers"]]
    content = text(edited(rows, 7, 2, "1,0"), separator).replace("Caio", "João")
    (game,) = totals(whist, write("sheet.txt", content.replace("\n", "\r\n"), encoding))
    assert game["João"] == 13


@pytest.mark.parametrize(
    "date",
    [
        *("2026-11-07", "2026/11/7 21:30", "07/11/2026", "7.11.26", "7 Nov 2026", "46333"),
        *("November 7th, 2026", "sábado, 7 de novembro de 2026", datetime(2026, 11, 7, 21)),
    ],
)
def test_date_spellings(whist, date):
    rows = [["Data", *WIDE[0]], [date, *WIDE[1]], *(["", *row] for row in WIDE[2:])]
    assert whist.json("import", workbook("x.xlsx", {"x": rows}))["games"][0]["date"] == "2026-11-07"


def dated(*dates):
    return [["Date", *LONG[0]], *([date, *row] for date in dates for row in LONG[1:])]


def test_day_and_month_are_settled_by_evidence_or_asked(whist):
    def read(rows, *more):
        found = whist.json("import --dry-run", sheet(rows), *more)
        return found["games"][0]["date"], " ".join(found["notes"])

    assert read(dated("03/04/2026", "03/25/2026")) == ("2026-03-04", "")
    assert read(dated("03/04/2026"), "--dates", "month-first") == ("2026-03-04", "")
    assert read(dated("Friday 03/04/2026")) == ("2026-04-03", "")
    assert read(dated("Wed 03/04/2026")) == ("2026-03-04", "")
    assert "--dates month-first" in whist.refuses("import --yes", sheet(dated("03/04/2026")))
    assert "in the future" in whist.refuses("import --force", sheet(dated("2099-03-06")))
    assert whist.json("games")["games"] == []


@pytest.mark.parametrize(
    "rows",
    [
        dated("2026-01-01", "2026-01-02"),
        [["Jogo", *WIDE[0]], *([game, *row] for game in "AB" for row in WIDE[1:])],
        LONG + LONG[1:],
        [["1 Jan 2026"], *PACKED, [], ["2 Jan 2026"], *PACKED],
        LAYOUTS["two headers"] + LAYOUTS["two headers"],
        [PACKED[0], ["Game 1"], *PACKED[1:], ["Game 2"], *PACKED[1:]],
        [*PACKED, *PACKED[1:]],
    ],
    ids=[
        "dates",
        "game column",
        "rounds restart",
        "blocks",
        "with totals",
        "captions",
        "hands restart",
    ],
)
def test_many_games_in_a_file(whist, rows):
    assert totals(whist, sheet(rows), "--copies", "all") == [FINAL, FINAL]
    assert totals(whist, "sheet.csv", "--copies", "all") == []


def test_a_worksheet_each(table):
    book = workbook("x.xlsx", {"Notes": [["Bring snacks"]], "2026-01-09": WIDE, "Natal": WIDE})
    found = table.json("import --copies all", book)
    assert [game["game"] for game in found["games"]] == ["2", "3"]
    assert found["games"][0]["date"] == "2026-01-09" and "'Notes'" in " ".join(found["notes"])
    assert table.json("status")["game"] == "1"
    assert table.json("status --game 3")["title"] == "Natal"


def test_dealers_absences_and_penalties(whist):
    rows = [
        ["Cards", "Dealer", "Ana", "Bia", "Eva", "Note"],
        ["1", "B", "1/1", "1/0", "-"],
        ["Penalty", "", "-4", "", "", "revoked"],
        ["2", "eva", "0/0", "0/1", "1/1"],
    ]
    found = whist.json("import", sheet(rows))
    assert found["games"][0]["totals"] == {"Ana": 3, "Bia": -4, "Eva": 5}
    assert [each["dealer"] for each in whist.json("sheet --game 1")["rounds"]] == ["Bia", "Eva"]


@pytest.mark.parametrize(
    ("rows", "causes", "marked"),
    [
        (edited(edited(LONG, 11, 5, "1"), 11, 6, "-2"), ["row 10", "round 3", "add up to 4"], [3]),
        (edited(PACKED, 2, 2, "0/0"), ["row 2", "bids of round 1"], [1]),
        (edited(LONG, 10, 6, "10"), ["row 10", "Round 3", "Ana", "score of 10", "give 15"], []),
        (edited(WIDE, 4, 9, "4"), ["row 4", "Round 3", "Bia", "total of 4", "give 3"], []),
        ([*PACKED, ["Total", "15", "10", "13", "3"]], ["row 7", "Davi", "total of 3"], []),
        (
            edited(wide("Cards", "{c}", "{n},", "{b}/{t},{p}"), 2, 9, "3"),
            ["Davi has a score of 3"],
            [],
        ),
        (LONG[:1] + LONG[5:], ["Round 1 is missing"], []),
        (LONG[:5] + LONG[9:], ["Round 2 is missing"], []),
        (edited(LONG, 6, 3, "Anna"), ["row 6", "Anna and Ana"], []),
        (edited(LONG, 6, 3, "Mum"), ["row 6", "Mum and Ana"], []),
    ],
)
def test_a_mismatch_is_named_and_force_keeps_it(whist, rows, causes, marked):
    error = whist.refuses("import", write("good.csv", text(WIDE)), sheet(rows))
    assert all(cause in error for cause in ["sheet.csv", "--force", *causes]), error
    assert whist.json("import sheet.csv --force --blanks absent")["games"][0]["forced"] == marked


def test_a_mismatch_names_the_preset_that_fits(whist):
    points = [str(20 + 10 * t if b == t else -10 * abs(b - t)) for r in PLAYS for b, t, *_ in r]
    rows = [LONG[0], *([*row[:5], each] for row, each in zip(LONG[1:], points, strict=True))]
    assert "--rules wizard" in whist.refuses("import", sheet(rows))
    assert totals(whist, "sheet.csv", "--rules", "wizard")[0]["Caio"] == 110
    assert "--rules wizard" in whist.refuses("import", sheet(edited(rows, 2, 6, "99")))


@pytest.mark.parametrize("heading", ["{n} bid,{n} tricks", "Aposta de {n},Vazas ({n})"])
@pytest.mark.parametrize("name", ["O'Neil", "Rui N", "Per Olsen", "Maria da Luz", "J.P.", "Max"])
def test_a_name_in_a_heading_stays_whole(whist, heading, name):
    content = text(wide("Cards", "{c}", heading, "{b},{t}")).replace("Davi", name)
    assert totals(whist, write("sheet.csv", content))[0][name] == 2


def test_a_date_in_the_files_name(whist):
    found = whist.json("import", write("whist 2019-03-14.csv", text(LONG)))
    assert found["games"][0]["date"] == "2019-03-14"
    assert totals(whist, sheet(LONG)) == []


def test_a_column_of_numbers_that_nothing_explains_is_asked_about(whist):
    rows = long("Round,Player,Bid,Won,Kitty", "{r},{n},{b},{t},{s}0")
    assert "--column note=Kitty" in whist.refuses("import --yes", sheet(rows))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (edited(LONG, 2, 4, "2"), "row 2: Round 1: Ana cannot bid 2"),
        (edited(LONG, 3, 5, "-1"), "row 3: Round 1: Bia cannot have won -1"),
        (edited([row[:5] for row in LONG], 3, 5, ""), "Bia has a bid but no tricks"),
        (edited(LONG, 3, 5, "1.5"), "'1.5', where a whole number belongs"),
        (edited(LONG, 3, 3, "B\x1bia"), "control character"),
        (edited(LONG, 2, 3, ""), "row 2: This row names no player"),
        (edited(LONG, 2, 1, "#REF!"), "row 2: '#REF!' is a spreadsheet's error"),
        (edited(LONG, 2, 1, "9"), "Ana is the only player in this round"),
        ([*PACKED, ["Penalty (revoke)", "five"]], "'five', where a whole number belongs"),
        (edited(PACKED, 4, 2, "2026-03-03"), "formatted as text"),
        (edited(LONG, 3, 2, "2"), "row 3: This round has 2 cards here"),
        (edited(PACKED, 3, 1, "two"), "numbers at 'two'"),
        (edited(PACKED, 3, 2, "0"), "unlike the cells around it"),
        (LONG[:7] + LONG[6:], "Round 2 is there twice"),
        (wide("Cards", "{c}", "{n} bid", "{b}"), "neither tricks nor scores"),
        (dated("31/02/2026"), "no day of the calendar"),
        ([["Shopping"], ["eggs", "6"]], "No game was found"),
        ([], "empty"),
    ],
)
def test_what_force_cannot_let_through(whist, rows, cause):
    error = whist.refuses("import --force", sheet(rows))
    assert cause in error and "\x1b" not in error


@pytest.mark.parametrize(
    ("rows", "named", "option"),
    [
        (wide("Jogo,Cartas", "{r},{c}", "{n}", "{b}/{t}"), "Rounds of one", "--column note=Jogo"),
        (wide("Round", "{r}", "{n}", "{b}/{t}")[:3], "then the tricks", "--packed bid/tricks"),
        (
            [["Player", "Bid", "Won"], *(row[2:5] for row in LONG[1:5] + LONG[9:13])],
            "round 2 add up to 3",
            "--yes",
        ),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(whist, rows, named, option):
    error = whist.refuses("import", sheet(rows))
    assert named in error and option.split()[0] in error
    assert whist.json(f"import sheet.csv {option}")["games"][0]["rounds"] > 1


def test_files_past_the_limits(whist):
    with Path("big.csv").open("wb") as file:
        file.truncate(100 * 2**20 + 1)
    assert "100 MB" in whist.refuses("import big.csv")
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", bytes(200 * 2**20 + 1))
    assert "200 MB" in whist.refuses("import big.xlsx")
    assert "Cannot read missing.csv" in whist.refuses("import missing.csv")


@posix_only
def test_long_work_shows_a_progress_bar(whist):
    rows = (f"{game},1,1,{1 - game % 2}/1,{1 - game % 2}/0\n" for game in range(250))
    with Terminal(
        "import --date today " + write("many.csv", "Game,Round,Cards,Ana,Bia\n" + "".join(rows))
    ) as screen:
        assert screen.exit_code() == 0 and b"Saving" in screen.raw
    with Terminal("games") as screen:
        assert screen.exit_code() == 0 and b"Indexing" in screen.raw
