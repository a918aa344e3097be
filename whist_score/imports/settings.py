"""What a user can tell the importer about their sheets."""

from collections.abc import Mapping
from typing import NamedTuple

from whist_score.rules.model import Rules

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"


class Settings(NamedTuple):
    undated: str  # The date for a game whose sheet has none.
    rules: Rules | None = None
    force: bool = False
    columns: Mapping[str, str] = {}  # From a role to its heading, or to "" for no column.
    packed: str | None = None
    dates: str | None = None
    sizes: tuple[int, ...] = ()
    encoding: str | None = None
    worksheets: tuple[str, ...] = ()
