"""Playing a round, and correcting one. Each action checks its input and returns an event."""

from collections.abc import Sequence

from whist_score.errors import IllegalEntry, InvalidInput, NeedsForce
from whist_score.game.events import Bids, Fix, Stop, Tricks, Trump
from whist_score.game.state import Round, State
from whist_score.game.values import check_seated, read_values
from whist_score.i18n import _, listed, n_cards, ngettext
from whist_score.limits import MAX_ROUNDS
from whist_score.rules.bidding import breaks_bid_sum, forbidden_bid
from whist_score.rules.cards import read_suit
from whist_score.text import folded, quoted

_PARTS = {
    **dict.fromkeys(("bids", "bid", "b", "apostas", "aposta", "a"), "bids"),
    **dict.fromkeys(("tricks", "trick", "t", "vazas", "vaza", "v"), "tricks"),
}


def bid(state: State, typed: str) -> Bids:
    check_playing(state)
    now = state.current
    waiting = now.order[len(now.bids) :]
    if not waiting:
        raise IllegalEntry(
            _("Everyone has bid in round {round}.").format(round=now.number),
            _(
                "'whist tricks' records the tricks, and 'whist fix {round} bids' changes a bid."
            ).format(round=now.number),
        )
    values = read_values(state, typed)
    if isinstance(values, dict):
        values = _in_turn(state, waiting, values)
    if len(values) > len(waiting):
        raise InvalidInput(
            ngettext(
                "That is {given} bids, but only {names} has yet to bid.",
                "That is {given} bids, but only {names} have yet to bid.",
                len(waiting),
            ).format(given=len(values), names=listed(state.names_of(waiting)))
        )
    bids = now.bids
    for player, value in zip(waiting, values, strict=False):
        _check_value(state, now, "bids", player, value)
        if value == forbidden_bid(state.rules, now.cards, len(now.order), bids):
            raise IllegalEntry(
                _(
                    "{name} deals and may not bid {bid}: the bids would add up to the {cards} "
                    "in hand. {name} may bid {legal}."
                ).format(
                    name=state.names[player],
                    bid=value,
                    cards=n_cards(now.cards),
                    legal=_other_bids(now.cards, value),
                )
            )
        bids += (value,)
    return Bids(tuple(values))


def tricks(state: State, typed: str) -> Tricks:
    check_playing(state)
    now = state.current
    if state.bidder is not None:
        raise IllegalEntry(
            _("The bids come before the tricks, and {name} has yet to bid.").format(
                name=state.names[state.bidder]
            ),
            _("Enter the bids with 'whist bid'."),
        )
    values = read_values(state, typed)
    if isinstance(values, dict):
        for player in values:
            check_seated(state, player)
        values = [values.get(player, 0) for player in now.order]
    _check_values(state, now, "tricks", values, len(now.order))
    if sum(values) != now.cards:
        raise IllegalEntry(wrong_tricks(now, values) + " " + _("Count them again."))
    return Tricks(tuple(values))


def forced_tricks(now: Round, given: Sequence[int]) -> tuple[int, ...] | None:
    """The rest of the tricks, where those `given` so far leave only one way."""
    left, waiting = now.cards - sum(given), len(now.order) - len(given)
    return (left,) * waiting if left == 0 or waiting == 1 else None


def check_next_tricks(state: State, given: Sequence[int], value: int) -> None:
    """Refuse one player's tricks if the round could not add up after them."""
    now = state.current
    player, left = now.order[len(given)], now.cards - sum(given)
    _check_value(state, now, "tricks", player, value)
    if value > left or (player == now.dealer and value != left):
        raise IllegalEntry(
            ngettext(
                "{name} cannot have won {value}: {left} trick is left.",
                "{name} cannot have won {value}: {left} tricks are left.",
                left,
            ).format(name=state.names[player], value=value, left=left)
        )


def trump(state: State, typed: str) -> Trump:
    check_playing(state)
    return Trump(read_suit(typed))


def fix(state: State, number: int, part: str, typed: str, force: bool = False) -> Fix:
    played, part = begun_round(state, number), read_part(part)
    old = played.bids if part == "bids" else played.tricks
    if not old:
        raise IllegalEntry(
            _("Round {round} has no tricks to correct yet.").format(round=number),
            _("Enter them with 'whist tricks'."),
        )
    values = read_values(state, typed)
    if isinstance(values, dict):
        for player in values.keys() - played.order[: len(old)]:
            raise IllegalEntry(
                _("{name} has no bid in round {round}.").format(
                    name=state.names[player], round=number
                )
            )
        values = [values.get(p, value) for p, value in zip(played.order, old, strict=False)]
    _check_values(state, played, part, values, len(old))
    fault = ""
    if part == "tricks" and sum(values) != played.cards:
        fault = wrong_tricks(played, values)
    if part == "bids" and breaks_bid_sum(state.rules, played.cards, len(played.order), values):
        fault = _("The bids of round {round} would add up to the {cards} in hand.").format(
            round=number, cards=n_cards(played.cards)
        )
    if fault and not force:
        raise NeedsForce(fault, _("If that is what happened, add --force; the sheet will mark it."))
    return Fix(number, part, tuple(values))


