"""A running `whist serve`, and plain HTTP to it on loopback."""

import http.client
import json
import os
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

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


def next_board(stream):
    """The content of the next board event."""
    while (line := stream.readline()) != b"event: board\n":
        assert line, "the stream ended"
    return b"".join(iter(stream.readline, b"\n")).decode()
