"""Typed names that may not be the people who were meant."""

from collections.abc import Sequence
from itertools import groupby

from whist_score.game.names import beginning, matches, person
from whist_score.text import known_words

_MOST_SLIPS = 2  # Lost commas, in one list.


def spelled(name: str, known: Sequence[str]) -> str:
    """As it was written before, if only its case differs."""
    return next((each for each in known if person(each) == person(name)), name)


def twin(name: str, table: Sequence[str], known: Sequence[str]) -> str | None:
    """Someone known, and not at this table, whose name differs from a new one only in accents."""
    seated = {*map(person, table)}
    alike = [known[each] for each in matches(known, name)]
    if person(name) in map(person, alike):
        return None
    return next((each for each in alike if person(each) not in seated), None)


def short_for(name: str, table: Sequence[str], known: Sequence[str]) -> str | None:
    """The one known person, not at this table, whose name begins with a new one."""
    begun = {known[each] for each in beginning(known, name)}
    if matches(known, name) or len(begun) != 1:
        return None
    return next((each for each in begun if person(each) not in map(person, table)), None)


def without_and(name: str, known: Sequence[str]) -> list[str]:
    """Two names from "Caio and Davi", and none from "and"."""
    if matches(known, name):
        return [name]
    runs = groupby(name.split(), known_words("and").__contains__)
    return [" ".join(run) for is_and, run in runs if not is_and]


def split_apart(table: Sequence[str], known: Sequence[str]) -> list[list[str]]:
    """Runs of neighbours who together spell the name of one known person."""
    runs = (table[start:end] for end in range(len(table) + 1) for start in range(end - 1))
    return [[*run] for run in runs if matches(known, " ".join(run))]


def is_new_and_spaced(name: str, known: Sequence[str]) -> bool:
    """Whether it could be two names that lost their comma."""
    return len(name.split()) > 1 and not matches(known, name)


def glued(table: Sequence[str], known: Sequence[str]) -> list[str]:
    """New names that look like two which lost their comma, in this list.

    Such a name is two known ones, or twice as long as most, unless several are.
    """
    lengths = [_length(name) for name in table]
    usual = sorted(lengths)[(len(table) - 1) // 2] if table else 1
    spaced = [name for name in table if is_new_and_spaced(name, known)]
    long = [name for name in spaced if _length(name) >= 2 * usual]
    slips = long if len(long) <= _MOST_SLIPS else []
    return [name for name in spaced if name in slips or _is_two_known(name, known)]


def _length(name: str) -> int:
    """In words, other than the "da" of Maria da Graça."""
    return max(sum(word not in known_words("before_names") for word in name.split()), 1)


def _is_two_known(name: str, known: Sequence[str]) -> bool:
    words = name.split()
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
    return any(matches(known, first) and matches(known, second) for first, second in halves)
