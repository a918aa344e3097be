"""The board and the exported page, in headless Chromium on loopback."""

import shutil
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import EXAMPLE, posix_only
from tests.support.serving import serving

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--disable-gpu", "--no-proxy-server"),
]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH: browser not tested")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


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


@pytest.mark.parametrize("options", ["", "--blank"])
def test_an_exported_page_prints_on_one_sheet(whist, browser, options):
    whist("new Ana Bia Caio Davi")
    whist.play(EXAMPLE[:3])
    whist(f"export page.html {options}")
    with browser.new_page() as page:
        page.goto(Path("page.html").resolve().as_uri())
        expect(page.locator(".sheet table")).to_have_css("border-collapse", "collapse")
        assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
