"""Playing a round, and correcting one. Each action checks its numbers and returns an event."""

from collections.abc import Collection, Mapping, Sequence

from whist_score.errors import IllegalEntry, InvalidInput, NeedsForce, WayOut
from whist_score.game.events import Bids, Fix, Outcome, Part, Stop, Tricks, Trump
from whist_score.game.state import Round, State
from whist_score.i18n import _, listed, n_cards, ngettext
from whist_score.limits import MAX_ROUNDS

# Numbers in bidding order, or by player.
Values = Sequence[int] | Mapping[int, int]


def bid(state: State, values: Values) -> Bids:
    check_playing(state)
    now, waiting = state.current, state.yet_to_bid
    if not waiting:
        cause = _("Everyone has bid in round {round}.").format(round=now.number)
        raise IllegalEntry(cause, WayOut.ENTER_TRICKS)
    if isinstance(values, Mapping):
        values = _in_turn(state, values)
    if len(values) > len(waiting):
        cause = ngettext(
            "That is {given} bids, but only {names} has yet to bid.",
            "That is {given} bids, but only {names} have yet to bid.",
            len(waiting),
        )
        raise InvalidInput(cause, given=len(values), names=listed(state.names_of(waiting)))
    for player, value in zip(waiting, values, strict=False):
        check_value(Part.BIDS, state.names[player], value, now.cards)
        if value == state.forbidden:
            cause = _(
                "{name} deals and may not bid {bid}: the bids would add up to the {cards} "
                "in hand. {name} may bid {legal}."
            )
            name, legal = state.names[player], _other_bids(now.cards, value)
            raise IllegalEntry(cause, name=name, bid=value, cards=n_cards(now.cards), legal=legal)
        state = state._replace(bids={**state.bids, player: value})
    return Bids(tuple(values))


def tricks(state: State, values: Values) -> Tricks:
    """Given by player, those left out won none."""
    check_playing(state)
    if state.bidder is not None:
        cause = _("The bids come before the tricks, and {name} has yet to bid.")
        raise IllegalEntry(cause, WayOut.ENTER_BIDS, name=state.names[state.bidder])
    if isinstance(values, Mapping):
        for player in values:
            check_seated(state, player)
        values = [values.get(player, 0) for player in state.order]
    played = _checked(state, state.current, Part.TRICKS, state.order, values)
    if sum(values) != played.cards:
        raise IllegalEntry(wrong_tricks(played) + " " + _("Count them again."))
    return Tricks(tuple(values))


def forced_tricks(now: Round, given: Sequence[int]) -> tuple[int, ...] | None:
    """The rest of the tricks, where those `given` so far leave only one way."""
    left, waiting = now.cards - sum(given), len(now.order) - len(given)
    return (left,) * waiting if left == 0 or waiting == 1 else None


def check_next_tricks(state: State, given: Sequence[int], value: int) -> None:
    """Refuse one player's tricks if the round could not add up after them."""
    now = state.current
    player, left = now.order[len(given)], now.cards - sum(given)
    check_value(Part.TRICKS, state.names[player], value, now.cards)
    if value > left or (player == now.dealer and value != left):
        cause = ngettext(
            "{name} cannot have won {value}: {left} trick is left.",
            "{name} cannot have won {value}: {left} tricks are left.",
            left,
        )
        raise IllegalEntry(cause, name=state.names[player], value=value, left=left)


def trump(state: State, suit: str) -> Trump:
    check_playing(state)
    return Trump(suit)


def fix(state: State, number: int, part: Part, values: Values, force: bool = False) -> Fix:
    """Given by player, those left out keep their numbers."""
    played = begun_round(state, number)
    old = played.values(part)
    if not old:
        cause = _("Round {round} has no tricks to correct yet.").format(round=number)
        raise IllegalEntry(cause, WayOut.ENTER_TRICKS)
    if isinstance(values, Mapping):
        if strangers := state.names_of(values.keys() - old.keys()):
            cause = _("{name} has no bid in round {round}.")
            raise IllegalEntry(cause, name=strangers[0], round=number)
        values = list({**old, **values}.values())
    played = _checked(state, played, part, old, values)
    if part in played.faults(state.rules) and not force:
        cause = _("The bids of round {round} would add up to the {cards} in hand.")
        cause = cause.format(round=number, cards=n_cards(played.cards))
        raise NeedsForce(cause if part == Part.BIDS else wrong_tricks(played), WayOut.FORCE)
    return Fix(number, part, tuple(values))


