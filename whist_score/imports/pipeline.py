"""From a file's bytes to its games, through each stage in turn."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from whist_score.errors import InvalidInput, WhistError, within
from whist_score.exports.details import Details
from whist_score.game.events import Setup
from whist_score.game.journal import Game
from whist_score.history.summary import digest, fingerprint
from whist_score.i18n import _
from whist_score.imports import infer
from whist_score.imports.audit import audit, fitting_presets, remarks, report
from whist_score.imports.backup import CHUNK, backup_games, documents_in, streamed
from whist_score.imports.blocks import blocks
from whist_score.imports.cells import one_line
from whist_score.imports.columns import HeaderFinder
from whist_score.imports.dates import has_date
from whist_score.imports.files import Grid, chosen, text_grid, text_of, workbook_grids
from whist_score.imports.headers import layout_at
from whist_score.imports.headings import Vocabulary
from whist_score.imports.rebuild import rebuild
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Draft, drafts
from whist_score.imports.settings import Settings
from whist_score.limits import MAX_IMPORT_MB
from whist_score.text import quoted

SHEET_UID = "sheet-"  # Starts the uid of a game that is known only by its content.


_OWN_RULES = _("A game that whist exported keeps its own rules, whatever --rules says.")

Track = Callable[[Sequence[Any]], Iterable[Any]]


class Reading(NamedTuple):
    games: Iterable[Game]  # A backup's are read only as they are asked for, and just once.
    notes: list[str]  # Everything that was assumed, left out or forced, so far.
    ours: bool = False  # Whether it is a lossless export.
    trails: Mapping[str, str] = {}  # By uid, of the games in our own sheets.


def read_games(stream: BinaryIO, settings: Settings, track: Track = iter) -> Reading:
    """The content decides the format, so a misnamed file and standard input both work."""
    content, most = stream.read(CHUNK), MAX_IMPORT_MB * 2**20
    notes: list[str] = []
    if not settings.encoding and (documents := streamed(content, stream)):
        return Reading(_own_games(documents, settings, notes), notes, ours=True)
    content += stream.read(most)
    if len(content) > most:
        raise InvalidInput(_("A file to import may be at most {limit} MB."), limit=MAX_IMPORT_MB)
    header_at = partial(layout_at, Vocabulary(settings.columns))
    if content.startswith(b"PK\x03\x04"):
        found = workbook_grids(content)
    else:
        text = text_of(content, settings.encoding, notes)
        if not text.strip():
            raise InvalidInput(_("The file is empty."))
        if text.lstrip()[0] == "{" or (text.lstrip()[0], text.rstrip()[-1]) == ("[", "]"):
            return Reading(_own_games(documents_in(text), settings, notes), notes, ours=True)
        found = [text_grid(text, header_at)]
    return _sheet_games(chosen(found, settings), header_at, settings, notes, track)


def _own_games(documents: Iterable[Any], settings: Settings, notes: list[str]) -> Iterator[Game]:
    for game in backup_games(documents, notes):
        if settings.rules not in (None, game.state.rules):
            notes.append(_OWN_RULES)
        yield game


class Found(NamedTuple):
    worksheet: str
    draft: Draft

    @property
    def date(self) -> str:
        return self.draft.fact("date") or (self.worksheet if has_date(self.worksheet) else "")


def _sheet_games(
    grids: Sequence[Grid],
    header_at: HeaderFinder,
    settings: Settings,
    notes: list[str],
    track: Track,
) -> Reading:
    found = _find(grids, header_at, settings, notes)
    order = infer.date_order([each.date for each in found], settings, notes)
    games, mismatches, fits = [], [], list[list[str]]()
    copies: Counter[str] = Counter()
    trails = {}
    for each in track(found):
        with within(_place(each.worksheet)):
            game, details, wrong, presets = _game(each, order, settings, notes)
        trails[details.uid] = details.trail
        if not game.setup.uid:
            content = fingerprint(game.state, each.date)
            copies[content] += 1
            uid = SHEET_UID + digest([content, copies[content]])
            game = game._replace(setup=game.setup._replace(uid=uid))
        games.append(game)
        mismatches += [", ".join(filter(None, [_place(each.worksheet), text])) for text in wrong]
        fits += [presets] if presets else []
    if mismatches:
        common = [
            name for some in fits[:1] for name in some if all(name in other for other in fits)
        ]
        report(mismatches, common, settings, notes)
    return Reading(games, notes, trails=trails)


def _find(
    grids: Sequence[Grid], header_at: HeaderFinder, settings: Settings, notes: list[str]
) -> list[Found]:
    found = []
    for grid in grids:
        try:
            here = drafts(blocks(grid.rows, header_at, notes), notes)
            infer.check_games_are_not_rounds(here, settings)
            here = infer.unpacked(here, settings, notes)
        except WhistError as error:
            if len(grids) > 1 and isinstance(error.hint, str):
                way_out = _("--sheet NAME reads only that worksheet.")
                error.hint = f"{error.hint} {way_out}".strip()
            raise error.within(_place(grid.name)) from None
        here = [each for each in here if each.deals or infer.details_of(each, settings).uid]
        found += [Found(grid.name, draft) for draft in here]
        if grid.rows and not here:
            notes.append(_("Worksheet {name} has no game.").format(name=quoted(grid.name)))
    if not found:
        cause = _("No game was found: there are no rounds under headings for bids and tricks.")
        hint = _(
            "Use columns such as Round, Cards, Player, Bid, Tricks; or 'Ana bid', "
            "'Ana tricks'. --column ROLE=HEADING names other headings."
        )
        raise InvalidInput(cause, hint)
    return found


def _game(
    found: Found, order: str, settings: Settings, notes: list[str]
) -> tuple[Game, Details, list[str], list[str]]:
    """The game, its details, its mismatches, and the presets that would fit better."""
    draft = infer.sized(found.draft, settings, notes)
    details = infer.details_of(draft, settings)
    if settings.rules not in (None, details.rules):
        notes.append(_OWN_RULES)
    row = draft.deals[0].row if draft.deals else 1
    date = infer.date_of(found.date, order, row) if found.date else details.started[:10]
    if not date:
        date = settings.undated
        notes.append(_("A game with no date is dated {date}. --date gives one.").format(date=date))
    started = details.started if details.started[:10] == date else f"{date}T20:00:00+00:00"
    title = details.title if details.names else one_line(infer.title_of(draft, found.worksheet))
    roll = Roll(draft, details)
    built = rebuild(draft, roll, Setup((), 0, details.rules, title, started, details.uid), details)
    if not roll.as_exported:
        notes += remarks(draft, built.game)
    wrong = audit(draft, roll, built, details.forced)
    presets = [] if details.names or settings.force else fitting_presets(draft, roll, built, wrong)
    return built.game, details, [str(each) for each in wrong], presets


def _place(worksheet: str) -> str:
    return _("worksheet {name}").format(name=quoted(worksheet)) if worksheet else ""
