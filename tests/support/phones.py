"""Phones: as plain HTTP clients that send what the page offers, and as pages in Chromium."""

import html
import json
import re
import time
from itertools import count
from urllib.parse import urlsplit

from tests.support.serving import fetch

_IDS = count(1)
_BOUNCE_MILLISECONDS = 120


class Phone:
    def __init__(self, url):
        self.url, self.path = url, urlsplit(url).path
        with fetch(url) as response:
            self.cookie = response.headers["Set-Cookie"].partition(";")[0]

    def get(self, rest=""):
        with fetch(self.url, self.path + rest, headers={"Cookie": self.cookie}) as response:
            return response.read().decode()

    @property
    def parts(self):
        return json.loads(self.get("now"))["parts"]

    @property
    def pad(self):
        return _pad_in(self.parts)

    @property
    def text(self):
        """The sentences of its pad, and what the server has drawn beside it."""
        parts = self.parts
        drawn = html.unescape(re.sub("<[^>]*>", " ", parts["panel"] + parts["result"]))
        return " ".join(" ".join([*_sentences(_pad_in(parts)), drawn]).split())

    def box(self, player, part="bids"):
        (tile,) = (tile for tile in self.pad["rounds"][0]["tiles"] if tile["player"] == player)
        return tile["boxes"][part]

    def aim(self, action, value=None, **where):
        """The tap that the page would send now."""
        parts = self.parts
        pad = _pad_in(parts)
        drawn = re.findall(r'data-tap="([^"]*)"', parts["panel"])
        offered = [json.loads(html.unescape(tap)) for tap in drawn]
        offered += [button["tap"] for button in _buttons(pad)] + [*_taps_on_rounds(pad)]
        for tap in offered:
            if tap["action"] == action and where.items() <= tap.items():
                return tap | {"value": value, "id": str(next(_IDS)), "after": pad["last_tap"]}
        raise AssertionError(f"no {action} {where} in: {self.text}")

    def send(self, *taps, **headers):
        """The status, and what is said."""
        usual = {"Origin": self.url.removesuffix(self.path), "Content-Type": "application/json"}
        headers = {k: v for k, v in (usual | {"Cookie": self.cookie} | headers).items() if v}
        body = taps[0] if isinstance(taps[0], bytes) else json.dumps(taps)
        with fetch(self.url, self.path + "tap", "POST", body, headers) as response:
            answer = json.loads(response.read())
        assert (answer["saved"] == len(taps)) == (response.status == 200)
        return response.status, answer["said"]

    def tap(self, action, value=None, **where):
        status, said = self.send(self.aim(action, value, **where))
        assert status == 200, said
        return said


def _pad_in(parts):
    return json.loads(html.unescape(parts["pad"]))


def _buttons(pad):
    in_the_bar = [pad[name] for name in ("undo", "cancel", "force", "onward") if pad[name]]
    prompt = pad["prompt"] or pad["news"] or {"buttons": []}
    return in_the_bar + pad["tools"] + prompt["buttons"]


def _sentences(pad):
    seat = pad["seat"] or {}
    yield from (seat.get(name, "") for name in ("standing", "wanted"))
    for played in pad["rounds"][:1]:
        yield from (played["facts"], played["trump"], pad["alarm"], pad["leads"])
    yield (pad["prompt"] or pad["news"] or {"text": ""})["text"]
    yield from (f"{button['label']} {button['note']}" for button in _buttons(pad))


def _taps_on_rounds(pad):
    """Those that the page's script makes up, with the usual part and its empty boxes first."""
    usual = "tricks" if pad["counting"] else "bids"
    if pad["screen"] == "correction":
        usual = pad["placed"][0]
    elif pad["parts"]:
        usual = pad["parts"][0]
    for played in filter(None, [*pad["rounds"][:1], pad["scored"]]):
        on_round = {"fingerprint": played["fingerprint"], "round": played["number"]}
        counts = ",".join(tile["boxes"]["tricks"]["was"] for tile in played["tiles"])
        yield on_round | {"action": "count"}
        yield on_round | {"action": "accept", "was": counts}
        own = pad["seat"] and pad["seat"]["player"]
        tiles = [tile for tile in played["tiles"] if own in (None, tile["player"])]
        for part in (usual, "bids", "tricks", "bonus"):
            for tile in sorted(tiles, key=lambda tile: bool(tile["boxes"][part]["was"])):
                box = {"part": part, "player": tile["player"], "was": tile["boxes"][part]["was"]}
                box["in_draft"] = pad["screen"] == "correction"
                yield from (on_round | box | {"action": action} for action in ("write", "clear"))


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


def key(page, value):
    return page.locator(".numbers button").nth(int(value))


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_text(name, exact=True))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settled(page):
    """Waits until every tap is answered, and on the page."""
    deadline = time.monotonic() + 120
    while page.evaluate("taps.waiting.length"):
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def press(page, *targets, force=False):
    """Numbers, or buttons by name, no quicker than a finger. `force` presses one that is idle."""
    for target in targets:
        if isinstance(target, int):
            target = key(page, target)
        elif isinstance(target, str):
            target = button(page, target)
        target.click(force=force)
        page.wait_for_timeout(_BOUNCE_MILLISECONDS)
