"""A running `whist serve`, and plain HTTP to it on loopback."""

import http.client
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support.commands import COMMAND


@contextmanager
def serving(port=0):
    """The process, with the address that it printed as `url`."""
    command = [*COMMAND, "serve", "--port", str(port)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            server.url = server.stdout.readline().strip()
            yield server
        finally:
            server.kill()


def fetch(url, path=None, method="GET"):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=30)
    connection.request(method, path or parts.path, headers={"Connection": "close"})
    return connection.getresponse()


def next_board(stream):
    """The content of the next board event."""
    while (line := stream.readline()) != b"event: board\n":
        assert line, "the stream ended"
    return b"".join(iter(stream.readline, b"\n")).decode()
