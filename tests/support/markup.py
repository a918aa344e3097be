"""Checks on a page's HTML."""

import re


def stands_alone(page):
    """Whether it has no script and no address. A hash in its policy may hold slashes by chance."""
    return "<script" not in page and "//" not in re.sub(r"sha256-[\w+/]{43}=", "", page)
