"""The standings, a round's result, and the end of a game."""

from typing import NamedTuple

from whist_score.game.recap import Feat, recap
from whist_score.game.standings import Standing, winners
from whist_score.game.state import State
from whist_score.i18n import _, listed, n_players, n_points, n_rounds, ngettext, pgettext
from whist_score.views.wording.marks import AWARD, CROWN, MADE, MISSED, signed


def made_mark(made: bool) -> str:
    return MADE if made else MISSED


def points_text(points: int, award: int) -> str:
    return signed(points) + (AWARD if award else "")


_MOST_NAMED = 3


def ordinal(rank: int) -> str:
    forms = {1: _("{rank}st"), 2: _("{rank}nd"), 3: _("{rank}rd")}
    last = 0 if 11 <= rank % 100 <= 13 else rank % 10
    return forms.get(last, _("{rank}th")).format(rank=rank)


def with_decimal_mark(number: str) -> str:
    return number.replace(".", pgettext("decimal mark", "."))


class StandingText(NamedTuple):
    rank: str
    name: str
    total: str
    behind: str
    made: str


STANDINGS_HEADING = StandingText("#", _("Player"), _("Total"), _("Behind"), _("Made"))
STANDINGS_ALIGNS = "><>>>"


def standing_text(state: State, row: Standing) -> StandingText:
    behind = _("left") if row.gap is None else str(row.gap or "")
    name = crowned_name(state, row.player)
    made = "-" if state.as_written and not row.rounds else f"{row.made}/{row.rounds}"
    return StandingText(str(row.rank or "-"), name, str(row.total), behind, made)


def crowned_name(state: State, player: int) -> str:
    return f"{state.names[player]} {CROWN}" if player in winners(state) else state.names[player]


def progress_note(state: State) -> str:
    if state.only_totals:
        return _("final totals only")
    if not state.rounds:
        return _("no round scored yet")
    if state.endless or state.over:
        return _("after {rounds}").format(rounds=n_rounds(len(state.rounds)))
    sentence = _("after round {round} of {rounds}")
    return sentence.format(round=len(state.rounds), rounds=len(state.sizes))


def awards(state: State) -> list[str]:
    """A sentence for each streak award of the last round."""
    return [
        _("{mark} {name} gets {points} for a streak.").format(
            mark=AWARD, name=state.names[play.player], points=signed(play.award)
        )
        for play in state.rounds[-1].plays
        if play.award
    ]


def crowning(state: State) -> str:
    """The result of a game that is over."""
    crowned = winners(state)
    if not crowned:
        return _("This game was abandoned, and has no winner.")
    if len(crowned) == 1:
        sentence = _("{names} wins with {points}!")
    else:
        sentence = _("{names} share the win with {points}!")
    names, points = listed(state.names_of(crowned)), n_points(state.totals[crowned[0]])
    return f"{CROWN} {sentence.format(names=names, points=points)}"


def recap_sentences(state: State) -> list[str]:
    if state.outcome != "finished" or not state.rounds:
        return []
    best, run, changes, comeback = recap(state)
    sentences = []
    if best:
        alone = _("Best round: {names}, {points} in round {round}.")
        sentences.append(_feat(state, best, alone, _("Best round: {names}, {points} each.")))
    if run and run.value > 1:
        sentence = _("Longest run of made bids: {names}, {value}.")
        sentences.append(_feat(state, run, sentence, sentence))
    if comeback:
        alone = _("Biggest comeback: {names}, from {value} behind after round {round}.")
        shared = _("Biggest comeback: {names}, each from {value} behind.")
        sentences.append(_feat(state, comeback, alone, shared))
    often = ngettext("The lead changed once.", "The lead changed {count} times.", changes)
    return [*sentences, often.format(count=changes) if changes else _("The lead never changed.")]


def _feat(state: State, feat: Feat, alone: str, shared: str) -> str:
    count = len(feat.players)
    names = listed(state.names_of(feat.players)) if count <= _MOST_NAMED else n_players(count)
    facts = {"points": signed(feat.value), "value": feat.value, "round": feat.round}
    return (alone if count == 1 else shared).format(names=names, **facts)
