"""Games as JSON, entry for entry: the lossless export."""

from collections.abc import Iterable

from whist_score.game.journal import Game
from whist_score.store import codec
from whist_score.views import data

BACKUP_FORMAT = "whist-score"


def backup_text(games: Iterable[Game]) -> str:
    """One game to a line. The totals are for other programs, and are not read back."""
    lines = []
    for game in games:
        about = {"game": game.id, "state": game.state.outcome, "totals": data.totals(game.state)}
        lines.append(codec.compact(about | codec.encode(game)))
    head = f'{{"format":"{BACKUP_FORMAT}","format_version":{codec.FORMAT_VERSION},"games":[\n'
    return head + ",\n".join(lines) + "\n]}\n"
