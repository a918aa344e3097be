"""Where the round stands, and what comes next."""

from collections.abc import Mapping
from datetime import datetime

from whist_score.game import actions
from whist_score.game.events import Outcome
from whist_score.game.journal import Game
from whist_score.game.pace import finish_time
from whist_score.game.state import Phase, State
from whist_score.i18n import _, n_cards, ngettext
from whist_score.rules.cards import SYMBOLS
from whist_score.rules.model import SUITS


def by_name(state: State, values: Mapping[int, int]) -> str:
    """Such as "Ana 2, Bia 0"."""
    return ", ".join(f"{state.names[player]} {value}" for player, value in values.items())


def suit_name(suit: str) -> str:
    names = dict(zip(SUITS, (_("spades"), _("hearts"), _("diamonds"), _("clubs")), strict=True))
    return f"{SYMBOLS[suit]} {names[suit]}" if suit in names else _("no trump")


def trump_fact(suit: str) -> str:
    return _("trump {suit}").format(suit=suit_name(suit)) if suit in SYMBOLS else suit_name(suit)


def outcome_name(outcome: Outcome) -> str:
    names = _("playing"), _("finished"), _("abandoned")
    return dict(zip(Outcome, names, strict=True))[outcome]


def game_facts(game: Game) -> list[str]:
    name = _("Game {game}").format(game=game.id)
    rules = _("as written") if game.state.as_written else game.state.rules.name
    return [fact for fact in (name, game.setup.title, game.date, rules) if fact]


def round_name(state: State) -> str:
    number = len(state.rounds) + 1
    if state.endless:
        return _("Round {round}").format(round=number)
    return _("Round {round} of {rounds}").format(round=number, rounds=len(state.sizes))


def round_facts(state: State) -> list[str]:
    now = state.current
    deals = _("{name} deals").format(name=state.names[now.dealer])
    facts = [round_name(state), n_cards(now.cards), deals]
    return [*facts, trump_fact(now.trump)] if now.trump else facts


def blind_notice(state: State) -> str:
    return _("Blind round: bid without looking.") if state.current.blind else ""


def balance(state: State) -> str:
    """How the bids so far compare with the tricks to be won."""
    cards, total = state.current.cards, sum(state.bids.values())
    if state.phase == Phase.BIDS:
        sentence = _("{total} bid so far, for {cards}.")
    elif total > cards:
        sentence = _("{total} bid for {cards}: {gap} over.")
    elif total < cards:
        sentence = _("{total} bid for {cards}: {gap} under.")
    else:
        sentence = _("{total} bid for {cards}: neither over nor under.")
    return sentence.format(total=total, cards=n_cards(cards), gap=abs(total - cards))


def turn(state: State) -> str:
    """Who bids next and what they may not bid, or that the tricks are due."""
    waiting = state.names_of(state.yet_to_bid)
    if not waiting:
        sentence = _("Next: the tricks of {names}.")
        return sentence.format(names=", ".join(state.names_of(state.order)))
    if state.forbidden is not None:
        sentence = _("{name} bids last, and may not bid {bid}.")
    elif len(waiting) == 1 and state.bidder != state.dealer:
        sentence = _("{name} has yet to bid.")
    elif len(waiting) == 1:
        sentence = _("{name} bids last, and may bid anything.")
    else:
        sentence = _("{name} bids next, then {others}.")
    return sentence.format(name=waiting[0], bid=state.forbidden, others=", ".join(waiting[1:]))


def tricks_left(state: State) -> str:
    left = actions.tricks_left(state)
    if left < 0:
        return ngettext("{count} trick too many", "{count} tricks too many", -left).format(
            count=-left
        )
    return ngettext("{left} trick left", "{left} tricks left", left).format(left=left)


def finish_fact(game: Game, now: datetime) -> str:
    finish = finish_time(game, now)
    return _("ends about {time}").format(time=f"{finish:%H:%M}") if finish else ""
