"""The table's questions one line at a time, for screen readers and pipes."""

import re
from collections.abc import Callable

from rich.text import Text

from whist_score.entry.asking import Conversation, Dialog, Question, T
from whist_score.entry.editor import Editor
from whist_score.errors import InvalidInput, WhistError
from whist_score.game import actions, parsing
from whist_score.game.events import Part
from whist_score.game.names import matches
from whist_score.game.state import Phase, Spot, State
from whist_score.i18n import _, listed
from whist_score.rules.predicates import bids_together
from whist_score.table import keymap
from whist_score.table.controller import Desk
from whist_score.table.drawing.chooser import option_lines
from whist_score.text import command_meant, folded, is_yes, known_words
from whist_score.views.terminal import game as game_view
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines
from whist_score.views.wording import status
from whist_score.views.wording.outlook import headline

_PAGE_HEIGHT = 40


def run(
    desk: Desk, read: Callable[[str], str | None], say: Callable[[Lines], None], width: int
) -> None:
    """`read` shows a question and returns the answer, or None at the end of the input."""
    told: object = None
    say(layout.paragraph(_("Type a number, or: back, redo, sheet, help, quit."), width))
    while not desk.done:
        if desk.question:
            say(_lead_in(desk.question, width))
            typed = read(desk.question.prompt)
        else:
            session = desk.session
            say(layout.paragraph(session.message, width))
            if desk.poll():
                say(layout.paragraph(session.message, width))
            session.tell("")
            if desk.page:
                say(desk.page.draw(width, _PAGE_HEIGHT))
                desk.dismiss()
            moment = session.game.id, len(session.state.rounds), session.state.phase
            if moment != told:
                told = moment
                say(_briefing(session.state, width))
            say(layout.paragraphs([desk.guidance(), keymap.suggestion(desk)], width))
            typed = read(_question(desk.editor))
        if typed is None:
            return
        (desk.answer if desk.question else lambda line: _act(desk, line))(typed.strip())


def converse(
    dialog: Dialog[T], read: Callable[[str], str | None], say: Callable[[Lines], None], width: int
) -> T | None:
    """A dialog by itself. None if it is given up, or the input ends."""
    talk = Conversation(dialog, lambda error: error.cause)
    while question := talk.question:
        say(_lead_in(question, width) if question.error else [Text(), *_lead_in(question, width)])
        if (typed := read(question.prompt)) is None or folded(typed) in known_words("quit"):
            return None
        if command_meant(typed) == "back":
            talk.cancel()
        elif typed.strip() or question.chosen is not None or question.default is not None:
            talk.answer(typed)
    return talk.result


def _lead_in(question: Question, width: int) -> Lines:
    """What goes before a question: its page and its list, or else what was wrong."""
    if question.error:
        return layout.paragraph(question.error, width)
    lines = question.page.draw(width, 0) if question.page else []
    lines += [line for block in option_lines(question, None, width) for line in block]
    if question.options and question.chosen is not None:
        how = _("Type a number from the list. Enter alone takes {number}.")
        lines += layout.paragraph(how.format(number=question.chosen + 1), width)
    return lines


def _act(desk: Desk, typed: str) -> None:
    """What follows an action's word answers its first question."""
    state, (word, _gap, rest) = desk.session.state, typed.partition(" ")
    key = None if rest and matches(state.names, word) else keymap.by_word(word, state.rules)
    if len(typed) == 1 and not typed.isdecimal():
        key = keymap.by_press(typed, desk)
    elif is_yes(typed):
        key = keymap.YES
    if not typed:
        desk.editor.accept()
    elif key and (key.word or key is keymap.YES):
        desk.open(key.run(desk))
        if rest:
            desk.answer(rest)
    elif re.search("[0-9]", typed):
        _values(desk.editor, typed)
    else:
        desk.session.tell(_("That does nothing here. Type help to see what does."), refused=True)


def _values(editor: Editor, typed: str) -> None:
    """Numbers for the next players, or for those named, up to the first that is refused."""
    session, state, said = editor.session, editor.session.state, []
    try:
        values = parsing.read_values(state, typed)
        _check_none_is_spare(state, values)
    except WhistError as error:
        session.refuse(error)
        return
    part = Part.BIDS if state.phase == Phase.BIDS else Part.TRICKS
    named = values.items() if isinstance(values, dict) else [(None, value) for value in values]
    for player, value in named:
        if len(session.state.rounds) > len(state.rounds):
            said.append(_("The round is scored, so the rest of the line is not entered."))
            break
        if player is None:
            editor.write(value)
        else:
            editor.write_at(Spot(len(state.rounds) + 1, part, player), value)
        said.append(session.message)
        if session.refused:
            break
    session.tell(" ".join(filter(None, said)), session.refused)


def _check_none_is_spare(state: State, values: list[int] | dict[int, int]) -> None:
    """A line has some bids, or some counts, or all that the round still needs."""
    waiting = state.yet_to_bid or state.yet_to_count
    if isinstance(values, dict) or state.over or not waiting:
        return
    rest_of_the_round = len(state.yet_to_bid) + len(state.yet_to_count)
    if len(values) > len(waiting) and len(values) != rest_of_the_round:
        cause = _("That is {given} numbers, for {names}. Nothing was entered.")
        raise InvalidInput(cause, given=len(values), names=listed(state.names_of(waiting)))


def _briefing(state: State, width: int) -> Lines:
    if state.phase == Phase.TRICKS:
        tally = _("Once the cards are shown, type referee for each one's chance.")
        said = [status.balance(state), tally if state.trump_is_to_come else ""]
        if bids_together(state.rules):
            bids = status.written(state, state.current, Part.BIDS)
            said.insert(0, _("Bids: {values}.").format(values=bids))
        said.append(status.trump_notice(state))
        return layout.paragraphs(said, width)
    table = (
        game_view.standings_table(state, width, last_round=not state.over) if state.rounds else []
    )
    return table + layout.paragraph(headline(state), width) + game_view.what_next(state, width)


def _question(editor: Editor) -> str:
    state, spot = editor.session.state, editor.target
    if state.nobody_is_left:
        return _("Type g for a rematch, or quit.")
    if state.over:
        return _("Type g for a rematch, m for more rounds, or quit.")
    if spot is None:
        counts = status.by_name(state, state.current.values(Part.TRICKS))
        if actions.unconfirmed(state):
            how = _("Enter says so. Or else, which of {values} is wrong?")
            return f"{status.counting(state)} {how.format(values=counts)}"
        return f"{actions.wrong_tricks(state.current)} " + _("Which of {values} is wrong?").format(
            values=counts
        )
    name, most = state.names[spot.player], state.current.cards
    if spot.part == Part.BIDS:
        if not (bid := status.barred_text(state.barred)):
            return _("{name}'s bid, 0 to {most}?").format(name=name, most=most)
        return _("{name}'s bid, 0 to {most} but not {bid}?").format(name=name, most=most, bid=bid)
    question = _("{name}'s tricks (bid {bid}; {left})?")
    question = question.format(
        name=name, bid=state.bids[spot.player], left=status.tricks_left(state)
    )
    if forced := editor.forced:
        question += " " + _("Enter accepts {values}.").format(values=status.by_name(state, forced))
    return question
