"""What a sheet may leave unsaid: which half of a pair is the bid, the date, the title.

Each function reads it from the evidence and leaves a note, or refuses and names the option.
"""

import re
from collections.abc import Iterable, Sequence

from whist_score.errors import AmbiguousInput
from whist_score.exports.details import Details, read_details
from whist_score.i18n import _
from whist_score.imports import dates
from whist_score.imports.cells import bad_row, is_text
from whist_score.imports.columns import PAIR
from whist_score.imports.dates import is_only_a_date
from whist_score.imports.headings import BID_AND_SCORE, BID_FIRST, TRICKS_FIRST
from whist_score.imports.records import Line
from whist_score.imports.rounds import Deal, Draft
from whist_score.imports.settings import DAY_FIRST, MONTH_FIRST, Settings
from whist_score.imports.sizes import first_jump
from whist_score.limits import MAX_HAND
from whist_score.rules.files import DEFAULT, preset
from whist_score.text import any_word, folded, quoted


def check_games_are_not_rounds(drafts: Iterable[Draft], settings: Settings) -> None:
    """A column headed "Jogo", or one of times, may really tell rounds apart."""
    if settings.columns.get("game") or settings.columns.get("date"):
        return
    sizes = []
    for draft in drafts:
        if draft.ours or len(draft.deals) != 1 or draft.deals[0].number is not None:
            return
        sizes.append(draft.deals[0].cards or draft.deals[0].won)
    if len(sizes) > 2 and len({*sizes}) > 1:
        cause = _("Every round has its own game or date, and so would be a game by itself.")
        hint = _(
            "Use --column round=HEADING if that column counts rounds, or "
            "--column game=HEADING if these are games."
        )
        raise AmbiguousInput(cause, hint)


def pair_order(drafts: Iterable[Draft], settings: Settings, notes: list[str]) -> str:
    """How to read those of a worksheet's pairs whose heading does not say."""
    if settings.packed:
        return settings.packed
    given = settings.plan if isinstance(settings.plan, tuple) else ()
    misfits, differ, pairs, scores = dict.fromkeys((BID_FIRST, TRICKS_FIRST), 0), False, 0, 0
    for draft in drafts:
        for order in misfits:
            misfits[order] += _misfits(unpacked(draft, order).deals, given)
        for deal in draft.deals:
            for line in (each for each in deal.lines if each.packed == PAIR):
                differ, pairs = differ or line.bid != line.tricks, pairs + 1
                scores += not 0 <= (line.tricks or 0) <= (deal.cards or MAX_HAND)
    if not pairs:
        return BID_FIRST
    if scores > 1 and 4 * scores >= pairs:
        notes.append(_("The second number of each pair cannot be tricks, and is read as a score."))
        return BID_AND_SCORE
    if differ and len({*misfits.values()}) == 1:
        raise AmbiguousInput(
            _("The sums do not show whether a pair such as 2/1 has the bid or the tricks first."),
            _("Say which, with --packed bid/tricks or --packed tricks/bid."),
        )
    order = min(misfits, key=misfits.__getitem__)
    notes.append(_("The sums show that the pairs are written {order}.").format(order=order))
    return order


def unpacked(draft: Draft, order: str, overrule: bool = False) -> Draft:
    """`order` applies where the heading gives none; with `overrule`, everywhere."""

    def turn(line: Line) -> Line:
        written = order if line.packed and (overrule or line.packed == PAIR) else line.packed
        if written == BID_AND_SCORE:
            return line._replace(tricks=None, scores=(("points", line.tricks), *line.scores))
        return line._replace(bid=line.tricks, tricks=line.bid) if written == TRICKS_FIRST else line

    if not any(line.packed for line in draft.plays):
        return draft
    return draft.with_lines(turn)._replace(detail=2 if order == BID_AND_SCORE else draft.detail)


def date_order(texts: Sequence[str], settings: Settings, notes: list[str]) -> str:
    if order := settings.dates or dates.evident_order(texts):
        return order
    if doubtful := next((text for text in texts if dates.is_ambiguous(text)), None):
        note = _("{text} is read day first, as {date}. --dates month-first reads it the other way.")
        notes.append(note.format(text=quoted(doubtful), date=dates.read_date(doubtful, DAY_FIRST)))
    return DAY_FIRST


def date_of(text: str, order: str, row: int) -> str:
    if date := dates.read_date(text, order):
        return date
    if any(dates.read_date(text, other) for other in (DAY_FIRST, MONTH_FIRST)):
        cause = _("{text} is not a date when it is read {order}.")
    else:
        cause = _("{text} is not a date.")
    hint = _("Write it as 2026-12-31, or leave the column out with --column date=")
    raise bad_row(row, cause, hint, text=quoted(text), order=order)


def _misfits(deals: Sequence[Deal], given: Sequence[int]) -> int:
    sizes = [deal.cards for deal in deals]
    if None not in sizes or given:
        known = zip(deals, given if None in sizes else sizes, strict=False)
        return sum(deal.won != size for deal, size in known)
    return first_jump([deal.won for deal in deals]) is not None


def details_of(draft: Draft, settings: Settings) -> Details:
    """Those in our own sheet, or else what any other sheet is taken to have."""
    text = next((line.name for line in draft.others if line.kind == "details"), None)
    return read_details(text) if text else Details(settings.rules or preset(DEFAULT), "", ())


def title_of(draft: Draft, sheet: str) -> str:
    unnamed = re.fullmatch(any_word("worksheets") + " ?[0-9]*", folded(sheet))
    names = (draft.fact("title"), draft.fact("game"), "" if unnamed else sheet)
    return next((name for name in names if is_text(name) and not is_only_a_date(name)), "")
