"""Which of the games read are stored already."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from whist_score import scorer
from whist_score.game.events import Part
from whist_score.game.journal import Game
from whist_score.game.state import State
from whist_score.history.summary import Summary, digest, fingerprint
from whist_score.i18n import _
from whist_score.imports.pipeline import SHEET_UID, Reading


class Sorted(NamedTuple):
    new: list[Game]
    known: list[tuple[Game, str]]  # Each with its stored id, or "" if it came earlier in this run.
    notes: list[str]


def sort_out(readings: Iterable[Reading], stored: Sequence[Summary]) -> Sorted:
    """A game is known by its uid. One from someone's own sheet is also known by its content."""
    result = Sorted([], [], [])
    ids = {each.uid: each.game for each in stored}
    added: dict[str, Game] = {}
    alike: dict[str, list[str]] = {}
    for each in stored:
        alike.setdefault(each.fingerprint, []).append(each.game)
    for reading in readings:
        # Two equal games in one file are two games, so each stored one answers for only one.
        claimed = {ids[game.setup.uid] for game in reading.games if game.setup.uid in ids} - {""}
        fresh = []
        for game in reading.games:
            uid, content = game.setup.uid, fingerprint(game.state, game.date)
            by_content = uid.startswith(SHEET_UID) and not reading.ours
            if uid in ids and not by_content:
                earlier = added.get(uid) or scorer.load(ids[uid])
                if not _contains(earlier, game):
                    if (other := digest([uid, game.entries])) not in ids:
                        result.notes.append(_diverged(ids[uid]))
                    uid = other
            twins = [twin for twin in alike.get(content, ()) if twin not in claimed]
            if uid in ids:
                result.known.append((game, ids[uid]))
            elif by_content and twins:
                claimed.add(twins[0])
                result.known.append((game, twins[0] if twins[0].isdigit() else ""))
            else:
                ids[uid], added[uid] = "", game._replace(setup=game.setup._replace(uid=uid))
                result.new.append(added[uid])
                fresh.append((content, f"new {uid}"))
        for content, name in fresh:
            alike.setdefault(content, []).append(name)
    return result


def _diverged(game_id: str) -> str:
    if not game_id:
        return _("Two versions of one game were given, and each counts as a game.")
    return _(
        "This holds another version of game {game}. Both are kept: 'whist delete' removes one."
    ).format(game=game_id)


def _contains(stored: Game, game: Game) -> bool:
    """Whether `game` is the stored one, as it is now or as it once was."""
    if (stored.entries + stored.undone)[: len(game.entries)] == game.entries:
        return True
    if game.state.over and not stored.state.over:
        return False
    return all(
        whole[: len(part)] == part
        for whole, part in zip(_story(stored.state), _story(game.state), strict=True)
    )


def _story(state: State) -> tuple[list[object], list[object]]:
    names = state.names
    plays: list[object] = []
    for each in state.rounds:
        plays += [state.named(each.values(part)) for part in Part]
    changes: list[object] = [(names[each.player], each.points) for each in state.adjustments]
    return plays, changes
