"""Evenings kept from phones, in headless Chromium on loopback."""

import json
import re

from playwright.sync_api import expect

from tests.support.commands import EXAMPLE, FINAL, stored, write
from tests.support.phones import button, key, press, settled, tile
from tests.support.serving import serving

NAMES = ["Ana", "Bia", "Caio", "Davi"]


def rounds():
    """The worked example's bids and tricks, by name."""
    for number, parts in enumerate(EXAMPLE, 1):
        order = [NAMES[(number + place) % 4] for place in range(4)]
        yield [dict(zip(order, map(int, part.split()), strict=True)) for part in parts]


def seat(open_page, server, name):
    page = open_page(server.invite)
    press(page, name)
    expect(page.locator(".standing")).to_be_visible()
    return page


def shows_turn(page, text):
    expect(page.locator("#turn")).to_contain_text(text)


def stop_the_clock(page):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))


def from_the_menu(page, topic, action, *answers):
    press(page, "More", *(page.locator(".menu").get_by_text(text) for text in (topic, action)))
    press(page, *(button(page.locator(".question"), answer) for answer in answers))


def test_a_whole_game_from_the_keepers_page_in_nine_taps_a_round(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        for bids, tricks in rounds():
            press(page, *bids.values(), "Count the tricks", *tricks.values())
        expect(page.locator(".crown")).to_contain_text("Ana wins with 15 points")
        assert table.totals() == FINAL

        from_the_menu(page, "A wrong number", "Correct a round", "3", "Tricks")
        expect(page.locator("#boxes h1")).to_contain_text("CORRECTING · Round 3")
        press(page, tile(page, "Ana"), 2)
        shows_turn(page, "1 short")
        expect(button(page, "Save")).to_be_disabled()
        press(page, tile(page, "Bia"), 1, "Save")
        expect(page.locator(".crown")).to_contain_text("Caio wins with 13 points")
        press(page, "Undo correction")
        expect(page.locator(".crown")).to_contain_text("Ana wins")
        press(page, page.get_by_text("The score sheet and the chart"))
        expect(page.locator(".sheet .totals td")).to_have_text([*map(str, FINAL.values())])
        press(page, "Rematch", "Yes", 0, 0, 0)
        expect(key(page, 1)).to_have_css("text-decoration-line", "line-through")
        press(page, 1)
        expect(page.locator("#refusal")).to_contain_text("Bia deals and may not bid 1")
        from_the_menu(page, "A wrong number", "Redeal")
        shows_turn(page, "Caio bids")
        expect(page.locator("#refusal")).to_be_empty()
        assert (table.json("status")["game"], table.json("status")["bids"]) == ("2", {})


def test_a_whole_game_from_four_seats_through_a_restart_and_a_lost_connection(table, open_page):
    def play(number, bids, tricks):
        for name, bid in bids.items():
            expect(pages[name].locator("#boxes h1")).to_contain_text(f"Round {number} of 5")
            shows_turn(pages[name], "Your turn to bid")
            press(pages[name], bid)
        for name, won in tricks.items():
            expect(pages[name].locator("body")).to_have_class(re.compile("of-tricks"))
            press(pages[name], won)
        expect(pages["Ana"].locator(".news")).to_contain_text(f"Round {number}: bid")

    table.play(EXAMPLE[:2])
    _first, _second, (bids, tricks), *rest = rounds()
    with serving("--play") as server:
        pages = {name: seat(open_page, server, name) for name in NAMES}
        pages["Bia"].reload()
    press(pages["Davi"], bids.pop("Davi"))
    expect(pages["Davi"].locator("#refusal")).to_contain_text("Not saved yet")
    expect(pages["Davi"].locator(".unsaved")).to_contain_text("Davi")
    with serving("--play", port=server.port):
        shows_turn(pages["Ana"], "Your turn")
        expect(pages["Davi"].locator(".unsaved")).to_have_count(0)
        pages["Ana"].context.set_offline(True)
        press(pages["Ana"], bids.pop("Ana"))
        expect(pages["Ana"].locator("#lost")).to_be_visible()
        assert table.json("status")["bids"] == {"Davi": 0}
        pages["Ana"].context.set_offline(False)
        for number, parts in enumerate([(bids, tricks), *rest], 3):
            play(number, *parts)
        expect(pages["Caio"].locator(".standing")).to_contain_text("13 points · 2nd")
        assert table.totals() == FINAL
        assert [entry["seat"] for entry in table.json("log")["entries"]].count("Davi") == 6
        table("new --again")
        shows_turn(pages["Caio"], "Your turn to bid")


def tap_at(target, *milliseconds):
    target.evaluate(
        """(target, stamps) => stamps.forEach((stamp) => target.dispatchEvent(
          Object.defineProperty(new Event("click", {bubbles: true}), "timeStamp", {value: stamp})
        ))""",
        milliseconds,
    )


def test_only_a_bounce_is_dropped(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        tap_at(key(page, 0), 0, 30, 280)
        settled(page)
    assert table.json("status")["bids"] == {"Bia": 0, "Caio": 0}


def test_a_double_tap_begins_the_count_with_no_refusal(table, open_page):
    table("bid 1 0 0 1")
    with serving("--play") as server:
        page = open_page(server.keeper)
        tap_at(button(page, "Count the tricks"), 0, 250)
        settled(page)
        expect(page.locator("#refusal")).to_be_empty()
        tap_at(button(page, "Accept the rest"), 700)
        expect(page.locator("#refusal")).to_contain_text("do not settle the rest")


def test_a_double_tap_does_not_run_on_into_the_next_page(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        stop_the_clock(page)
        press(page, "More")
        press(page, "Back", force=True)
        expect(page.get_by_role("searchbox")).to_be_visible()
        page.clock.run_for(500)
        press(page, "Back")
        shows_turn(page, "Bia bids")


def test_a_thumb_on_its_way_to_a_box_that_another_has_filled_enters_nothing(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        stop_the_clock(page)
        table("bid 1")
        shows_turn(page, "Caio bids")
        page.clock.run_for(1900)
        for target in key(page, 1), page.locator(".undo"):
            press(page, target, force=True)
            expect(page.locator("#refusal")).to_contain_text("The page had just changed")
        press(page, tile(page, "Davi"), 0)
        settled(page)
    assert table.json("status")["bids"] == {"Bia": 1, "Davi": 0}


def test_a_number_while_the_cards_are_played_goes_to_nobody(table, open_page):
    table("bid 1 0 0 1")
    with serving("--play") as server:
        page, before = open_page(server.keeper), stored()
        press(page, 1, force=True)
        expect(page.locator("#refusal")).to_contain_text("Not entered: 1. No name is marked")
        press(page, page.locator("#refusal"))
        expect(page.locator("#refusal")).to_be_empty()
        assert stored() == before


def test_counts_go_on_from_a_name_and_one_that_is_wrong_is_changed(table, open_page):
    table("bid 1 0 0 1")
    with serving("--play") as server:
        page = open_page(server.keeper)
        press(page, "Count the tricks", tile(page, "Davi"), 0)
        shows_turn(page, "Ana's tricks")
        press(page, 0, 0, 0)
        shows_turn(page, "1 short: who took that trick?")
        press(page, tile(page, "Caio"), "clear", "Bids", 1, 1)
        expect(page.locator("#boxes h1")).to_contain_text("Round 2")
        settled(page)
    assert table.totals() == {"Ana": -2, "Bia": -2, "Caio": 5, "Davi": 2}


def test_a_seats_bid_is_changed_in_play_only_on_purpose(table, open_page):
    table("bid 1 0 0 1")
    with serving("--play") as server:
        page = seat(open_page, server, "Caio")
        press(page, "Bids", 1)
        settled(page)
        expect(button(page, "Tricks")).to_have_attribute("aria-pressed", "true")
    assert table.json("status")["bids"]["Caio"] == 1


def test_a_seat_is_given_back_refused_and_handed_on(table, open_page):
    table("bid 1 0 0 1")
    with serving("--play") as server:
        old, new = seat(open_page, server, "Ana"), open_page(server.invite)
        press(old, "More", "not me", "Bia")
        for answer, outcome in ("Refuse", "No: Bia's seat"), ("Allow", "Bia 0 points"):
            press(new, "Bia taken")
            expect(new.locator("#foot")).to_contain_text("Waiting for a yes")
            press(old, answer)
            expect(new.locator("#foot")).to_contain_text(outcome)
        expect(old.get_by_role("heading", name="Who are you?")).to_be_visible()
        press(new, 1, "clear")
        expect(new.locator(".news")).to_contain_text("Bia's count is cleared")
    assert table.json("status")["tricks"] == {}


def test_a_page_shows_each_refusal_and_keeps_no_number(table, open_page):
    def altered(change):
        def send(route):
            (tap,) = json.loads(route.request.post_data)
            route.continue_(post_data=json.dumps([tap | change]))

        return send

    with serving("--play") as server:
        page, before = seat(open_page, server, "Bia"), stored()
        for change, said in [
            ({"player": 2}, "only your own"),
            ({"fingerprint": "an earlier round"}, "has moved on"),
            ({"was": "0"}, "changed meanwhile"),
            ({"value": 9}, "cannot bid 9"),
            ({"value": "x"}, "not a tap"),
            ({"id": "x" * 2000}, "at most 1024 bytes"),
        ]:
            page.route("**/tap", altered(change), times=1)
            press(page, 1)
            expect(page.locator("#refusal")).to_contain_text(said)
            expect(page.locator('.keys [aria-pressed="true"], .unsaved')).to_have_count(0)
        flood = """async () => {
          const headers = {"Content-Type": "application/json"};
          const options = {method: "POST", body: "{}", headers};
          const answers = await Promise.all(Array.from({length: 300}, () => fetch("tap", options)));
          return [...new Set(answers.map((answer) => answer.status))].sort();
        }"""
        assert page.evaluate(flood) == [400, 429] and stored() == before
        press(page, 1)
        expect(page.locator("#refusal")).to_be_empty()
        assert table.json("status")["bids"] == {"Bia": 1}


def test_another_sites_page_can_neither_write_nor_listen(table, open_page):
    attempt = """async (link) => {
      await fetch(link + "tap", {method: "POST", mode: "no-cors", credentials: "include"});
      const socket = new WebSocket(link.replace("http", "ws") + "socket");
      return new Promise((done) => {
        socket.onmessage = () => done("heard");
        socket.onerror = () => done("refused");
      });
    }"""
    with serving("--play") as server, serving() as other:
        page = open_page(other.url + "now")
        with page.expect_response("**/tap") as answer:
            assert page.evaluate(attempt, server.keeper) == "refused"
        assert answer.value.status == 403


def test_secret_bids_show_on_every_page_once_the_last_is_in(whist, open_page):
    whist("new Ana Bia --rounds 9 --rules", write("ours.toml", 'bidding = "together"'))
    with serving("--play") as server:
        ana, board = seat(open_page, server, "Ana"), open_page(server.url)
        keeper = open_page(server.keeper)
        press(ana, 7)
        for page, shown in (board, ["·", "●"]), (keeper, ["●", "_"]), (ana, ["7", "·"]):
            expect(page.locator(".bids b, .tile b")).to_have_text(shown)
        press(keeper, 2)
        expect(board.locator(".bids b")).to_have_text(["2", "7"])  # As they bid.
        expect(keeper.locator(".tile b")).to_have_text(["7", "2"])  # As they sit.


def test_bonuses_before_and_after_the_last_count_and_a_trick_to_nobody(whist, open_page):
    whist("new Ana Bia --rules skull-king --rounds 3,3")
    whist("bid Ana=1 Bia=2")
    with serving("--play") as server:
        keeper, ana = open_page(server.keeper), seat(open_page, server, "Ana")
        press(keeper, "Count the tricks", "Bonus", "+20", "Tricks", 1)
        expect(tile(ana, "Bia")).to_contain_text("2/1 +20")
        press(ana, 1)
        shows_turn(keeper, "did nobody win that trick?")
        expect(button(keeper, "Yes, nobody")).to_be_enabled()
        press(ana, "Yes, nobody")
        expect(keeper.locator(".news")).to_contain_text("Bia's bonus of 20 is lost")
        press(ana, "Bonus, round 1", "pirate +30", "+5")
        shows_turn(ana, "Your bonus (pirate, +5)")
        expect(ana.locator(".standing")).to_contain_text("55 points · 1st")
        from_the_menu(keeper, "A wrong number", "Correct a round", "1", "Tricks")
        expect(keeper.locator("#boxes h1")).to_contain_text("CORRECTING")
        press(keeper, "Bonus", "clear", "king +40", "Save")
        settled(keeper)
    assert whist.json("sheet")["rounds"][0]["bonuses"] == {"Bia": ["king"], "Ana": ["pirate", 5]}


def test_the_keeper_gives_a_bonus_after_the_count_that_ended_the_game(whist, open_page):
    whist("new Ana Bia --rules skull-king --rounds 3")
    whist("bid Ana=1 Bia=2")
    with serving("--play") as server:
        page = open_page(server.keeper)
        press(page, "Count the tricks", 2, 1)
        expect(page.locator(".crown")).to_contain_text("Bia wins")
        press(page, "Bonus, round 1", tile(page, "Ana"), "king +40", "Bonus, round 1")
        expect(page.locator(".crown")).to_contain_text("Ana wins with 60")
        expect(page.locator(".crown")).to_be_visible()


def test_lives_on_the_phones(whist, open_page):
    whist("new Ana Bia Caio --rules fodinha --rounds 5,1")
    with serving("--play") as server:
        ana, board = seat(open_page, server, "Ana"), open_page(server.url)
        expect(ana.locator(".standing")).to_contain_text("♥♥♥♥♥ 5")
        whist.play([("3 0 5", "5 0 0")])
        shows_turn(ana, "You are out")
        expect(ana.locator("#boxes [data-tap]")).to_have_count(0)
        expect(board.locator(".round")).to_contain_text("Ana is out")
        expect(board.locator(".standings .total")).to_have_text(["♥♥♥♥♥ 5", "♥♥♥ 3", "♡ 0"])


def test_an_action_is_found_by_a_word_and_one_that_is_not_allowed_says_why(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        press(page, "More")
        search, matches = page.get_by_role("searchbox"), page.locator("#matches")
        search.fill("zzz")
        expect(matches).to_have_text("Nothing matches.")
        search.fill("REDEA")
        expect(matches).to_contain_text("Round 1 has no bids yet")
        expect(matches.get_by_role("button")).to_have_count(0)
        table("bid 1")
        expect(matches.get_by_role("button").first).to_contain_text("Redeal")
        press(page, matches.get_by_role("button").first)
        settled(page)
        shows_turn(page, "Bia bids")
    assert table.json("status")["bids"] == {}


def test_an_error_in_a_dialog_keeps_what_was_typed_or_ticked(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        field, error = page.get_by_role("textbox"), page.locator(".alarm")
        from_the_menu(page, "Someone comes or goes", "Change places", "+ Bia", "+ Ana", "OK")
        expect(error).not_to_be_empty()
        expect(field).to_have_value("Bia, Ana")
        press(page, "+ Caio", "+ Davi", "OK")
        expect(page.get_by_role("heading", name="Who deals?")).to_be_focused()
        expect(field).to_have_value("")
        press(page, "Ana")
        shows_turn(page, "Caio bids")

        from_the_menu(page, "Someone comes or goes", "A player joins")
        field.fill("Eva")
        press(page, "OK", "Caio")
        page.get_by_label("Starting score").fill("x")
        field.press("Enter")
        expect(error).to_contain_text("Give a number")
        expect(field).to_have_value("x")
        press(page, "0")
        expect(page.locator(".tile bdi")).to_have_text(["Bia", "Ana", "Caio", "Eva", "Davi"])
