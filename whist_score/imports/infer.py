"""What a sheet may leave unsaid: which half of a pair is the bid, the hand sizes, the date.

Each function reads it from the evidence and leaves a note, or refuses and names the option.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from whist_score.errors import AmbiguousInput, InvalidInput
from whist_score.exports.details import Details, read_details
from whist_score.i18n import _, n_rounds
from whist_score.imports import dates
from whist_score.imports.cells import bad_row, is_text, row_name
from whist_score.imports.columns import PAIR
from whist_score.imports.dates import is_only_a_date
from whist_score.imports.headings import BID_FIRST, TRICKS_FIRST
from whist_score.imports.records import Line
from whist_score.imports.rounds import Deal, Draft
from whist_score.imports.settings import DAY_FIRST, MONTH_FIRST, Settings
from whist_score.rules.files import DEFAULT, preset
from whist_score.text import any_word, folded, quoted


def check_games_are_not_rounds(drafts: list[Draft], settings: Settings) -> None:
    """A column headed "Jogo", or one of times, may really tell rounds apart."""
    deals = [deal for draft in drafts for deal in draft.deals]
    single = 2 < len(drafts) == len(deals) and all(deal.number is None for deal in deals)
    ours = any(line.kind == "details" for draft in drafts for line in draft.others)
    told = settings.columns.get("game") or settings.columns.get("date")
    if single and not (ours or told) and len({deal.cards or deal.won for deal in deals}) > 1:
        cause = _("Every round has its own game or date, and so would be a game by itself.")
        hint = _(
            "Use --column round=HEADING if that column counts rounds, or "
            "--column game=HEADING if these are games."
        )
        raise AmbiguousInput(cause, hint)


def unpacked(drafts: list[Draft], settings: Settings, notes: list[str]) -> list[Draft]:
    """The games of one worksheet, with each pair the right way round."""
    packed = {line.packed for draft in drafts for deal in draft.deals for line in deal.lines}
    if packed <= {None}:
        return drafts
    order = settings.packed or BID_FIRST
    if PAIR in packed and not settings.packed:
        order = _evident_packing(drafts, settings)
        notes.append(_("The sums show that the pairs are written {order}.").format(order=order))
    return [_turned(draft, order, bool(settings.packed)) for draft in drafts]


def sized(draft: Draft, settings: Settings, notes: list[str]) -> Draft:
    """The game with a hand size for every round."""
    deals = draft.deals
    if all(deal.cards is not None for deal in deals):
        return draft
    if settings.sizes:
        if len(settings.sizes) < len(deals):
            cause = _("--rounds gives {given}, but the game has {rounds}.")
            raise InvalidInput(
                cause, given=n_rounds(len(settings.sizes)), rounds=n_rounds(len(deals))
            )
        sizes = settings.sizes
    else:
        sizes = tuple(deal.won if deal.cards is None else deal.cards for deal in deals)
        if (odd := _first_jump(sizes)) is not None:
            raise AmbiguousInput(
                _(
                    "The sheet gives no hand size, and the tricks of round {round} add up to "
                    "{tricks}, which may be a slip."
                ),
                _("Give the hand sizes with --rounds 1,2,3, or name their column with --column."),
                round=odd + 1,
                tricks=deals[odd].won,
            ).within(row_name(deals[odd].row))
        notes.append(_("Missing hand sizes are taken from the tricks. --rounds gives others."))
    filled = zip(deals, sizes, strict=False)
    return draft._replace(deals=[deal._replace(cards=deal.cards or size) for deal, size in filled])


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


def _evident_packing(drafts: list[Draft], settings: Settings) -> str:
    readings = [[_turned(each, order) for each in drafts] for order in (BID_FIRST, TRICKS_FIRST)]
    bid_first, tricks_first = (
        sum(_misfits(draft.deals, settings.sizes) for draft in reading) for reading in readings
    )
    if bid_first == tricks_first and readings[0] != readings[1]:
        raise AmbiguousInput(
            _("The sums do not show whether a pair such as 2/1 has the bid or the tricks first."),
            _("Say which, with --packed bid/tricks or --packed tricks/bid."),
        )
    return BID_FIRST if bid_first <= tricks_first else TRICKS_FIRST


def _misfits(deals: Sequence[Deal], given: Sequence[int]) -> int:
    sizes = [deal.cards for deal in deals]
    if None not in sizes or given:
        known = zip(deals, given if None in sizes else sizes, strict=False)
        return sum(deal.won != size for deal, size in known)
    return _first_jump([deal.won for deal in deals]) is not None


def _first_jump(sizes: Sequence[int]) -> int | None:
    """The first round that breaks a run of hands that rise and fall by one card."""
    steps = [0, *(after - before for before, after in pairwise(sizes))]
    return next((at for at, size in enumerate(sizes) if size < 1 or abs(steps[at]) > 1), None)


def _turned(draft: Draft, order: str, overrule: bool = False) -> Draft:
    """`order` applies where the heading gives none; with `overrule`, everywhere."""

    def turn(line: Line) -> Line:
        written = order if line.packed and (overrule or line.packed == PAIR) else line.packed
        return line._replace(bid=line.tricks, tricks=line.bid) if written == TRICKS_FIRST else line

    deals = [deal._replace(lines=[*map(turn, deal.lines)]) for deal in draft.deals]
    return draft._replace(deals=deals)


def details_of(draft: Draft, settings: Settings) -> Details:
    """Those in our own sheet, or else what any other sheet is taken to have."""
    text = next((line.name for line in draft.others if line.kind == "details"), None)
    return read_details(text) if text else Details(settings.rules or preset(DEFAULT), "", ())


def title_of(draft: Draft, sheet: str) -> str:
    unnamed = re.fullmatch(any_word("worksheets") + " ?[0-9]*", folded(sheet))
    names = (draft.fact("title"), draft.fact("game"), "" if unnamed else sheet)
    return next((name for name in names if is_text(name) and not is_only_a_date(name)), "")
