"""Mending the past by answering questions."""

from collections.abc import Callable, Sequence

from whist_score import scorer
from whist_score.entry.pencil import Pencil
from whist_score.game import corrections, parsing
from whist_score.game.events import Fix, Part
from whist_score.game.state import Round, Spot
from whist_score.i18n import _
from whist_score.table.dialogs.asking import Dialog, Page, Question, T, ask
from whist_score.text import is_yes, whole_number
from whist_score.views.terminal.game import version_list
from whist_score.views.wording.status import written
from whist_score.views.wording.versions import recovered


def fix(pencil: Pencil, given: Sequence[str] = ()) -> Dialog[None]:
    """`given` answers the first questions: the round, the part and the values."""
    session, answers = pencil.session, [*given]
    latest = corrections.begun_round(session.state, session.state.begun).number

    def which(typed: str) -> Round:
        number = parsing.read_round(typed or str(latest))
        number = corrections.last_round(session.state) if number is None else number
        return corrections.correctable(session.state, number)

    def asked(question: Question, read: Callable[[str], T]) -> Dialog[T]:
        if answers:
            return read(answers.pop(0))
        return (yield from ask(question, read))

    text = _("Correct which round? Enter for round {round}.").format(round=latest)
    played = yield from asked(Question(text, optional=True), which)
    part = Part.BIDS
    if answers or played.scored:
        question = Question(_("The bids (b) or the tricks (t)?"), round=played.number)
        part = yield from asked(question, parsing.read_part)

    def forced(typed: str) -> Fix | None:
        values = parsing.read_values(session.state, typed) if typed else None
        return (
            corrections.fix(session.state, played.number, part, values, force=True)
            if values
            else None
        )

    event = yield from asked(_values_question(pencil, played, part), forced)
    if event is None:
        column = Part.TRICKS if part == Part.BONUS else part
        pencil.place(Spot(played.number, column, played.order[0]))
    else:
        yield from _save(pencil, played, event)


def recover(pencil: Pencil) -> Dialog[None]:
    session = pencil.session
    scorer.recovering(1)(session.game)

    def read(typed: str) -> int:
        scorer.recovering(whole_number(typed))(session.game)
        return whole_number(typed)

    page = Page(_("Versions set aside"), lambda width, _height: version_list(session.game, width))
    number = yield from ask(Question(_("Bring back which version?"), page=page), read)
    if session.take(scorer.recovering(number), say=lambda _before, after: recovered(after)):
        pencil.start_afresh()


def _values_question(pencil: Pencil, played: Round, part: Part) -> Question:
    state = pencil.session.state
    names = state.names_of(played.values(part) or played.order)
    if pencil.on_screen:
        text = _("Round {round}: type the changes, such as {name}=1, or Enter to use the arrows.")
    elif part == Part.BONUS:
        text = _("Bonuses in round {round}: {values}. Type them all, or only {name}=1.")
    elif part == Part.BIDS:
        text = _("Bids in round {round}: {values}. Type them all, or only {name}=1.")
    else:
        text = _("Tricks in round {round}: {values}. Type them all, or only {name}=1.")
    text = text.format(round=played.number, values=written(state, played, part), name=names[0])
    return Question(text, names, optional=pencil.on_screen, round=played.number)


def _save(pencil: Pencil, played: Round, fix: Fix) -> Dialog[None]:
    """On the screen, numbers that do not add up become a draft, to be completed there."""
    session, old = pencil.session, played.values(fix.part)
    new = dict(zip(old, fix.values, strict=False))
    changed = played.written(fix.part, new)
    if fix.part in changed.faults(session.state.rules):
        if pencil.on_screen and played.scored:
            draft = {Spot(played.number, fix.part, player): new[player] for player in new}
            pencil.place(
                next((spot for spot in draft if draft[spot] != old[spot.player]), None), draft
            )
            return
        text = f"{corrections.broken_sum(changed, fix.part)} " + _("Keep it, marked? (y/n)")
        if not is_yes((yield Question(text))):
            return
    session.enter(lambda state: corrections.fix(state, fix.round, fix.part, new, force=True))
