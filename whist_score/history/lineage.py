"""How two copies of one game stand to each other."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from itertools import pairwise

from whist_score.game.events import Entry, Part, Rename, Swap
from whist_score.game.journal import Game, stages
from whist_score.game.names import person
from whist_score.game.respelling import spellings
from whist_score.game.state import State
from whist_score.game.versions import as_game, versions
from whist_score.history.summary import steps

Who = Callable[[State], Sequence[Hashable]]  # What each player is known by, in both copies.


class Relation(Enum):
    """Of another copy to the one that is here."""

    HELD = auto()  # It has nothing that is not here.
    AHEAD = auto()  # It has all that is here, and more.
    REJECTED = auto()  # Both changed, and it was set aside here.
    CHOSEN = auto()  # Both changed, and this one was set aside there.
    DIVERGED = auto()


def by_seat(state: State) -> Sequence[Hashable]:
    return range(len(state.names))


def relation(here: Game, other: Game, who: Who = by_seat) -> Relation:
    """Names play no part, since `newest_names` settles those."""
    if here.entries == other.entries and here.setup == other.setup:
        return Relation.HELD
    ahead, behind = _passes_through(other, here.state, who), _passes_through(here, other.state, who)
    if ahead and behind:  # A correction may lead back to an earlier state.
        ours, theirs = _steps(here.entries), _steps(other.entries)
        ahead = len(theirs) > len(ours) and theirs[: len(ours)] == ours
        behind = not ahead and (
            ours[: len(theirs)] == theirs or _is_at(other.state, here.state, who)
        )
        if (
            behind
            and _is_at(here.state, other.state, who)
            and not _is_at(other.state, here.state, who)
        ):
            ahead, behind = True, False
    rejected, chosen = _has_aside(here, other, who), _has_aside(other, here, who)
    undone = ahead and _has_undone(here, other)
    if behind and (not chosen or _is_at(other.state, here.state, who)):
        return Relation.HELD
    if ahead and not (rejected or undone):
        return Relation.AHEAD
    if rejected != chosen:
        return Relation.REJECTED if rejected else Relation.CHOSEN
    return Relation.DIVERGED


def keeps_every_entry(game: Game, other: Game) -> bool:
    """Whether all that the other has is in it too, if only undone or set aside. Names aside."""
    ours = _courses(game)
    return all(any(own[: len(each)] == each for own in ours) for each in _courses(other))


def newest_names(one: Game, other: Game) -> list[str]:
    """Of those whom both have, the name that came after the other copy's."""

    def newest(ours: list[str], theirs: list[str]) -> str:
        if (ours[-1] in theirs) != (theirs[-1] in ours):
            return theirs[-1] if ours[-1] in theirs else ours[-1]
        return max(ours, theirs, key=lambda names: (len(names), person(names[-1])))[-1]

    names = [*map(newest, spellings(one), spellings(other))]
    return [*names, *one.state.names[len(names) :]]


def rounds_of(state: State, who: Who) -> set[Hashable]:
    """What another copy would share with it: each round, or else each total."""
    people = who(state)
    if state.only_totals:
        return {*totals_by(state, who)}
    return {
        (each.number, frozenset((people[e.player], e.bid, e.tricks, e.points) for e in each.plays))
        for each in state.rounds
    }


def totals_by(state: State, who: Who) -> frozenset[tuple[Hashable, int]]:
    return frozenset(zip(who(state), state.totals, strict=True))


def _steps(entries: Sequence[Entry]) -> list[object]:
    own = steps(each for each in entries if not isinstance(each.event, Rename | Swap))
    return [(type(each), each) for each in own]  # Events of two kinds may have equal fields.


def _courses(game: Game) -> list[list[object]]:
    return [_steps(game.entries + game.undone), *(_steps(each.rest) for each in versions(game))]


def _has_aside(game: Game, other: Game, who: Who) -> bool:
    aside = (
        as_game(game, each._replace(undone=n)) for each in versions(game) for n in {0, each.undone}
    )
    return any(_is_at(other.state, e.state, who) for e in aside)


def _has_undone(here: Game, other: Game) -> bool:
    """Whether the other goes on with just what was taken back here."""
    done, undone = len(_steps(here.entries)), _steps(here.undone)[:1]
    return bool(undone) and _steps(other.entries)[done : done + 1] == undone


def _passes_through(game: Game, state: State, who: Who) -> bool:
    return _is_at(state, game.state, who) or any(
        _is_at(state, stage, who, following) for stage, following in pairwise(stages(game))
    )


def _is_at(state: State, stage: State, who: Who, following: State | None = None) -> bool:
    """Whether the two are alike, but that `stage` may be further on in the round in play."""
    done = len(state.rounds)
    if done != len(stage.rounds) or _story(state, who) != _story(stage, who):
        return False
    # Counts made in turn are not kept apart once their round is scored.
    scored = following.rounds[done:] if following else ()
    counts = scored[0].values(Part.TRICKS) if scored else stage.counts
    ours, theirs = who(state), who(stage)
    return all(
        {(ours[at], n) for at, n in own.items()} <= {(theirs[at], n) for at, n in other.items()}
        for own, other in ((state.bids, stage.bids), (state.counts, counts))
    )


def _story(state: State, who: Who) -> object:
    """All that counts in a league or in statistics, and that a sheet keeps too."""
    people = who(state)
    ranked = {people[each] for each in state.ranked}
    deals = [(each.cards, each.dealer) for each in state.rounds]
    ours = (state.outcome, state.rules, deals) if who is by_seat else None
    return rounds_of(state, who), totals_by(state, who), ranked, state.date, state.title, ours
