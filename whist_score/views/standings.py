"""The standings, a round's result, and the end of a game."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from whist_score.game.events import Part
from whist_score.game.recap import recap
from whist_score.game.standings import Standing, standings, winners
from whist_score.game.state import Round, State
from whist_score.i18n import _, listed, n_points, n_rounds, ngettext
from whist_score.views import layout
from whist_score.views.layout import Cell, Lines


def made_mark(made: bool) -> str:
    return layout.MADE if made else layout.MISSED


def points_text(points: int, award: int) -> str:
    return layout.signed(points) + (layout.AWARD if award else "")


def result_text(played: Round, player: int) -> Text:
    """Such as "2/2 ✓ +10". Empty for a player who sat the round out."""
    if (play := played.play_of(player)) is None:
        return Text()
    digits = max(len(str(each.value(part))) for each in played.plays for part in Part)
    return Text.assemble(
        f"{play.bid:>{digits}}/{play.tricks:<{digits}} ",
        (made_mark(play.made), layout.GOOD if play.made else layout.BAD),
        f" {points_text(play.points, play.award)}",
    )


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
    return StandingText(
        str(row.rank or "-"), name, str(row.total), behind, f"{row.made}/{row.rounds}"
    )


def crowned_name(state: State, player: int) -> str:
    return (
        f"{state.names[player]} {layout.CROWN}" if player in winners(state) else state.names[player]
    )


def standings_table(state: State, width: int, last_round: bool = False) -> Lines:
    """With `last_round`, that round's result takes the place of the gap and the bids made."""
    head = STANDINGS_HEADING
    rows: list[Sequence[Cell]] = [
        [head.rank, head.name, _("Bid/won"), head.total] if last_round else head
    ]
    for row in standings(state):
        text = standing_text(state, row)
        style = layout.GOLD if row.rank == 1 and state.rounds else "" if row.rank else layout.QUIET
        name, total = Text(text.name, style), Text(text.total, layout.STRONG)
        if last_round:
            rows.append([text.rank, name, result_text(state.rounds[-1], row.player), total])
        else:
            rows.append([text.rank, name, total, text.behind, text.made])
    return layout.columns(rows, "><<>" if last_round else STANDINGS_ALIGNS, width, name=1)


def progress_note(state: State) -> str:
    if not state.rounds:
        return _("no round scored yet")
    if state.endless or state.over:
        return _("after {rounds}").format(rounds=n_rounds(len(state.rounds)))
    return _("after round {round} of {rounds}").format(
        round=len(state.rounds), rounds=len(state.sizes)
    )


def awards(state: State) -> list[str]:
    """A sentence for each streak award of the last round."""
    return [
        _("{mark} {name} gets {points} for a streak.").format(
            mark=layout.AWARD, name=state.names[play.player], points=layout.signed(play.award)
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
    return f"{layout.CROWN} {sentence.format(names=names, points=points)}"


def recap_sentences(state: State) -> list[str]:
    if state.outcome != "finished":
        return []
    story = recap(state)
    feats = (
        (story.best_round, _("Best round: {names}, {points} in round {round}.")),
        (story.longest_run, _("Longest run of made bids: {names}, {value}.")),
        (story.comeback, _("Biggest comeback: {names}, from {value} behind after round {round}.")),
    )
    sentences = [
        sentence.format(
            # A sentence that names a round can speak for only one player.
            names=listed(state.names_of(feat.players[: 1 if "{round}" in sentence else None])),
            points=layout.signed(feat.value),
            value=feat.value,
            round=feat.round,
        )
        for feat, sentence in feats
        if feat
    ]
    changes = ngettext(
        "The lead changed once.", "The lead changed {count} times.", story.lead_changes
    ).format(count=story.lead_changes)
    return [*sentences, changes if story.lead_changes else _("The lead never changed.")]


def verdict(state: State, width: int) -> Lines:
    lines = layout.paragraph(crowning(state), width, layout.GOLD)
    return lines + layout.paragraphs(recap_sentences(state), width)
