"""Reading the games of a spreadsheet, from its rows to checked games."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from whist_score.errors import InvalidInput, NeedsForce, WhistError, within
from whist_score.exchange import settle
from whist_score.exchange.audit import audit, fitting_presets
from whist_score.exchange.cells import is_text
from whist_score.exchange.dates import has_date, is_only_a_date
from whist_score.exchange.deals import Draft, drafts
from whist_score.exchange.details import Details, read_details
from whist_score.exchange.grids import Grid
from whist_score.exchange.headings import Vocabulary
from whist_score.exchange.rebuild import one_line, rebuild
from whist_score.exchange.roll import Roll
from whist_score.exchange.settings import Settings
from whist_score.exchange.tables import tables
from whist_score.game.events import Setup
from whist_score.game.journal import Game
from whist_score.history.summary import digest, fingerprint
from whist_score.i18n import _, listed, ngettext
from whist_score.rules.files import DEFAULT, preset
from whist_score.text import any_word, first_few, folded, quoted

SHEET_UID = "sheet-"  # Starts the uid of a game that is known only by its content.
_SHOWN = 12


class Found(NamedTuple):
    worksheet: str
    draft: Draft

    @property
    def date(self) -> str:
        return self.draft.fact("date") or (self.worksheet if has_date(self.worksheet) else "")


def sheet_games(
    grids: Sequence[Grid],
    words: Vocabulary,
    settings: Settings,
    notes: list[str],
    track: Callable[[Sequence[Found]], Iterable[Found]],
) -> list[Game]:
    found = _find(_chosen(grids, settings), words, settings, notes)
    order = settle.date_order([each.date for each in found], settings, notes)
    games, mismatches, fits = [], [], list[list[str]]()
    copies: Counter[str] = Counter()
    for each in track(found):
        with within(_place(each.worksheet)):
            game, wrong, presets = _game(each, order, settings, notes)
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
        _report(mismatches, common, settings, notes)
    return games


def _chosen(grids: Sequence[Grid], settings: Settings) -> Sequence[Grid]:
    wanted = {folded(name): name for name in settings.worksheets}
    if not wanted or not any(grid.name for grid in grids):
        return grids
    if missing := sorted(wanted.keys() - {folded(grid.name) for grid in grids}):
        raise InvalidInput(
            _("There is no worksheet {name}. There are {names}.").format(
                name=quoted(wanted[missing[0]]),
                names=listed(quoted(grid.name) for grid in grids[:20]),
            )
        )
    return [grid for grid in grids if folded(grid.name) in wanted]


def _find(
    grids: Sequence[Grid], words: Vocabulary, settings: Settings, notes: list[str]
) -> list[Found]:
    found = []
    for grid in grids:
        try:
            here = drafts(tables(grid.rows, words, notes), notes)
            settle.check_games_are_not_rounds(here, settings)
            here = settle.unpacked(here, settings, notes)
        except WhistError as error:
            if len(grids) > 1 and isinstance(error.hint, str):
                way_out = _("--sheet NAME reads only that worksheet.")
                error.hint = f"{error.hint} {way_out}".strip()
            raise error.within(_place(grid.name)) from None
        here = [each for each in here if each.deals or _details(each, settings).uid]
        found += [Found(grid.name, draft) for draft in here]
        if grid.rows and not here:
            notes.append(_("Worksheet {name} has no game.").format(name=quoted(grid.name)))
    if not found:
        raise InvalidInput(
            _("No game was found: there are no rounds under headings for bids and tricks."),
            _(
                "Use columns such as Round, Cards, Player, Bid, Tricks; or 'Ana bid', "
                "'Ana tricks'. --column ROLE=HEADING names other headings."
            ),
        )
    return found


def _details(draft: Draft, settings: Settings) -> Details:
    """Those in our own sheet, or else what any other sheet is taken to have."""
    text = next((line.name for line in draft.others if line.kind == "details"), None)
    return read_details(text) if text else Details(settings.rules or preset(DEFAULT), "", ())


def _game(
    found: Found, order: str, settings: Settings, notes: list[str]
) -> tuple[Game, list[str], list[str]]:
    """The game, its mismatches, and the presets that would fit better."""
    draft = settle.sized(found.draft, settings, notes)
    details = _details(draft, settings)
    if settings.rules not in (None, details.rules):
        notes.append(own_rules_note())
    row = draft.deals[0].row if draft.deals else 1
    date = settle.date_of(found.date, order, row) if found.date else details.started[:10]
    if not date:
        date = settings.undated
        notes.append(_("A game with no date is dated {date}. --date gives one.").format(date=date))
    started = details.started if details.started[:10] == date else _evening_of(date)
    title = details.title if details.names else one_line(_title(found))
    roll = Roll(draft, details)
    built = rebuild(draft, roll, Setup((), 0, details.rules, title, started, details.uid), details)
    if not roll.as_exported:
        notes += _remarks(draft, built.game)
    wrong = audit(draft, roll, built, details.forced)
    presets = [] if details.names or settings.force else fitting_presets(draft, roll, built, wrong)
    return built.game, [str(each) for each in wrong], presets


def own_rules_note() -> str:
    return _("A game that whist exported keeps its own rules, whatever --rules says.")


def _evening_of(date: str) -> str:
    return f"{date}T20:00:00+00:00"


def _title(found: Found) -> str:
    label, sheet = found.draft.fact("game"), found.worksheet
    unnamed = re.fullmatch(any_word("worksheets") + " ?[0-9]*", folded(sheet))
    names = (found.draft.fact("title"), label, "" if unnamed else sheet)
    return next((name for name in names if is_text(name) and not is_only_a_date(name)), "")


def _remarks(draft: Draft, game: Game) -> list[str]:
    state, remarks = game.state, []
    if rows := sorted({line.row for line in draft.others if line.kind == "unread"}):
        remarks.append(
            ngettext(
                "Row {rows} has no round to score, and is left out.",
                "Rows {rows} have no round to score, and are left out.",
                len(rows),
            ).format(rows=first_few(rows, _SHOWN))
        )
    for player, name in enumerate(state.names):
        if absent := [each.number for each in state.rounds if player not in each.order]:
            if player in state.seats:
                remark = _("{name} sat out {count} of the rounds, first round {round}.")
            else:
                remark = _("{name} is not in the last round, and so counts as having left.")
            remarks.append(remark.format(name=name, count=len(absent), round=absent[0]))
    if state.bids:
        remarks.append(_("The last round has no tricks, so the game is unfinished."))
    return remarks


def _report(mismatches: list[str], fits: list[str], settings: Settings, notes: list[str]) -> None:
    shown = mismatches[:_SHOWN]
    if more := len(mismatches) - len(shown):
        shown.append(ngettext("and {count} more.", "and {count} more.", more).format(count=more))
    if settings.force:
        notes += [_("Kept by --force: {mismatch}").format(mismatch=each) for each in shown]
        return
    hint = _("Correct the sheet, or add --force to keep its rounds and score them by the rules.")
    if fits:
        advice = _("It fits the rules of {presets} better: try --rules {preset}.")
        hint = advice.format(presets=listed(fits), preset=fits[0]) + " " + hint
    raise NeedsForce("\n  ".join([_("The sheet does not add up."), *shown]), hint)


def _place(worksheet: str) -> str:
    return _("worksheet {name}").format(name=quoted(worksheet)) if worksheet else ""
