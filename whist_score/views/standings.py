"""The standings, a round's result, and the end of a game."""

from rich.text import Text

from whist_score.game.recap import recap
from whist_score.game.standings import Standing, standings, winners
from whist_score.game.state import Round, State
from whist_score.i18n import _, listed, n_points, n_rounds, ngettext
from whist_score.views import layout
from whist_score.views.layout import Cell, Lines


def outcome_mark(played: Round, place: int) -> Text:
    if played.bids[place] == played.tricks[place]:
        return Text(layout.MADE, layout.GOOD)
    return Text(layout.MISSED, layout.BAD)


def points_text(played: Round, place: int) -> str:
    return layout.signed(played.points[place]) + (layout.AWARD if played.awards[place] else "")


def result_text(played: Round, player: int) -> Text:
    """Such as "2/2 ✓ +10". Empty for a player who sat the round out."""
    if player not in played.order:
        return Text()
    place = played.order.index(player)
    digits = len(str(max(*played.bids, *played.tricks)))
    return Text.assemble(
        f"{played.bids[place]:>{digits}}/{played.tricks[place]:<{digits}} ",
        outcome_mark(played, place),
        f" {points_text(played, place)}",
    )


def rank_text(row: Standing) -> str:
    return str(row.rank or "-")


def gap_text(row: Standing) -> str:
    return _("left") if row.gap is None else str(row.gap or "")


def standings_table(state: State, width: int, last_round: bool = False) -> Lines:
    """With `last_round`, that round's result takes the place of the gap and the bids made."""
    crowned = winners(state)
    facts = [_("Bid/won"), _("Total")] if last_round else [_("Total"), _("Behind"), _("Made")]
    rows: list[list[Cell]] = [["#", _("Player"), *facts]]
    for row in standings(state):
        style = layout.GOLD if row.rank == 1 and state.rounds else "" if row.rank else layout.QUIET
        name = Text(row.name + (f" {layout.CROWN}" if row.player in crowned else ""), style)
        total = Text(str(row.total), layout.STRONG)
        if last_round:
            rows.append([rank_text(row), name, result_text(state.rounds[-1], row.player), total])
        else:
            rows.append([rank_text(row), name, total, gap_text(row), f"{row.made}/{row.rounds}"])
    return layout.columns(rows, "><<>" if last_round else "><>>>", width, name=1)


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
    played = state.rounds[-1]
    return [
        _("{mark} {name} gets {points} for a streak.").format(
            mark=layout.AWARD, name=name, points=layout.signed(award)
        )
        for name, award in state.named(played.order, played.awards).items()
        if award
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
