"""What a terminal shows around an import's questions."""

from tests.support.commands import write

SHEET = "6 March\nCards,Ana,Bia,Caio,Beers\n1,1/0,1/1,0/0,3\n2,0/1,0/0,1/1,4\n3,1/1,0/2,,6\n"


def test_the_preview_keeps_an_empty_box_in_its_place(whist, on_a_terminal):
    lines = whist.run("import", write("x.csv", SHEET), stdin="\n").stdout.splitlines()
    header, last = (next(line for line in lines if line.startswith(start)) for start in "C3")
    assert last.index("6") == header.index("Beers")


def test_a_date_may_be_typed_as_a_sheet_would_have_it(whist, on_a_terminal):
    write("x.csv", SHEET.replace("0/2,,", "0/2,0/0,"))
    assert "\\n" not in whist.asks("import x.csv", "04/03/2025", "14/03/2025")
    assert whist.json("games")["games"][0]["date"] == "2025-03-14"
