"""The dialogs that change a game from the table, each as one entry."""

from collections.abc import Callable

from whist_score.errors import NeedsForce
from whist_score.game import actions, parsing, roster, schedule
from whist_score.game.events import Event, Part
from whist_score.game.names import clean_name
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.rules.cards import read_suit
from whist_score.table.dialogs.asking import Dialog, Question, ask
from whist_score.table.dialogs.starting import known_names
from whist_score.table.entry import Session
from whist_score.text import is_yes, whole_number
from whist_score.views.wording.entries import coming
from whist_score.views.wording.status import by_name


def fix(session: Session) -> Dialog[None]:
    latest = actions.begun_round(session.state, session.state.begun).number
    sentence = _("Correct which round? Enter for round {round}.")
    asked = Question(sentence.format(round=latest), optional=True)
    played = yield from ask(
        asked, lambda typed: actions.begun_round(session.state, whole_number(typed or str(latest)))
    )
    part = Part.BIDS
    if played.scored:
        part = yield from ask(Question(_("The bids (b) or the tricks (t)?")), parsing.read_part)
    old = played.values(part)
    names = session.state.names_of(old)
    if part == Part.BIDS:
        text = _("Bids in round {round}: {values}. Type them all, or only {name}=1.")
    else:
        text = _("Tricks in round {round}: {values}. Type them all, or only {name}=1.")
    question = Question(
        text.format(round=played.number, values=by_name(session.state, old), name=names[0]), names
    )

    def action(state: State, typed: str, force: bool = True) -> Event:
        return actions.fix(state, played.number, part, parsing.read_values(state, typed), force)

    typed = yield from _checked(session, question, action)
    try:
        action(session.state, typed, force=False)
    except NeedsForce as error:
        if not is_yes((yield Question(f"{error.cause} " + _("Keep it, marked? (y/n)")))):
            return
    session.enter(lambda state: action(state, typed))


def adjust(session: Session) -> Dialog[None]:
    player = yield from _someone(session, _("Adjust whose total?"))
    asked = Question(_("By how many points? For example 5 or -10."))
    points = yield from ask(
        asked, lambda typed: roster.adjust(session.state, player, whole_number(typed)).points
    )
    asked = Question(_("Why? Enter to skip."), optional=True)
    yield from _finish(session, asked, lambda state, why: roster.adjust(state, player, points, why))


def join(session: Session) -> Dialog[None]:
    roster.check_between_rounds(session.state)
    seated = session.state.names_of(session.state.seats)
    absent = [
        name for name in dict.fromkeys([*session.state.names, *known_names()]) if name not in seated
    ]
    name = yield from _checked(session, Question(_("Who joins?"), absent), roster.join)
    usual = roster.join(session.state, name)
    neighbour = session.state.names[usual.seats[usual.seats.index(usual.player) - 1]]
    sentence = _("Sitting after whom? Enter for {name}.")
    asked = Question(sentence.format(name=neighbour), seated, True)
    place = yield from _checked(
        session,
        asked,
        lambda state, typed: roster.join(state, name, parsing.read_anyone(state, typed or None)),
    )
    after = parsing.read_anyone(session.state, place or None)
    if roster.joiner(session.state, clean_name(name)) < len(session.state.names):
        session.enter(lambda state: roster.join(state, name, after))
        return
    asked = Question(_("Starting score? Enter for 0."), optional=True)
    yield from _finish(
        session,
        asked,
        lambda state, typed: roster.join(state, name, after, whole_number(typed or "0")),
    )


def leave(session: Session) -> Dialog[None]:
    roster.check_between_rounds(session.state)
    seated = session.state.names_of(session.state.seats)
    asked = Question(_("Who leaves?"), seated)
    yield from _finish(
        session, asked, lambda state, typed: roster.leave(state, parsing.read_player(state, typed))
    )


def seat(session: Session) -> Dialog[None]:
    roster.check_between_rounds(session.state)
    seated = session.state.names_of(session.state.seats)
    text = _("Everyone, clockwise? Enter keeps {names}.").format(names=", ".join(seated))
    asked = Question(text, seated, optional=True)
    order = yield from _checked(
        session, asked, lambda state, typed: roster.seat(state, parsing.read_seats(state, typed))
    )
    dealer = session.state.names[session.state.dealer]
    asked = Question(_("Who deals? Enter for {name}.").format(name=dealer), seated, optional=True)
    yield from _finish(
        session,
        asked,
        lambda state, typed: roster.seat(
            state, parsing.read_seats(state, order), parsing.read_anyone(state, typed or None)
        ),
    )


def rename(session: Session) -> Dialog[None]:
    old = yield from _someone(session, _("Rename whom?"))
    yield from _finish(
        session, Question(_("The new name?")), lambda state, new: roster.rename(state, old, new)
    )


def trump(session: Session) -> Dialog[None]:
    actions.check_playing(session.state)
    text = _("Trump? s spades, h hearts, d diamonds, c clubs, or none.")
    yield from _finish(
        session, Question(text), lambda state, typed: actions.trump(state, read_suit(typed))
    )


def rounds(session: Session) -> Dialog[None]:
    state = session.state
    if state.over:
        text = _("More rounds: hand sizes such as 3 2 1, or Enter to play on.")
        asked = Question(text, optional=True)
        yield from _finish(
            session, asked, lambda state, typed: schedule.extend(state, parsing.read_plan(typed))
        )
        return

    def action(state: State, typed: str) -> Event:
        if typed == "-":
            return schedule.turn_back(state)
        if typed.startswith("+"):
            return schedule.extend(state, parsing.read_plan(typed[1:]))
        return schedule.replace(state, parsing.read_plan(typed))

    how = _("Type new sizes (3 2 1), + to add rounds (+2 1), or - to turn back now.")
    plan = coming(state.coming, state.endless)
    yield from _finish(session, Question(f"{plan} {how}"), action)


def end(session: Session) -> Dialog[None]:
    yield from _confirmed(session, _("End the game now, and crown the leader? (y/n)"), actions.end)


def abandon(session: Session) -> Dialog[None]:
    yield from _confirmed(session, _("Stop the game without a result? (y/n)"), actions.abandon)


def _confirmed(session: Session, text: str, action: Callable[[State], Event]) -> Dialog[None]:
    action(session.state)
    if is_yes((yield Question(text))):
        session.enter(action)


def _someone(session: Session, text: str) -> Dialog[int]:
    return ask(
        Question(text, session.state.names), lambda typed: parsing.read_player(session.state, typed)
    )


def _checked(
    session: Session, question: Question, action: Callable[[State, str], Event]
) -> Dialog[str]:
    """An answer that `action` accepts."""

    def read(typed: str) -> str:
        action(session.state, typed)
        return typed

    return ask(question, read)


def _finish(
    session: Session, question: Question, action: Callable[[State, str], Event]
) -> Dialog[None]:
    typed = yield from _checked(session, question, action)
    session.enter(lambda state: action(state, typed))
