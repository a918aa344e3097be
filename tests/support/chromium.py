"""Headless Chromium, kept off the network."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--disable-gpu", "--no-proxy-server"),
]


def launched(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launched(playwright)
