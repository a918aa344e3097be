"""The people who appear in stored games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from whist_score.errors import IllegalEntry
from whist_score.game.names import person
from whist_score.history.summary import Finish, Summary, Tally
from whist_score.i18n import _


class Person(NamedTuple):
    name: str
    games: list[tuple[Summary, Finish]]

    @property
    def wins(self) -> int:
        """A shared win counts for each winner."""
        return [line.rank for _game, line in self.games].count(1)

    @property
    def tally(self) -> Tally:
        return Tally.unpacked(sum(line.packed_tally for _game, line in self.games))


def in_date_order(games: Iterable[Summary]) -> list[Summary]:
    return sorted(games, key=lambda game: (game.started[:19], int(game.game)))


def people(games: Iterable[Summary]) -> list[Person]:
    """Everyone, most games first, under their commonest spelling."""
    found: dict[str, list[tuple[Summary, Finish]]] = defaultdict(list)
    for game in in_date_order(games):
        for line in game.players:
            found[person(line.name)].append((game, line))
    everyone = [
        Person(Counter(line.name for _game, line in played).most_common(1)[0][0], played)
        for played in found.values()
    ]
    return sorted(everyone, key=lambda each: (-len(each.games), person(each.name)))


def check_merge(dropped: Person, kept: Person) -> None:
    if dropped is kept:
        raise IllegalEntry(_("Both names already mean {name}."), name=kept.name)
    shared = {game.game for game, _line in dropped.games} & {
        game.game for game, _line in kept.games
    }
    if shared:
        cause = _("{one} and {other} both played in game {game}, so they are two people.")
        raise IllegalEntry(cause, one=dropped.name, other=kept.name, game=min(shared, key=int))
