"""Working out the tricks from bids, marks and scores, where the rules leave one answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from whist_score.errors import WhistError
from whist_score.game.names import person
from whist_score.i18n import _, listed, ngettext
from whist_score.imports.cells import bad_row
from whist_score.imports.records import Line
from whist_score.imports.rounds import Deal, Draft
from whist_score.limits import MAX_HAND, MAX_PLAYERS, MIN_PLAYERS
from whist_score.rules.files import preset, preset_names
from whist_score.rules.hands import hand_sizes
from whist_score.rules.model import Rules
from whist_score.rules.scoring import advance_streak, points, setting_used
from whist_score.text import first_few

# For each line of a round, the tricks that it could have won and their points. Empty if the rules
# could not have given these scores.
Answers = list[dict[int, int]]


def worked_out(draft: Draft, rules: Rules, notes: list[str]) -> Draft:
    """Each round that lacks tricks gets them, or is kept as written."""
    fit = rules_fit(draft, rules)
    deals, solved, written = [], 0, []
    for number, (deal, answers) in enumerate(
        zip(draft.deals, _answers(draft, rules), strict=True), 1
    ):
        if answers is None:
            deals.append(deal)
        elif fit and answers and all(len(each) == 1 for each in answers):
            lines = [
                line._replace(tricks=min(each))
                for line, each in zip(deal.lines, answers, strict=True)
            ]
            deals.append(deal._replace(lines=lines))
            solved += 1
        else:
            known = answers if fit and answers else [{} for _line in deal.lines]
            deals.append(
                deal._replace(lines=[*map(_as_written, deal.lines, known)], as_written=True)
            )
            written.append(number)
    if solved:
        notes.append(_("Missing tricks are worked out by the rules, where those leave one answer."))
    if written:
        notes.append(_what_was_kept(draft, written, rules, fit))
    return draft._replace(deals=deals)


def rules_fit(draft: Draft, rules: Rules, slips: bool = True) -> bool:
    """Whether the rules could have given the scores, but for a few `slips`.

    A round that fits other rules by chance would otherwise get tricks that nobody won.
    """
    tried = [answers for answers in _answers(draft, rules) if answers is not None]
    misfits = sum(not answers for answers in tried)
    return misfits <= (len(tried) // 5 if slips else len(tried) // 12)


def could_score(rules: Rules, line: Line, cards: int, players: int, run: int = 0) -> dict[int, int]:
    """The tricks, each with its points, that agree with all that the line says."""
    found = {}
    if line.bid is None or not 0 <= line.bid <= cards <= MAX_HAND or setting_used(rules.scoring):
        return {}
    for tricks in range(cards + 1):
        made = tricks == line.bid
        if line.tricks in (None, tricks) and line.made in (None, made):
            award = advance_streak(rules.streak, run, made, cards)[1]
            gained = points(rules.scoring, line.bid, tricks, cards, players) + award
            if line.points in (None, gained):
                found[tricks] = gained
    return found


def lacks_tricks(deal: Deal) -> bool:
    """Whether it was played out, as its points or marks show, but the rules cannot score it."""
    missing = any(None in (line.bid, line.tricks) for line in deal.lines)
    played = any(line.points is not None or line.made is not None for line in deal.lines)
    return missing and played and not deal.as_written


def _answers(draft: Draft, rules: Rules) -> Iterator[Answers | None]:
    """None for a round that needs none."""
    runs: Counter[str] = Counter()
    for deal in draft.deals:
        cards, names = deal.cards or 0, [person(line.name) for line in deal.lines]
        own = [
            could_score(rules, line, cards, len(names), runs[name]) if cards else {}
            for line, name in zip(deal.lines, names, strict=True)
        ]
        nobody = [dict.fromkeys(range(cards + 1), 0)] if rules.unwon_tricks else []
        answers = _adding_up(own + nobody, cards)[: len(own)]
        for line, name, each in zip(deal.lines, names, answers or own, strict=True):
            runs[name] = advance_streak(rules.streak, runs[name], line.bid in each, cards)[0]
        yield answers if lacks_tricks(deal) else None


def _adding_up(own: Answers, cards: int) -> Answers:
    """Those of each line's tricks that the others can make up to the hand."""

    def reach(sums: set[int], tricks: dict[int, int]) -> set[int]:
        return {total + won for total in sums for won in tricks if total + won <= cards}

    before = [*accumulate(own, reach, initial={0})]
    after = [*accumulate(reversed(own), reach, initial={0})][::-1]
    if cards not in before[-1]:
        return []
    return [
        {
            won: gained
            for won, gained in each.items()
            if any(cards - won - n in after[at + 1] for n in before[at])
        }
        for at, each in enumerate(own)
    ]


def _as_written(line: Line, possible: dict[int, int]) -> Line:
    """With what all its possible tricks agree on: made or missed, and the points."""
    verdicts, gains = {won == line.bid for won in possible}, {*possible.values()}
    if line.points is None and len(gains) != 1:
        cause = _("The bids and marks do not tell what {name} scored, and the sheet has no points.")
        hint = _("Add a column of tricks or of points, or give other --rules.")
        raise bad_row(line.row, cause, hint, name=line.name)
    made = verdicts.pop() if len(verdicts) == 1 else line.made
    return line._replace(made=made, points=gains.pop() if line.points is None else line.points)


def _what_was_kept(draft: Draft, rounds: Sequence[int], rules: Rules, fit: bool) -> str:
    if all(line.bid is None for line in draft.plays):
        return _("With no bids, the points are kept as written.")
    if fit:
        sentence = ngettext(
            "The rules give no single answer for the tricks of round {rounds}: its bids and "
            "points are kept as written.",
            "The rules give no single answer for the tricks of rounds {rounds}: their bids and "
            "points are kept as written.",
            len(rounds),
        )
        return sentence.format(rounds=first_few(rounds, 12))
    kept = _("The tricks cannot be worked out by {rules}: bids and points are kept as written.")
    kept = kept.format(rules=rules.name)
    if not all(deal.cards for deal in draft.deals):
        return f"{kept} " + _("--rules and --rounds may allow it.")
    fitting = []
    for name in likely_presets(draft):
        with suppress(WhistError):
            fitting += [name] if rules_fit(draft, preset(name)) else []
    return f"{kept} {better_rules(fitting)}".strip()


def likely_presets(draft: Draft) -> list[str]:
    """All of them, led by those whose hands go as the sheet's do."""
    players = min(max(len(draft.deals[0].lines), MIN_PLAYERS), MAX_PLAYERS)

    def misfits(name: str) -> int:
        planned = zip(draft.deals, hand_sizes(preset(name), players), strict=False)
        return len(draft.deals) - sum(deal.cards == size for deal, size in planned)

    return sorted(preset_names(), key=misfits)


def better_rules(presets: Sequence[str]) -> str:
    advice = _("It fits the rules of {presets} better: try --rules {preset}.")
    return advice.format(presets=listed(presets), preset=presets[0]) if presets else ""
