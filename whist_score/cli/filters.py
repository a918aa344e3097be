"""Choosing the games and the player that statistics and the league are about."""

from collections.abc import Sequence

from whist_score.cli.options import PRESETS, option
from whist_score.cli.running import read_iso_date
from whist_score.errors import InvalidInput
from whist_score.game.names import find, person
from whist_score.history.people import Person
from whist_score.history.stats import Filter
from whist_score.history.summary import Summary, scoring_key
from whist_score.i18n import _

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


def find_among(counted: Sequence[Person], name: str, stored: Sequence[Summary]) -> int:
    """Which of the counted people is meant, where a name may mean anyone in a stored game."""
    names = [*{person(line.name): line.name for game in stored for line in game.players}.values()]
    who = names[find(names, name)]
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
