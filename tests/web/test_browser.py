"""The board, in headless Chromium on loopback."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.support.commands import EXAMPLE, ROOT, posix_only
from tests.support.serving import serving
from tests.views.tables import NAMES, begun, entered, played, store
from whist_score.game.events import Bids

BROKEN_WORDS = """[...document.querySelectorAll("bdi, p, b")].flatMap((element) =>
  [...element.childNodes].filter((node) => node.nodeType === 3).flatMap((node) =>
    [...node.data.matchAll(/\\p{L}+/gu)].filter((word) => {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map((word) => word[0])))"""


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
    assert all(url.startswith(server.url) for url in requests) and not complaints


@pytest.mark.parametrize(("players", "letters"), [(4, 40), (7, 30), (12, 20), (12, 40)])
def test_a_tv_shows_the_turn_and_every_total_in_the_last_rounds(open_page, players, letters):
    names = [f"{name} de Albuquerque Maranhão"[:letters].strip() for name in NAMES[:players]]
    game = begun(names, title="Wm " * 60)
    store(entered(played(game, len(game.state.sizes) - 2), Bids((0,) * (players - 1))))
    with serving(env={"WHIST_LANG": "pt"}) as server:
        for size in (1920, 1080), (1280, 720), (1024, 768):
            page = open_page(server.url, *size)
            shown = page.locator(".standings .total, .turn, .bids b").all()
            assert len(shown) == 2 * players + 1
            for each in shown:
                expect(each).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("players", [3, 4, 5, 6, 8, 12])
def test_a_tv_shows_every_column_of_the_sheet_whole(open_page, players):
    store(played(begun(NAMES[:players], deck=156, max_cards=12), 20))
    cut = """all => all.filter(each => each.scrollWidth > each.clientWidth + 1
      || each.getBoundingClientRect().right > innerWidth).length"""
    with serving(env={"WHIST_LANG": "pt"}) as server:
        for size in (1920, 1080), (1280, 720), (1024, 768):
            page = open_page(server.url, *size)
            assert page.locator(".sheet .scroll, .sheet td").evaluate_all(cut) == 0, size


@pytest.mark.parametrize("size", [(360, 740), (390, 844), (932, 430)], ids=str)
def test_a_phone_has_text_to_read_and_whole_words(open_page, size):
    store(entered(played(begun(NAMES), 5), Bids((0,) * 11)))
    with serving("--play", env={"WHIST_LANG": "pt"}) as server:
        for url in server.url, server.keeper, server.invite:
            page = open_page(url, *size)
            assert page.evaluate("getComputedStyle(document.body).fontSize") == "16px"
            assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
            assert page.evaluate(BROKEN_WORDS) == []


def test_the_script_and_the_tvs_styles_are_old_enough():
    templates = ROOT / "whist_score" / "views" / "html" / "templates"
    script = re.sub(r"//.*", "", (templates / "live.js").read_text())
    assert not re.search(r"\?\.|\?\?|=>|`|\.\.\.|\b(let|const|class|async|of)\b", script)
    styles = re.sub(r"/\*.*?\*/", "", (templates / "live.css").read_text())
    assert not re.search(r":(is|has|where)\(|[ (](min|max|clamp)\(|inset|-(block|inline):", styles)


@pytest.mark.parametrize("lacks", ["window.WebSocket", "JSON.parse"])
def test_a_browser_that_lacks_something_still_keeps_up(table, browser, lacks):
    with serving() as server, browser.new_page() as page:
        page.add_init_script(f"{lacks} = undefined")
        page.goto(server.url)
        table("bid 1")
        expect(page.locator(".turn")).to_contain_text("Caio bids next")


def test_ten_tabs_of_one_browser_all_follow(table, open_page):
    with serving() as server:
        context = open_page(server.url).context
        for _tab in range(9):
            context.new_page().goto(server.url)
        table("bid 1")
        for page in context.pages:
            expect(page.locator(".turn")).to_contain_text("Caio bids next")


def test_a_page_outlasts_a_restart_but_not_a_new_address(table, open_page):
    with serving() as server:
        page = open_page(server.url)
    expect(page.locator("#lost")).to_be_visible()
    table("bid 1")
    with serving(port=server.port):
        expect(page.locator(".turn")).to_contain_text("Caio bids next")
        expect(page.locator("#lost")).to_be_hidden()
    with serving("--new-address", port=server.port):
        expect(page.locator("body")).to_contain_text("Ask the scorekeeper for the new code")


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


@pytest.mark.parametrize("anchors", [True, False], ids=["anchoring", "no anchoring"])
@pytest.mark.parametrize("down", [0, 200])
def test_the_row_being_read_stays_put_and_the_focus_too(whist, open_page, anchors, down):
    store(played(begun(NAMES[:5]), 16))
    with serving() as server:
        page = open_page(server.url, 360, 500)
        sheet = page.locator(".scroll").element_handle()
        if not anchors:
            page.evaluate("document.styleSheets[0].insertRule('* { overflow-anchor: none }')")
        sheet.evaluate(f"e => {{ e.focus(); e.scrollIntoView(); e.scrollTo(40, {down}) }}")
        row = page.locator('.sheet tr[data-key="11"]').element_handle()
        place = row.bounding_box()["y"]
        steps = [("bid 1", "1 bid so far"), ("bid 1 1 1 1", "leads"), ("tricks 3 0 0 0 0", "bids")]
        for line, turn in steps:
            whist(line)
            expect(page.locator(".turn")).to_contain_text(turn)
            assert row.bounding_box()["y"] == pytest.approx(place, abs=1.5)
        assert sheet.evaluate("e => e === document.activeElement && e.scrollLeft") == 40
