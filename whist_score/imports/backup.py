"""Reading our own JSON."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from whist_score.errors import InvalidInput, within
from whist_score.exports.to_json import BACKUP_FORMAT
from whist_score.game import events, journal
from whist_score.game.journal import Game
from whist_score.game.names import clean_name, clean_note
from whist_score.game.replay import apply
from whist_score.i18n import _
from whist_score.rules.scoring import check_scoring
from whist_score.store import codec


def backup_games(text: str, track: Callable[[Sequence[Any]], Iterable[Any]]) -> list[Game]:
    """Reads an export, or a game's own file from a data folder."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(_("This is not valid JSON: {reason}."), reason=error) from None
    match whole:
        case {"format": str(name), "format_version": version, "games": [*documents]} if (
            name == BACKUP_FORMAT
        ):
            codec.check_version(version)
        case {"game": {"1": document}}:
            documents = [document]
        case _:
            raise InvalidInput(_("This JSON was not written by 'whist export'."))
    games = []
    for number, document in enumerate(track(documents), 1):
        with within(_("game {number} of the file").format(number=number)):
            games.append(_checked(codec.decode(document)))
    return games


def _checked(game: Game) -> Game:
    """Hold a file from elsewhere to the limits that typing the game in would have met."""
    for name in game.setup.players:
        clean_name(name)
    clean_note(game.setup.title)
    tables = {(game.state.coming, len(game.state.seats))}
    if game.undone:
        for entry, before in journal.steps(game):
            after = apply(before, entry.event)
            tables.add((after.coming, len(after.seats)))
    for entry in game.entries + game.undone:
        if isinstance(entry.event, events.Join | events.Rename):
            clean_name(entry.event.name)
        elif isinstance(entry.event, events.Adjust):
            clean_note(entry.event.why)
    for sizes, players in {(frozenset(sizes), players) for sizes, players in tables}:
        check_scoring(game.state.rules.scoring, sizes, players)
    return game
