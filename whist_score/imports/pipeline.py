"""From a file's bytes to its games: read, split, propose, check and choose."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from whist_score.errors import InvalidInput, PastALimit, WhistError
from whist_score.game.journal import Game
from whist_score.history.summary import digest
from whist_score.i18n import _, listed
from whist_score.imports import backup, whole
from whist_score.imports.cells import Row
from whist_score.imports.companions import Companions
from whist_score.imports.drafts import Drafts
from whist_score.imports.headings import Vocabulary
from whist_score.imports.read.delimited import text_file, text_rows
from whist_score.imports.read.workbooks import is_workbook, worksheets
from whist_score.imports.results import OWN_RULES, Result, Results, misfit
from whist_score.imports.settings import Settings
from whist_score.imports.shelf import Shelf
from whist_score.imports.split import tables
from whist_score.limits import MAX_IMPORT_MB
from whist_score.text import folded, quoted

SHEET_UID = "sheet-"  # Starts the uid of a game that is known only by its content.
_EARLY_CELLS = 120_000  # More than the longest game has.

Track = Callable[[Sequence[Any]], Iterable[Any]]


class Incoming(NamedTuple):
    games: Iterable[Game]  # Read or unpacked only as they are asked for, and just once.
    notes: list[str]
    ours: bool = False  # Whether it is a lossless export.
    trails: Mapping[str, str] = {}  # By uid, of the games in our own sheets.
    uids: Collection[str] = ()  # Of a sheet's games.
    undated: Collection[str] = ()  # Of those for which it gives no date.
    belongings: Mapping[str, Any] = {}  # What a backup holds besides games.


def read_games(stream: BinaryIO, settings: Settings, track: Track = iter) -> Incoming:
    """The content decides the format, so a misnamed file and standard input both work."""
    content, most = stream.read(backup.CHUNK), MAX_IMPORT_MB * 2**20
    notes: list[str] = []
    if own := backup.streamed(content, stream):
        return _our_own(own, settings)
    content += stream.read(most)
    if len(content) > most:
        raise InvalidInput(_("A file to import may be at most {limit} MB."), limit=MAX_IMPORT_MB)
    words = Vocabulary(settings.columns)
    sheets: Iterable[tuple[str, Iterable[Row]]]
    if is_workbook(content):
        sheets = worksheets(content)
    else:
        file = text_file(content, settings.encoding)
        first = next(filter(None, map(str.strip, file.open())), "")
        if not first:
            raise InvalidInput(_("The file is empty."))
        if first[0] == "{" or (first[0] == "[" and file.open().read().rstrip()[-1] == "]"):
            return _our_own(backup.whole(file.open().read()), settings)
        sheets = [
            ("", text_rows(file, lambda rows: any(each.header for each in tables(rows, words))))
        ]
    drafts = _drafts(sheets, settings, words, notes)
    found = Companions(words, partial(misfit, settings, words)).joined(drafts.all())
    results = Results(found, settings, words).all(track(found))
    return _numbered(whole.games_among(results, drafts.unread, settings, notes), notes)


def _our_own(own: backup.Backup, settings: Settings) -> Incoming:
    def games() -> Iterator[Game]:
        for game in backup.backup_games(own.documents, notes):
            if settings.rules_given and settings.rules != game.state.rules:
                notes.append(OWN_RULES)
            yield game

    notes: list[str] = []
    return Incoming(games(), notes, ours=True, belongings=own.belongings)


def _drafts(
    sheets: Iterable[tuple[str, Iterable[Row]]],
    settings: Settings,
    words: Vocabulary,
    notes: list[str],
) -> Drafts:
    drafts, names = Drafts(settings, words, partial(misfit, settings, words)), []
    wanted = {*map(folded, settings.worksheets)}
    for name, rows in sheets:
        names.append(name)
        if not (name and wanted) or folded(name) in wanted:
            shelf = rows if isinstance(rows, list) else Shelf(_checked_early(rows, settings, words))
            if not drafts.add(name, tables(shelf, words)) and name and shelf:
                notes.append(_("No game was found in worksheet {name}.").format(name=quoted(name)))
    if any(names) and (
        missing := [e for e in settings.worksheets if folded(e) not in map(folded, names)]
    ):
        cause = _("No worksheet is called {name}. There are {names}.")
        raise InvalidInput(cause, name=quoted(missing[0]), names=listed(map(quoted, names[:20])))
    return drafts


def _checked_early(rows: Iterable[Row], settings: Settings, words: Vocabulary) -> Iterator[Row]:
    """A long file's start is split by itself, so that a limit is not found only at the end."""
    rest, start, size = iter(rows), [], 0
    for row in rest:
        start.append(row)
        if (size := size + len(row.cells)) > _EARLY_CELLS:
            try:
                Drafts(settings, words, lambda _draft: 0).add("", tables(start, words))
            except PastALimit:
                raise
            except WhistError:
                pass  # The cut may be its cause.
            break
    return chain(start, rest)


def _numbered(results: Sequence[Result], notes: list[str]) -> Incoming:
    """A game from someone's own sheet gets a uid from its content."""
    copies, uids = Counter[str](), []
    for each in results:
        copies[each.content] += not each.details
        own = SHEET_UID + digest([each.content, copies[each.content]])
        uids.append(each.details.uid if each.details else own)
    if max(copies.values(), default=0) > 1:
        notes.append(_("Two games of the file are just alike, and each counts."))
    opened = (each.game.open() for each in results if each.game)
    games = (
        game._replace(setup=game.setup._replace(uid=uid))
        for game, uid in zip(opened, uids, strict=True)
    )
    undated = {uid for uid, each in zip(uids, results, strict=True) if not each.dated}
    trails = {each.details.uid: each.details.trail for each in results if each.details}
    return Incoming(games, notes, False, trails, {*uids}, undated)
