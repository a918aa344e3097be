"""The real program in a pseudo-terminal, seen through a terminal emulator."""

import os
import shlex
import time

import pexpect
import pyte

from tests.support.commands import COMMAND


class Terminal:
    def __init__(self, line, columns=80, rows=24, env=None, command=COMMAND):
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        inherited = {
            key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")
        }
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], *shlex.split(line)],
            dimensions=(rows, columns),
            env=inherited | {"TERM": "xterm-256color"} | (env or {}),
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.child.send(keys)
        return self

    def key(self, keys):
        """An action's letter with Enter, and then the rest."""
        return self.send(keys[0] + "\r" * keys[0].isalpha() + keys[1:])

    def read(self, seconds):
        """False once the program has ended."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.feed(data)
        return True

    def feed(self, data):
        self.raw += data
        self._stream.feed(data)

    def shows(self, *wanted):
        """Wait for all of these, ignoring line breaks and padding."""
        deadline = time.monotonic() + 30
        while not all(each in " ".join(self.text.split()) for each in wanted):
            assert self.read(0.05) and time.monotonic() < deadline, f"{wanted}\n{self.text}"
        return self

    def rest(self, seconds=0.35):
        """Pause as a person would after a surprise, and take in what is drawn meanwhile."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.read(0.02)
        return self

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def exit_code(self):
        deadline = time.monotonic() + 30
        while self.read(0.05):
            assert time.monotonic() < deadline, self.text
        self.child.close()
        return self.child.exitstatus