def begun_round(state: State, number: int) -> Round:
    if not state.begun:
        raise IllegalEntry(_("No round has begun, so there is nothing to correct."))
    if not 1 <= number <= state.begun:
        cause = _("There is no round {round} to correct. The latest is round {latest}.")
        raise IllegalEntry(cause, round=number, latest=state.begun)
    return state.round(number)


def end(state: State) -> Stop:
    check_playing(state)
    if not state.rounds:
        raise IllegalEntry(_("No round has been scored, so nobody has won."), WayOut.ABANDON)
    return Stop(Outcome.FINISHED)


def abandon(state: State) -> Stop:
    check_playing(state)
    return Stop(Outcome.ABANDONED)


def check_playing(state: State) -> None:
    if state.outcome == Outcome.ABANDONED:
        raise IllegalEntry(_("This game was abandoned."), WayOut.UNDO)
    if len(state.rounds) >= MAX_ROUNDS:
        cause = _("This game has reached the limit of {limit} rounds.")
        raise IllegalEntry(cause, WayOut.REMATCH, limit=MAX_ROUNDS)
    if state.over:
        raise IllegalEntry(_("This game is over."), WayOut.PLAY_ON)


def check_seated(state: State, player: int) -> int:
    if player not in state.seats:
        raise IllegalEntry(_("{name} has left the table."), name=state.names[player])
    return player


def _other_bids(cards: int, forbidden: int) -> str:
    """Such as "0, 1 or 3 to 7"."""
    parts: list[str] = []
    for run in (range(forbidden), range(forbidden + 1, cards + 1)):
        if len(run) > 2:
            parts.append(_("{low} to {high}").format(low=run[0], high=run[-1]))
        else:
            parts += map(str, run)
    return _(" or ").join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _in_turn(state: State, pairs: Mapping[int, int]) -> list[int]:
    """Named bids in bidding order, provided that they skip nobody."""
    waiting = state.yet_to_bid
    for player in pairs:
        if check_seated(state, player) not in waiting:
            cause = _("{name} has already bid. It is {next}'s turn.")
            raise IllegalEntry(
                cause, WayOut.FIX_BID, name=state.names[player], next=state.names[waiting[0]]
            )
    due = waiting[: len(pairs)]
    for player in due:
        if player not in pairs:
            early = next(other for other in pairs if other not in due)
            cause = _("{name} is out of turn: {next} bids first.")
            raise IllegalEntry(cause, name=state.names[early], next=state.names[player])
    return [pairs[player] for player in due]


def _checked(
    state: State, played: Round, part: Part, players: Collection[int], values: Sequence[int]
) -> Round:
    """The round with a value written in for each of these players."""
    if len(values) != len(players):
        cause = ngettext(
            "Round {round} needs {needed} value, not {given}, for {names}.",
            "Round {round} needs {needed} values, not {given}, in this order: {names}.",
            len(players),
        )
        names = ", ".join(state.names_of(players))
        raise InvalidInput(
            cause, round=played.number, needed=len(players), given=len(values), names=names
        )
    written = dict(zip(players, values, strict=True))
    for player, value in written.items():
        check_value(part, state.names[player], value, played.cards)
    return played.written(part, written)


def check_value(part: Part, name: str, value: int, cards: int) -> None:
    if 0 <= value <= cards:
        return
    if part == Part.BIDS:
        fault = _("{name} cannot bid {value}: with {cards}, bids go from 0 to {most}.")
    else:
        fault = _("{name} cannot have won {value}: with {cards}, tricks go from 0 to {most}.")
    raise IllegalEntry(fault, name=name, value=value, cards=n_cards(cards), most=cards)


def wrong_tricks(played: Round) -> str:
    return _("The tricks add up to {total}, but round {round} has {cards}.").format(
        total=played.total(Part.TRICKS), round=played.number, cards=n_cards(played.cards)
    )
