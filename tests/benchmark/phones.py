"""Timing a tap, from the keeper's page to others in Chromium."""

import time
from contextlib import contextmanager
from functools import partial

from tests.support.chromium import chromium
from tests.support.phones import button, key, press

# Resolves, by the machine's clock, once the page has been changed and laid out.
_WATCH = """(part) => { window.updated = new Promise((done) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    document.body.getBoundingClientRect();
    done(Date.now());
  });
  const changes = {subtree: true, childList: true, characterData: true};
  watcher.observe(document.getElementById(part), changes);
}) }"""
_TAP = "(button) => { const now = Date.now(); button.click(); return now; }"
_REST = 0.7  # For the pages to settle.
_TAP_ALLOWANCE = 0.1  # So that the server's limit on taps is never reached.


@contextmanager
def tapping(server, names):
    """Gives a trial: it taps a bid and undoes it, and returns the seconds that the bid took."""

    def timed(target):
        return _timed(target, watched)

    def trial():
        seconds = timed(key(keeper, 1))
        timed(keeper.locator(".undo"))
        return seconds

    with chromium() as browser:
        opened = partial(_opened, browser)
        keeper, seats = opened(server.keeper), [opened(server.invite) for _name in names]
        for page, name in zip(seats, names, strict=True):
            press(page, name)
        boards = [opened(server.url) for _page in range(12 - len(names))]
        watched = dict.fromkeys(seats, "boxes") | dict.fromkeys(boards, "round")
        yield trial


@contextmanager
def tapping_in_a_night(server):
    """Gives a trial: Table 1's keeper scores a round, which the TV shows, and undoes it."""

    def trial():
        seconds = _timed(button(keeper, "Accept the rest"), watched)
        _timed(keeper.locator(".undo"), watched)
        return seconds

    with chromium() as browser:
        keeper, *_others = (_opened(browser, table["keeper"]) for table in server.tables)
        seats = [_opened(browser, server.tables[0]["invite"]) for _seat in range(5)]
        for place, page in enumerate(seats):
            page.locator("#panel button").nth(place).click()
        tv = _opened(browser, server.url, 1920, 1080)
        watched = dict.fromkeys(seats, "boxes") | {tv: "heading"}
        press(keeper, 0, 0, 0, 0, 0, "Count the tricks", keeper.locator(".numbers button").last)
        yield trial


def _opened(browser, url, width=390, height=844):
    page = browser.new_context(viewport={"width": width, "height": height}).new_page()
    page.goto(url)
    return page


def _timed(target, watched):
    """The seconds from tapping until that part of each page has changed."""
    for page, part in watched.items():
        page.evaluate(_WATCH, part)
    time.sleep(_REST)
    start = target.evaluate(_TAP)
    time.sleep(_REST)
    return (max(page.evaluate("updated") for page in watched) - start) / 1000


def answered(phone, aim):
    """The seconds from sending a tap until it is saved, answered, and its page drawn again."""
    tap = aim(phone)
    start = time.perf_counter()
    status, said = phone.send(tap)
    phone.get("now")
    seconds = time.perf_counter() - start
    assert status == 200, said
    phone.tap("undo")
    time.sleep(_TAP_ALLOWANCE)
    return seconds


def a_bid(phone):
    return phone.aim("write", 1)


def up_to_the_last_count(phone):
    """Everyone bids none, and all but the last to count win none."""
    players = len(phone.pad["rounds"][0]["tiles"])
    for part, taps in ("bids", players), ("tricks", players - 1):
        for _tap in range(taps):
            phone.tap("write", 0, part=part)


def the_last_count(phone):
    return phone.aim("write", phone.pad["rounds"][0]["cards"], part="tricks")
