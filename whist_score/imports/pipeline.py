"""From a file's bytes to its games, through each stage in turn."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from whist_score.errors import InvalidInput, WhistError
from whist_score.exports.details import Details
from whist_score.game.events import Setup
from whist_score.game.journal import Game
from whist_score.history.summary import digest, fingerprint
from whist_score.i18n import _
from whist_score.imports import finding, infer, points
from whist_score.imports.audit import Mismatch, report
from whist_score.imports.backup import CHUNK, backup_games, documents_in, streamed
from whist_score.imports.cells import Assumed, Row, one_line
from whist_score.imports.companions import gathered
from whist_score.imports.finding import Found
from whist_score.imports.headings import Vocabulary
from whist_score.imports.readers.delimited import text_file, text_rows
from whist_score.imports.readers.workbooks import is_workbook, worksheets
from whist_score.imports.reading import read_game
from whist_score.imports.rounds import Draft
from whist_score.imports.settings import Settings
from whist_score.imports.shelf import Packed
from whist_score.imports.summaries import Originals
from whist_score.limits import MAX_IMPORT_MB
from whist_score.rules.files import DEFAULT, preset
from whist_score.text import quoted

SHEET_UID = "sheet-"  # Starts the uid of a game that is known only by its content.
_OWN_RULES = _("A game that whist exported keeps its own rules, whatever --rules says.")
_ASKED = 50  # Games of a worksheet that are asked what its scores mean.

Track = Callable[[Sequence[Any]], Iterable[Any]]


class Reading(NamedTuple):
    games: Iterable[Game]  # Read or unpacked only as they are asked for, and just once.
    notes: list[str]  # Everything that was assumed, left out or forced, so far.
    ours: bool = False  # Whether it is a lossless export.
    trails: Mapping[str, str] = {}  # By uid, of the games in our own sheets.
    uids: Collection[str] = ()  # Of a sheet's games.


def read_games(stream: BinaryIO, settings: Settings, track: Track = iter) -> Reading:
    """The content decides the format, so a misnamed file and standard input both work."""
    content, most = stream.read(CHUNK), MAX_IMPORT_MB * 2**20
    notes: list[str] = []
    if not settings.encoding and (documents := streamed(content, stream)):
        return Reading(_own_games(documents, settings, notes), notes, ours=True)
    content += stream.read(most)
    if len(content) > most:
        raise InvalidInput(_("A file to import may be at most {limit} MB."), limit=MAX_IMPORT_MB)
    words = Vocabulary(settings.columns)
    sheets: Iterable[tuple[str, Iterable[Row]]]
    if is_workbook(content):
        sheets = worksheets(content)
    else:
        file = text_file(content, settings.encoding, notes)
        first = next(filter(None, map(str.strip, file.open())), "")
        if not first:
            raise InvalidInput(_("The file is empty."))
        if first[0] == "{" or (first[0] == "[" and file.open().read().rstrip()[-1] == "]"):
            return Reading(
                _own_games(documents_in(file.open().read()), settings, notes), notes, ours=True
            )
        sheets = [("", text_rows(file, partial(finding.has_table, words, settings)))]
    found = gathered(finding.find(sheets, words, settings, notes), words, settings, notes)
    return _Sheets(found, settings, notes).read(track)


def _own_games(documents: Iterable[Any], settings: Settings, notes: list[str]) -> Iterator[Game]:
    for game in backup_games(documents, notes):
        if settings.rules_given and settings.rules != game.state.rules:
            notes.append(_OWN_RULES)
        yield game


class _Sheets:
    """The drafts of one file, on their way to being games."""

    def __init__(self, found: Sequence[Found], settings: Settings, notes: list[str]) -> None:
        self._found, self._settings, self._notes = found, settings, notes
        self._order = infer.date_order([each.date for each in found], settings, notes)
        self._has_bids = any(each.detail > 1 for each in found)
        self._has_games = any(each.detail or each.listed for each in found)
        self._put_off: set[Packed[Draft]] = (
            set()
        )  # Until the exact summaries have found their games.
        self._originals = Originals() if len({each.shape for each in found}) > 1 else None
        self._usual = cache(self._work_out_usual)
        self._wrong: list[Mismatch] = []
        self._fits: list[str] | None = None  # The presets that every wrong game would fit.
        self._copies: Counter[str] = Counter()
        self._trails: dict[str, str] = {}

    def read(self, track: Track) -> Reading:
        found, games = self._found, dict[int, tuple[str, Packed[Game]]]()
        # The fullest table of a game goes first, so that the others are seen to sum it up.
        places = sorted(range(len(found)), key=lambda at: (-found[at].detail, not found[at].date))
        for at in track(places if self._originals else range(len(found))):
            if game := self._game_or_none(found[at]):
                games[at] = game.setup.uid, Packed(game)
            if len(self._notes) > 1000:
                self._notes[:] = dict.fromkeys(self._notes)
        for at in [at for at in places if found[at].packed in self._put_off]:
            if game := self._game_or_none(found[at], last_chance=True):
                games[at] = game.setup.uid, Packed(game)
        if above := [found[at] for at in sorted(games) if found[at].from_above]:
            note = _(
                "The date is taken from a line above the table, {text}. For another day, give "
                "--date with --column date="
            )
            self._notes.append(note.format(text=quoted(above[0].date)))
        if self._wrong:
            report(self._wrong, self._fits or [], self._settings, self._notes)
        unpacked = (games[at][1].open() for at in sorted(games))
        return Reading(
            unpacked, self._notes, False, self._trails, {uid for uid, _game in games.values()}
        )

    def _game_or_none(self, found: Found, last_chance: bool = False) -> Game | None:
        try:
            return self._game(found, last_chance)
        except WhistError as error:
            if found.detail > 1 or not self._has_bids:
                raise error.within(finding.place(found.worksheet)) from None
            self._notes.append(finding.left_out(error.within(finding.place(found.worksheet))))
            return None

    def _game(self, found: Found, last_chance: bool) -> Game | None:
        settings, draft = self._settings, found.draft(self._settings)
        details = infer.details_of(draft, settings)
        row = next((line.row for line in draft.plays + draft.finals), 1)
        date = infer.date_of(found.date, self._order, row) if found.date else details.started[:10]
        if self._is_a_summary(found, draft, date, last_chance):
            return None
        setup = self._setup(draft, details, found.worksheet, date)
        usual = partial(self._usual, found.worksheet)
        game, wrong, presets = read_game(draft, setup, details, settings, usual, self._notes)
        self._object(found, wrong, presets)
        if self._originals:
            self._originals.add(draft, found.shape, date, game)
        if details.uid:
            self._trails[details.uid] = details.trail
            return game
        content = fingerprint(game.state, found.date)
        self._copies[content] += 1
        if self._copies[content] > 1:
            self._notes.append(_("Two games of the file are just alike, and each counts."))
        uid = SHEET_UID + digest([content, self._copies[content]])
        return game._replace(setup=game.setup._replace(uid=uid))

    def _object(self, found: Found, wrong: Iterable[Mismatch], presets: Sequence[str]) -> None:
        self._wrong += [each._replace(worksheet=finding.place(found.worksheet)) for each in wrong]
        if presets:
            self._fits = [name for name in presets if self._fits is None or name in self._fits]

    def _is_a_summary(self, found: Found, draft: Draft, date: str, last_chance: bool) -> bool:
        if self._originals is None:
            return False
        claim = self._originals.claim(draft, found.shape, date)
        if claim and not (claim.exact or last_chance):
            self._put_off.add(found.packed)
        elif claim:
            claim.original.shapes.append(found.shape)
            self._notes.append(claim.note)
            self._object(found, claim.mismatches(draft), claim.presets)
        elif found.detail == 0 and not found.listed and self._has_games:
            note = _(
                "A table of totals with no date or game is taken for a season's, and left out."
            )
            self._notes.append(note)
        else:
            return False
        return True

    def _setup(self, draft: Draft, details: Details, worksheet: str, date: str) -> Setup:
        settings, notes = self._settings, self._notes
        if settings.rules_given and settings.rules != details.rules:
            notes.append(_OWN_RULES)
        if settings.rules and not settings.rules_given and not details.names:
            note = _("It is read by your default rules, {rules}. --rules gives others.")
            notes.append(Assumed(note.format(rules=settings.rules.name)))
        if not date:
            date = settings.undated
            notes.append(
                _("A game with no date is dated {date}. --date gives one.").format(date=date)
            )
        started = details.started if details.started[:10] == date else f"{date}T20:00:00+00:00"
        title = details.title if details.names else one_line(infer.title_of(draft, worksheet))
        return Setup((), 0, details.rules, title, started, details.uid)

    def _work_out_usual(self, worksheet: str) -> bool | None:
        settings = self._settings
        rules = settings.rules or preset(DEFAULT)
        theirs = islice((each for each in self._found if each.worksheet == worksheet), _ASKED)
        kinds = {points.is_running(each.draft(settings), rules, settings) for each in theirs} - {
            None
        }
        return kinds.pop() if len(kinds) == 1 else None
