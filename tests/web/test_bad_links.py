"""Timed taps in a real browser, through a link that delays, reorders and cuts."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.support.commands import EXAMPLE, FINAL
from tests.support.firefox import FIREFOX, firefox
from tests.support.phones import button, number
from tests.support.proxy import bad_link
from tests.support.serving import serving
from tests.views.tables import NAMES as MANY
from tests.web.test_phones import PRESSED, rounds, seat
from whist_score import scorer

# What a person would see of a tap: a dashed outline, or a red notice that is not about the link.
WATCH = """(() => { window.signs = {sent: 0, refused: 0};
  const said = document.getElementById("said");
  new MutationObserver(() => {
    if (said.className == "refused" && said.textContent != said.dataset.unsent) signs.refused++;
  }).observe(said, {childList: true});
  addEventListener("click", (e) => { signs.sent += !!e.target.closest("[data-sending]") });
})()"""


class Thumb:
    """Taps where a button is, so many seconds apart, and again if it is seen to be ignored."""

    def __init__(self, page, press, gap):
        self.page, self.press, self.gap, self.ignored, self._due = page, press, gap, 0, 0
        page.evaluate(WATCH)

    def wait_for(self, script):
        deadline = time.monotonic() + 60
        while not (found := self.page.evaluate(script)):
            assert time.monotonic() < deadline, script
        return found

    def tap(self, selector):
        time.sleep(max(self._due - time.monotonic(), 0))
        box = self.wait_for(
            f"document.querySelector({selector!r})?.getBoundingClientRect().toJSON()"
        )
        before, self._due = self.page.evaluate("signs"), time.monotonic() + self.gap
        self.press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.wait_for(f"signs.sent + signs.refused > {sum(before.values())}")
        if self.page.evaluate("signs.sent") == before["sent"]:
            self.ignored += 1
            self.tap(selector)

    def plays_the_example(self, whist):
        for at, (bids, tricks) in enumerate(rounds()):
            for part, values in (("bids", bids), ("tricks", tricks)):
                for name, value in values.items():
                    row = f'[data-scene^="1 {at} "] .of-{part}[aria-label="{name}"]'
                    self.tap(f'{row} [value="{value}"]')
                if part == "bids":
                    self.tap(".bar .onward")
        self.wait_for("!!document.querySelector('.crown')")
        assert whist.totals() == FINAL and self.page.evaluate("signs.refused") == self.ignored
        assert len(scorer.load().entries) == 5 * len(EXAMPLE)


@pytest.mark.parametrize(
    ("gap", "delay", "cuts"),
    [(0.25, (0, 0), 0), (0.25, (0.02, 0.2), 0), (0.4, (0, 0.4), 0.2), (0.7, (0.125, 0.125), 0)],
    ids=str,
)
def test_each_tap_of_a_whole_game_is_saved_once_or_seen_to_be_ignored(
    table, open_page, gap, delay, cuts
):
    with serving("--play") as server, bad_link(server.port, delay, cuts) as link:
        page = open_page(link.through(server.keeper), has_touch=True)
        Thumb(page, page.touchscreen.tap, gap).plays_the_example(table)
        assert bool(link.cut) == bool(cuts)


@pytest.mark.skipif(not FIREFOX, reason="no Firefox on the PATH: only Chromium is tested")
def test_a_game_in_firefox(table, tmp_path):
    with (
        serving("--play") as server,
        bad_link(server.port, (0, 0.1), 0.1) as link,
        firefox(tmp_path / "profile") as tab,
    ):
        tab.goto(link.through(server.keeper))
        Thumb(tab, tab.click, 0.25).plays_the_example(table)


def test_steps_of_a_bonus_add_up_however_slow_the_link(whist, open_page):
    whist("new Ana Bia --rules skull-king --rounds 3,3")
    whist("bid Ana=1 Bia=2")
    with serving("--play") as server, bad_link(server.port, (0.3, 0.3)) as link:
        keeper, ana = open_page(link.through(server.keeper)), open_page(link.through(server.invite))
        button(ana, "Ana").click()
        button(keeper, "Count the tricks").click()
        button(keeper, "bonus").first.click()
        for page in keeper, ana:
            for step in "+30", "+10", "+5":
                button(page, step).click()
            button(page, "+1").dblclick()
            expect(page.locator("#said")).to_contain_text("Not entered")
            expect(page.locator("[data-sending]")).to_have_count(0)
    assert whist.json("status")["bonus"] == {"Ana": 46, "Bia": 46}


def test_undo_and_accept_wait_their_turn(table, open_page):
    with serving("--play") as server, bad_link(server.port, (0.4, 0.4)) as link:
        page = open_page(link.through(server.keeper))
        for name, bid in ("Bia", 1), ("Caio", 1):
            number(page, name, bid).click()
        button(page, "Undo Caio 1").click(force=True)
        for name, bid in ("Caio", 0), ("Davi", 0), ("Ana", 1):
            number(page, name, bid).click()
        button(page, "Count the tricks").click(force=True)
        number(page, "Bia", 1).and_(page.locator(".of-tricks *")).click()
        button(page, "Accept the rest").click(force=True)
        expect(button(page, "Undo Ana 0")).to_be_visible()
    assert table.totals() == {"Ana": -2, "Bia": 5, "Caio": 2, "Davi": 2}


def test_an_undo_behind_a_refused_tap_takes_nothing_back(table, open_page):
    table("bid 1 0 0")
    with serving("--play") as server, bad_link(server.port, (0.4, 0.4)) as link:
        page = open_page(link.through(server.keeper))
        number(page, "Ana", 0).click(force=True)
        page.locator(".undo").click()
        expect(page.locator("#said")).to_contain_text("may not bid 0")
        number(page, "Ana", 1).click()
        expect(page.locator(".stage")).to_contain_text("PLAYING")
    assert table.json("status")["bids"] == {"Bia": 1, "Caio": 0, "Davi": 0, "Ana": 1}


def test_a_notice_covers_no_button_and_a_tap_only_puts_it_away(table, open_page):
    table("bid 1 0 0")
    with serving("--play") as server:
        page = open_page(server.keeper)
        number(page, "Ana", 0).click(force=True)
        expect(notice := page.locator("#said")).to_be_visible()
        box, first = notice.bounding_box(), number(page, "Bia", 0).bounding_box()
        assert box["y"] + box["height"] < first["y"]
        notice.click()
        expect(notice).to_be_hidden()


def test_a_queue_outlasts_a_reload_and_a_socket_that_hangs(table, open_page):
    with serving("--play") as server, bad_link(server.port, cuts=1) as link:
        link.hangs_sockets = True
        page = open_page(link.through(server.keeper))
        number(page, "Bia", 1).click()
        number(page, "Caio", 0).click()
        page.reload()
        link.cuts = 0
        expect(number(page, "Caio", 0)).to_have_attribute(*PRESSED)
        expect(page.locator("#lost")).to_be_hidden()
    assert [each["said"][14:19] for each in table.json("log")["entries"]] == ["Bia 1", "Caio "]


def test_a_phone_that_wakes_catches_up_and_takes_a_tap_at_once(table, open_page):
    with serving("--play") as server, bad_link(server.port) as link:
        link.hangs_sockets = True
        page = open_page(link.through(server.keeper))
        page.clock.install()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
        table.play(EXAMPLE[:1])
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator(".stage")).to_contain_text("Round 2")
        number(page, "Caio", 1).click(force=True)
        expect(number(page, "Caio", 1)).to_have_attribute(*PRESSED)
        assert page.evaluate("getComputedStyle(document.body).touchAction") == "manipulation"


def test_a_seat_is_given_back_or_handed_on_and_a_count_is_cleared(table, open_page):
    table("bid 1 0 0 1")
    with serving("--play") as server:
        old, new = seat(open_page, server, "Ana"), open_page(server.invite)
        button(old, "not me").click()
        button(old, "Bia").click()
        button(new, "Bia taken").click()
        expect(new.locator(".choosing")).to_contain_text("waiting for a yes")
        button(old, "Allow").click()
        expect(old.locator("h1")).to_have_text("Who are you?")
        number(new, "Your tricks", 1).click()
        button(new, "clear").click()
        expect(new.locator(".news")).to_contain_text("Bia's count is cleared")
    assert table.json("status")["tricks"] == {}


def test_the_turn_the_trump_and_whoever_is_due_stay_in_view(whist, open_page):
    whist("new", *MANY, "--deck", "520", "--rounds", "12,12")
    whist("trump diamonds")
    with serving("--play", env={"WHIST_LANG": "pt"}) as server:
        page, own = open_page(server.keeper, 320, 600), open_page(server.invite, 320, 600)
        own.get_by_role("button").first.click()
        for player in range(1, 12):
            due = page.locator(f'[data-due="{player}"]')
            expect(due).to_be_in_viewport(ratio=1)
            box = due.locator("button").first.bounding_box()
            target = page.evaluate(
                "([x, y]) => document.elementFromPoint(x + 5, y + 5).closest('[data-due]') != null",
                [box["x"], box["y"]],
            )
            assert target
            due.locator("button").first.click()
        for each in page, own:
            each.evaluate("scrollTo(0, 99999)")
            expect(each.locator(".stage .where > b")).to_be_in_viewport(ratio=1)
            expect(each.locator(".stage .where > b")).to_contain_text("ouros")
            expect(each.locator(".wanted b")).to_be_in_viewport(ratio=1)


def test_a_second_thought_after_the_page_has_jumped_goes_to_nobody_else(whist, open_page):
    whist("new", *MANY, "--rounds", "4,4")
    with serving("--play") as server:
        page = open_page(server.keeper)
        while not page.evaluate("scrollY"):
            player = page.locator("[data-due]").get_attribute("data-due")
            row = page.locator(f'[data-key="player-{player}"]')
            box = row.locator('[value="2"]').bounding_box()
            row.locator('[value="1"]').click()
            expect(row.locator('[value="1"]')).to_have_attribute(*PRESSED)
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(row).to_be_in_viewport(ratio=0.9)
        row.locator('[value="3"]').click()
        expect(row.locator('[value="3"]')).to_have_attribute(*PRESSED)
    assert {*whist.json("status")["bids"].values()} == {1, 3}


def test_the_keeper_seats_a_latecomer_by_typing_and_tapping(table, open_page):
    with serving("--play") as server:
        page = open_page(server.keeper)
        for text in "Corrections and more", "Someone comes or goes", "A player joins":
            page.get_by_text(text).click()
        page.get_by_role("textbox").fill("Eva")
        button(page, "OK").click()
        button(page, "Bia").click()
        page.get_by_label("Starting score").fill("x")
        page.get_by_label("Starting score").press("Enter")
        expect(page.locator(".alarm")).to_contain_text("Give a number")
        button(page, "0").click()
        expect(page.get_by_role("group", name="Eva")).to_be_visible()
    assert json.dumps(table.json("status")["order"]) == '["Bia", "Eva", "Caio", "Davi", "Ana"]'
