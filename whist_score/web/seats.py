"""Which phone has which seat. A seat goes by its player's name, and so outlasts a game."""

from collections.abc import Sequence
from itertools import takewhile

from whist_score.errors import IllegalEntry, NotYours
from whist_score.game.events import Bids, Due, Fix, Join, Place, Rename
from whist_score.game.journal import Game, ends_round
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.store.links import Links, SeatClaim
from whist_score.web.tap_handlers import moved_on
from whist_score.web.taps import Tap, TapAction, bad_tap, seat_fingerprint

_REMEMBERED = 100
_NAMING = {Due, Join, Rename}
_named: tuple[Game | None, dict[str, int]] = None, {}  # Every page asks about the same game.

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


def requested(links: Links, game: Game) -> dict[int, SeatClaim]:
    """By player, the latest request for each seat that is still taken."""
    held = holders(links.claims, game)
    return {who: each for who, each in holders(links.requests, game).items() if who in held}


def changed(links: Links, game: Game, tap: Tap, phone: str, keeps: bool) -> Links:
    """After a tap on a seat. Only the keeper and its holder can free it or hand it on."""
    names, player = game.state.names, tap.player
    if not 0 <= player < len(names):
        raise bad_tap()
    holder, asking = holders(links.claims, game).get(player), requested(links, game).get(player)
    about = {TapAction.FREE: holder, TapAction.ALLOW: asking, TapAction.REFUSE: asking}.get(
        tap.action
    )
    if tap.action != TapAction.TAKE and not (keeps or (holder and holder.phone == phone)):
        raise NotYours(_("That is not this phone's seat."))
    if tap.fingerprint != seat_fingerprint(game, player, about.phone if about else ""):
        raise moved_on()
    if tap.action == TapAction.TAKE:
        return _taken(links, game, player, SeatClaim(phone, names[player]))
    claims = links.claims if tap.action == TapAction.REFUSE else freed(links.claims, game, player)
    if asking and tap.action == TapAction.ALLOW:
        claims = _with(claims, asking)
    return links._replace(claims=claims, requests=freed(links.requests, game, player))


def _taken(links: Links, game: Game, player: int, claim: SeatClaim) -> Links:
    own = seat_of(claim.phone, links.claims, game)
    if own == player:
        return links
    if own is not None:
        raise NotYours(_("This phone has {name}'s seat."), name=game.state.names[own])
    if player not in game.state.ranked:
        raise IllegalEntry(_("{name} has left the table."), name=claim.name)
    requests = _with(links.requests, claim)
    if player in holders(links.claims, game):
        return links._replace(requests=requests)
    return links._replace(claims=_with(links.claims, claim), requests=requests[1:])


def _with(claims: Claims, claim: SeatClaim) -> Claims:
    return (claim, *(each for each in claims if each.phone != claim.phone))[:_REMEMBERED]


def made_the_bid(phone: str, game: Game, player: int) -> bool:
    """Whether the secret bid in this seat came from this very phone, whatever the names are now."""
    for entry in takewhile(lambda each: not ends_round(each.event), reversed(game.entries)):
        event = entry.event
        if isinstance(event, Fix) and event.round > len(game.state.rounds):
            return False
        if isinstance(event, Place) and player in event.players:
            return entry.phone == phone
        if isinstance(event, Bids) and entry.by == player:
            return entry.phone == phone
    return False


def freed(claims: Claims, game: Game, player: int) -> Claims:
    players = _by_every_name(game)
    return tuple(each for each in claims if players.get(person(each.name)) != player)


def _by_every_name(game: Game) -> dict[str, int]:
    """Each name that a player has had in this game. Those that they have now prevail."""
    global _named
    if _named[0] is not game:
        _named = game, _every_name(game)
    return _named[1]


def _every_name(game: Game) -> dict[str, int]:
    names = [*enumerate(game.setup.players)]
    for each in (e.event for e in game.entries + game.undone if type(e.event) in _NAMING):
        event = each.change if isinstance(each, Due) else each
        if isinstance(event, Join | Rename) and event.player < len(game.state.names):
            names.append((event.player, event.name))
    return {person(name): player for player, name in [*names, *enumerate(game.state.names)]}
