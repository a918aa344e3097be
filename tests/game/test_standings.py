"""Ranks, gaps and running totals."""


def column(whist, key):
    return [(row["name"], row[key]) for row in whist.json("standings")["players"]]


def test_the_gap_is_how_far_a_player_is_behind_the_leader(table):
    table.play()
    assert column(table, "gap") == [("Ana", 0), ("Caio", 2), ("Bia", 5), ("Davi", 13)]
    assert "Davi 2 13 " in table.says("standings")
