"""Bringing games in."""

import datetime
import glob
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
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
from whist_score.game.names import person
from whist_score.game.parsing import read_past_date
from whist_score.history.summary import Summary
from whist_score.i18n import _
from whist_score.imports.duplicates import KEEPS, Fate, Sorted, Sorter
from whist_score.imports.pipeline import Incoming, read_games
from whist_score.imports.questions import DateQuestion, Question
from whist_score.imports.settings import ROLES, Option, Settings, one_of
from whist_score.rules.files import DEFAULT, preset
from whist_score.store import index, merges
from whist_score.store.belongings import Restoring
from whist_score.store.folder import unreadable, user_path
from whist_score.store.rules_file import default_rules, load_rules
from whist_score.views import data
from whist_score.views.terminal import imported


@command(
    _(
        "Add games from an export, or from your own sheets: CSV, Markdown, XLSX, XLS or ODS. "
        "It checks every sum and score, asks where a sheet proves no one result, and adds "
        "nothing if any file fails."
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
    yes: bool = flag(
        "--yes -y", _("Accept a reading that cannot be proven, if it is the only one.")
    ),
    keep: str | None = option(
        "--keep", "WHICH", _("Of two versions of a game: stored, incoming, or both as two games.")
    ),
    force: bool = flag(
        "--force", _("Keep rounds that do not add up, and score them by the rules.")
    ),
    as_written: bool = flag(
        "--as-written", _("Keep the sheet's own points where the rules would give others.")
    ),
    scores: str | None = option(
        "--scores",
        "KIND",
        _("What the scores are: round (points), running (totals), final (a game's) or places."),
    ),
    blanks: str | None = option(
        "--blanks", "KIND", _("What empty boxes at the end mean: absent (they left) or zero.")
    ),
    copies: str | None = option(
        "--copies", "COUNT", _("How to count games of a file that are just alike: once or all.")
    ),
    player: list[str] | None = option(
        "--player", "NAME", _("Take this name for a player's, with these accents.")
    ),
    table: list[str] | None = option(
        "--table", "NAME=USE", _("What to do with a table beside the games: skip or game.")
    ),
    column: list[str] | None = option(
        "--column",
        "ROLE=HEADING",
        _("Name a column or row. note=HEADING leaves one out. Roles: {roles}.").format(
            roles=", ".join(ROLES)
        ),
    ),
    packed: str | None = option(
        "--packed",
        "ORDER",
        _("The order of numbers with no heading, such as tricks/bid or bid/score."),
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
    flags = {"--yes": yes, "--force": force, "--as-written": as_written}
    single = {
        "--scores": scores,
        "--blanks": blanks,
        "--copies": copies,
        "--packed": packed,
        "--dates": dates,
        "--rounds": rounds,
    }
    several = {"--column": column, "--player": player, "--table": table}
    settings = Settings(
        scorer.now().date().isoformat(),
        (default_rules() or preset(DEFAULT)) if rules is None else load_rules(rules),
        rules_given=rules is not None,
        date=read_iso_date(date) or "",
        encoding=encoding,
        worksheets=tuple(sheet or ()),
    ).given(
        [(name,) for name, on in flags.items() if on]
        + [(name, typed) for name, typed in single.items() if typed is not None]
        + [(name, typed) for name, own in several.items() for typed in own or ()]
    )
    done: dict[Fate, list[data.Json]] = {fate: [] for fate in Fate}
    notes, keep = [], keep and one_of("--keep", keep, *KEEPS)
    with nullcontext(scorer.Saving()) if dry_run else scorer.saving() as saving:
        stored = stored_games()
        known = _known_names(stored)
        settings = settings._replace(known=known)
        sorter = Sorter(stored, index.deleted(), saving, keep or "", _which_version)
        rules_kept = Restoring(saving.stage, is_new=not stored)
        sorter.merges = before = scorer.merges()
        for file in (found for typed in files for found in _expanded(typed)):
            name = _("standard input") if file == "-" else file
            with _opened(file, name) as stream, within(name):
                incoming = _read(stream, name, settings._replace(file_name=Path(file).name), stored)
                known.update((person(name), name) for name in incoming.names)
                incoming.notes.extend(rules_kept.add(incoming.belongings))
                theirs = merges.decode(incoming.belongings.get("merges", []))
                sorter.merges = sorter.merges.joined(theirs)
                with output.working(_("Reading")):
                    _tally(
                        output.track(sorter.sort(incoming), _("Saving"), len(incoming.uids)), done
                    )
            notes += [f"{name}: {note}" for note in dict.fromkeys(incoming.notes)]
        if new := [each for each in sorter.merges.all if each not in before.all]:
            merges.write(sorter.merges, saving.stage)
            names = {person(name) for each in new for name in (each.old, each.new)}
            _tally(sorter.respell(stored, names), done)
            note = _("{old} is merged into {new}, as in the file.")
            notes += [note.format(old=e.old, new=e.new) for e in new if not e.undone]
    note = _("Game {game} is deleted, and stays so. 'whist recover --game {game}' brings it back.")
    notes += [note.format(game=each["game"]) for each in done[Fate.DELETED]]
    for note in notes:
        output.warn(note)
    games = done[Fate.ADDED], done[Fate.UPDATED], done[Fate.SKIPPED]
    answer = partial(data.imported, *games[:2], games[2] + done[Fate.DELETED], notes)
    return Reply(answer, partial(imported.report, *games, dry_run), saved=not dry_run)


def _tally(results: Iterable[Sorted], done: dict[Fate, list[data.Json]]) -> None:
    for fate, game, changes in results:
        brief = data.brief(game, game.id if game.id.isdecimal() else "")
        done[fate].append(brief | {"changes": changes} if changes else brief)


def _which_version(question: Question) -> str:
    if not output.can_ask() or output.wants_json():
        raise question
    with output.paused():
        picked = output.choose(question.text, [each.said for each in question.choices])
    return question.choices[picked].arguments[-1]


def _expanded(typed: str) -> list[str]:
    """The files that ~ and * stand for, since no shell on Windows expands them."""
    if os.path.lexists(typed) or typed == "-":
        return [typed]
    pattern = str(user_path(typed))
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207


def _known_names(stored: Sequence[Summary]) -> dict[str, str]:
    """Those of stored games, and the spellings that were merged into them."""
    merged = [merge.old for merge in scorer.merges().all if not merge.undone]
    names = [*merged, *(player.name for game in stored for player in game.players)]
    return {person(name): name for name in names}


def _read(stream: BinaryIO, name: str, settings: Settings, stored: Sequence[Summary]) -> Incoming:
    """An answer adds its options, and the file is read again with them."""
    can_ask = output.can_ask() and stream.seekable() and not output.wants_json()
    while True:
        try:
            with output.working(_("Reading")):
                incoming = read_games(stream, settings, partial(output.track, doing=_("Checking")))
        except Question as question:
            if not can_ask:
                raise
            output.say(imported.sheet(name, question.sheet, output.width()))
            settings = settings.given(_answer_to(question, settings.today))
        else:
            new_and_undated = {*incoming.undated} - {game.uid for game in stored}
            if not (new_and_undated and can_ask) or settings.yes:
                return incoming
            output.warn(_("{name} has a game with no date.").format(name=name))
            day = _typed_date(_("Type the date, or Enter for today:"), settings.today)
            if not day:
                return incoming
            settings = settings._replace(date=day)
        stream.seek(0)


def _answer_to(question: Question, today: str) -> Sequence[Option]:
    if not isinstance(question, DateQuestion):
        picked = output.choose(question.text, [choice.said for choice in question.choices])
        return question.choices[picked].options
    output.warn(question.text)
    if day := _typed_date(_("Type the date, or Enter to change nothing:"), today):
        return [("--date", day)]
    raise output.declined()


def _typed_date(prompt: str, today: str) -> str:
    """It asks until it gets a day that is not in the future, or else an empty answer."""
    while typed := output.ask(prompt):
        try:
            return read_past_date(typed, datetime.date.fromisoformat(today))
        except InvalidInput as error:
            output.warn(error.cause)
    return ""


@contextmanager
def _opened(file: str, name: str) -> Iterator[BinaryIO]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise unreadable(name, error) from None
