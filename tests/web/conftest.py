import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import CHROMIUM, launched

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    if not CHROMIUM:
        pytest.skip("no Chromium on the PATH: browser not tested")
    with launched(playwright) as chromium:
        yield chromium


@pytest.fixture
def open_page(browser):
    """Opens a link on a phone of its own. No page may throw, or break its own policy."""
    contexts, faults = [], []

    def opened(url, width=360, height=740, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
