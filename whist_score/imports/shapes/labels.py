"""Headings that number a round, such as "R1"."""

import re
from functools import lru_cache

from whist_score.imports.headings import PARTS, Vocabulary
from whist_score.text import folded, known_words

STEPS = ("round", "hand", "cards")


@lru_cache(maxsize=4096)
def label(words: Vocabulary, cell: str) -> tuple[str, int | None]:
    """The role and the number in a heading such as "R1", "Round 2 bid" or "Week 3"."""
    found = re.fullmatch(r"(\D*?)([0-9]+)(\D*)", cell) if len(cell) < 40 else None
    if found is None:
        heading = words.read(cell)
        return heading.role if heading and not heading.name else "", None
    if not found[3] and folded(found[1]).strip(" .") in known_words("periods"):
        return "game", int(found[2])
    roles = [words.role(text) for text in (found[1], found[3]) if re.search(r"[^\W\d_ºª]", text)]
    if not {*roles} <= {*STEPS, *PARTS, "game"}:
        return "", None
    return roles[-1] if roles else "round", int(found[2])
