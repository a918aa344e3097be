"""The board, in headless Chromium on loopback."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.commands import EXAMPLE, posix_only
from tests.support.serving import serving
from tests.views.tables import NAMES, begun, played, store


@pytest.mark.parametrize(
    ("width", "height", "scheme"), [(360, 740, "light"), (1920, 1080, "dark")], ids=["phone", "tv"]
)
def test_a_bid_appears_on_an_open_page(whist, browser, width, height, scheme):
    whist("new Ana Bia Caio '<img src=x>' --max-cards 3")
    whist.play(EXAMPLE[:1])
    viewport, requests, complaints = {"width": width, "height": height}, [], []
    with serving() as server, browser.new_page(viewport=viewport, color_scheme=scheme) as page:
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(server.url)
        whist("bid 1 0 0")
        expect(page.locator(".forbidden")).to_have_text("not 1")
        expect(page.locator(".standings tbody tr").last).to_be_in_viewport()
        expect(page.locator(".standings")).to_contain_text("<img src=x>")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
        assert (red < 50) == (scheme == "dark")
    assert set(requests) == {server.url, server.url + "events"} and not complaints


@pytest.mark.parametrize("players", [4, 5, 8, 12])
def test_a_tv_shows_everyones_standing_without_scrolling(whist, browser, players):
    whist("new", *(f"Conceição {letter}" for letter in "ABCDEFGHIJKL"[:players]))
    whist("bid 1")
    with serving() as server, browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
        page.goto(server.url)
        expect(page.locator(".standings tbody tr").last).to_be_in_viewport(ratio=1)


@posix_only
def test_a_silent_connection_is_shown_and_mends_itself(table, browser):
    with serving() as server, browser.new_page() as page:
        page.goto(server.url)
        expect(page.locator("#lost")).to_be_hidden()
        server.send_signal(signal.SIGSTOP)
        table("bid 1")
        expect(page.locator("#lost")).to_be_visible()
        server.send_signal(signal.SIGCONT)
        expect(page.locator(".turn")).to_contain_text("Caio bids next")
        expect(page.locator("#lost")).to_be_hidden()


def test_the_board_reads_without_javascript(table, browser):
    with serving() as server, browser.new_page(java_script_enabled=False) as page:
        page.goto(server.url)
        expect(page.locator(".round")).to_contain_text("Ana deals")


def test_a_phone_keeps_its_place_in_the_sheet_when_a_bid_arrives(whist, browser):
    store(played(begun(NAMES[:5]), 16))
    place = "sheet => [sheet.scrollLeft, sheet.scrollTop]"
    with serving() as server, browser.new_page(viewport={"width": 360, "height": 500}) as page:
        page.goto(server.url)
        page.locator(".scroll").evaluate("sheet => sheet.scrollTo(40, 90)")
        whist("bid 1")
        expect(page.locator(".turn")).to_contain_text("1 bid so far")
        assert page.locator(".scroll").evaluate(place) == [40, 90]
