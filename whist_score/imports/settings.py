"""What a user can tell the importer about their sheets."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.exports.sheets import OURS
from whist_score.game.parsing import read_plan
from whist_score.i18n import _
from whist_score.rules.model import Plan, Rules
from whist_score.store.rules_file import load_rules
from whist_score.text import quoted, suggestion

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
ROUND, RUNNING, FINAL, PLACES = "round", "running", "final", "places"  # What scores can be.
ABSENT, ZERO = "absent", "zero"  # What an empty box can be.
SKIP, GAME = "skip", "game"  # What can be done with a table.
ROLES = (*OURS, "seat", "made", "bonus", "penalty", "start")

_ONE_OF = {
    "--dates": (DAY_FIRST, MONTH_FIRST),
    "--scores": (ROUND, RUNNING, FINAL, PLACES),
    "--blanks": (ABSENT, ZERO),
}
_FLAGS = {"--yes": "yes", "--force": "force", "--as-written": "as_written"}

Option = tuple[str, ...]  # Its name, and its value if it takes one.


class Settings(NamedTuple):
    today: str
    rules: Rules
    rules_given: bool = False  # False where `rules` are only the user's default ones.
    date: str = ""  # For games that have none.
    file_name: str = ""
    known: frozenset[str] = frozenset()  # Everyone who is in a stored game, as `person` has them.
    encoding: str | None = None
    worksheets: tuple[str, ...] = ()
    yes: bool = False
    force: bool = False
    as_written: bool = False
    columns: tuple[tuple[str, str], ...] = ()  # A role, and its heading or "" for no column.
    tables: tuple[tuple[str, str], ...] = ()  # A table's name, and SKIP or GAME.
    players: tuple[str, ...] = ()
    packed: tuple[str, ...] = ()
    plan: Plan = ()
    dates: str = ""
    scores: str = ""
    blanks: str = ""

    def given(self, options: Sequence[Option]) -> "Settings":
        """With these options, whether they were typed or came with an answer."""
        for name, *value in options:
            self = self._with(name, "".join(value))
        return self

    def _with(self, name: str, typed: str) -> "Settings":
        match name:
            case "--rules":
                return self._replace(rules=load_rules(typed), rules_given=True)
            case "--rounds":
                return self._replace(plan=read_plan(typed))
            case "--column":
                return self._replace(columns=(*self.columns, _column(typed)))
            case "--player":
                return self._replace(players=(*self.players, typed))
            case "--table":
                table, _equals, use = typed.rpartition("=")
                return self._replace(tables=(*self.tables, (table, one_of(name, use, SKIP, GAME))))
            case "--packed":
                parts = "bid", "tricks", "score", "total"
                order = (one_of(name, each, *parts) for each in typed.split("/"))
                return self._replace(packed=tuple(order))
        if name in _FLAGS:
            return Settings._make((self._asdict() | {_FLAGS[name]: True}).values())
        value = one_of(name, typed, *_ONE_OF[name])
        return Settings._make((self._asdict() | {name[2:]: value}).values())


def _column(typed: str) -> tuple[str, str]:
    role, equals, heading = typed.partition("=")
    if not equals or role.strip().lower() not in ROLES:
        sentence = _("--column takes ROLE=HEADING, not {text}. The roles are {roles}.")
        cause = sentence.format(text=quoted(typed), roles=", ".join(ROLES))
        raise InvalidInput(cause + (suggestion(role, ROLES) if equals else ""))
    return role.strip().lower(), heading.strip()


def one_of(name: str, typed: str, *choices: str) -> str:
    if typed.strip().lower() not in choices:
        cause = _("{option} takes {choices}, not {text}.")
        raise InvalidInput(cause, option=name, choices=_(" or ").join(choices), text=quoted(typed))
    return typed.strip().lower()
