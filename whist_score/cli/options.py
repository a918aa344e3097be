"""Options and completions that several commands share."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Annotated, Any

import typer

from whist_score import scorer
from whist_score.errors import InvalidInput, WhistError
from whist_score.i18n import _
from whist_score.store.folder import game_files
from whist_score.text import quoted


def _completing(find: Callable[[], Iterable[str]]) -> Callable[[], list[str]]:
    def complete() -> list[str]:
        try:
            return list(find())
        except WhistError:
            return []

    return complete


def _everyone() -> Iterable[str]:
    from whist_score.history.people import people
    from whist_score.store.index import archive

    return (each.name for each in people(archive().games))


def _presets() -> Iterable[str]:
    from whist_score.rules.files import preset_names

    return preset_names()


PLAYERS = _completing(lambda: scorer.load().state.names)
PAIRS = _completing(lambda: (f"{name}=" for name in scorer.load().state.names))
EVERYONE = _completing(_everyone)
PRESETS = _completing(_presets)
GAMES = _completing(game_files)


def argument(metavar: str, help_text: str, complete: Callable[[], list[str]] | None = None) -> Any:
    return typer.Argument(metavar=metavar, help=help_text, autocompletion=complete)


def option(
    name: str, metavar: str, help_text: str, complete: Callable[[], list[str]] | None = None
) -> Any:
    return typer.Option(name, metavar=metavar, help=help_text, autocompletion=complete)


def flag(names: str, help_text: str) -> Any:
    return typer.Option(*names.split(), help=help_text)


GameId = Annotated[
    str | None, option("--game", "ID", _("Act on this game instead of the current one."), GAMES)
]
AsJson = Annotated[bool, flag("--json", _("Print JSON."))]


Values = Annotated[
    list[str],
    argument("VALUES", _("Numbers in bidding order (1 0 2, or 1,0,2), or pairs (Ana=1)."), PAIRS),
]


def read_iso_date(typed: str | None) -> str | None:
    try:
        return typed and date.fromisoformat(typed.strip()).isoformat()
    except ValueError:
        raise InvalidInput(
            _("{text} is not a date. Write it as 2026-12-31.").format(text=quoted(typed or ""))
        ) from None
