"""Cards and suits, and which card takes a trick."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from whist_score.errors import IllegalEntry, InvalidInput, WayOut
from whist_score.i18n import _
from whist_score.limits import MAX_PLAYERS, MIN_PLAYERS
from whist_score.rules.model import NO_TRUMP, SUITS
from whist_score.text import folded, meanings, quoted, suggestion, words

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_EMOJI_STYLE = "[\ufe0e\ufe0f]"


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def code(self) -> str:
        return self.rank + self.suit[0].upper()


def find_suit(typed: str) -> str | None:
    """One of SUITS, or NO_TRUMP, from a name, letter or symbol."""
    if typed in SUITS or typed == NO_TRUMP:  # As stored, which needs no language's words.
        return typed
    return meanings("suits").get(re.sub(rf"[ -]|{_EMOJI_STYLE}", "", folded(typed)))


def read_suit(typed: str) -> str:
    if suit := find_suit(typed):
        return suit
    raise InvalidInput(
        _("{text} is not a suit. Use spades, hearts, diamonds, clubs or none.").format(
            text=quoted(typed)
        )
        + suggestion(typed, (word for word in meanings("suits") if len(word) > 3))
    )


def read_trick(typed: str, deck: int) -> list[Card]:
    """The cards of one trick. A card may repeat once for each further pack in the deck."""
    cards = [_read_card(word) for word in words(typed)]
    if not MIN_PLAYERS <= len(cards) <= MAX_PLAYERS:
        cause = _("A trick has {least} to {most} cards, the lead first.")
        raise InvalidInput(cause, least=MIN_PLAYERS, most=MAX_PLAYERS)
    card, times = Counter(cards).most_common(1)[0]
    # Rounded, because a deck of 60 is one pack and its special cards.
    if times > max(1, round(deck / 52)):
        cause = _("{card} is there {times} times, which a deck of {deck} does not allow.")
        raise IllegalEntry(cause, WayOut.LARGER_DECK, card=card.code, times=times, deck=deck)
    return cards


def trick_winner(cards: Sequence[Card], trump: str) -> int:
    """The position of the card that takes the trick. Of two equal cards, the first wins."""

    def strength(position: int) -> tuple[bool, bool, int]:
        card = cards[position]
        return card.suit == trump, card.suit == cards[0].suit, RANKS.index(card.rank)

    return max(range(len(cards)), key=strength)


def _read_card(typed: str) -> Card:
    text = re.sub(_EMOJI_STYLE, "", typed).upper()
    rank, suit = "10" if text[:-1] == "T" else text[:-1], find_suit(text[-1:])
    if rank not in RANKS or suit is None:
        cause = _(
            "{text} is not a card. Give a rank (2 to 10, J, Q, K, A) and a suit "
            "(S spades, H hearts, D diamonds, C clubs), such as KH or 10S."
        )
        raise InvalidInput(cause, text=quoted(typed))
    return Card(rank, suit)
