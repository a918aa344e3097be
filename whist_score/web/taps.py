"""What a phone sends, and how it says what it was aimed at.

A tap names its box, and carries a digest of what the page showed. No digest holds a bid, since a
secret one could be found by trying them all.
"""

import json
from enum import StrEnum
from typing import NamedTuple

from whist_score.entry.action_table import ACTIONS, Action
from whist_score.entry.asking import Question
from whist_score.entry.editor import Editor
from whist_score.errors import InvalidInput
from whist_score.game.events import Part, Redeal
from whist_score.game.journal import Game
from whist_score.game.state import Spot, State
from whist_score.history.summary import digest
from whist_score.i18n import _
from whist_score.store.codec import reader
from whist_score.views.wording.marks import SECRET

# Those of the game last asked about, which every row of every page needs.
_aims: tuple[Game | None, dict[int, str]] = None, {}


class TapAction(StrEnum):
    WRITE = "write"
    CLEAR = "clear"
    TAKE = "take"
    ALLOW = "allow"
    REFUSE = "refuse"
    OPEN = "open"
    CLOSE = "close"
    COUNT = "count"
    ACCEPT = "accept"
    SAVE = "save"
    FORCE = "force"
    UNDO = "undo"
    REDO = "redo"
    ACT = "act"
    ANSWER = "answer"
    FREE = "free"


class Tap(NamedTuple):
    action: TapAction
    fingerprint: str
    round: int = 0
    part: Part = Part.BIDS
    player: int = -1
    scored: bool = False  # Whether its round was, on the page.
    text: str = ""  # An action's word, or an answer.
    value: int | None = None
    was: str | None = ""  # What the box showed, if its page could tell.
    id: str = ""  # The same in each attempt to send it.
    after: str = ""  # The id of its page's tap before.

    @property
    def spot(self) -> Spot:
        return Spot(self.round, self.part, self.player)

    @property
    def json(self) -> str:
        """As a page holds it, for the script to complete."""
        return json.dumps({key: getattr(self, key) for key in self._fields[:7]})


def read_tap(body: bytes) -> Tap:
    try:
        data = json.loads(body)
        if not isinstance(data, dict) or not data.get("id") or data.keys() - {*Tap._fields}:
            raise bad_tap()
        tap: Tap = reader(Tap)(data)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise bad_tap() from None
    return tap


def bad_tap() -> InvalidInput:
    return InvalidInput(_("That is not a tap that this page sends. Reload it, and try again."))


def round_fingerprint(game: Game, number: int) -> str:
    """The same for as long as this round's boxes mean the same, whatever is written in them."""
    global _aims
    asked, known = _aims
    if asked is not game:
        known = {}
        _aims = game, known
    if number not in known:
        played = game.state.round(number)
        redeals = sum(
            isinstance(each.event, Redeal) and each.event.round == number for each in game.entries
        )
        people = game.state.names_of(played.order)
        known[number] = digest([game.setup.uid, number, played.cards, redeals, people])
    return known[number]


def moment_fingerprint(editor: Editor) -> str:
    """Another after any entry or undo, and after any change to the draft."""
    game = editor.session.game
    lengths = len(game.entries), len(game.undone), len(game.aside), len(game.state.rounds)
    latest = [each.at for each in game.entries[-1:]]
    return digest([game.setup.uid, lengths, latest, game.state.counts, editor.edit.draft])


def action_fingerprint(editor: Editor, action: Action) -> str:
    """One that asks first is meant for the game, and one that does not for this very moment."""
    return (
        digest(editor.session.game.setup.uid)
        if action.dialog and action.word in ACTIONS
        else moment_fingerprint(editor)
    )


def question_fingerprint(question: Question) -> str:
    return digest([question.text, question.options])


def seat_fingerprint(game: Game, player: int, holder: str = "") -> str:
    return digest([game.state.names[player], holder])


def shown(state: State, spot: Spot) -> str:
    """What any page may show in a box."""
    if (value := state.at(spot)) is None:
        return ""
    hidden = state.secret and spot.part == Part.BIDS and spot.round > len(state.rounds)
    return SECRET if hidden else str(value)
