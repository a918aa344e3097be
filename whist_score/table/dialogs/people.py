"""The dialogs on who plays, where they sit, and what they are called.

Plain mode asks a fixed series of questions, which programs answer blind. So only the screen asks
further ones, and only there does a change wait for the end of the round.
"""

from functools import partial

from whist_score import scorer
from whist_score.entry.pencil import Pencil
from whist_score.entry.session import Session
from whist_score.errors import IllegalEntry
from whist_score.game import actions, parsing, roster
from whist_score.game.events import Level, Rename, Request, Swap, WillJoin, WillLeave, WillSeat
from whist_score.game.names import person
from whist_score.game.state import State
from whist_score.game.waiting import upcoming, when_possible
from whist_score.i18n import _, listed
from whist_score.rules.answers import opening_total
from whist_score.scorer import known_names
from whist_score.table.dialogs.asking import Dialog, Option, Question, ask, choose, finish
from whist_score.table.dialogs.regulars import meant
from whist_score.text import is_yes, whole_number
from whist_score.views.wording.seating import leader_goes


def join(pencil: Pencil) -> Dialog[None]:
    table = _table(pencil)
    seated = table.names_of(table.seats)
    absent = [name for name in dict.fromkeys([*table.names, *known_names()]) if name not in seated]
    question = Question(_("Who joins?"), absent)
    usual = yield from ask(question, lambda name: roster.join(table, scorer.meant(name, table)))
    if pencil.on_screen and usual.player == len(table.names):
        usual = roster.join(table, (yield from meant(usual.name, seated, absent)))
    neighbour = table.names[usual.seats[usual.seats.index(usual.player) - 1]]
    text = _("Sitting after whom? Enter for {name}.").format(name=neighbour)
    after = yield from ask(Question(text, seated, optional=True), partial(_seated, table))
    if usual.player < len(table.names):
        _request(pencil, WillJoin(usual.name, after, None))
        return

    def read(typed: str) -> int | Level:
        score = parsing.read_score(typed or str(opening_total(table.rules)))
        roster.join(table, usual.name, after, score)
        return score

    text = _("Starting score? A number, last ({last}) or average ({average}). Enter for 0.")
    if table.rules.lives:
        text = _("How many lives? A number, last ({last}) or average ({average}). Enter for {all}.")
    text = text.format(
        all=table.rules.lives,
        **{level.value: roster.starting_score(table, level) for level in Level},
    )
    score = yield from ask(Question(text, optional=True), read)
    _request(pencil, WillJoin(usual.name, after, score))


def leave(pencil: Pencil) -> Dialog[None]:
    table = _table(pencil)
    names = table.names_of(table.ranked)

    def read(typed: str) -> WillLeave:
        request = WillLeave(*parsing.read_someone(table, typed))
        roster.leave(table, *request)
        return request

    text = _("Who leaves? To sit out only 2 rounds, type {name} 2.").format(name=names[0])
    request = yield from ask(Question(_("Who leaves?") if table.rules.lives else text, names), read)
    rest = roster.rounds_to_keep_the_lead(pencil.session.state, request.player)
    if rest and request.rounds is None and pencil.on_screen:
        text, sits, goes = leader_goes(table.names[request.player])
        ways = [(Option(sits), request._replace(rounds=rest)), (Option(goes), request)]
        request = yield from choose(Question(text, chosen=0), ways)
    _request(pencil, request)


def seat(pencil: Pencil) -> Dialog[None]:
    table, state = _table(pencil, dealer_too=True), pencil.session.state
    seated = table.names_of(table.seats)
    text = _("Everyone, clockwise? Enter keeps {names}.").format(names=", ".join(seated))
    new = yield from ask(
        Question(text, seated, optional=True),
        lambda typed: roster.seat(table, parsing.read_seats(table, typed)),
    )
    if state.bids and new.seats == table.seats:
        text = _("Who dealt this round? The bids stay as they are. Enter for {name}.")
        if (dealer := (yield from _dealer(state, text))) not in (None, state.dealer):
            pencil.session.enter(lambda now: roster.dealer(now, dealer or 0))
        return
    text = (
        _("Who deals the next round? Enter for {name}.")
        if state.bids
        else _("Who deals? Enter for {name}.")
    )
    dealer = yield from _dealer(table, text)
    if new.seats != table.seats or dealer not in (None, table.dealer):
        _request(pencil, WillSeat(new.seats, dealer))


def rename(pencil: Pencil) -> Dialog[None]:
    session = pencil.session
    player = yield from _someone(session, _("Rename whom?"))

    def read(typed: str) -> Rename | Swap:
        others = [person(name) for name in session.state.names]
        if pencil.on_screen and person(typed) in others and others.index(person(typed)) != player:
            return roster.swap(session.state, player, others.index(person(typed)))
        return roster.rename(session.state, player, typed)

    event = yield from ask(Question(_("The new name?")), read)
    if isinstance(event, Rename):
        session.enter(lambda state: roster.rename(state, *event))
        return
    text = _("Did {names} have each other's column all along? (y/n)")
    if is_yes((yield Question(text.format(names=listed(session.state.names_of(event)))))):
        session.enter(lambda state: roster.swap(state, *event))


def swap(pencil: Pencil) -> Dialog[None]:
    session = pencil.session
    one = yield from _someone(session, _("Whose column is in the wrong name?"))
    question = Question(_("Whose is it really?"), session.state.names)
    yield from finish(
        session,
        question,
        lambda state, typed: roster.swap(state, one, parsing.read_player(state, typed)),
    )


def adjust(pencil: Pencil) -> Dialog[None]:
    session = pencil.session

    def whose(typed: str) -> tuple[int, int | None]:
        player, points = parsing.read_someone(session.state, typed)
        return player, None if points is None else roster.adjust(
            session.state, player, points
        ).points

    player, given = yield from ask(Question(_("Adjust whose total?"), session.state.names), whose)
    question = Question(_("By how many points? For example 5 or -10."))
    points = given or (
        yield from ask(
            question, lambda typed: roster.adjust(session.state, player, whole_number(typed)).points
        )
    )
    question = Question(_("Why? Enter to skip."), optional=True)
    yield from finish(
        session, question, lambda state, why: roster.adjust(state, player, points, why)
    )


def _table(pencil: Pencil, dealer_too: bool = False) -> State:
    """The table that the change will be made to."""
    state = pencil.session.state
    if pencil.on_screen and state.bids and not state.coming and not dealer_too:
        raise IllegalEntry(
            _("This is the last round. To change the table, add rounds with m first.")
        )
    table = upcoming(state) if pencil.on_screen else state
    roster.check_between_rounds(table)
    return table


def _request(pencil: Pencil, request: Request) -> None:
    pencil.session.enter(lambda state: when_possible(state, request))


def _seated(state: State, typed: str) -> int | None:
    return actions.check_seated(state, parsing.read_player(state, typed)) if typed else None


def _dealer(state: State, text: str) -> Dialog[int | None]:
    question = Question(
        text.format(name=state.names[state.dealer]), state.names_of(state.seats), optional=True
    )
    return ask(question, partial(_seated, state))


def _someone(session: Session, text: str) -> Dialog[int]:
    question = Question(text, session.state.names)
    return ask(question, lambda typed: parsing.read_player(session.state, typed))
