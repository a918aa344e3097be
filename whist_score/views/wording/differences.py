"""What sets one version of a game apart from another."""

from collections.abc import Iterator, Sequence
from itertools import islice

from whist_score.game.journal import Game
from whist_score.game.names import person
from whist_score.game.state import Round, State
from whist_score.i18n import _, listed, n_rounds, shown_date
from whist_score.text import first_few, quoted
from whist_score.views.wording.status import outcome_name

_ROUNDS_SHOWN = 5


def differences(old: Game, new: Game) -> list[str]:
    before, after = old.state, new.state
    facts = (
        (_("Date"), shown_date(old.date), shown_date(new.date)),
        (_("Title"), quoted(old.setup.title), quoted(new.setup.title)),
        (_("Players"), listed(sorted(before.names)), listed(sorted(after.names))),
        (_("Scored"), n_rounds(len(before.rounds)), n_rounds(len(after.rounds))),
        (_("State"), outcome_name(before.outcome), outcome_name(after.outcome)),
    )
    found = [f"{what}: {one} → {other}." for what, one, other in facts if one != other]
    names = _common_names(before, after)
    found += islice(_rounds(before, after, names), _ROUNDS_SHOWN)
    was, now = _adjustments(before, names), _adjustments(after, after.names)
    if was != now:
        found.append(_("Adjustments: {before} → {after}.").format(before=was, after=now))
    totals = dict(zip(names, before.totals, strict=False))
    moved = zip(after.names, after.totals, strict=True)
    if own := [f"{who} {totals[who]} → {n}" for who, n in moved if totals.get(who, n) != n]:
        found.append(_("Totals: {changes}.").format(changes=", ".join(own)))
    return found or [_("The scores are the same, and other entries differ.")]


def _common_names(before: State, after: State) -> list[str]:
    """What the later version calls each player of the earlier."""
    now = {person(name): name for name in after.names}
    seats = [*after.names, *before.names[len(after.names) :]]
    return [now.get(person(name), seat) for name, seat in zip(before.names, seats, strict=False)]


def _adjustments(state: State, names: Sequence[str]) -> str:
    own = [f"{names[e.player]} {e.points:+}" for e in state.adjustments if e.kind != "final"]
    return first_few(own, _ROUNDS_SHOWN) or "-"


def _rounds(before: State, after: State, names: list[str]) -> Iterator[str]:
    for one, other in zip(before.rounds, after.rounds, strict=False):
        was, now = _boxes(one, names), _boxes(other, [*after.names])
        own = [who for who in was | now if was.get(who) != now.get(who)]
        if own:
            boxes = ", ".join(f"{who} {was.get(who, '-')} → {now.get(who, '-')}" for who in own)
            yield _("Round {round}").format(round=one.number) + f": {boxes}."


def _boxes(played: Round, names: list[str]) -> dict[str, str]:
    """A bid and its tricks, or the points where those are not known."""
    return {
        names[e.player]: str(e.points) if None in (e.bid, e.tricks) else f"{e.bid}/{e.tricks}"
        for e in played.plays
    }
