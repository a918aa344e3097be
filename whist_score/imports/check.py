"""The one checker: a reading is replayed as live play would be, and held against its sheet."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from whist_score.errors import InvalidInput, WhistError
from whist_score.game.actions import check_points, check_value
from whist_score.game.events import Part
from whist_score.game.journal import Game
from whist_score.i18n import _, n_cards
from whist_score.imports import hands
from whist_score.imports.audit import Audit, Loose
from whist_score.imports.cells import one_line
from whist_score.imports.lines import Line
from whist_score.imports.mismatches import Fault, Mismatch
from whist_score.imports.readings import Case, Reading
from whist_score.imports.rebuild import rebuild
from whist_score.imports.rounds import Deal
from whist_score.imports.tricks import adding_up, possible, settled
from whist_score.imports.values import Values
from whist_score.limits import MAX_HAND
from whist_score.rules.predicates import tricks_add_up

_HOPELESS = 10**9


class Checked(NamedTuple):
    reading: Reading
    deals: list[Deal]
    wrong: list[Mismatch]
    game: Game | None = None  # None where it cannot be played at all.
    loose: Sequence[Loose] = ()
    carried: tuple[tuple[str, int], ...] = ()  # Starting scores that would put the totals right.
    totalled: bool = False  # Whether the sheet has everyone's total too, and they agree.
    scored: bool = False  # Whether it has a column of scores too, and that agrees.
    error: WhistError | None = None  # Why there is no game.

    @property
    def cost(self) -> float:
        """How many of the sheet's numbers it leaves unexplained. A loose one counts as half."""
        return (
            len(self.wrong)
            + sum(each.size for each in self.loose) / 2
            + _HOPELESS * (not self.game)
        )

    @property
    def size(self) -> int:
        return sum(len(deal.lines) for deal in self.deals)

    def faults(self, *kinds: Fault) -> list[Mismatch]:
        return [each for each in self.wrong if each.fault in kinds]


def check(case: Case, reading: Reading) -> Checked:
    values = Values(case, reading)
    deals, wrong = values.deals, values.wrong
    if reading.places:
        rules = case.setup.rules._replace(name="places", winner="lowest", lives=None, target=None)
        case = case._replace(setup=case.setup._replace(rules=rules))
    try:
        if deals and not case.draft.listed:
            deals = _sized(case, reading, deals, wrong)
            solved = enumerate(_solved(case, reading, deals, wrong), 1)
            deals = [_possible(deal, n, n == len(deals), wrong) for n, deal in solved]
        if 2 * sum(each.fault == Fault.VALUE for each in wrong) > sum(len(e.lines) for e in deals):
            return Checked(reading, deals, wrong)
        built = rebuild(case, deals, values.extras)
        audit = Audit(case, reading, values, built)
    except WhistError as error:
        return Checked(reading, deals, wrong, error=error)
    wrong = sorted([*wrong, *audit.wrong, *built.look_alikes], key=lambda each: each.row)
    totalled = len(audit.totals_checked) == len(built.game.state.names)
    loose = [*audit.loose, *audit.loose_rows()]
    return Checked(
        reading,
        deals,
        wrong,
        built.game,
        loose,
        (*audit.carried.items(),),
        totalled,
        audit.scores_checked,
    )


def _sized(case: Case, reading: Reading, deals: list[Deal], wrong: list[Mismatch]) -> list[Deal]:
    """With a hand size for each round, as far as anything shows it."""
    settings, rules, counted = case.settings, case.setup.rules, reading.tricks is not None
    if all(deal.cards or deal.as_written for deal in deals) or (
        reading.written and not (counted or settings.plan)
    ):
        return deals

    def least(deal: Deal) -> int:
        return max(deal.won, 1, *(line.bid or 0 for line in deal.lines))

    def fits(at: int, size: int) -> bool:
        if _lacks_tricks(deal := deals[at]) and not (reading.written and counted):
            return reading.written or bool(adding_up(possible(deal, size, rules), size, rules))
        return size >= least(deal) and (not deal.scored or tricks_add_up(rules, deal.won, size))

    plans = hands.likeliest(deals, rules, settings.plan, fits) or [tuple(map(least, deals))]
    odd = [at for at, size in enumerate(plans[0]) if not (deals[at].cards or fits(at, size))]
    if (
        counted
        and odd
        and not settings.plan
        and not (settings.rules_given and 4 * len(odd) <= len(deals))
    ):
        text = _("The tricks of round {round} add up to {tricks}, where a hand of {cards} was due.")
        for at in odd:
            facts = {"round": at + 1, "tricks": deals[at].won, "cards": n_cards(plans[0][at])}
            wrong.append(Mismatch(deals[at].row, Fault.HANDS, text.format(**facts)))
        plans = [tuple(map(least, deals))]
    # Where no tricks say which of several plans it was, a round has the size that they agree on.
    agreed = [
        sizes[0] if counted or len({*sizes}) == 1 else -sizes[0]
        for sizes in zip(*plans, strict=True)
    ]
    if reading.scores_alone and not (settings.rules_given or settings.plan):
        agreed = [-abs(size) for size in agreed]
    return [
        deal._replace(cards=deal.cards or size) for deal, size in zip(deals, agreed, strict=True)
    ]


