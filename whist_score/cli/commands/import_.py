"""Bringing games in."""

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
from whist_score.errors import within
from whist_score.exchange.answers import Answers, Disagreement, Keep
from whist_score.exchange.importing import Fate, Import, Result
from whist_score.game.events import Outcome
from whist_score.game.names import person
from whist_score.i18n import _
from whist_score.imports.pipeline import Incoming, read_games
from whist_score.imports.questions import Question
from whist_score.imports.settings import ROLES, Settings
from whist_score.rules.files import DEFAULT, preset
from whist_score.store.belongings import Earlier
from whist_score.store.folder import unreadable, user_path
from whist_score.store.rules_file import default_rules, load_rules
from whist_score.views import data
from whist_score.views.terminal import imported, layout
from whist_score.views.terminal.layout import Lines

_DELETED = _("Game {game} is deleted, and stays so. 'whist recover --game {game}' brings it back.")
_DELETED_WITH_NEWS = _(
    "Game {game} is deleted, and stays so. 'whist recover --game {game}' brings it back, with "
    "what the file adds."
)
_PUT_AWAY = _("Game {game} is of a draw that was taken back, and is put away.")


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
    keep: list[str] | None = option(
        "--keep",
        "WHICH",
        _(
            "Wherever the file differs from what is stored: stored, incoming, or both as two "
            "games. GAME=WHICH is for that game alone."
        ),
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
    player: list[str] | None = option("--player", "NAME", _("Take this name for a player's.")),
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
    can_ask = output.can_ask() and not output.wants_json()
    answers = Answers(keep or (), _ask if can_ask else None)
    with nullcontext(scorer.Saving()) if dry_run else scorer.saving() as saving:
        report = _bring_in(files, settings, saving, answers)
    for note in report.notes:
        output.warn(note)
    return Reply(report.as_data, partial(report.text, dry_run), saved=not dry_run)


class _Report:
    """Only a brief of each game is kept, since a backup may hold more than fit in memory."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._briefs: dict[Fate, list[data.Json]] = {fate: [] for fate in Fate}

    def add(self, results: Iterable[Result]) -> None:
        for fate, game, changes, _is_saved in results:
            brief = data.brief(game, game.id if game.id.isdecimal() else "")
            self._briefs[fate].append(brief | {"changes": changes} if changes else brief)
            if fate == Fate.DELETED:
                self.notes.append(
                    (_DELETED_WITH_NEWS if changes else _DELETED).format(game=game.id)
                )
            elif fate == Fate.PUT_AWAY:
                self.notes.append(_PUT_AWAY.format(game=game.id))

    def _skipped(self) -> list[data.Json]:
        """Without those that a later file, or a merge, has changed after all."""
        updated = {brief["game"] for brief in self._briefs[Fate.UPDATED]}
        return [brief for brief in self._briefs[Fate.SKIPPED] if brief["game"] not in updated]

    def as_data(self) -> data.Json:
        briefs = self._briefs
        unused = briefs[Fate.SET_ASIDE] + briefs[Fate.DELETED] + briefs[Fate.PUT_AWAY]
        added, updated = briefs[Fate.ADDED], briefs[Fate.UPDATED]
        return data.imported(added, updated, self._skipped() + unused, self.notes)

    def text(self, dry_run: bool, width: int) -> Lines:
        briefs = self._briefs
        added, updated, set_aside = briefs[Fate.ADDED], briefs[Fate.UPDATED], briefs[Fate.SET_ASIDE]
        lines = imported.report(added, updated, set_aside, self._skipped(), dry_run, width)
        if not dry_run and [brief["state"] for brief in added] == [Outcome.PLAYING]:
            hint = _("'whist resume {game}' goes on with it.").format(game=added[0]["game"])
            lines += layout.paragraph(hint, width, layout.QUIET)
        return lines


def _bring_in(
    files: Sequence[str], settings: Settings, saving: scorer.Saving, answers: Answers
) -> _Report:
    stored, report = stored_games(), _Report()
    known = frozenset(person(line.name) for game in stored for line in game.players)
    wants_every_version = answers.given() in (Keep.INCOMING, Keep.BOTH)
    earlier = Earlier.ALL if wants_every_version else Earlier.FORGOTTEN
    importing, in_question = Import(stored, saving, answers, earlier), ""
    for file in (found for typed in files for found in _expanded(typed)):
        name = _("standard input") if file == "-" else file
        with _opened(file, name) as stream, within(name):
            incoming = _read(
                stream, name, settings._replace(known=known, file_name=Path(file).name)
            )
            incoming.notes.extend(importing.take_belongings(incoming.belongings))
            with output.working(_("Reading")):
                results = importing.take_games(incoming)
                report.add(output.track(results, _("Saving"), len(incoming.uids)))
        report.notes += [f"{name}: {note}" for note in dict.fromkeys(incoming.notes)]
        if answers.open_question and not in_question:
            in_question = name
    if question := answers.open_question:
        raise question.within(in_question)
    report.add(importing.finish())
    report.notes += importing.notes
    return report


def _ask(disagreement: Disagreement) -> Keep:
    with output.paused():
        picked = output.choose(disagreement.text, [*disagreement.choices.values()])
    return [*disagreement.choices][picked]


def _expanded(typed: str) -> list[str]:
    """The files that ~ and * stand for, since no shell on Windows expands them."""
    if os.path.lexists(typed) or typed == "-":
        return [typed]
    pattern = str(user_path(typed))
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207


def _read(stream: BinaryIO, name: str, settings: Settings) -> Incoming:
    """An answer adds its options, and the file is read again with them."""
    while True:
        try:
            with output.working(_("Reading")):
                return read_games(stream, settings, partial(output.track, doing=_("Checking")))
        except Question as question:
            if not (output.can_ask() and stream.seekable()) or output.wants_json():
                raise
            output.say(imported.sheet(name, question.sheet, output.width()))
            picked = output.choose(question.text, [each.said for each in question.choices])
            settings = settings.given(question.choices[picked].options)
            stream.seek(0)


@contextmanager
def _opened(file: str, name: str) -> Iterator[BinaryIO]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise unreadable(name, error) from None
