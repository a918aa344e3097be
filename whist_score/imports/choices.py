"""The questions about one game, each choice with the options that say it and what it leads to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from whist_score.errors import WhistError
from whist_score.i18n import _, listed
from whist_score.imports.audit import Loose
from whist_score.imports.check import Checked
from whist_score.imports.headings import Vocabulary
from whist_score.imports.mismatches import Fault, Mismatch, shown
from whist_score.imports.questions import Choice, Question, leave_out, totals_of
from whist_score.imports.readings import Case, Reading, are_places, order_of
from whist_score.imports.search import better_presets, distinct, nearest
from whist_score.imports.settings import ABSENT, FINAL, PLACES, ROUND, RUNNING, ZERO, Option
from whist_score.text import quoted

_KINDS = {
    ROUND: _("Each round's points"),
    RUNNING: _("Running totals"),
    FINAL: _("Final totals, a game to a row"),
    PLACES: _("Places, where 1 is the best"),
}
_ROLES = {
    "bid": _("the bid"),
    "tricks": _("the tricks"),
    "points": _("the score"),
    "score": _("the score"),
}


def between_readings(case: Case, found: Sequence[Checked], by_rules: Checked) -> Question:
    said = [dict(_said(case, each.reading)) for each in found]
    shared = set.intersection(*map(set, said))
    choices = [
        Choice("; ".join(own[e] for e in options), options, _result(each))
        for each, own in zip(found, said, strict=True)
        if (options := tuple(option for option in own if option not in shared))
    ]
    draft = case.draft
    if found[0].reading.scores_alone and not draft.listed and not case.settings.scores:
        ranked = all(
            are_places([line.values[0] for line in e.lines if line.values]) for e in draft.deals
        )
        more = [FINAL] * (draft.deals[0].number is None and draft.deals[0].cards is None) + [
            PLACES
        ] * ranked
        choices += [Choice(_KINDS[kind], (("--scores", kind),)) for kind in more]
    choices += _presets(case, by_rules) if by_rules.faults(Fault.RULES) else []
    return Question(_("The numbers can be read in more than one way. Which is right?"), choices)


def about_loose_numbers(case: Case, best: Checked, loose: Loose) -> Question:
    heading = loose.heading
    own = [
        leave_out(heading),
        Choice(_("Add them to the totals"), (("--column", f"bonus={heading}"),)),
        Choice(_("Take them away"), (("--column", f"penalty={heading}"),)),
    ]
    role = "total" if loose.slot is None else "points"
    own.append(
        Choice(
            _("They are the scores, by other rules"),
            (("--column", f"{role}={heading}"), ("--as-written",)),
        )
    )
    choices = [_tried(case, each) for each in own]
    presets = _presets(case, best) if best.reading.full else []
    text = _("Nothing shows what the numbers at {heading} are. Do they count?")
    return Question(text.format(heading=quoted(heading)), [*presets, *choices])


def about_other_rules(case: Case, written: Checked, by_rules: Checked) -> Question:
    text = _("The rules, {rules}, do not give these scores. Correct any slip, or choose.")
    lines = [text.format(rules=case.setup.rules.name), *shown(by_rules.faults(Fault.RULES), 3)]
    kept = Choice(_("Keep the points as written"), (("--as-written",),), _result(written))
    return Question("\n".join(lines), [*_presets(case, by_rules), kept])


def about_players(case: Case, odd: Sequence[str], unfit: Sequence[Mismatch]) -> Question:
    lines = [_("Is every column a player's?"), *shown(unfit, 3)]
    choices = [_tried(case._replace(draft=case.draft.without([e])), leave_out(e)) for e in odd]
    if odd[1:]:
        options = tuple(option for each in choices for option in each.options)
        every = Choice(_("Leave out {heading}").format(heading=listed(map(quoted, odd))), options)
        choices.append(_tried(case._replace(draft=case.draft.without(odd)), every))
    players = Choice(_("They all are"), tuple(("--player", name) for name in odd))
    return Question("\n".join(lines), [*choices, _tried(case, players)])


def about_leaving(case: Case, name: str, first: int) -> Question:
    text = _("{name} has an empty box from round {round} on. Fill it in, or say what it means.")
    choices = [
        Choice(_("{name} left, and is not ranked").format(name=name), (("--blanks", ABSENT),)),
        Choice(_("{name} scored nothing, and is ranked").format(name=name), (("--blanks", ZERO),)),
    ]
    return Question(text.format(name=name, round=first), [_tried(case, each) for each in choices])


def _presets(case: Case, best: Checked) -> list[Choice]:
    """Of those that give the same totals, the first."""
    found = {_result(each): name for name, each in reversed(better_presets(case, best).items())}
    words = _("The rules were {rules}")
    return [
        Choice(words.format(rules=name), (("--rules", name),), result)
        for result, name in found.items()
    ]


def _said(case: Case, reading: Reading) -> Iterator[tuple[Option, str]]:
    """The options that ask for this reading, each in words too."""
    if (order := order_of(reading, case.draft))[1:]:
        yield (
            ("--packed", "/".join(order)),
            _(", then ").join(map(_ROLES.__getitem__, order)).capitalize(),
        )
    for role, at in (("bid", reading.bid), ("tricks", reading.tricks), ("points", reading.score)):
        if at is not None and (heading := case.draft.slots[at]):
            words = _("{heading} is {role}").format(heading=quoted(heading), role=_ROLES[role])
            yield ("--column", f"{role}={heading}"), words
    if reading.score is not None:
        kind = RUNNING if reading.running else ROUND
        kind = (PLACES if reading.places else FINAL) if case.draft.listed else kind
        yield ("--scores", kind), _KINDS[kind]


def _tried(case: Case, choice: Choice) -> Choice:
    """With the result that it leads to, unless another question comes first."""
    settings = case.settings.given(choice.options)
    case = case._replace(settings=settings, words=Vocabulary(settings.columns))
    with suppress(WhistError):
        found = nearest(case)
        if found[0].faults(Fault.RULES) and not (found[0].reading.full and not settings.as_written):
            found = nearest(case, written=True)
        if len(distinct(found)) == 1:
            return choice._replace(result=_result(found[0]))
    return choice


def _result(checked: Checked) -> str:
    return totals_of(checked.game.state) if checked.game else ""
