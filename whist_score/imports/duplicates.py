"""Which of the games read are stored already."""

import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from whist_score import scorer
from whist_score.game.events import Part
from whist_score.game.journal import Game, Version
from whist_score.game.names import mended_names
from whist_score.game.replay import apply, replay
from whist_score.game.state import State
from whist_score.game.versions import as_game, versions
from whist_score.history.summary import Summary, digest, fingerprint
from whist_score.i18n import _
from whist_score.imports.pipeline import SHEET_UID, Reading
from whist_score.store import codec


class Sorter:
    """A game is known by its uid. One from someone's own sheet is also known by its content."""

    def __init__(self, stored: Sequence[Summary]) -> None:
        self.notes: list[str] = []
        self._ids = {each.uid: each.game for each in stored}
        self._new: dict[str, bytes] = {}  # Packed, since there may be very many.
        self._alike: dict[str, list[str]] = {}  # Uids, by content.
        for each in stored:
            self._alike.setdefault(each.fingerprint, []).append(each.uid)

    def sort(self, reading: Reading) -> Iterator[tuple[Game, str | None]]:
        """Each game with None if it is new; else with its stored id, or "" if it came earlier."""
        # Two equal games in one file are two games, so each known one answers for only one.
        claimed = set() if reading.ours else {game.setup.uid for game in reading.games}
        for game in reading.games:
            uid, content = game.setup.uid, fingerprint(game.state, game.date)
            if reading.ours or not uid.startswith(SHEET_UID):
                uid = self._uid_of(game)
            elif not self._is_known(uid):
                uid = next(
                    (twin for twin in self._alike.get(content, ()) if twin not in claimed), uid
                )
            claimed.add(uid)
            if self._is_known(uid):
                yield game, self._ids.get(uid, "")
                continue
            game = game._replace(setup=game.setup._replace(uid=uid))
            self._new[uid] = zlib.compress(codec.compact(codec.encode(game)).encode(), 1)
            self._alike.setdefault(content, []).append(uid)
            yield game, None

    def _is_known(self, uid: str) -> bool:
        return uid in self._ids or uid in self._new

    def _uid_of(self, game: Game) -> str:
        """That of the known game which holds it, or else one of its own."""
        uid = game.setup.uid
        while self._is_known(uid):
            known = (
                scorer.load(self._ids[uid])
                if uid in self._ids
                else codec.decode(json.loads(zlib.decompress(self._new[uid])))
            )
            if _holds(known, game):
                return uid
            uid = digest([uid, game.entries])
        if uid != game.setup.uid:
            self.notes.append(_diverged(self._ids.get(game.setup.uid, "")))
        return uid


def _diverged(game_id: str) -> str:
    if not game_id:
        return _("Two versions of one game were given, and each counts as a game.")
    return _(
        "This holds another version of game {game}. Both are kept: 'whist delete' removes one."
    ).format(game=game_id)


def _holds(known: Game, game: Game) -> bool:
    """Whether `game` is the known one, as it is or as it was on its way there.

    Rounds that `game` has undone or set aside count too, where they go further than the known one.
    """
    if not _passes_through(known, game.state):
        return False
    further = [end for end in _other_ends(game) if len(end.state.rounds) > len(known.state.rounds)]
    return all(
        any(_passes_through(own, end.state) for own in _other_ends(known)) for end in further
    )


def _other_ends(game: Game) -> Iterator[Game]:
    """The game with everything redone, and likewise each version set aside."""
    lines = [game.entries + game.undone] if game.undone else []
    for line in [*lines, *(each.rest for each in versions(game))]:
        yield as_game(game, Version(game.setup.started, 0, 0, 0, line))


def _passes_through(game: Game, state: State) -> bool:
    if _is_stage(state, game.state, None):
        return True
    stages = accumulate((entry.event for entry in game.entries), apply, initial=replay(game.setup))
    return any(_is_stage(state, stage, following) for stage, following in pairwise(stages))


def _is_stage(state: State, stage: State, following: State | None) -> bool:
    """Whether the two are alike, but that `stage` may be further on in the round in play."""
    done = len(state.rounds)
    if done != len(stage.rounds) or _story(state) != _story(stage):
        return False
    # Counts made in turn are not kept apart once their round is scored.
    scored = following.rounds[done:] if following else ()
    counts = scored[0].values(Part.TRICKS) if scored else stage.counts
    return (
        state.bids.items() <= stage.bids.items()
        and state.counts.items() <= counts.items()
        and state.noted_trump in (None, stage.noted_trump)
        and state.waiting == stage.waiting[: len(state.waiting)]
    )


def _story(state: State) -> object:
    """All of a state that a sheet keeps too, outside the round in play."""
    rounds = [(each.cards, each.plays, each.trump) for each in state.rounds]
    changes = [(each.after_round, each.player, each.points) for each in state.adjustments]
    table = state.order, sorted(state.away), state.sizes, state.endless
    return mended_names(state.names), rounds, changes, table, state.outcome
