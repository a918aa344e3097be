"""What a user can tell the importer about their sheets."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.rules.model import Plan, Rules

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
ROUND, RUNNING, FINAL = "round", "running", "final"  # What the scores of a sheet can be.


class Settings(NamedTuple):
    undated: str  # The date for a game whose sheet has none.
    rules: Rules | None = None
    force: bool = False
    columns: Mapping[str, str] = {}  # From a role to its heading, or to "" for no column.
    packed: str | None = None
    dates: str | None = None
    plan: Plan = ()
    encoding: str | None = None
    worksheets: tuple[str, ...] = ()
    as_written: bool = False
    scores: str | None = None
    date_given: bool = False  # Whether `undated` is the user's own word.
    rules_given: bool = False  # False where `rules` are only the user's default ones.
