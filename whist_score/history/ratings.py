"""Multiplayer ratings, replayed from the first game each time."""

from collections.abc import Iterable
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.history.summary import Summary


class Rating(NamedTuple):
    skill: float
    uncertainty: float


def ratings(games: Iterable[Summary]) -> dict[str, Rating]:
    """Each person's rating after these games, taken in the order given.

    A game does not rate a player who left it, since they have no rank.
    """
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    rated: dict[str, PlackettLuceRating] = {}
    for game in games:
        ranks: dict[str, float] = {}
        for line in game.players:
            who = person(line.name)
            if who not in rated:
                rated[who] = model.rating()
            if line.rank is not None:
                ranks[who] = line.rank
        after = model.rate([[rated[who]] for who in ranks], ranks=list(ranks.values()))
        rated |= {who: team[0] for who, team in zip(ranks, after, strict=True)}
    return {who: Rating(rating.mu, rating.sigma) for who, rating in rated.items()}
