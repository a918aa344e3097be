"""Mending the past by answering questions."""

from collections.abc import Callable

from whist_score import scorer
from whist_score.entry.asking import Dialog, Option, Page, Question, ask, choose, confirm
from whist_score.entry.editor import Editor
from whist_score.errors import NeedsForce
from whist_score.game import corrections, parsing
from whist_score.game.actions import Values
from whist_score.game.events import Event, Part
from whist_score.game.state import Round, Spot, State
from whist_score.game.versions import versions
from whist_score.i18n import _, n_rounds
from whist_score.scorer import Step, entering
from whist_score.text import whole_number
from whist_score.views.wording.status import written
from whist_score.views.wording.versions import last_entry, when


def fix(editor: Editor) -> Dialog[Step | None]:
    state = editor.session.state

    def which(typed: str) -> Round:
        number = parsing.read_round(typed or str(state.begun))
        return corrections.correctable(
            state, corrections.last_round(state) if number is None else number
        )

    numbers = [*map(str, range(state.begun, 0, -1))]
    question = Question(_("Correct which round?"), "round", numbers, numbers[0], one_word=True)
    played = yield from ask(question, which)
    parts = [(Option(_("Bids")), Part.BIDS), (Option(_("Tricks")), Part.TRICKS)]
    question = Question(_("What is wrong?"), "what", one_word=True, round=played.number)
    part = yield from choose(question, parts, parsing.read_part)
    return (yield from _numbers(editor, played, part))


def recover(editor: Editor) -> Dialog[Step]:
    game = editor.session.game
    scorer.recovering(1)(game)
    found = [
        (Option(f"{when(game, each)} · {n_rounds(each.rounds)}", last_entry(game, each)), number)
        for number, each in enumerate(versions(game), 1)
    ]
    question = Question(
        _("Bring back which version?"), "version", page=Page(_("Versions set aside"))
    )
    return scorer.recovering((yield from choose(question, found, whole_number)))


def forcing(state: State, action: Callable[[State, bool], Event]) -> Dialog[Step]:
    """The correction, with a question first if it breaks a sum rule."""
    try:
        action(state, False)
    except NeedsForce as error:
        yield from confirm(f"{error.cause} " + _("Keep it, marked?"), "force", error)
        return entering(lambda now: action(now, True))
    return entering(lambda now: action(now, False))


def _numbers(editor: Editor, played: Round, part: Part) -> Dialog[Step | None]:
    """Where the sheet is in view they are written there, as after going back with the arrows."""
    state = editor.session.state
    if editor.on_screen and part != Part.BONUS:
        editor.place(Spot(played.number, part, played.order[0]))
        return None

    def read(typed: str) -> Values:
        values = parsing.read_values(state, typed)
        corrections.fix(state, played.number, part, values, force=True)
        return values

    text = _("Round {round} has {values}. Type them all, or only {name}=1.")
    name, old = state.names[played.order[0]], written(state, played, part)
    text = text.format(round=played.number, values=old, name=name)
    values = yield from ask(Question(text, "values", round=played.number), read)
    return (
        yield from forcing(
            state, lambda now, force: corrections.fix(now, played.number, part, values, force)
        )
    )
