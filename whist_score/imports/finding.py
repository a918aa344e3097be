"""The games that a file's worksheets hold, each still a draft."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from whist_score.errors import InvalidInput, WhistError
from whist_score.i18n import _, listed
from whist_score.imports import infer
from whist_score.imports.blocks import ABOVE, Block, blocks
from whist_score.imports.cells import Row, Unsaved, unsaved_formula
from whist_score.imports.dates import has_date
from whist_score.imports.headers import layout_at
from whist_score.imports.headings import BID_FIRST, Vocabulary
from whist_score.imports.rounds import Draft, drafts
from whist_score.imports.scores_alone import trimmed
from whist_score.imports.settings import Settings
from whist_score.imports.shapes import reshaped
from whist_score.imports.shelf import Packed, Shelf
from whist_score.limits import HEADER_WITHIN
from whist_score.text import folded, quoted


class Found(NamedTuple):
    """What is needed of a draft before it is unpacked."""

    worksheet: str
    date: str
    from_above: bool  # Whether the date is from a line above its table.
    detail: int
    shape: str
    title: str
    listed: bool  # Whether a date or a game of its own tells it from a season's totals.
    packed: Packed[Draft]
    pairs: str = ""  # How they are read, if it has any.

    def draft(self, settings: Settings) -> Draft:
        draft = self.packed.open()
        return infer.unpacked(draft, self.pairs, bool(settings.packed)) if self.pairs else draft


def has_table(words: Vocabulary, settings: Settings, rows: Iterable[Row]) -> bool:
    shaped = [*reshaped(words, rows)]
    places = range(min(len(shaped), HEADER_WITHIN))
    return any(layout_at(words, settings.scores, shaped, position) for position in places)


def find(
    worksheets: Iterable[tuple[str, Iterable[Row]]],
    words: Vocabulary,
    settings: Settings,
    notes: list[str],
) -> list[Found]:
    """A text file is one worksheet with no name."""
    found: list[Found] = []
    names, doubts, unsaved = [], [], list[Unsaved]()
    wanted = {folded(name): name for name in settings.worksheets}
    for name, source in worksheets:
        names.append(name)
        if name and wanted and folded(name) not in wanted:
            continue
        rows, details = Shelf(reshaped(words, source)), list[int]()
        try:
            here = _in_worksheet(name, rows, words, settings, details, notes)
        except WhistError as error:
            error = _in_a_workbook(error, name, len(names) > 1 and not wanted)
            if not details or max(details) > 1:
                raise error from None
            doubts.append(error)
            continue
        found += here
        if rows and not here:
            notes.append(_("Worksheet {name} has no game.").format(name=quoted(name)))
            unsaved += [
                cell for row in rows[:100] for cell in row.cells if isinstance(cell, Unsaved)
            ]
    _check_wanted(wanted, names)
    if doubts and not any(each.detail > 1 for each in found):
        raise doubts[0]
    notes += map(left_out, doubts)
    if not found:
        raise unsaved_formula(unsaved[0]) if unsaved else _no_game()
    return found


def left_out(error: WhistError) -> str:
    """A table without bids may be no game at all, and so does not hold up those that have them."""
    return _("A table without bids is left out. {reason}").format(
        reason=f"{error.cause} {error.hint}".strip()
    )


def place(worksheet: str) -> str:
    return _("worksheet {name}").format(name=quoted(worksheet)) if worksheet else ""


def _in_worksheet(
    name: str,
    rows: Sequence[Row],
    words: Vocabulary,
    settings: Settings,
    details: list[int],
    notes: list[str],
) -> list[Found]:
    """`details` gains that of each table as it is reached."""

    def tables() -> Iterator[Block]:
        for block in blocks(rows, partial(layout_at, words, settings.scores), settings, notes):
            details.append(block.layout.detail)
            yield block

    found = []
    for draft in drafts(tables(), notes):
        draft = trimmed(draft) if draft.detail == 1 and not draft.ours else draft
        if draft.deals or draft.finals or (draft.ours and infer.details_of(draft, settings).uid):
            found.append(_shelved(name, draft))
    infer.check_games_are_not_rounds((each.packed.open() for each in found), settings)
    order = infer.pair_order((each.packed.open() for each in found if each.pairs), settings, notes)
    return [each._replace(pairs=order) if each.pairs else each for each in found]


def _shelved(worksheet: str, draft: Draft) -> Found:
    date = draft.fact("date")
    from_above = bool(date) and date == draft.fact(ABOVE)
    date = date or (worksheet if has_date(worksheet) else "")
    pairs = BID_FIRST if any(line.packed for line in draft.plays) else ""
    shape = sys.intern(worksheet + draft.shape) if draft.detail < 2 else draft.shape
    title = draft.fact("title") if draft.detail < 2 else ""
    named = bool(draft.fact("game") or (date and not from_above))
    return Found(
        worksheet, date, from_above, draft.detail, shape, title, named, Packed(draft), pairs
    )


def _in_a_workbook(error: WhistError, name: str, several: bool) -> WhistError:
    if several and isinstance(error.hint, str):
        way_out = _("--sheet NAME reads only that worksheet.")
        error.hint = f"{error.hint} {way_out}".strip()
    return error.within(place(name))


def _check_wanted(wanted: dict[str, str], names: Sequence[str]) -> None:
    if any(names) and (missing := sorted(wanted.keys() - {*map(folded, names)})):
        cause = _("There is no worksheet {name}. There are {names}.")
        raise InvalidInput(
            cause, name=quoted(wanted[missing[0]]), names=listed(map(quoted, names[:20]))
        )


def _no_game() -> InvalidInput:
    cause = _("No game was found: either the headings or the cells under them are not understood.")
    return InvalidInput(
        cause,
        _(
            "Use columns such as Round, Cards, Player, Bid, Tricks; or Round, Ana, Bia "
            "over their scores."
        )
        + " "
        + _("Each column needs a heading, and each cell one number or a pair such as 2/1.")
        + " "
        + _("--column ROLE=HEADING names other headings."),
    )
