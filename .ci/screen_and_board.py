"""Opens the table screen of the `whist` given, starts its board, and reads the board's page."""

import os
import pty
import re
import signal
import sys
import termios
from http.client import HTTPConnection

child, terminal = pty.fork()
if not child:
    os.execve(sys.argv[1], ["whist", "play", "--game", "1"], os.environ | {"TERM": "xterm"})
signal.alarm(60)
termios.tcsetwinsize(terminal, (40, 100))


def wait_for(pattern: str) -> re.Match[str]:
    seen = ""
    while not (found := re.search(pattern, seen)):
        seen += os.read(terminal, 65536).decode(errors="ignore")
    return found


wait_for("GAME OVER")
os.write(terminal, b"b\r")
wait_for("phones")
os.write(terminal, b"n\r")
port, path = wait_for(r"127\.0\.0\.1:(\d+)(/[\w-]+/)").groups()
board = HTTPConnection("127.0.0.1", int(port))
board.request("GET", path)
assert "Bia wins" in board.getresponse().read().decode()
os.kill(child, signal.SIGTERM)
print("The screen and the board work.")
