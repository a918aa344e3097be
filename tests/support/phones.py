"""Phones: as plain HTTP clients that send what the page offers, and as pages in Chromium."""

import html
import json
import re
from itertools import count
from urllib.parse import urlsplit

from tests.support.serving import fetch

_IDS = count(1)
_OFFERED = re.compile(r'data-tap="([^"]*)"(?: data-was="([^"]*)")?')


class Phone:
    def __init__(self, url):
        self.url, self.path = url, urlsplit(url).path
        with fetch(url) as response:
            self.cookie = response.headers["Set-Cookie"].partition(";")[0]

    def get(self, rest=""):
        with fetch(self.url, self.path + rest, headers={"Cookie": self.cookie}) as response:
            return response.read().decode()

    @property
    def panel(self):
        return json.loads(self.get("now"))["parts"]["panel"]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.panel)).split())

    def aim(self, action, value=None, **where):
        """The tap that the page would send now."""
        for text, was in _OFFERED.findall(self.panel):
            tap = json.loads(html.unescape(text))
            if tap["action"] == action and where.items() <= tap.items():
                return tap | {"value": value, "was": was, "id": str(next(_IDS))}
        raise AssertionError(f"no {action} {where} in: {self.text}")

    def send(self, tap, **headers):
        """The status, and what is said."""
        usual = {"Origin": self.url.removesuffix(self.path), "Content-Type": "application/json"}
        headers = {k: v for k, v in (usual | {"Cookie": self.cookie} | headers).items() if v}
        body = tap if isinstance(tap, bytes) else json.dumps(tap)
        with fetch(self.url, self.path + "tap", "POST", body, headers) as response:
            answer = json.loads(response.read())
        assert answer["saved"] == (response.status == 200)
        return response.status, answer["said"]

    def tap(self, action, value=None, **where):
        status, said = self.send(self.aim(action, value, **where))
        assert status == 200, said
        return said


def act(phone, word, *answers):
    """Picks an action from the keeper's menu, and types each answer."""
    said = phone.tap("act", text=word)
    for answer in answers:
        status, said = phone.send(phone.aim("answer") | {"text": answer})
        assert status == 200, said
    return said


def seated(url, player):
    phone = Phone(url)
    phone.tap("take", player=player)
    return phone


def number(page, row, value):
    return page.get_by_role("group", name=row, exact=True).locator(f'button[value="{value}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
