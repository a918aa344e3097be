"""Bringing games in."""

import glob
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import BinaryIO

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import PRESETS, argument, flag, option
from whist_score.cli.output import Reply
from whist_score.cli.running import read_iso_date, stored_games
from whist_score.errors import InvalidInput, within
from whist_score.game.parsing import read_plan
from whist_score.i18n import _
from whist_score.imports.dates import read_date
from whist_score.imports.duplicates import Sorter
from whist_score.imports.headings import BID_AND_SCORE, BID_FIRST, ROLES, TRICKS_FIRST, read_columns
from whist_score.imports.pipeline import read_games
from whist_score.imports.settings import DAY_FIRST, FINAL, MONTH_FIRST, ROUND, RUNNING, Settings
from whist_score.store.folder import unreadable, user_path
from whist_score.store.rules_file import default_rules, load_rules
from whist_score.text import quoted
from whist_score.views import data
from whist_score.views.terminal import imported


@command(
    _(
        "Add games from an export, or from your own sheets: CSV, Markdown, XLSX, XLS or ODS. "
        "It checks every sum and score, skips games already stored, and adds nothing if any "
        "file fails."
    ),
    "whist import backup.json",
    "whist import old.xlsx --dry-run",
    "whist import club.csv --rules oh-hell --column bid=Promise",
)
def import_(
    files: list[str] = argument("FILES", _("The files, or - for standard input.")),
    rules: str | None = option(
        "--rules",
        "NAME|FILE",
        _("The rules that the sheets follow. Default: whist, or your own."),
        PRESETS,
    ),
    dry_run: bool = flag("--dry-run", _("Check and report, but add nothing.")),
    force: bool = flag(
        "--force", _("Keep rounds that do not add up, and score them by the rules.")
    ),
    as_written: bool = flag(
        "--as-written", _("Keep the sheet's own points where the rules would give others.")
    ),
    scores: str | None = option(
        "--scores",
        "KIND",
        _("What the scores are: round (its points), running (totals so far) or final (a game's)."),
    ),
    column: list[str] | None = option(
        "--column",
        "ROLE=HEADING",
        _("Name a column, or give no heading to leave it out. Roles: {roles}.").format(
            roles=", ".join(ROLES)
        ),
    ),
    packed: str | None = option(
        "--packed", "ORDER", _("What 2/1 means: bid/tricks, tricks/bid or bid/score.")
    ),
    dates: str | None = option(
        "--dates", "ORDER", _("How to read 07/11: day-first or month-first.")
    ),
    date: str | None = option(
        "--date",
        "DATE",
        _("The date of games that have none. Default: from the file's name, or today."),
    ),
    rounds: str | None = option(
        "--rounds",
        "SIZES",
        _("The hands of a sheet that has none: up-down, up, down, down-up, or 3,2,1."),
    ),
    encoding: str | None = option("--encoding", "NAME", _("The text encoding, such as mac-roman.")),
    sheet: list[str] | None = option("--sheet", "NAME", _("Read only this worksheet.")),
) -> Reply:
    settings = Settings(
        read_iso_date(date) or scorer.now().date().isoformat(),
        default_rules() if rules is None else load_rules(rules),
        force,
        read_columns(column or []),
        _one_of("--packed", packed, BID_FIRST, TRICKS_FIRST, BID_AND_SCORE),
        _one_of("--dates", dates, DAY_FIRST, MONTH_FIRST),
        read_plan(rounds or ""),
        encoding,
        tuple(sheet or ()),
        as_written,
        _one_of("--scores", scores, ROUND, RUNNING, FINAL),
        date_given=date is not None,
        rules_given=rules is not None,
    )
    added, known, notes = [], [], []
    with nullcontext(lambda game: game) if dry_run else scorer.adding() as add:
        sorter = Sorter(stored_games())
        for file in (found for typed in files for found in _expanded(typed)):
            name = _("standard input") if file == "-" else file
            with _opened(file, name) as stream, within(name), output.working(_("Reading")):
                reading = read_games(
                    stream,
                    settings if date else _dated(file, settings),
                    partial(output.track, doing=_("Checking")),
                )
                for game, game_id in output.track(
                    sorter.sort(reading), _("Saving"), len(reading.uids)
                ):
                    if game_id is None:
                        added.append(data.brief(game, add(game).id))
                    else:
                        known.append(data.brief(game, game_id))
            notes += [f"{name}: {note}" for note in dict.fromkeys(reading.notes)]
    notes += sorter.notes
    for note in notes:
        output.warn(note)
    text = partial(imported.report, added, known, dry_run)
    return Reply(partial(data.imported, added, known, notes), text, saved=not dry_run)


def _expanded(typed: str) -> list[str]:
    """The files that ~ and * stand for, since no shell on Windows expands them."""
    if os.path.lexists(typed) or typed == "-":
        return [typed]
    pattern = str(user_path(typed))
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207


def _dated(file: str, settings: Settings) -> Settings:
    named = read_date(Path(file).name, settings.dates or DAY_FIRST)
    return settings._replace(undated=named or settings.undated)


@contextmanager
def _opened(file: str, name: str) -> Iterator[BinaryIO]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise unreadable(name, error) from None


def _one_of(name: str, typed: str | None, *choices: str) -> str | None:
    if typed is not None and typed.lower() not in choices:
        cause = _("{option} takes {choices}, not {text}.")
        raise InvalidInput(cause, option=name, choices=_(" or ").join(choices), text=quoted(typed))
    return typed and typed.lower()