def begun_round(state: State, number: int) -> Round:
    if not state.begun:
        raise IllegalEntry(_("No round has begun, so there is nothing to correct."))
    if not 1 <= number <= state.begun:
        raise IllegalEntry(
            _("There is no round {round} to correct. The latest is round {latest}.").format(
                round=number, latest=state.begun
            )
        )
    return state.rounds[number - 1] if number <= len(state.rounds) else state.current


def read_part(typed: str) -> str:
    """Either "bids" or "tricks"."""
    if part := _PARTS.get(folded(typed)):
        return part
    raise InvalidInput(_("Choose bids or tricks, not {text}.").format(text=quoted(typed)))


def end(state: State) -> Stop:
    check_playing(state)
    if not state.rounds:
        raise IllegalEntry(
            _("No round has been scored, so nobody has won."),
            _("'whist abandon' stops a game without a result."),
        )
    return Stop("finished")


def abandon(state: State) -> Stop:
    check_playing(state)
    return Stop("abandoned")


def check_playing(state: State) -> None:
    if state.outcome == "abandoned":
        raise IllegalEntry(
            _("This game was abandoned."),
            _("'whist undo' takes that back, and 'whist new' starts another."),
        )
    if len(state.rounds) >= MAX_ROUNDS:
        raise IllegalEntry(
            _("This game has reached the limit of {limit} rounds.").format(limit=MAX_ROUNDS),
            _("'whist new --again' starts a rematch."),
        )
    if state.over:
        raise IllegalEntry(
            _("This game is over."),
            _("'whist new --again' starts a rematch, and 'whist rounds --extend' plays on."),
        )


def _other_bids(cards: int, forbidden: int) -> str:
    """Such as "0, 1 or 3 to 7"."""
    *most, last = (
        part
        for run in (range(forbidden), range(forbidden + 1, cards + 1))
        for part in (
            [_("{low} to {high}").format(low=run[0], high=run[-1])]
            if len(run) > 2
            else map(str, run)
        )
    )
    return _(" or ").join(filter(None, [", ".join(most), last]))


def _in_turn(state: State, waiting: tuple[int, ...], pairs: dict[int, int]) -> list[int]:
    """Named bids in bidding order, provided that they skip nobody."""
    for player in pairs:
        if check_seated(state, player) not in waiting:
            raise IllegalEntry(
                _("{name} has already bid. It is {next}'s turn.").format(
                    name=state.names[player], next=state.names[waiting[0]]
                ),
                _("Change a bid with 'whist fix {round} bids'.").format(round=state.begun),
            )
    due = waiting[: len(pairs)]
    for player in due:
        if player not in pairs:
            early = next(other for other in pairs if other not in due)
            raise IllegalEntry(
                _("{name} is out of turn: {next} bids first.").format(
                    name=state.names[early], next=state.names[player]
                )
            )
    return [pairs[player] for player in due]


def _check_values(state: State, played: Round, part: str, values: list[int], needed: int) -> None:
    if len(values) != needed:
        raise InvalidInput(
            ngettext(
                "Round {round} needs {needed} value, not {given}, for {names}.",
                "Round {round} needs {needed} values, not {given}, in this order: {names}.",
                needed,
            ).format(
                round=played.number,
                needed=needed,
                given=len(values),
                names=", ".join(state.names_of(played.order[:needed])),
            )
        )
    for player, value in zip(played.order, values, strict=False):
        _check_value(state, played, part, player, value)


def _check_value(state: State, played: Round, part: str, player: int, value: int) -> None:
    if not 0 <= value <= played.cards:
        raise IllegalEntry(out_of_hand(part, state.names[player], value, played.cards))


def out_of_hand(part: str, name: str, value: int, cards: int) -> str:
    if part == "bids":
        fault = _("{name} cannot bid {value}: with {cards}, bids go from 0 to {most}.")
    else:
        fault = _("{name} cannot have won {value}: with {cards}, tricks go from 0 to {most}.")
    return fault.format(name=name, value=value, cards=n_cards(cards), most=cards)


def wrong_tricks(played: Round, values: Sequence[int]) -> str:
    return _("The tricks add up to {total}, but round {round} has {cards}.").format(
        total=sum(values), round=played.number, cards=n_cards(played.cards)
    )
