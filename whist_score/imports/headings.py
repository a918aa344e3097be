"""What the headings of a score sheet mean, in any of the languages."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.exports.sheets import OURS
from whist_score.i18n import _, in_every_language
from whist_score.text import any_word, folded, known_words, meanings, quoted, suggestion, unaccented

BID_FIRST, TRICKS_FIRST = "bid/tricks", "tricks/bid"
BID_AND_SCORE = "bid/score"
SCORES = ("points", "total")
CHANGES = ("bonus", "penalty", "start")
PARTS = ("bid", "tricks", "made", *SCORES, *CHANGES)  # The roles of a player's own columns.
ROLES = (*OURS, "seat", "made", *CHANGES)
PAIRS = (BID_FIRST, TRICKS_FIRST)

# Told from fillers by their capital, as in "Bid O'Neil".
_FILLERS_IN_NAMES = {word for each in in_every_language("fillers_in_names") for word in each}
_UPPER = "A-ZÀ-ÖØ-Þ"
# A word also ends where a capital follows a small letter, as in "tricksWon".
_WORD = re.compile(rf"[{_UPPER}]+(?![^\W\d_{_UPPER}])|[^\W\d_][^\W\d_{_UPPER}]*|\d+")
_AROUND_A_NAME = re.compile(
    rf"^[\s_:.,/|–-]*(?:{any_word('before_names')} )?|(?:['’]s)?[\s_:,/|–-]*$"
)


class Heading(NamedTuple):
    role: str
    sure: bool = True
    name: str = ""  # The player, in a heading such as "Ana bid".


def _key(text: str) -> str:
    found = map(folded, _WORD.findall(unaccented(text)))
    return " ".join(word for word in found if word not in known_words("fillers"))


def _phrases(section: str) -> dict[str, str]:
    return {_key(phrase): meaning for phrase, meaning in meanings(section).items()}


def _own(section: str) -> dict[str, str]:
    return {_key(text): key for table in in_every_language(section) for key, text in table.items()}


_KNOWN = {
    phrase: Heading(role, sure=False) for phrase, role in _phrases("doubtful_headings").items()
}
_KNOWN |= {
    phrase: Heading(role) for phrase, role in (_phrases("headings") | _own("own_headings")).items()
}
_EXACT = {folded(text) for table in in_every_language("own_headings") for text in table.values()}
_KINDS = {
    phrase: "adjust" if role == "bonus" else role
    for phrase, role in _phrases("headings").items()
    if role in CHANGES
}
_KINDS |= _phrases("labels") | _own("own_labels")


class Vocabulary:
    """The usual headings, with those that the user has named in their place."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        self._known = {key: each for key, each in _KNOWN.items() if each.role not in columns}
        self._known |= {_key(text): Heading(role) for role, text in columns.items() if _key(text)}
        self._named = {folded(text): Heading(role) for role, text in columns.items() if text}
        self.read = lru_cache(maxsize=4096)(self._read)
        self.given = columns

    def role(self, cell: str) -> str:
        """That of a heading which names no player, or else nothing."""
        heading = self.read(cell.strip())
        return heading.role if heading and not heading.name else ""

    def heading_for(self, role: str) -> str:
        return self.given.get(role) or next(
            (key for key, each in self._known.items() if each == Heading(role)), ""
        )

    def _read(self, cell: str) -> Heading | None:
        if not cell or len(cell) > 80:
            return None
        if whole := self._whole(cell) or self._whole(re.sub(r"\(.*\)$", "", cell), shared=True):
            return whole
        if folded(cell).strip(".") in known_words("numbering"):
            return Heading("round", sure=False)
        cuts = [word.start() for word in _WORD.finditer(cell)][1:]
        splits = [(cell[:cut], cell[cut:], 0) for cut in cuts]
        ends = [word.end() for word in _WORD.finditer(cell)][:-1]
        splits += [(cell[end:], cell[:end], -1) for end in reversed(ends)]
        for rest, part, edge in splits:
            if _WORD.findall(part)[edge] in _FILLERS_IN_NAMES:
                continue
            heading, name = self._whole(part), _bare(rest)
            if heading and heading.role in (*PARTS, *PAIRS) and name:
                taken = (self._whole(name) or Heading("", False)).sure and not is_also_a_name(name)
                if taken or is_aggregate(name):
                    return None
                # One letter after a name is more often an initial than a role.
                if len(_key(part)) > 1:
                    return heading._replace(name=name)
        return None

    def _whole(self, text: str, shared: bool = False) -> Heading | None:
        """With `shared`, only a role that no player can have to themselves."""
        found = self._named.get(folded(text)) or self._known.get(_key(text))
        if text.count("/") in (1, 2):
            roles = [self._known.get(_key(part), Heading("")).role for part in text.split("/")]
            roles = roles[:2] if roles[-1] in SCORES else roles
            found = Heading("/".join(roles)) if "/".join(roles) in PAIRS else found
        return None if shared and found and found.role in PARTS else found


@lru_cache(maxsize=4096)
def row_kind(cell: str) -> str | None:
    """One of ROW_LABELS, or "penalty", for a cell that labels a row which is not a round."""
    key = _key(cell[:80])
    opening = _KINDS.get(key.partition(" ")[0])
    return "adjust" if cell == "±" else _KINDS.get(key, None if opening == "total" else opening)


def closing_kind(cell: str) -> str | None:
    """That of a label such as "Misdeal penalty". "Score after penalty" has none."""
    *before, last = _key(cell[:80]).split() or [""]
    if any(word in known_words("in_totals") or _KINDS.get(word) == "total" for word in before):
        return None
    return _KINDS.get(last) if _KINDS.get(last) in ("adjust", "penalty") else None


@lru_cache(maxsize=4096)
def is_aggregate(name: str) -> bool:
    return _key(name[:80]) in known_words("not_names")


def is_also_a_name(heading: str) -> bool:
    """As Rod is, though it is short for "rodada"."""
    return folded(heading) in known_words("also_names")


def is_nearly(text: str, exact: str) -> bool:
    """Whether a heading is one of our own but for a plural or a filler, as "No. of players" is."""
    return folded(exact) in _EXACT and _key(text).rstrip("es") == _key(exact).rstrip("es")


def read_columns(given: list[str]) -> dict[str, str]:
    """The values of --column, each written ROLE=HEADING."""
    columns = {}
    for each in given:
        role, equals, heading = each.partition("=")
        if not equals or role.strip().lower() not in ROLES:
            sentence = _("--column takes ROLE=HEADING, not {text}. The roles are {roles}.")
            cause = sentence.format(text=quoted(each), roles=", ".join(ROLES))
            raise InvalidInput(cause + (suggestion(role, ROLES) if equals else ""))
        columns[role.strip().lower()] = heading.strip()
    return columns


def _bare(name: str) -> str:
    name = _AROUND_A_NAME.sub("", name.rstrip(" ([")).strip()
    return name[1:-1].strip() if name[:1] + name[-1:] in ("()", "[]") else name
