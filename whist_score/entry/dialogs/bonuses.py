"""Noting a bonus: in the round being counted, or in one that is scored."""

from whist_score import scorer
from whist_score.entry.asking import Dialog, Question, ask
from whist_score.entry.editor import Editor
from whist_score.entry.position import Stage
from whist_score.errors import IllegalEntry
from whist_score.game import actions, corrections, parsing
from whist_score.game.events import Part
from whist_score.game.state import Phase, Spot
from whist_score.i18n import _
from whist_score.text import whole_number
from whist_score.views.wording.status import by_name


def bonus(editor: Editor) -> Dialog[None]:
    """For the player under the cursor, or one named. Between rounds, it is the last round's."""
    session, state = editor.session, editor.session.state
    actions.check_has_bonuses(state)
    spot, drafting = editor.target or editor.parked, editor.stage == Stage.CORRECTING
    if state.phase != Phase.TRICKS and not drafting:
        if not state.rounds:
            raise IllegalEntry(_("A bonus is noted once the bids are in."))
        spot, number = None, len(state.rounds)
    else:
        number = spot.round if spot else len(state.rounds) + 1
    played, seen = editor.sheet.round(number), session.game.id
    names = state.names_of(played.order)
    text = _("Whose bonus in round {round}? For example {name} 20.")
    if spot:
        text = _("{name}'s bonus in round {round}? Type the points, or another name and theirs.")
    had = played.values(Part.BONUS)
    if any(had.values()):
        text += " " + _("So far: {values}. +10 adds, and a bare number replaces.")

    def read(typed: str) -> dict[int, int]:
        if spot and not any(map(str.isalpha, typed)):
            given = {spot.player: whole_number(typed)}
        else:
            given = parsing.read_bonuses(state, [typed])
        if "+" in typed:
            given = {player: had.get(player, 0) + points for player, points in given.items()}
        if played.scored:
            corrections.fix(state, number, Part.BONUS, given)
        elif editor.edit.draft:
            raise IllegalEntry(_("First save the correction with Enter, or drop it with Esc."))
        else:
            for each in given.items():
                actions.bonus(state, *each)
        return given

    so_far = by_name(state, {player: points for player, points in had.items() if points})
    name = state.names[spot.player] if spot else names[0]
    text = text.format(name=name, round=number, values=so_far)
    given = yield from ask(Question(text, "", names, several=True), read)
    if (session.game.id, len(session.state.rounds)) != (seen, len(state.rounds)):
        raise scorer.stale_turn()
    if played.scored and not drafting:
        session.enter(lambda now: corrections.fix(now, number, Part.BONUS, given))
    else:
        for player, points in given.items():
            editor.write_at(Spot(number, Part.BONUS, player), points)
