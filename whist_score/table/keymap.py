"""The keys of the table screen and the words of plain mode: the actions, and its own besides."""

from collections.abc import Callable
from typing import NamedTuple

from whist_score.entry.action_table import ACTIONS, SHORTCUTS, Action, Topic
from whist_score.entry.asking import Page
from whist_score.entry.offers import offer
from whist_score.entry.position import Stage
from whist_score.errors import IllegalEntry
from whist_score.game import journal
from whist_score.game.actions import unconfirmed
from whist_score.i18n import _
from whist_score.rules.model import Rules
from whist_score.table import pages
from whist_score.table.controller import Desk, Opened
from whist_score.text import command_meant, own_word
from whist_score.views.terminal import layout
from whist_score.views.wording import undoing
from whist_score.views.wording.marks import ENTER

YES_KEY = _("yes")[0]
_SHOWN = {"down": "↓", "up": "↑", "left": "←", "right": "→", "space": _("Space"), "digit": "0-9"}
_SHOWN |= {"enter": "Enter", "escape": "Esc", "backspace": "Bksp", "delete": "Del", "f1": "F1"}


class Key(NamedTuple):
    presses: str  # The keys' names, with spaces between. The first is the one shown.
    does: str
    run: Callable[[Desk], Opened]
    word: str = ""  # Under which the finder knows it.
    topic: Topic | None = None  # With None, it is found but never listed.
    needs: Callable[[Rules], bool] = bool
    check: Callable[[Desk], object] = id  # Raises while it is not allowed.
    does_now: Callable[[Desk], str] | None = None  # Where that says more than `does`.
    asks_nothing: bool = False  # Whether it changes or leaves the game with no question.

    @property
    def shown(self) -> str:
        first = self.presses.partition(" ")[0]
        return _SHOWN.get(first, first)


def suggestion(desk: Desk) -> str:
    """What the table is offered now, if anything."""
    offered = offer(desk.editor)
    if offered is None:
        return ""
    letter = YES_KEY + ENTER if desk.editor.on_screen else YES_KEY
    sentence = _("Type {word}: {does}.").format(word=letter, does=offered.action.does)
    return f"{offered.why} {sentence}"


def _on_offer(desk: Desk) -> Key | None:
    """What a yes would do now."""
    editor, state = desk.editor, desk.session.state
    if editor.stage == Stage.COUNTING and unconfirmed(state):
        return Key("", _("yes, nobody"), lambda desk: desk.editor.accept())
    if offered := offer(editor):
        return _key_of(offered.action)
    return BY_WORD["referee"] if editor.stage == Stage.PLAYING and state.trump_is_to_come else None


def _accepted(desk: Desk) -> Key:
    if (key := _on_offer(desk)) is None:
        raise IllegalEntry(_("Nothing is on offer now."))
    return key


def _help(desk: Desk) -> Page | None:
    """In plain mode it is one page to read, since every action there has its word."""
    if desk.editor.on_screen:
        desk.lists_everything = True
        return None
    topics = {
        topic.value: [
            (own_word(key.word), key.does) for key in findable(desk) if key.topic == topic
        ]
        for topic in Topic
    }
    return pages.plain_help(desk.session.state.names[0], topics)


def _key_of(action: Action) -> Key:
    return Key(
        action.key,
        action.does,
        lambda desk: action.performed(desk.editor),
        action.word,
        action.topic,
        action.needs,
        lambda desk: action.check_allowed(desk.session.game),
        asks_nothing=action.dialog is None,
    )


def _for_the_table(action: Action) -> Key:
    key = _key_of(action)
    if action.word == "undo":
        return key._replace(does_now=_what_undo_does)
    if action.word == "redo":
        return key._replace(does_now=lambda desk: undoing.redo_label(desk.session.game))
    if action.word == "new":  # The start screen has the rematch, and more.
        does = _("rematch or new game")
        return key._replace(does=does, run=Desk.new_game, check=id, asks_nothing=True)
    return key


def _what_undo_does(desk: Desk) -> str:
    if desk.editor.edit.draft:
        return _("drop the correction")
    return undoing.undo_label(desk.session.game)


def _check_can_go_back(desk: Desk) -> None:
    if not (desk.editor.edit.draft or desk.session.retry):
        journal.last_step(desk.session.game)


def _writing_keys(_desk: Desk) -> Page:
    keys = [(key.shown, key.does) for key in WRITING]
    return Page(_("Keys on the sheet"), lambda width, _height: layout.definitions(keys, width))


