"""A game counts once wherever it travels, and a backup is whole."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.commands import EXAMPLE, FINAL, write
from tests.support.sheets import LONG, PACKED, edited, text

FIX = "fix 1 tricks Bia=0 Caio=1"
FIXED = FINAL | {"Bia": 3, "Caio": 9}


def league(whist):
    return {each["name"]: each["games"] for each in whist.json("league")["players"]}


def test_a_correction_elsewhere_brings_the_game_up_to_date(lent, go):
    lent(FIX)
    lent("export back.json")
    go()
    said = " ".join(lent("import back.json").split())
    assert "Game 1 is brought up to date. Round 1: Bia 1/1 → 1/0, Caio 0/0 → 0/1." in said
    assert lent.totals() == FIXED and league(lent) == dict.fromkeys(FINAL, 1)
    assert lent.json("import back.json out.json")["updated"] == []


@pytest.mark.parametrize(
    ("keep", "ana", "other"), [("stored", 20, 15), ("incoming", 15, 20), ("both", 20, None)]
)
def test_where_both_changed_it_asks_and_the_other_can_be_recovered(lent, go, keep, ana, other):
    lent(FIX)
    lent("export back.json")
    go()
    lent("adjust Ana 5")
    assert "Ana 20 → 15" in lent.refuses("import back.json")
    lent("import back.json --keep", keep)
    assert lent.totals()["Ana"] == ana and league(lent)["Ana"] == 1 + (keep == "both")
    assert len(lent.json("import back.json")["skipped"]) == 1
    if other:
        lent("recover 1")
        assert lent.totals()["Ana"] == other


def test_a_merge_on_one_side_and_a_correction_on_the_other_both_stand(lent, go):
    lent(FIX)
    lent("export back.json")
    go()
    lent("players merge Bia Beatriz")
    lent("export merged.json")
    lent("import back.json")
    assert lent.totals() == {"Ana": 15, "Beatriz": 3, "Caio": 9, "Davi": 2}
    go("friend")
    lent("import merged.json")
    assert lent.totals() == {"Ana": 15, "Beatriz": 3, "Caio": 9, "Davi": 2}


def test_a_merge_is_remembered_and_can_be_taken_back(table):
    table.play()
    table("players merge Bia Beatriz")
    found = table.json("import --date 2026-01-02", write("old.csv", text(PACKED)))
    assert found["games"][0]["totals"]["Beatriz"] == 10
    assert [*table.json("new bia Eva")["totals"]] == ["Beatriz", "Eva"]
    assert [*table.json("new Bia Beatriz")["totals"]] == ["Bia", "Beatriz"]
    table("new Ana Eva")
    assert "Beatriz" in table.json("join Bia")["totals"]
    assert table.json("players unmerge bia")["games"] == ["2", "1"]
    assert league(table) == dict.fromkeys(FINAL, 2)


@pytest.mark.parametrize("first", [LONG[:17], edited(edited(PACKED, 2, 3, "1/0"), 2, 4, "0/1")])
def test_a_sheet_that_gained_a_round_or_a_correction_is_the_same_game(whist, first):
    whist("import --date 2026-01-02", write("x.csv", text(first)))
    assert "--keep incoming" in whist.refuses("import", write("x.csv", text(PACKED)))
    whist("import x.csv --keep incoming")
    (game,) = whist.json("games")["games"]
    assert (game["date"], whist.totals("--game", "1")) == ("2026-01-02", FINAL)
    assert whist.json("import", write("y.csv", text(first)))["games"] == []
    assert len(whist.json("import x.csv --date 2026-01-09")["games"]) == 1


@pytest.mark.parametrize(("key", "new"), [("title", "New"), ("date", "2026-01-02")])
def test_a_date_or_title_edited_in_our_own_csv_counts(whist, key, new):
    whist("new Ana Bia Caio Davi --rounds 1,2,3,2,1 --title Old")
    whist.play(EXAMPLE)
    (before,) = whist.json("games")["games"]
    name = write("x.csv", whist("export --format csv").replace(f",{before[key]},", f",{new},"))
    assert new in whist.refuses("import", name)
    whist("import --keep incoming", name)
    assert [each[key] for each in whist.json("games")["games"]] == [new]
    whist("recover 1")
    assert whist.json("games")["games"] == [before]


def test_doubles_count_once_and_conflict_copies_are_named(table, home):
    table.play()
    for name in ("2.json", "1 (conflicted copy).json"):
        shutil.copy(home / "games" / "1.json", home / "games" / name)
    table("adjust Davi 50 --game 2")
    for line in ("league", "stats"):
        said = table.run(line).stderr
        assert "Games 1, 2 are versions" in said.replace(" and 2", ", 2") and "conflicted" in said
    assert league(table) == dict.fromkeys(FINAL, 1)
    assert table.json("stats")["players"][0]["games"] == 1


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_a_backup_is_not_replaced_by_one_that_lacks_its_games(table, extension):
    table("new Eva Rui")
    table(f"export b.{extension} --all")
    good = Path(f"b.{extension}").read_bytes()
    assert "1 game that the new file would lack" in table.refuses(f"export b.{extension} --yes")
    assert Path(f"b.{extension}").read_bytes() == good
    table("delete 1 --yes", *["--for-good"] * (extension == "csv"))
    table(f"export b.{extension} --all --yes")


def test_a_backup_restores_rules_and_merges_but_no_links(table, go, home):
    table.play()
    table("rules wizard --save club --default")
    table("players merge Bia Beatriz")
    (home / "links").write_text("secret-token")
    table("export b.json --all")
    assert "secret-token" not in Path("b.json").read_text()
    go("new")
    table("import b.json")
    assert table.json("new Bia Eva")["rules"] == "club" and "Beatriz" in table.totals()
    go("friend")
    table("rules oh-hell --save club")
    table("new Eva Rui")
    assert "added as 'club 2'" in " ".join(table.json("import b.json")["notes"])
    assert "club 3" not in " ".join(table.json("import b.json")["notes"])
    assert table.json("new Eva Rui")["rules"] == "whist"


def test_a_deleted_game_stays_away_until_it_is_recovered(lent):
    lent("delete 1 --yes")
    assert "recover --game 1" in lent.json("import out.json")["notes"][0] and league(lent) == {}
    assert [each["game"] for each in lent.json("games --deleted")["games"]] == ["1"]
    lent("recover --game 1")
    assert lent.totals("--game", "1") == FINAL
    for line in ("delete 1 --yes", "delete 1 --yes --for-good"):
        lent(line)
    assert lent.json("games --deleted")["games"] == [] and lent.refuses("recover --game 1")
    assert lent.json("import out.json")["games"][0]["game"] == "2"


def test_a_failed_import_updates_no_game(lent, go, monkeypatch, home):
    lent(FIX)
    lent("new Eva Rui")
    lent("rules wizard --save club")
    lent("export back.json --all")
    go()
    before, replace, calls = {e: e.read_bytes() for e in home.rglob("*.json")}, os.replace, []

    def full_at_the_last(source, target):
        calls.append(Path(target).name)
        if calls[-1] == "1.json" and calls.count("1.json") == 1:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", full_at_the_last)
    assert lent.run("import back.json").exit_code == 1 and "2.json" in calls
    assert {e: e.read_bytes() for e in home.rglob("*.json")} == before
    assert not [*home.rglob("*.toml")]


def test_one_name_merged_two_ways_is_one_person_and_can_be_taken_back(lent, go):
    lent("players merge Bia Bi")
    lent("export back.json --all")
    go()
    lent("players merge Bia Beatriz")
    lent("new Beatriz Eva")
    assert "Beatriz becomes Bi here too" in lent.refuses("import back.json")
    lent("import back.json --keep Bia=incoming")
    assert len(lent.json("players")["players"]) == 5
    lent("players unmerge Bia")
    assert lent.totals("--game", "1") == FINAL


def test_a_sheet_is_one_game_after_a_respelling(whist):
    whist("import", write("x.csv", text(PACKED)))
    whist("rename Davi David --game 1")
    assert whist.json("import x.csv")["games"] == []
    assert "--keep" in whist.refuses("import", write("x.csv", text(PACKED).replace("Davi", "Dave")))


def test_a_version_that_a_friend_kept_as_a_second_game_is_not_doubled(lent, go):
    lent(FIX)
    lent("export back.json")
    go()
    for line in ("adjust Ana 5", "import back.json --keep both", "export all.json --all"):
        lent(line)
    go("friend")
    assert lent.json("import all.json --keep stored")["games"] == []


def test_a_backups_rules_are_not_dropped(table):
    table("rules wizard --save club")
    table("export b.json --all")
    assert "saved rules" in table.refuses("export b.json --yes")
