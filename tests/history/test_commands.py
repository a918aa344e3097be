"""Recaps, statistics, ratings and people."""

import pytest

from tests.support.commands import write


def duel(date, winner, loser):
    return f"{date},1,1,{winner},1,1\n{date},1,1,{loser},1,0\n"


def import_duels(whist, *duels):
    whist("import", write("duels.csv", "Date,Round,Cards,Player,Bid,Tricks\n" + "".join(duels)))


def by_name(whist, line="stats"):
    return {row["name"]: row for row in whist.json(line)["players"]}


def test_the_recap(table):
    table.play()
    recap = table.json("standings")["recap"]
    assert recap["best_round"] == {"value": 15, "players": ["Ana"], "round": 3}
    assert recap["longest_run"] == {"value": 5, "players": ["Caio"], "round": 5}
    assert recap["comeback"] == {"value": 11, "players": ["Ana"], "round": 2}
    assert recap["lead_changes"] == 1
    table("adjust Davi 100")
    assert table.json("standings")["recap"]["lead_changes"] == 2


def test_one_players_statistics(table):
    table.play()
    ana = by_name(table, "stats ana")["Ana"]
    assert [ana[key] for key in ("games", "wins", "rounds", "made")] == [1, 1, 5, 3]
    assert (ana["overbid"], ana["underbid"]) == (1, 1)
    assert ana["zero_bids"] == {"rounds": 3, "made": 2}
    assert ana["blind"] == {"rounds": 1, "made": 0}
    assert ana["bidding_last"] == {"rounds": 2, "made": 1}
    assert ana["hand_sizes"][2] == {"cards": 3, "rounds": 1, "made": 1}
    assert {"name": "Bia", "ahead": 1, "level": 0, "behind": 0} in ana["head_to_head"]
    assert "Bids made 3 of 5 (60%)" in table.says("stats Ana")


def test_shared_wins_count_but_abandoned_games_and_rounds_sat_out_do_not(whist):
    whist("new Ana Bia Caio --rounds 1,1")
    whist.play([("0 0 0", "0 0 1")])
    whist("leave Ana")
    whist.play([("1 1", "1 0")])
    whist("adjust Bia 7")
    whist("new --again")
    whist.play([("0 0", "0 1")])
    whist("abandon")
    stats = by_name(whist)
    assert [(stats[n]["games"], stats[n]["wins"]) for n in ("Bia", "Caio")] == [(1, 1)] * 2
    assert by_name(whist, "stats Ana")["Ana"]["zero_bids"]["rounds"] == 1


def test_ratings_follow_the_dates_and_a_fix(whist):
    import_duels(whist, duel("2026-02-01", "Ana", "Bia"), duel("2026-01-01", "bia ", "ANA"))
    stats = by_name(whist)
    assert len(stats) == 2 and next(iter(stats)).lower() == "ana"
    whist("fix 1 tricks Ana=0 Bia=1 --game 1")
    ratings = {name.lower(): row["rating"] for name, row in by_name(whist).items()}
    assert ratings["bia"] > 25 > ratings["ana"]


def test_filters_and_separate_scorings(whist):
    import_duels(whist, duel("2020-05-05", "Ana", "Bia"))
    whist("new Ana Bia --rules wizard --rounds 1")
    whist.play([("0 1", "0 1")])
    for line in ("--since 2021-01-01", "--until 2020-05-05", "--rules wizard"):
        assert whist.json(f"stats {line}")["games"] == 1
    points = by_name(whist, "stats Ana")["Ana"]["points"]
    assert [(each["rules"], each["average"]) for each in points] == [("whist", 5), ("wizard", 30)]
    assert "not a date" in whist.refuses("stats --since 07/11/2026")


def test_merging_two_spellings(whist):
    import_duels(whist, duel("2026-01-01", "Zé", "Bia"), duel("2026-01-02", "José", "Bia"))
    assert "two people" in whist.refuses("players merge Zé Bia")
    whist("players merge Zé José")
    assert {name: row["games"] for name, row in by_name(whist, "players").items()} == {
        "Bia": 2,
        "José": 2,
    }


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_the_index_is_disposable(table, home, harm):
    table.play()
    before = table.json("stats")
    harm(home / "index")
    assert table.json("stats") == before


def test_a_bid_never_touches_the_index(table, home):
    table("bid 1")
    assert not (home / "index").exists()
