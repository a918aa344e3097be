"""The table's questions one line at a time, for screen readers and pipes."""

from collections.abc import Callable

from whist_score.errors import WhistError
from whist_score.game.state import Phase
from whist_score.i18n import _
from whist_score.table.controller import Desk
from whist_score.table.drawing import panels, screen
from whist_score.table.entry import Session
from whist_score.text import whole_number, words
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines
from whist_score.views.wording import status
from whist_score.views.wording.outlook import headline
from whist_score.views.wording.status import by_name

_PAGE_HEIGHT = 40


def run(
    desk: Desk, read: Callable[[str], str | None], say: Callable[[Lines], None], width: int
) -> None:
    """`read` shows a question and returns the answer, or None at the end of the input."""
    told: object = None
    say(layout.paragraph(_("Type a number, or: back, redo, sheet, help, quit."), width))
    while True:
        if desk.question:
            say(layout.paragraph(desk.question.error, width))
            typed = read(desk.question.text)
        else:
            session = desk.session
            say(layout.paragraph(session.message, width))
            if session.poll():
                say(layout.paragraph(session.message, width))
            session.tell("")
            if desk.page:
                say(desk.page.draw(session.game, width, _PAGE_HEIGHT))
                desk.page = None
            if told != (
                moment := (session.game.id, len(session.state.rounds), session.state.phase)
            ):
                told = moment
                say(_briefing(session, width))
            typed = read(_question(session))
        if typed is None or (not desk.question and typed.strip().lower() in ("q", "quit")):
            return
        _act(desk, typed.strip())


def _act(desk: Desk, typed: str) -> None:
    if desk.question:
        desk.answer(typed)
    elif not typed:
        desk.session.accept()
    elif typed.lower() == "back":
        desk.session.back()
    elif typed[0] in "+-0123456789":
        _values(desk.session, typed)
    else:
        desk.command(typed)


def _values(session: Session, typed: str) -> None:
    """One number, or several for the next players, up to the first that is refused."""
    try:
        numbers = [whole_number(word) for word in words(typed)]
    except WhistError as error:
        session.tell(error.cause, refused=True)
        return
    said = []
    for number in numbers:
        session.value(number)
        said.append(session.message)
        if session.refused:
            break
    session.tell(" ".join(filter(None, said)), session.refused)


def _briefing(session: Session, width: int) -> Lines:
    state = session.state
    if state.phase == Phase.TRICKS:
        return layout.paragraph(status.balance(state), width)
    table = game_view.standings_table(state, width, last_round=True) if state.rounds else []
    outlook = layout.paragraph(headline(state), width)
    return table + outlook + game_view.what_next(state, width)


def _question(session: Session) -> str:
    state = session.state
    if state.over:
        return _("Type g for a rematch, m for more rounds, or quit.")
    now, place = state.current, panels.active_place(state, session.tricks)
    name = state.names[now.order[place]]
    if state.phase == Phase.BIDS:
        if state.forbidden is None:
            return _("{name}'s bid, 0 to {most}?").format(name=name, most=now.cards)
        sentence = _("{name}'s bid, 0 to {most} but not {bid}?")
        return sentence.format(name=name, most=now.cards, bid=state.forbidden)
    question = _("{name}'s tricks (bid {bid}; {left})?").format(
        name=name, bid=now.plays[place].bid, left=screen.tricks_left(state, session.tricks)
    )
    if forced := session.forced:
        rest = by_name(state, dict(zip(now.order[place:], forced, strict=True)))
        question += " " + _("Enter accepts {values}.").format(values=rest)
    return question
