"""A game is one game wherever it travels: what becomes of each that comes in."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from whist_score import scorer
from whist_score.exchange import names, stages
from whist_score.exchange.answers import Answers, Disagreement, Keep
from whist_score.exchange.arrival import Arrival, arrivals
from whist_score.exchange.combining import chosen, combined
from whist_score.exchange.comparing import Comparison, compare
from whist_score.exchange.draws import Draws
from whist_score.exchange.look_alikes import LookAlikes
from whist_score.exchange.order import Order
from whist_score.exchange.stored import Listed, StoredGames
from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.game.respelling import renames
from whist_score.game.versions import with_setup
from whist_score.history.summary import Summary, digest, family
from whist_score.i18n import _, shown_date, table_name
from whist_score.imports.pipeline import Incoming
from whist_score.imports.questions import totals_of
from whist_score.store import index, merges, nights, revisions
from whist_score.store.belongings import Earlier, Restoring
from whist_score.views.wording.differences import differences

_SECOND = "second-"  # Starts the uid of a version that was kept as a game of its own.


class Fate(Enum):
    ADDED = auto()
    UPDATED = auto()
    SKIPPED = auto()
    SET_ASIDE = auto()  # Skipped, and kept among the stored game's versions.
    DELETED = auto()  # Skipped, since it was put away here.
    PUT_AWAY = auto()  # It is of a draw that was taken back.
    UNDECIDED = auto()


class Result(NamedTuple):
    fate: Fate
    game: Game  # With its id here.
    changes: Sequence[str] = ()
    is_saved: bool = False  # Whether the folder changes, if only in what nobody sees.


class Import:
    """Any number of files, brought into the folder as one change."""

    def __init__(
        self, stored: Sequence[Summary], saving: scorer.Saving, answers: Answers, earlier: Earlier
    ) -> None:
        self.notes: list[str] = []
        self._saving, self._answers = saving, answers
        self._stored = StoredGames(stored, index.deleted(), saving)
        self._look_alikes = LookAlikes(self._stored)
        self._draws = Draws(self._stored, answers)
        self._belongings = Restoring(saving.stage, not stored, earlier)
        self._names = {line.name for game in stored for line in game.players}
        self._merges = self._merges_before = scorer.merges()
        self._night_renames: dict[str, dict[str, str]] = {}  # By the night's key.
        self._at = scorer.now().isoformat()

    def take_belongings(self, belongings: Mapping[str, Any]) -> list[str]:
        """Gives what the user should know. It comes before the games of the same file."""
        notes = [*self._belongings.add(belongings)]
        theirs = merges.decode(belongings.get("merges", []))
        self._merges = names.with_theirs(self._merges, theirs, self._names, self._answers)
        return notes

    @property
    def changes_merges(self) -> bool:
        return self._merges != self._merges_before

    def take_games(self, incoming: Incoming) -> Iterator[Result]:
        # Two equal games in one file are two games, so each stored one answers for only one.
        answered = set(incoming.uids)
        for arrival in arrivals(incoming):
            for result in self._take(arrival, answered):
                answered.add(result.game.setup.uid)
                yield result

    def finish(self) -> Iterator[Result]:
        """Bring new names to the stored games that the files did not hold."""
        for key, new_names in [*self._night_renames.items()]:
            for listed in self._stored.of_night(key):
                if not listed.is_deleted:
                    here = self._stored.load(listed)
                    yield from self._if_changed(here, nights.with_renames(here, new_names))
        if self.changes_merges:
            merges.write(self._merges, self._saving.stage)
            yield from self._follow_new_merges()

    def _follow_new_merges(self) -> Iterator[Result]:
        new_merges = [merge for merge in self._merges.all if merge not in self._merges_before.all]
        touched = {person(name) for merge in new_merges for name in (merge.old, merge.new)}
        for listed in self._stored:
            if not listed.is_deleted and touched & set(map(person, listed.names)):
                here = self._stored.load(listed)
                yield from self._if_changed(here, self._with_merges(here))
        note = _("{old} is merged into {new}, as in the file.")
        made = (merge for merge in new_merges if not merge.undone)
        self.notes += [note.format(old=merge.old, new=merge.new) for merge in made]

    def _if_changed(self, here: Game, game: Game) -> Iterator[Result]:
        if game != here:
            yield self._update(here, game)

    def _take(self, arrival: Arrival, answered: set[str]) -> Iterator[Result]:
        game = arrival.game
        if versions := self._stored.versions_of(game.setup.uid):
            yield self._take_a_version(arrival, versions)
        elif original := self._original_of(game):
            yield Result(Fate.SKIPPED, original)
        elif alike := self._look_alike(arrival, answered):
            yield self._take_a_version(arrival, [alike])
        elif rivals := self._draws.rivals(game):
            yield from self._take_another_draw(game, rivals)
        else:
            yield self._add(game)

    def _look_alike(self, arrival: Arrival, answered: set[str]) -> Listed | None:
        found = self._look_alikes.by_rounds(arrival, self._merges, answered)
        return found or self._look_alikes.at_its_table(arrival.game, self._merges)

    def _take_a_version(self, arrival: Arrival, versions: Sequence[Listed]) -> Result:
        here = self._stored.load(versions[0])
        if versions[0].is_deleted:
            return Result(Fate.DELETED, here)
        found = compare(here, arrival, self._merges)
        game = found.arrival.game
        if found.differs and (held := self._held_elsewhere(found, versions)):
            return held
        keep = self._answers.given(here.id) if found.differs else None
        is_left_to_us = keep is None or (keep == Keep.STORED and found.is_known)
        if is_left_to_us and (result := self._without_asking(here, found)):
            return result
        match keep or self._answers.to(_which_version(here, game)):
            case Keep.STORED:
                self._update(here, chosen(here, game, here, self._at))
                return _set_aside(here, is_saved=True)
            case Keep.INCOMING:
                return self._update(here, chosen(game, here, here, self._at))
            case Keep.BOTH:
                return self._add(_as_a_game_of_its_own(arrival.game, here))
        return Result(Fate.UNDECIDED, here)

    def _without_asking(self, here: Game, found: Comparison) -> Result | None:
        if found.order == Order.APART:
            return None
        game: Game | None = here
        if found.can_be_combined:
            game = combined(here, found.arrival, found.order, self._merges, self._at)
        if game is None:
            return None
        if found.differs:
            self._answers.note_settled()
        result = self._update(here, game)
        if result.fate == Fate.SKIPPED and found.is_set_aside:
            return _set_aside(result.game, result.is_saved)
        return result

    def _held_elsewhere(self, found: Comparison, versions: Sequence[Listed]) -> Result | None:
        """It may be here as a second game, or as another file of the first."""
        if found.order != Order.APART and self._answers.given(versions[0].id) != Keep.BOTH:
            return None
        seconds = self._stored.versions_of(_second_uid(found.arrival.game))
        for listed in [*versions[1:], *seconds]:
            other = self._stored.load(listed)
            if listed in seconds or compare(other, found.arrival, self._merges).is_known:
                return Result(Fate.DELETED if listed.is_deleted else Fate.SKIPPED, other)
        return None

    def _original_of(self, game: Game) -> Game | None:
        """The game here that a friend has kept as a second one."""
        if not game.setup.uid.startswith(_SECOND):
            return None
        counting = (listed for listed in self._stored.on(game.date) if not listed.is_deleted)
        that_day = map(self._stored.load, counting)
        return next((here for here in that_day if _second_uid(here) == game.setup.uid), None)

    def _take_another_draw(self, game: Game, rivals: list[Game]) -> Iterator[Result]:
        match self._draws.which_stands(game, rivals):
            case Keep.STORED:
                yield self._put_away(self._add(game).game)
            case Keep.INCOMING:
                yield from map(self._put_away, rivals)
                yield self._add(game)
            case Keep.BOTH:
                yield self._add(with_setup(game, night=None, night_plan=None))
            case None:
                yield Result(Fate.UNDECIDED, rivals[0])

    def _put_away(self, game: Game) -> Result:
        self._stored.put_away(game)
        return Result(Fate.PUT_AWAY, game, is_saved=True)

    def _add(self, game: Game) -> Result:
        return Result(Fate.ADDED, self._stored.add(self._with_merges(game)), is_saved=True)

    def _update(self, here: Game, game: Game) -> Result:
        if game == here:
            return Result(Fate.SKIPPED, here)
        game = self._with_merges(game)
        self._stored.update(here, game)
        if place := game.setup.night:
            self._night_renames.setdefault(place.key, {}).update(renames(here, game))
        if (game.setup, game.entries) == (here.setup, here.entries):
            return Result(Fate.SKIPPED, game, is_saved=True)
        return Result(Fate.UPDATED, game, differences(here, game), is_saved=True)

    def _with_merges(self, game: Game) -> Game:
        return revisions.revised(game, self._merges.applied(game, self._at))


def _set_aside(game: Game, is_saved: bool) -> Result:
    return Result(Fate.SET_ASIDE, game, [_("The other version is set aside.")], is_saved)


def _as_a_game_of_its_own(game: Game, here: Game) -> Game:
    if family(game.setup.uid) != family(here.setup.uid):
        return game
    return with_setup(game, uid=_second_uid(game), night=None, night_plan=None)


def _second_uid(game: Game) -> str:
    """The same in every folder that keeps this version as a game of its own."""
    facts = [family(game.setup.uid), game.date, game.title, stages.trail(game.entries)]
    return _SECOND + digest(facts)


def _which_version(here: Game, game: Game) -> Disagreement:
    text = _("Game {game} of {date} is here in another version. From the stored one to this:")
    facts = {"game": here.id, "date": shown_date(here.date)}
    place = here.setup.night or game.setup.night
    if place and here.setup.uid != game.setup.uid:
        text = _(
            "Game {game} and the file's game have the same people, and one is {table} of sitting "
            "{sitting}. From the stored one to this:"
        )
        facts |= {"table": table_name(place.table), "sitting": str(place.sitting)}
    lines = [text.format(**facts), *differences(here, game)]
    choices = {
        Keep.STORED: f"{_('Keep the stored one')}: {totals_of(here.state)}",
        Keep.INCOMING: f"{_('Take this one')}: {totals_of(game.state)}",
        Keep.BOTH: _("They are two games"),
    }
    return Disagreement(here.id, "\n".join(lines), choices)
