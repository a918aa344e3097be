"""Cards and suits, and which card takes a trick."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from whist_score.errors import AmbiguousInput, IllegalEntry, InvalidInput, WayOut
from whist_score.i18n import LANGUAGE, _, vocabulary
from whist_score.limits import MAX_PLAYERS, MIN_PLAYERS
from whist_score.rules.model import NO_TRUMP, SUITS
from whist_score.text import folded, meanings, quoted, suggestion, words

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_NAMES = dict(zip(SUITS, (_("spades"), _("hearts"), _("diamonds"), _("clubs")), strict=True))

_PACK = len(RANKS) * len(SUITS)
_EMOJI_STYLE = "[\ufe0e\ufe0f]"


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def code(self) -> str:
        return self.rank + self.suit[0].upper()

    @property
    def face(self) -> str:
        return self.rank + SYMBOLS[self.suit]


def find_suit(typed: str, at_a_prompt: bool = False) -> str | None:
    """One of SUITS, or NO_TRUMP, from a name, letter or symbol.

    A letter that is another suit's in the user's language, as C is in Portuguese, is refused.
    At a prompt, which shows the letters, it is the language's own.
    """
    if typed in SUITS or typed == NO_TRUMP:  # As stored, which needs no language's words.
        return typed
    word = re.sub(rf"[ -]|{_EMOJI_STYLE}", "", folded(typed))
    own = {letter: suit for suit, letter in suit_letters().items()}.get(word)
    usual = meanings("suits").get(word)
    if own and usual and own != usual and not at_a_prompt:
        cause = _("{letter} could be {one} or {other}. Write the suit in full, or as {codes}.")
        codes = _(" or ").join([own[0].upper(), suit_letters()[usual].upper()])
        one, other = SUIT_NAMES[own], SUIT_NAMES[usual]
        raise AmbiguousInput(cause, letter=word.upper(), one=one, other=other, codes=codes)
    return own or usual


def suit_letters() -> dict[str, str]:
    """Each suit's letter in the user's language."""
    return dict(vocabulary(LANGUAGE).get("suit_letters") or vocabulary("en")["suit_letters"])


def read_suit(typed: str, at_a_prompt: bool = False) -> str:
    if suit := find_suit(typed, at_a_prompt):
        return suit
    raise InvalidInput(
        _("{text} is not a suit. Use spades, hearts, diamonds, clubs or none.").format(
            text=quoted(typed)
        )
        + suggestion(typed, (word for word in meanings("suits") if len(word) > 3))
    )


def read_trick(typed: str, deck: int, at_a_prompt: bool = False) -> list[Card]:
    """The cards of one trick. A card may repeat once for each further pack in the deck."""
    cards = [_read_card(word, at_a_prompt) for word in words(typed)]
    if not MIN_PLAYERS <= len(cards) <= MAX_PLAYERS:
        cause = _("A trick has {least} to {most} cards, the lead first.")
        raise InvalidInput(cause, least=MIN_PLAYERS, most=MAX_PLAYERS)
    card, times = Counter(cards).most_common(1)[0]
    if times > _packs(deck):
        cause = _("{card} is there {times} times, which a deck of {deck} does not allow.")
        raise IllegalEntry(cause, WayOut.LARGER_DECK, card=card.code, times=times, deck=deck)
    return cards


def trick_winner(cards: Sequence[Card], trump: str) -> int:
    """The position of the card that takes the trick. Of two equal cards, the first wins."""

    def strength(position: int) -> tuple[bool, bool, int]:
        card = cards[position]
        return card.suit == trump, card.suit == cards[0].suit, RANKS.index(card.rank)

    return max(range(len(cards)), key=strength)


def chances(cards: Sequence[Card], deck: int) -> list[int]:
    """For each card, how many of the cards not showing would make it win if turned as trump."""
    suit_size = len(RANKS) * _packs(deck)
    if deck < _PACK and deck % len(SUITS) == 0 and deck > len(cards):  # A stripped pack.
        suit_size = deck // len(SUITS)
    ways, showing = [0] * len(cards), Counter(card.suit for card in cards)
    for suit in SUITS:
        ways[trick_winner(cards, suit)] += max(suit_size - showing[suit], 0)
    return ways


def _packs(deck: int) -> int:
    """Rounded, because a deck of 60 is one pack and its special cards."""
    return max(1, round(deck / _PACK))


def _read_card(typed: str, at_a_prompt: bool) -> Card:
    text = re.sub(_EMOJI_STYLE, "", typed).upper()
    split = 2 if text.startswith("10") else 1
    rank = meanings("ranks").get(text[:split].lower(), text[:split])
    suit = find_suit(text[split:], at_a_prompt)
    if rank not in RANKS or suit is None or suit == NO_TRUMP:
        cause = _(
            "{text} is not a card. Give a rank (2 to 10, J, Q, K, A) and a suit "
            "(S spades, H hearts, D diamonds, C clubs), such as KH or 10S."
        )
        if at_a_prompt:
            cause = _("{text} is not a card. Give 2 to 10, J, Q, K or A, then S, H, D or C.")
        raise InvalidInput(cause, text=quoted(typed))
    return Card(rank, suit)
