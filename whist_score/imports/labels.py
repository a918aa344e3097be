"""Finding the names in a header, as the one side of a grid whose other side is the parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from whist_score.game.names import person
from whist_score.imports.columns import EMPTY, NUMBERS, Column
from whist_score.imports.headings import PARTS, Vocabulary, splits
from whist_score.text import folded

Labels = dict[int, tuple[str, str]]  # A name and a part, by column.
_WIDEST = 5  # A name may stand over the last of so many columns.


class Groups(NamedTuple):
    headings: Sequence[str]  # Of the parts.
    columns: Sequence[tuple[str, tuple[int | None, ...]]]  # Each name, with a column for each part.


def in_one_row(texts: Sequence[str], free: Sequence[int], words: Vocabulary) -> Iterator[Labels]:
    """Headings such as "Ana bid" and "Plis de Ana": each is cut where both pieces come again."""
    cuts = {at: [cut for cut in splits(texts[at]) if cut[0]] for at in free}
    seen = Counter(piece for own in cuts.values() for piece in {*map(folded, sum(own, ()))})

    def worth(cut: tuple[str, str]) -> tuple[int, int, int, int]:
        """Of two known words, as in "Said bid", the surer is the part."""
        name, part = (seen[folded(piece)] for piece in cut)
        sureness = [_is_part(piece, words) * (1 + words.read(piece).weight) for piece in cut]
        return sureness[1] >= max(sureness[0], 1), min(name, part), name, len(cut[0])

    best = {at: max(own, key=worth) for at, own in cuts.items() if own}
    if any(worth(cut)[0] for cut in best.values()):
        names = {cut[0] for cut in best.values() if worth(cut)[0]}
        for at in best:  # "Ana mood" goes with "Ana bid".
            best[at] = max(cuts[at], key=lambda cut: (cut[0] in names, worth(cut)))
        yield {at: cut for at, cut in best.items() if cut[0] in names}
    if 2 * sum(words.read(cut[1]).sure in PARTS for cut in best.values()) > len(best):
        return
    for side in (0, 1):
        halves = {at: own[side * len(own) // 2 :][: len(own) // 2 or 1] for at, own in cuts.items()}
        best = {at: max(own, key=worth) for at, own in halves.items() if own}
        yield {at: cut for at, cut in best.items() if worth(cut)[1] > 1}


def in_two_rows(top: Sequence[str], texts: Sequence[str], free: Sequence[int]) -> Iterator[Labels]:
    """Names over parts, or parts over names. An upper cell may be centred over its columns."""
    own = [at for at in free if texts[at]]
    heads = [at for at in free if top[at]]
    if len(heads) < 2 or len({folded(texts[at]) for at in own}) == len(own):
        return
    stride = max(after - before for before, after in pairwise(heads))

    def shifted(by: int) -> Labels:
        ends = zip(heads, [*heads[1:], heads[-1] + stride], strict=True)
        spread = ((top[head], at) for head, end in ends for at in range(head - by, end - by))
        return {at: (above, texts[at]) for above, at in spread if at in free}

    def regularity(labels: Labels) -> int:
        return sum(
            n * n for n in Counter(folded(below) for _above, below in labels.values()).values()
        )

    labels = max(map(shifted, range(min(stride, _WIDEST))), key=regularity)
    yield labels
    yield {at: (below, above) for at, (above, below) in labels.items() if below}


def by_name(labels: Labels, words: Vocabulary) -> Groups:
    """A player has every part that most have, as "Total" with its one "Total bids" does not."""
    found: dict[str, dict[tuple[str, int], int]] = {}
    spelling: dict[str, str] = {}
    headings: dict[tuple[str, int], str] = {}
    for at, (name, part) in labels.items():
        own = found.setdefault(spelling.setdefault(person(name), name), {})
        kind = words.read(part).sure or folded(part)
        key = kind, sum(each == kind for each, _again in own)
        own[key] = at
        headings.setdefault(key, part)
    times = Counter(key for own in found.values() for key in own)
    usual = {key for key, count in times.items() if count > 1 and 2 * count > len(found)}
    players = {name: own for name, own in found.items() if 2 * len(usual & own.keys()) > len(usual)}
    if all(_is_part(name, words) for name in players):
        return Groups((), ())
    keys = [key for key in headings if any(key in own for own in players.values())]
    columns = [(name, tuple(map(own.get, keys))) for name, own in players.items()]
    return Groups([headings[key] for key in keys], columns)


def spans(
    texts: Sequence[str], free: Sequence[int], columns: Sequence[Column], words: Vocabulary
) -> Groups:
    """Each name stands over a column, and over those beside it that have no name of their own."""
    times = Counter(folded(texts[at]) for at in free)
    heads = [at for at in free if texts[at] and times[folded(texts[at])] == 1]
    if not heads or all(_is_part(texts[at], words) for at in heads):
        return Groups((), ())

    def numbers(own: Sequence[int]) -> int:
        """A column of prices or times has other punctuation than the players' own."""
        usual = {columns[at].punctuation for at in free if columns[at].several}
        return sum(
            columns[at].width if columns[at].several or columns[at].punctuation in usual else 1
            for at in own
        )

    def spread(by: int) -> dict[int, list[int]]:
        """With each name over the column that is `by` after its first."""
        places = [*map(free.index, heads)]
        starts = [max(at - by, before + 1) for before, at in pairwise([-1, *places])]
        ends = zip(heads, starts, [*starts[1:], len(free)], strict=True)
        return {head: [*free[start:end]] for head, start, end in ends}

    def regularity(owned: dict[int, list[int]]) -> int:
        return max(Counter(len(own) for own in owned.values() if own[1:]).values(), default=0)

    owned = max(map(spread, range(_WIDEST)), key=regularity)
    used = [own for own in owned.values() if own and columns[own[0]].kind != EMPTY]
    shapes = Counter((numbers(own), len(own)) for own in used)
    most, span = max(
        shapes, key=lambda each: (shapes[each] > 1, each[0], shapes[each]), default=(1, 1)
    )
    players = [
        (texts[head], tuple(own[:span]))
        for head, own in owned.items()
        if len(own) >= span
        and (most == span or columns[own[0]].kind != NUMBERS or numbers(own[:span]) > span)
    ]
    first = players[0][1] if players else ()
    return Groups(["" if at in heads else texts[at] for at in first], players)


def _is_part(text: str, words: Vocabulary) -> bool:
    """A single letter after a name is more often an initial."""
    return len(text) > 1 and all(words.role(each) in PARTS for each in text.split("/"))
