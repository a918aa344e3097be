"""Which phone has which seat. A seat goes by its player's name, and so outlasts a game."""

from collections.abc import Sequence

from whist_score.errors import IllegalEntry, NotYours
from whist_score.game.events import Due, Join, Rename
from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.store.links import SeatClaim

_REMEMBERED = 100

Claims = tuple[SeatClaim, ...]


def holders(claims: Sequence[SeatClaim], game: Game) -> dict[int, SeatClaim]:
    """By player. Of two claims that have come to mean one player, the later holds."""
    players = _by_every_name(game)
    known = (claim for claim in reversed(claims) if person(claim.name) in players)
    return {players[person(claim.name)]: claim for claim in known}


def seat_of(phone: str, claims: Sequence[SeatClaim], game: Game) -> int | None:
    return next((who for who, each in holders(claims, game).items() if each.phone == phone), None)


def respelled(claims: Claims, game: Game) -> Claims:
    """Under the names that their players now have, which a rematch will use."""
    names = {claim: game.state.names[player] for player, claim in holders(claims, game).items()}
    return tuple(claim._replace(name=names.get(claim, claim.name)) for claim in claims)


def taken(claims: Claims, game: Game, player: int, claim: SeatClaim) -> Claims:
    own = seat_of(claim.phone, claims, game)
    if own == player:
        return claims
    if own is not None:
        cause = _("This phone has {name}'s seat, and only the keeper can free it.")
        raise NotYours(cause, name=game.state.names[own])
    if player in holders(claims, game):
        cause = _("{name}'s seat is taken, and only the keeper can free it.")
        raise NotYours(cause, name=claim.name)
    if player not in game.state.ranked:
        raise IllegalEntry(_("{name} has left the table."), name=claim.name)
    return (claim, *(each for each in claims if each.phone != claim.phone))[:_REMEMBERED]


def seeing(claims: Claims, phone: str) -> Claims:
    """Once a phone has made its own bid, nothing in its seat is a secret from it."""
    return tuple(each._replace(unseen="") if each.phone == phone else each for each in claims)


def freed(claims: Claims, game: Game, player: int) -> Claims:
    players = _by_every_name(game)
    return tuple(each for each in claims if players.get(person(each.name)) != player)


def _by_every_name(game: Game) -> dict[str, int]:
    """Each name that a player has had in this game. Those that they have now prevail."""
    names = [*enumerate(game.setup.players)]
    for entry in game.entries + game.undone:
        event = entry.event.change if isinstance(entry.event, Due) else entry.event
        if isinstance(event, Join | Rename) and event.player < len(game.state.names):
            names.append((event.player, event.name))
    return {person(name): player for player, name in [*names, *enumerate(game.state.names)]}
