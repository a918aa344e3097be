"""From a file's bytes to its rows: encodings, empty rows, formulas and damaged backups."""

import pytest

from tests.support.commands import write
from tests.support.sheets import LONG, WIDE, text
from whist_score.imports.read.delimited import text_file
from whist_score.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def totals(whist, name):
    return [game["totals"] for game in whist.json("import --dry-run", name)["games"]]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "mac-roman"])
@pytest.mark.parametrize("name", ["João", "José", "Thaís", "Conceição", "Tânia", "André"])
def test_one_accented_name_among_numbers(whist, name, encoding):
    content = text(WIDE).replace("Caio", name)
    assert totals(whist, write("sheet.csv", content, encoding))[0][name] == 13


def test_a_csv_from_excel_for_mac(whist):
    content = text(LONG, ";").replace("Caio", "João").replace("Bia", "Márcia").replace("\n", "\r")
    assert totals(whist, write("sheet.csv", content, "mac-roman")) == [
        {"Ana": 15, "Márcia": 10, "João": 13, "Davi": 2}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac-roman"])
def test_the_first_accent_may_come_late(encoding):
    content = "1,Ana,0,0\n" * 30_000 + "1,João,0,0\n"
    assert text_file(content.encode(encoding), None).open().read()[-11:] == "1,João,0,0\n"


def test_a_named_encoding_is_obeyed(whist):
    write("sheet.csv", text(WIDE).replace("Caio", "Łukasz"), "cp1250")
    assert whist.json("import sheet.csv --encoding cp1250")["games"][0]["totals"]["Łukasz"] == 13


def test_bytes_that_are_no_text_are_refused(whist):
    write("sheet.csv", "".join(map(chr, range(256))) * 4, "latin-1")
    assert "not text in a known encoding" in whist.refuses("import sheet.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line", ["", "1\n", "é\n", "não\n", "Zé", "José", "Thaís, Luís\r\n", "Érica 2\n", "Mônica\n"]
)
def test_short_lines_are_decoded(line, encoding):
    assert decode(line.encode(encoding)) == line


@pytest.mark.parametrize("line", ["✓", "♠ ♥\n", "Ana 🃏", "\x1b[A\n"])
def test_symbols_in_utf_8_stay_as_they_are(line):
    assert decode(line.encode()) == line
