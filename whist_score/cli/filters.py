"""Choosing the games, the player and the rule of statistics, the league and the yearbook."""

import re
from collections.abc import Sequence
from fractions import Fraction

from whist_score.cli.options import PRESETS, option, readable_by
from whist_score.cli.running import read_iso_date
from whist_score.errors import InvalidInput
from whist_score.game.names import find_by_start, person
from whist_score.history.league import Scheme
from whist_score.history.people import Person
from whist_score.history.stats import Filter
from whist_score.history.summary import Summary, scoring_key
from whist_score.i18n import _
from whist_score.text import quoted, whole_number, words


def _read_places(typed: str) -> tuple[Fraction, ...]:
    values = words(typed)
    if not values or not all(re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", each) for each in values):
        cause = _("{text} is not a list of points. Write it as 5,3,2,1 or 3,1.5,0.")
        raise InvalidInput(cause, text=quoted(typed))
    places = [*map(Fraction, values)]
    if places != sorted(places, reverse=True):
        cause = _("{text} gives more for a worse place. Start with the winner's points.")
        raise InvalidInput(cause, text=quoted(typed))
    return tuple(places)


def _read_best(typed: str) -> int:
    if (best := whole_number(typed)) < 1:
        raise InvalidInput(_("At least one game must count."))
    return best


BEST = option(
    "--best", "N", _("Count only each player's best N games."), callback=readable_by(_read_best)
)
POINTS = option(
    "--points",
    "LIST",
    _("The points for each place, such as 5,3,2,1. Later places get none."),
    callback=readable_by(_read_places),
)
SINCE = option("--since", "DATE", _("Only games from this date on."))
UNTIL = option("--until", "DATE", _("Only games up to this date."))
RULES = option(
    "--rules", "NAME|FILE", _("Only games under these rules, or scored as in this file."), PRESETS
)
NONE_COUNTED = _("There is no finished game to count.")


def read_filter(
    since: str | None, until: str | None, rules: str | None, stored: Sequence[Summary]
) -> Filter:
    return Filter(read_iso_date(since), read_iso_date(until), *_rules_filter(rules, stored))


def read_scheme(points: str | None, best: str | None) -> Scheme:
    return Scheme(_read_places(points) if points else (), _read_best(best) if best else None)


def find_among(counted: Sequence[Person], name: str, stored: Sequence[Summary]) -> int:
    """Which of the counted people is meant, where a name may mean anyone in a stored game."""
    names = [*{person(line.name): line.name for game in stored for line in game.players}.values()]
    who = names[find_by_start(names, name)]
    for at, each in enumerate(counted):
        if person(each.name) == person(who):
            return at
    raise InvalidInput(_("{name} has no finished game to count."), name=who)


def _rules_filter(source: str | None, games: Sequence[Summary]) -> tuple[str | None, str | None]:
    """A name that stored rules go by, or else a scoring to match."""
    if source is None or person(source) in {person(game.rules) for game in games}:
        return source, None
    from whist_score.store.rules_file import is_file, load_rules

    rules = load_rules(source)
    return (None, scoring_key(rules)) if is_file(source) else (rules.name, None)
