"""A running `whist serve`, and plain HTTP to it on loopback."""

import http.client
import json
import os
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from wsproto import ConnectionType, WSConnection
from wsproto.events import Ping, Request, TextMessage

from tests.support.commands import COMMAND


@contextmanager
def serving(*options, port=0, env=None):
    """The process, with its `port`, and its links as `url`, `keeper` and `invite`."""
    command = [*COMMAND, "serve", "--json", "--port", str(port), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | (env or {}), **pipes) as server:
        try:
            vars(server).update(json.loads(server.stdout.readline()))
            server.port = urlsplit(server.url).port
            yield server
        finally:
            server.kill()


def fetch(url, path=None, method="GET", body=None, headers=None):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=30)
    connection.request(method, path or parts.path, body, {"Connection": "close"} | (headers or {}))
    return connection.getresponse()


@contextmanager
def listening(url):
    """What a page's WebSocket brings: each call waits for a change, and gives its HTML."""
    parts, link = urlsplit(url), WSConnection(ConnectionType.CLIENT)
    assert parts.hostname == "127.0.0.1"

    def changes():
        text = ""
        while data := connection.recv(1 << 16):
            link.receive_data(data)
            for event in link.events():
                if isinstance(event, Ping):
                    connection.sendall(link.send(event.response()))
                if isinstance(event, TextMessage):
                    text += event.data
                    if event.message_finished:
                        changed, text = json.loads(text)["parts"], ""
                        yield from ["".join(changed.values())] if changed else []

    with socket.create_connection((parts.hostname, parts.port), 30) as connection:
        origin = [(b"origin", f"http://{parts.netloc}".encode())]
        connection.sendall(link.send(Request(parts.netloc, parts.path + "socket", [], origin)))
        yield changes().__next__
