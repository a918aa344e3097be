"""Long names made short, and still told apart."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from whist_score.game.state import State

_ON_A_PHONE = 16


def nicknamed(state: State) -> State:
    """The same, under names that fit beside a number on a phone."""
    return state._replace(names=_for_a_phone(state.names))


@lru_cache(maxsize=4)
def _for_a_phone(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(nicknames(names, _ON_A_PHONE))


def nicknames(names: Sequence[str], letters: int) -> list[str]:
    """In so many letters: the first of each name's forms that is nobody else's."""
    forms = [_forms(name, letters) for name in names]
    others = Counter(form for own in forms for form in {*own})
    numbered = (f"{own[0][: letters - 3]} {at}" for at, own in enumerate(forms, 1))
    return [
        next((form for form in own if others[form] == 1), last_resort)
        for own, last_resort in zip(forms, numbered, strict=True)
    ]


def _forms(name: str, letters: int) -> list[str]:
    """Such as "Bernardo", "Bernardo V" and "B. Vasques"."""
    first, *rest = name.split()
    forms = [name] if len(name) <= letters else []
    forms.append(first)
    for word in reversed(rest):
        forms += f"{first[: letters - 2]} {word[0]}", f"{first[0]}. {word}"
    return [form if len(form) <= letters else form[: letters - 1] + "…" for form in forms]
