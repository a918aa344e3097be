"""Points that a sheet has beside its rounds, and that only its scores give away."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from whist_score.game.names import person
from whist_score.game.state import Play
from whist_score.i18n import _, listed
from whist_score.imports.audit import Score, score_columns
from whist_score.imports.rebuild import Rebuilt
from whist_score.imports.records import Extra, Line
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Deal, Draft
from whist_score.rules.answers import has_bonuses
from whist_score.rules.model import Rules
from whist_score.text import folded, known_words, quoted
from whist_score.views.wording.marks import signed

_MOST_UNKNOWN = 12

Revised = tuple[Draft, str] | None  # Another reading of the sheet, and a note that says so.


def with_round_bonuses(draft: Draft, rules: Rules) -> Draft:
    """Under rules that have them, a column of bonuses belongs to the round, and may be lost."""

    def moved(line: Line) -> Line:
        won = [each for each in line.changes if _is_won_in_play(each)]
        rest = tuple(each for each in line.changes if not _is_won_in_play(each))
        return line._replace(changes=rest, won_bonus=line.won_bonus + sum(e.points for e in won))

    def by_the_rules(deal: Deal) -> Deal:
        return deal if deal.as_written else deal._replace(lines=[*map(moved, deal.lines)])

    return draft._replace(deals=[*map(by_the_rules, draft.deals)]) if has_bonuses(rules) else draft


def _is_won_in_play(extra: Extra) -> bool:
    return extra.role == "bonus" and folded(extra.heading) not in known_words("adjustments")


def without_parts_of_scores(draft: Draft, roll: Roll, built: Rebuilt) -> Revised:
    """A column of bonuses may only spell out what the rules give, such as 10 for a made bid."""
    if not any(line.changes for line in draft.plays):
        return None
    plays = [
        (line, play)
        for deal, played in zip(draft.deals, built.game.state.rounds, strict=False)
        for line in deal.lines
        if (play := played.play_of(built.players[roll.player(line)]))
    ]
    parts = [role for role in ("bonus", "penalty") if _is_a_part(role, plays)]
    if not parts:
        return None
    note = _("The bonuses or penalties are part of what the rules give, and are not added again.")

    def bare(line: Line) -> Line:
        return line._replace(changes=tuple(each for each in line.changes if each.role not in parts))

    return draft.with_lines(bare), note


def _is_a_part(role: str, plays: list[tuple[Line, Play]]) -> bool:
    given = [(sum(e.points for e in line.changes if e.role == role), play) for line, play in plays]
    some = [(points, play) for points, play in given if points]
    if some and all(points == play.award for points, play in some):
        return True
    always = all(bool(points) == (play.made == (role == "bonus")) for points, play in given)
    within = all(0 < points / (play.points or 0.1) <= 1 for points, play in some)
    return len(some) > 1 and always and within


def with_unknown_changes(draft: Draft) -> Iterator[tuple[Draft, str]]:
    """Each reading in which a column under an unknown heading adds to the scores, or takes away."""
    note = _("The scores include the numbers under {heading}, so they count.")
    for heading, sign in product(unknown_headings(draft)[:_MOST_UNKNOWN], (1, -1)):
        revised = draft.with_lines(partial(_promoted, heading, sign))
        yield revised, note.format(heading=quoted(heading))


def unknown_headings(draft: Draft) -> list[str]:
    return [*dict.fromkeys(each.heading for line in draft.plays for each in line.unknown)]


def _promoted(heading: str, sign: int, line: Line) -> Line:
    own = [each for each in line.unknown if each.heading == heading]
    return line._replace(
        changes=(*line.changes, *(each._replace(points=sign * each.points) for each in own)),
        unknown=tuple(each for each in line.unknown if each not in own),
    )


def with_scores_carried_in(draft: Draft, roll: Roll, built: Rebuilt) -> Revised:
    """Running totals that are out by the same amount from a player's first round on.

    One player's first total alone may be a slip, so something else must bear it out.
    """
    columns = [*score_columns(built.game.state, draft, roll, built.players).values()]
    for scores in columns:
        if firsts := _offsets(scores):
            checked = any(all(each.value == each.points for each in other) for other in columns)
            above = [line for line in draft.others if _states(line, firsts, draft)]
            if checked or above or len(firsts) > 1 or all(each.round > 1 for each in firsts):
                return _started(draft, firsts, above)
    return None


def _offsets(scores: list[Score]) -> list[Score]:
    """The first totals that are out, if each later one is out by just as much."""
    first: dict[int, Score] = {}
    for each in scores:
        start = first.setdefault(each.player, each)
        if each.value - each.running != start.value - start.running:
            return []
    several = len(scores) > len(first)
    return [each for each in first.values() if several and each.value != each.running]


def _states(line: Line, firsts: list[Score], draft: Draft) -> bool:
    offsets = {(person(each.line.name), each.value - each.running) for each in firsts}
    said = {(person(line.name), value) for _role, value in line.scores}
    loose = line.kind in ("unread", "total") and line.row < draft.deals[0].row
    return loose and bool(said & offsets)


def _started(draft: Draft, firsts: list[Score], above: list[Line]) -> Revised:
    starts = [
        Line(
            draft.deals[each.round - 1].row - 1,
            "start",
            {},
            each.line.name,
            scores=(("points", each.value - each.running),),
        )
        for each in firsts
    ]
    rows = {line.row for line in above}
    others = [line for line in draft.others if line.row not in rows] + starts
    note = _("The running totals show scores carried in at the start, which count: {scores}.")
    scores = listed(f"{each.line.name} {signed(each.value - each.running)}" for each in firsts)
    return draft._replace(others=sorted(others, key=lambda line: line.row)), note.format(
        scores=scores
    )
