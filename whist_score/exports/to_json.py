"""Games as JSON, entry for entry: the lossless export."""

import io
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from whist_score.game.journal import Game
from whist_score.store import codec
from whist_score.views import data

BACKUP_FORMAT = "whist-score"
_START = f'{{"format":"{BACKUP_FORMAT}",'


def backup_bytes(games: Iterable[Game], ascii_only: bool) -> bytes:
    """One game to a line. The totals are for other programs, and are not read back."""
    content = io.BytesIO()
    head = f'{_START}"format_version":{codec.FORMAT_VERSION},"games":[\n'
    content.write(head.encode())
    for number, game in enumerate(games):
        about = {"game": game.id, "state": game.state.outcome, "totals": data.totals(game.state)}
        line = codec.compact(about | codec.encode(game), ascii_only)
        content.write(f",\n{line}".encode() if number else line.encode())
    content.write(b"\n]}\n")
    return content.getvalue()


def games_in(path: Path) -> int:
    """How many games a file holds, if it is a backup as written here."""
    with suppress(OSError), path.open("rb") as file:
        if file.read(len(_START)) == _START.encode():
            return sum(line.startswith(b'{"game":') for line in file)
    return 0
