"""Which card takes a trick, and why."""

from collections.abc import Sequence

from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.rules.cards import Card, chances, trick_winner
from whist_score.rules.model import SUITS
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Cell, Lines
from whist_score.views.wording.marks import share
from whist_score.views.wording.status import suit_name


def holders(state: State | None, cards: Sequence[Card]) -> list[str]:
    """Who played each card, which is known only in a one-card round."""
    if state is None or state.over or state.current.cards != 1 or len(cards) != len(state.seats):
        return []
    return state.names_of(state.order)


def ruling(
    cards: Sequence[Card], trump: str | None, names: Sequence[str], deck: int, width: int
) -> Lines:
    if trump is not None:
        return layout.paragraph(_verdict(cards, trump, names), width)
    verdicts = [(suit_name(suit), _verdict(cards, suit, names)) for suit in SUITS]
    by_suit = layout.paragraph(_("If the trump is:"), width) + layout.definitions(verdicts, width)
    return layout.stacked(by_suit, _tally(cards, names, deck, width))


def _tally(cards: Sequence[Card], names: Sequence[str], deck: int, width: int) -> Lines:
    odds = chances(cards, deck)
    rows: list[list[Cell]] = [[_("Card"), _("Chance"), "", _("Player") if names else ""]]
    for place in sorted(range(len(cards)), key=lambda place: -odds[place]):
        ways = _("{ways} in {all}").format(ways=odds[place], all=sum(odds)) if odds[place] else ""
        chance = share(odds[place], sum(odds))
        rows.append([cards[place].face, chance, ways, names[place] if names else ""])
    return layout.columns(rows, ">>><", width, name=3)


def _verdict(cards: Sequence[Card], trump: str, names: Sequence[str]) -> str:
    place = trick_winner(cards, trump)
    card = cards[place]
    if card.suit != trump:
        why = _("the highest of the suit led")
    elif sum(each.suit == trump for each in cards) == 1:
        why = _("the only trump")
    else:
        why = _("the highest trump")
    if cards.count(card) > 1:
        why = _("{why}, played before its twin").format(why=why)
    sentence = _("{name} takes it with {card}: {why}.") if names else _("{card} takes it: {why}.")
    return sentence.format(name=names and names[place], card=card.face, why=why)
