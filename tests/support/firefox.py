"""The system's Firefox, headless and kept off the network, driven by WebDriver BiDi."""

import json
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from wsproto import ConnectionType, WSConnection
from wsproto.events import Request, TextMessage

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


class Tab:
    def __init__(self, connection, port):
        self._connection, self._link = connection, WSConnection(ConnectionType.CLIENT)
        connection.sendall(self._link.send(Request(f"127.0.0.1:{port}", "/session")))
        self._link.receive_data(connection.recv(1 << 16))
        list(self._link.events())
        self._call("session.new", capabilities={})
        self._id = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def evaluate(self, script):
        wrapped, target = f"JSON.stringify([{script}])", {"context": self._id}
        found = self._call("script.evaluate", expression=wrapped, target=target, awaitPromise=False)
        return json.loads(found["result"]["value"])[0]

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._call("input.performActions", context=self._id, actions=[mouse])

    def _call(self, method, **params):
        request, text = json.dumps({"id": 1, "method": method, "params": params}), ""
        self._connection.sendall(self._link.send(TextMessage(request)))
        while data := self._connection.recv(1 << 16):
            self._link.receive_data(data)
            for event in self._link.events():
                text += event.data
                if event.message_finished:
                    assert "result" in json.loads(text), text
                    return json.loads(text)["result"]
        raise AssertionError("Firefox hung up")


@contextmanager
def firefox(profile):
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in OFFLINE.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
    ) as run:
        try:
            said = (
                re.search(r"BiDi listening on ws://127.0.0.1:(\d+)", line) for line in run.stderr
            )
            port = int(next(filter(None, said))[1])
            with socket.create_connection(("127.0.0.1", port), 120) as connection:
                yield Tab(connection, port)
        finally:
            run.terminate()
