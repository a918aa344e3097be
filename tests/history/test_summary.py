"""What is counted of one player's game."""

from tests.support import write

# Ana bids too high twice, too low once, and then makes a zero. She deals rounds 1 and 4.
SHEET = """Cards,Dealer,Ana bid,Ana tricks,Bia bid,Bia tricks,Caio bid,Caio tricks
1,Ana,1,0,1,1,0,0
2,Bia,2,1,1,1,0,0
3,Caio,0,2,1,1,0,0
2,Ana,0,0,0,1,0,1
"""


def profile(whist, name):
    return whist.json("stats", name)["players"][0]


def test_a_bid_above_the_tricks_is_an_overbid_and_one_below_is_an_underbid(whist):
    whist("import", write("night.csv", SHEET))
    misses = {
        each["name"]: (each["overbid"], each["underbid"]) for each in whist.json("stats")["players"]
    }
    assert misses == {"Ana": (2, 1), "Bia": (0, 1), "Caio": (0, 1)}
    assert "too high 2, too low 1" in whist.says("stats Ana")
    table = whist("stats").splitlines()
    assert next(line for line in table if "Ana" in line).split()[-1] == "overbids"
    assert next(line for line in table if "Bia" in line).split()[-1] == "underbids"


def test_bidding_last_is_counted_where_a_sheet_names_its_dealers(whist):
    whist("import", write("night.csv", SHEET))
    bia = profile(whist, "Bia")
    assert bia["bidding_last"] == {"rounds": 1, "made": 1}
    assert bia["bidding_earlier"] == {"rounds": 3, "made": 2}


def test_bidding_last_is_not_counted_where_the_dealers_are_a_guess(whist):
    whist("import --column dealer=", write("night.csv", SHEET))
    bia = profile(whist, "Bia")
    assert (bia["rounds"], bia["made"]) == (4, 3)
    assert bia["bidding_last"] == bia["bidding_earlier"] == {"rounds": 0, "made": 0}
