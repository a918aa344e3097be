"""Which actions some typed words may mean, by the phrases that each language has for them."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from whist_score.i18n import LANGUAGE, languages, vocabulary
from whist_score.text import folded

_MOST_WORDS = 12  # Of what was typed.
_SHORTEST_BEGINNING = 3  # Of any word but the last, which may still be growing.
_SHORTEST_WITH_A_TYPO = 4  # Of a word's beginning.
_SHORT = 5


class Fit(IntEnum):
    """How typed words fit a phrase, the closest first."""

    WHOLE = 0
    BEGUN = 1
    AMONG_MORE = 2  # The phrase is in a longer sentence.
    PART = 3  # They are later words of the phrase.
    TYPO = 4


class Closeness(NamedTuple):
    """Of two, the smaller is the likelier meaning."""

    unexplained: int  # How many of the typed words the phrase lacks.
    fit: Fit


class Phrase(NamedTuple):
    action: str
    words: tuple[str, ...]
    rank: int  # Among equally close phrases, the lowest comes first.
    is_label: bool = False


def find(typed: str, labels: Mapping[str, str]) -> dict[str, Closeness]:
    """The actions that may be meant, the likeliest first. `labels` has what each one shows."""
    tokens = words_in(typed)[:_MOST_WORDS]
    shown = (Phrase(action, words_in(label), 999, True) for action, label in labels.items())
    best: dict[str, tuple[Closeness, int]] = {}
    for phrase in (*_phrases_with(tokens), *shown):
        if phrase.action in labels and (close := _closeness(tokens, phrase)):
            found = close, phrase.rank
            best[phrase.action] = min(found, best.get(phrase.action, found))
    in_order = sorted((action for action in labels if action in best), key=best.__getitem__)
    ranked = {action: best[action][0] for action in in_order}
    if ranked and min(ranked.values()).fit != Fit.TYPO:
        return {action: close for action, close in ranked.items() if close.fit != Fit.TYPO}
    return ranked


@lru_cache(maxsize=256)
def words_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", folded(text[:200]).replace("'", "").replace("’", "")))


@lru_cache(maxsize=8192)
def word_fit(token: str, word: str) -> Fit | None:
    """Whether a token is the word, begins it, or would but for one typo."""
    if word.startswith(token):
        return Fit.WHOLE if token == word else Fit.BEGUN
    length = len(token)
    if length < _SHORTEST_WITH_A_TYPO:
        return Fit.TYPO if length > 2 and _is_one_typo_from(token, word) else None
    beginnings = (word[: length + extra] for extra in (-1, 0, 1))
    return Fit.TYPO if any(_is_one_typo_from(token, start) for start in beginnings) else None


def _is_one_typo_from(typed: str, word: str) -> bool:
    """A letter that is wrong, missing or spare, or two that changed places."""
    pairs = enumerate(zip(typed, word, strict=False))
    at = next((place for place, (one, other) in pairs if one != other), min(len(typed), len(word)))
    typed, word = typed[at:], word[at:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])


def _closeness(tokens: tuple[str, ...], phrase: Phrase) -> Closeness | None:
    fits = _fitted(tokens, phrase.words)
    unexplained, is_complete = len(tokens) - len(fits), len(fits) == len(phrase.words)
    if not fits or (unexplained and (phrase.is_label or not is_complete)):
        return None
    if Fit.TYPO in fits.values():
        # A short word of a sentence is one typo from too many others.
        mistyped = (phrase.words[place] for place, fit in fits.items() if fit == Fit.TYPO)
        is_far_fetched = unexplained and any(len(word) <= _SHORT for word in mistyped)
        return None if phrase.is_label or is_far_fetched else Closeness(unexplained, Fit.TYPO)
    if unexplained:
        long_enough = Fit.BEGUN not in fits.values() or len(tokens[-1]) >= _SHORTEST_BEGINNING
        return Closeness(unexplained, Fit.AMONG_MORE) if long_enough else None
    if phrase.is_label or 0 not in fits:
        return Closeness(0, Fit.PART)
    return Closeness(0, Fit.WHOLE if is_complete and Fit.BEGUN not in fits.values() else Fit.BEGUN)


def _fitted(tokens: tuple[str, ...], words: tuple[str, ...]) -> dict[int, Fit]:
    """By their places, the words of a phrase that a token fits. Each token serves one."""
    fits: dict[int, Fit] = {}
    for position, token in enumerate(tokens, 1):
        may_begin = position == len(tokens) or len(token) >= _SHORTEST_BEGINNING
        found = [
            (fit, place)
            for place, word in enumerate(words)
            if place not in fits and (fit := word_fit(token, word)) is not None
            if may_begin or fit == Fit.WHOLE
        ]
        if found:
            fit, place = min(found)
            fits[place] = fit
    return fits


def _phrases_with(tokens: tuple[str, ...]) -> set[Phrase]:
    return {phrase for token in tokens for phrase in _phrases_with_one(token)}


@lru_cache(maxsize=256)
def _phrases_with_one(token: str) -> tuple[Phrase, ...]:
    """One typo leaves one of the first two letters among a word's first three."""
    start = {*token[:2]}
    return tuple(
        phrase
        for word, phrases in _by_word().items()
        if not start.isdisjoint(word[:3]) and word_fit(token, word) is not None
        for phrase in phrases
    )


@cache
def _by_word() -> dict[str, list[Phrase]]:
    index: dict[str, list[Phrase]] = {}
    for phrase in _every_phrase():
        for word in phrase.words:
            index.setdefault(word, []).append(phrase)
    return index


def _every_phrase() -> Iterator[Phrase]:
    """Those of the user's language rank first, each action's in the order that it lists them."""
    for language in dict.fromkeys(languages()):
        first_rank = 0 if language == LANGUAGE else 100
        known = vocabulary(language)
        for action, phrases in known.get("actions", {}).items():
            names = [action] if language == "en" else known.get("commands", {}).get(action, [])
            for rank, phrase in enumerate([*names, *phrases.split(",")], first_rank):
                yield Phrase(action, words_in(phrase), rank)
