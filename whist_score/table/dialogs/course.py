"""The dialogs on the course of a game: its trump, its length and its end."""

import re
from functools import partial

from whist_score import scorer
from whist_score.entry.pencil import Pencil
from whist_score.entry.session import Session
from whist_score.errors import InvalidInput
from whist_score.game import actions, corrections, parsing, schedule
from whist_score.game.state import State
from whist_score.i18n import _, n_cards, n_rounds
from whist_score.rules.cards import read_suit, suit_letters
from whist_score.rules.model import TRUMPS
from whist_score.table.dialogs.asking import Dialog, Option, Question, ask, choose
from whist_score.text import folded, is_yes, known_words, whole_number, words
from whist_score.views.wording.entries import coming, sizes_text
from whist_score.views.wording.status import dropped, suit_name


def trump(pencil: Pencil) -> Dialog[None]:
    """That of the round in play, or of the scored one that the cursor is in."""
    spot, text = pencil.hand.placed, _("Trump? Pick a suit, or type its letter.")
    old = spot.round if spot and spot.round <= len(pencil.session.state.rounds) else None
    if old:
        text = _("Round {round}").format(round=old) + f". {text}"
    else:
        actions.check_playing(pencil.session.state)
    letters = suit_letters()
    suits = [(Option(suit_name(each), letters.get(each, "")), each) for each in TRUMPS]
    suit = yield from choose(Question(text), suits, partial(read_suit, at_a_prompt=True))
    pencil.session.enter(lambda now: corrections.fix_trump(now, old, suit))


def rounds(pencil: Pencil) -> Dialog[None]:
    session, state = pencil.session, pencil.session.state
    actions.check_someone_is_left(state)
    if state.over and pencil.on_screen:
        text = _("More rounds: 3 more, hand sizes such as 3 2 1, or + to play on.")
    elif state.over:
        text = _("More rounds: 3 more, hand sizes such as 3 2 1, or Enter to play on.")
    else:
        how = _(
            "Type 3 more, a time to end by (23:30), new sizes (3 2 1), "
            "+ to add rounds (+2 1), or - to turn back now."
        )
        text = f"{coming(state.coming, state.endless, most=24)} {how}"

    def read(typed: str) -> scorer.Step | int:
        if pencil.on_screen and typed.isdecimal() and whole_number(typed) != 1:
            schedule.more(session.state, whole_number(typed))
            return int(typed)
        step = _replanning(session.state, typed)
        step(session.game)
        return step

    answer = yield from ask(Question(text, optional=state.over and not pencil.on_screen), read)
    session.take(
        (yield from _rounds_or_cards(session, answer)) if isinstance(answer, int) else answer
    )


def end(pencil: Pencil) -> Dialog[None]:
    return _confirmed(
        pencil.session, _("End the game now, and crown the leader? (y/n)"), actions.end
    )


def abandon(pencil: Pencil) -> Dialog[None]:
    return _confirmed(pencil.session, _("Stop the game without a result? (y/n)"), actions.abandon)


def _replanning(state: State, typed: str) -> scorer.Step:
    rest = [word for word in words(typed) if folded(word) not in known_words("more")]
    if len(rest) == 1 < len(words(typed)):
        return scorer.entering(partial(schedule.more, rounds=whole_number(rest[0])))
    if re.match(r"[0-9]+ ?[:.hapHAP]", typed):
        return scorer.ending_by(parsing.read_clock(typed))
    if typed == "-":
        return scorer.entering(schedule.turn_back)
    replan = schedule.extend if state.over or typed.startswith("+") else schedule.replace
    return scorer.entering(partial(replan, plan=parsing.read_plan(typed.removeprefix("+"))))


def _rounds_or_cards(session: Session, number: int) -> Dialog[scorer.Step]:
    """A number alone could be either, so ask."""
    sizes = sizes_text(schedule.more(session.state, number).sizes, most=24)
    text = _("Enter plays {rounds} more: {sizes}. For one round of {cards}, type c.")

    def read(typed: str) -> scorer.Step:
        if typed and typed[0].lower() != "c" and not is_yes(typed):
            raise InvalidInput(_("Press Enter, type c, or Esc to cancel."))
        one_round = typed[:1].lower() == "c"
        step = (
            _replanning(session.state, str(number))
            if one_round
            else scorer.entering(partial(schedule.more, rounds=number))
        )
        step(session.game)
        return step

    return ask(
        Question(
            text.format(rounds=n_rounds(number), sizes=sizes, cards=n_cards(number)), optional=True
        ),
        read,
    )


def _confirmed(session: Session, text: str, action: scorer.Action) -> Dialog[None]:
    action(session.state)
    loss = dropped(session.state) if session.state.bids else ""
    if is_yes((yield Question(f"{loss} {text}".strip()))):
        session.enter(action)