def _look(presses: str, does: str, page: Callable[..., Page], word: str) -> Key:
    return Key(presses, does, lambda desk: page(desk.session), word, Topic.SCORES)


YES = Key(
    " ".join(dict.fromkeys([YES_KEY, "y"])),
    _("accept what the screen offers"),
    lambda desk: _accepted(desk).run(desk),
    "yes",
    check=_accepted,
    does_now=lambda desk: _accepted(desk).does,
    asks_nothing=True,
)
WRITING = (
    Key("digit", _("write a bid or a count"), lambda _desk: None),
    Key("+", _("10 or more: +, number, Enter"), Desk.begin_number),
    Key("enter", _("count the tricks; accept; save"), lambda desk: desk.editor.accept()),
    Key("space", _("made it: the tricks are the bid"), lambda desk: desk.editor.made_it()),
    Key("down tab", _("next player; also Tab"), lambda desk: desk.editor.move(down=1)),
    Key("up backtab", _("previous player; also Shift-Tab"), lambda desk: desk.editor.move(down=-1)),
    Key("left", _("the box before; earlier rounds"), lambda desk: desk.editor.move(across=-1)),
    Key("right", _("the box after"), lambda desk: desk.editor.move(across=1)),
    Key("delete", _("clear a count"), lambda desk: desk.editor.clear()),
    Key("escape", _("back to the round in play"), lambda desk: desk.editor.escape()),
    Key("!", _("keep a sum that is broken"), lambda desk: desk.editor.save_draft(force=True)),
)
LOOKS = (
    # Where s says yes, it shows the sheet only while nothing is offered.
    _look("i s" if YES_KEY == "s" else "s i", _("score sheet and standings"), pages.sheet, "sheet"),
    _look("", _("standings"), pages.standings, "standings")._replace(topic=None),
    _look("c", _("chart"), pages.chart, "chart"),
    _look("o", _("who can still win"), pages.prospects, "outlook"),
    _look("l", _("log of entries"), pages.log, "log"),
    _look("@", _("text for a chat, copied"), pages.for_a_chat, "share"),
    Key("b", _("live board for phones"), Desk.live_board, "serve", Topic.SCORES),
    Key("w", _("who takes a trick"), lambda desk: pages.ruling(desk.editor), "referee", Topic.HELP),
    Key(
        "f1",
        _("learn the game"),
        lambda desk: pages.own_lesson(desk.session),
        "learn",
        Topic.HELP,
    ),
    Key("", _("keys on the sheet"), _writing_keys, "keys", Topic.HELP),
)
KEYS = (
    Key(
        "backspace",
        _("take back the last value"),
        Desk.go_back,
        "back",
        Topic.SLIP,
        check=_check_can_go_back,
        asks_nothing=True,
    ),
    *map(_for_the_table, ACTIONS.values()),
    *LOOKS,
    Key("? h", _("list everything"), _help, "help"),
    Key("q", _("quit; all is saved"), Desk.quit, "quit", Topic.GAMES, asks_nothing=True),
    YES,
    *WRITING,
)
BY_WORD = {key.word: key for key in KEYS if key.word}
# Their words are everyday ones, so they have no name that is certain to mean them.
_SHORTCUTS = tuple(map(_key_of, SHORTCUTS.values()))


def findable(desk: Desk) -> list[Key]:
    rules = desk.session.state.rules
    return [key for key in (*BY_WORD.values(), *_SHORTCUTS) if key.needs(rules)]


def by_press(press: str, desk: Desk) -> Key | None:
    """A key that acts at once, which no letter does."""
    if len(press) == 1 and press.isalpha():
        return None
    return next(iter(_with_the_key(press, desk)), None)


def by_letter(typed: str, desk: Desk) -> Key | None:
    """What one letter or sign does with Enter."""
    found = _with_the_key(typed.lower(), desk) if len(typed) == 1 else []
    if YES in found and _on_offer(desk):
        return YES
    return next((key for key in found if key.word), None)


def by_name(typed: str, desk: Desk) -> Key | None:
    """In any language. A yes is too often just said, and so is "back" where it has a key."""
    key = BY_WORD.get(command_meant(typed))
    if key is None or key is YES or (key.word == "back" and desk.editor.on_screen):
        return None
    return key if key.needs(desk.session.state.rules) else None


def _with_the_key(press: str, desk: Desk) -> list[Key]:
    rules = desk.session.state.rules
    return [key for key in KEYS if press in key.presses.split() and key.needs(rules)]
