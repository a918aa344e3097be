"""Which of the games read are stored already."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise

from whist_score import scorer
from whist_score.game.events import Part
from whist_score.game.journal import Game, Version
from whist_score.game.names import mended_names, person
from whist_score.game.replay import apply, replay
from whist_score.game.state import State
from whist_score.game.versions import as_game, versions
from whist_score.history.summary import Summary, digest, fingerprint, trail
from whist_score.i18n import _
from whist_score.imports.pipeline import SHEET_UID, Incoming
from whist_score.store import codec

_VERSION_MARK = "~"  # In a uid, what follows it tells one version of a game from the others.


class Sorter:
    """A game is known by its uid. One from someone's own sheet is also known by its content."""

    def __init__(self, stored: Sequence[Summary]) -> None:
        self.notes: list[str] = []
        self._ids = {each.uid: each.game for each in stored}
        self._new: dict[str, bytes] = {}  # Packed, since there may be very many.
        self._alike: dict[str, list[str]] = {}  # Uids, by content.
        self._versions: dict[str, list[str]] = {}  # Uids, by that of the original game.
        self._results: dict[str, list[Summary]] = {}  # By date and totals.
        for each in stored:
            totals = ((line.name, line.total) for line in each.players)
            self._results.setdefault(_result(each.date, totals), []).append(each)
            self._versions.setdefault(_original(each.uid), []).append(each.uid)
            self._alike.setdefault(each.fingerprint, []).append(each.uid)

    def sort(self, reading: Incoming) -> Iterator[tuple[Game, str | None]]:
        """Each game with None if it is new; else with its stored id, or "" if it came earlier."""
        # Two equal games in one file are two games, so each known one answers for only one.
        claimed = {*reading.uids}
        for game in reading.games:
            uid, content = game.setup.uid, fingerprint(game.state, game.date)
            if reading.ours or not uid.startswith(SHEET_UID):
                uid = self._uid_of(
                    game, trail(game) if reading.ours else reading.trails.get(uid, "")
                )
            elif not self._is_known(uid):
                twins = chain(self._alike.get(content, ()), self._same_result(game))
                uid = next((twin for twin in twins if twin not in claimed), uid)
            claimed.add(uid)
            if self._is_known(uid):
                yield game, self._ids.get(uid, "")
                continue
            game = game._replace(setup=game.setup._replace(uid=uid))
            self._new[uid] = zlib.compress(codec.compact(codec.encode(game)).encode(), 1)
            self._alike.setdefault(content, []).append(uid)
            self._versions.setdefault(_original(uid), []).append(uid)
            yield game, None

    def _same_result(self, game: Game) -> Iterator[str]:
        """Where either is kept as written, the date and totals are all that they can share."""
        state = game.state
        totals = zip(state.names, state.totals, strict=True)
        for each in self._results.get(_result(game.date, totals), ()):
            if not state.as_written and not each.scoring:
                note = _(
                    "Game {game} is this one, as written. Delete it to bring in the fuller sheet."
                )
                self.notes.append(note.format(game=each.game))
            if state.as_written or not each.scoring:
                yield each.uid

    def _is_known(self, uid: str) -> bool:
        return uid in self._ids or uid in self._new

    def _uid_of(self, game: Game, steps: str) -> str:
        """That of a known version of the game which holds it, or else one that is free."""
        uid = game.setup.uid
        first = _original(uid)
        # Earlier releases gave another version a uid that does not show whose version it is.
        family = [*self._versions.get(first, ()), digest([uid, game.entries])]
        family = [each for each in family if self._is_known(each)]
        if holder := next((each for each in family if _holds(self._load(each), game, steps)), None):
            return holder
        if family:
            self.notes.append(_diverged(self._ids.get(family[0], "")))
        while self._is_known(uid):
            uid = f"{first}{_VERSION_MARK}{digest([uid, game.entries])}"
        return uid

    def _load(self, uid: str) -> Game:
        if uid in self._ids:
            return scorer.load(self._ids[uid])
        return codec.decode(json.loads(zlib.decompress(self._new[uid])))


def _result(date: str, totals: Iterable[tuple[str, int]]) -> str:
    return digest([date, sorted((person(name), total) for name, total in totals)])


def _original(uid: str) -> str:
    return uid.partition(_VERSION_MARK)[0]


def _diverged(game_id: str) -> str:
    if not game_id:
        return _("Two versions of one game were given, and each counts as a game.")
    return _(
        "This holds another version of game {game}. Both are kept: 'whist delete' removes one."
    ).format(game=game_id)


def _holds(known: Game, game: Game, steps: str) -> bool:
    """Whether `game` is the known one, as it is or as it was on its way there.

    `steps` is its trail, if that is known. Rounds that it has undone or set aside count too, where
    they go further than the known game.
    """
    same = _is_stage(game.state, known.state, None) and game.state.bids == known.state.bids
    length = steps.partition(":")[0]
    # A correction may lead back to an earlier state, which does not make it an earlier stage.
    on_the_way = not length.isdecimal() or trail(known, int(length[:9])) == steps
    if not same and not (on_the_way and _passes_through(known, game.state)):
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
        and (not state.bonuses or state.bonuses == stage.bonuses or bool(scored))
        and state.noted_trump in (None, stage.noted_trump)
        and state.waiting == stage.waiting[: len(state.waiting)]
    )


def _story(state: State) -> object:
    """All of a state that a sheet keeps too, outside the round in play."""
    rounds = [(each.cards, each.plays, each.trump) for each in state.rounds]
    changes = [(each.after_round, each.player, each.points) for each in state.adjustments]
    table = state.order, sorted(state.away), state.sizes, state.endless
    return mended_names(state.names), rounds, changes, table, state.outcome
