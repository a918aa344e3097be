"""Timing a tap, from the keeper's page to twelve others in Chromium."""

import time
from contextlib import contextmanager

from tests.support.chromium import chromium
from tests.support.phones import button

# Resolves, by the machine's clock, once the page has been changed and laid out.
_WATCH = """() => { window.updated = new Promise((done) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    document.body.getBoundingClientRect();
    done(Date.now());
  });
  watcher.observe(document.getElementById("round"), {subtree: true, childList: true});
}) }"""
_TAP = "(button) => { const now = Date.now(); button.click(); return now; }"
_REST = 0.7  # For the pages to settle.


@contextmanager
def tapping(server, names):
    """Gives a trial: it taps a bid and undoes it, and returns the seconds that the bid took."""

    def opened(url):
        page = browser.new_context(viewport={"width": 390, "height": 844}).new_page()
        page.goto(url)
        return page

    def timed(target):
        for page in others:
            page.evaluate(_WATCH)
        time.sleep(_REST)
        start = target.evaluate(_TAP)
        time.sleep(_REST)
        return (max(page.evaluate("updated") for page in others) - start) / 1000

    def trial():
        seconds = timed(keeper.locator('.player button[value="1"]').first)
        timed(keeper.locator(".bar button").first)
        return seconds

    with chromium() as browser:
        keeper, others = opened(server.keeper), [opened(server.invite) for _name in names]
        for page, name in zip(others, names, strict=True):
            button(page, name).click()
        others += [opened(server.url) for _page in range(12 - len(names))]
        yield trial


def answered(phone):
    """The seconds from sending a bid until it is saved, answered, and its page drawn again."""
    tap = phone.aim("write", 1)
    start = time.perf_counter()
    status, said = phone.send(tap)
    phone.get("now")
    seconds = time.perf_counter() - start
    assert status == 200, said
    phone.tap("undo")
    return seconds