def _lacks_tricks(deal: Deal) -> bool:
    """Whether it was played out, as its points or marks show, but the rules cannot score it."""
    missing = any(None in (line.bid, line.tricks) for line in deal.lines)
    played = any(line.points is not None or line.made is not None for line in deal.lines)
    return missing and played and not deal.as_written


def _solved(
    case: Case, reading: Reading, deals: list[Deal], wrong: list[Mismatch]
) -> Iterator[Deal]:
    """A round that lacks tricks gets them where the rules leave one answer, or is kept as written.

    A size below zero is one that fits, but is not known to be the round's.
    """
    rules = case.setup.rules
    for number, deal in enumerate(deals, 1):
        cards, known = abs(deal.cards or 0), deal.cards if (deal.cards or 0) >= 0 else None
        if reading.written and any(line.points is not None for line in deal.lines):
            yield deal._replace(cards=known, as_written=True)
        elif not _lacks_tricks(deal) or cards > MAX_HAND:
            yield deal if deal.as_written else deal._replace(cards=cards)
        else:
            own = possible(deal, cards, rules)
            if not (answers := adding_up(own, cards, rules)):
                wrong += _unfit(deal, number, cards, own, reading)
            if (
                known
                and answers
                and all(len(e) == 1 for e in answers)
                and all(e.bid is not None for e in deal.lines)
            ):
                lines = (
                    line._replace(tricks=min(e))
                    for line, e in zip(deal.lines, answers, strict=True)
                )
                yield deal._replace(lines=[*lines])
            else:
                kept = map(settled, deal.lines, answers or own)
                yield deal._replace(cards=known, lines=[*kept], as_written=True)


def _unfit(
    deal: Deal, number: int, cards: int, own: Sequence[dict[int, int]], reading: Reading
) -> Iterator[Mismatch]:
    for line in (line for line, answers in zip(deal.lines, own, strict=True) if not answers):
        text, value = _("Round {round}: {name} scores {points}, which the rules cannot give."), 0
        if reading.running and line.values:
            text = _(
                "Round {round}: {name} goes to {value}, by {points}, which the rules cannot give."
            )
            value = cast(int, line.values[reading.score or 0])
        facts = {
            "round": number,
            "name": one_line(line.name),
            "points": line.points,
            "value": value,
        }
        yield Mismatch(line.row, Fault.RULES, text.format(**facts))
    if all(own):
        text = _("Round {round}: no count of {cards} gives these scores.")
        yield Mismatch(deal.row, Fault.RULES, text.format(round=number, cards=n_cards(cards)))


def _possible(deal: Deal, number: int, is_last: bool, wrong: list[Mismatch]) -> Deal:
    """With any value that no option can let through noted, and replaced so that play goes on."""
    cards = MAX_HAND if deal.as_written and deal.cards is None else deal.cards or 0
    if not 1 <= cards <= MAX_HAND:
        text = _("A hand has 1 to {limit} cards, not {cards}.").format(limit=MAX_HAND, cards=cards)
        wrong.append(Mismatch(deal.row, Fault.VALUE, text))
        deal, cards = deal._replace(cards=MAX_HAND), MAX_HAND
    scored, lines = deal.scored or not is_last, []
    for line in deal.lines:
        try:
            _check_line(line, cards, deal.as_written, scored)
        except WhistError as error:
            text = _("Round {round}").format(round=number) + f": {error.cause}"
            wrong.append(
                Mismatch(
                    line.row, Fault.VALUE, text, error.hint if isinstance(error.hint, str) else ""
                )
            )
            within = partial(_within, cards)
            line = line._replace(
                bid=within(line.bid),
                tricks=within(line.tricks) if scored else None,
                points=0,
                bonus=0,
            )
        lines.append(line)
    return deal._replace(lines=lines)


def _within(cards: int, value: int | None) -> int:
    return min(max(value or 0, 0), cards)


def _check_line(line: Line, cards: int, as_written: bool, scored: bool) -> None:
    name = one_line(line.name)
    if not as_written and line.bid is None:
        raise InvalidInput(_("{name} has tricks but no bid."), name=name)
    check_value(Part.BIDS, name, line.bid or 0, cards)
    if not as_written and scored and line.tricks is None:
        raise InvalidInput(_("{name} has a bid but no tricks."), name=name)
    check_value(Part.TRICKS, name, line.tricks or 0, cards)
    if as_written and line.points is None:
        cause = _("The bids and marks do not tell what {name} scored, and the sheet has no points.")
        hint = _("Add a column of tricks or of points, or give other --rules.")
        raise InvalidInput(cause, hint, name=name)
    check_points(line.points or 0)
    check_points(line.bonus)
