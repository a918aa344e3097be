"""Every action of the table. The keys, the footer, the menu, plain mode and the docs read this."""

from collections.abc import Callable, Sequence
from string import digits
from typing import TYPE_CHECKING, NamedTuple

from whist_score.entry.pencil import Pencil, Stage
from whist_score.game.actions import unconfirmed
from whist_score.game.events import Part
from whist_score.i18n import _
from whist_score.rules.answers import has_bonuses
from whist_score.rules.model import Rules
from whist_score.table import pages
from whist_score.table.dialogs import bonuses, correcting, course, people
from whist_score.table.dialogs.asking import Dialog, Page

if TYPE_CHECKING:
    from whist_score.table.controller import Desk

Opened = Page | Dialog[Page | None] | None


class Key(NamedTuple):
    presses: str  # The keys' names, with spaces between. The first is the one shown.
    does: str
    run: Callable[["Desk"], Opened]
    word: str = ""  # What plain mode takes for it: the command that does the same.
    hint: Callable[[Pencil], str] | None = None  # Its words in the footer, when it applies.
    letter_too: bool = True  # Whether plain mode also takes the key.
    needs: Callable[[Rules], bool] | None = None  # Under other rules it is not offered.

    @property
    def shown(self) -> str:
        first = self.presses.split()[0]
        return _SHOWN.get(first, first)


_SHOWN = {
    "down": "↓",
    "up": "↑",
    "left": "←",
    "right": "→",
    "enter": "Enter",
    "escape": "Esc",
    "backspace": "Bksp",
    "space": _("Space"),
    "digit": "0-9",
    "f1": "F1",
}


def _enter_hint(pencil: Pencil) -> str:
    if pencil.session.retry:
        return _("try again")
    if pencil.forced is not None and unconfirmed(pencil.session.state):
        return _("yes, nobody")
    if pencil.forced is not None:
        return _("accept the rest")
    if pencil.hand.draft:
        return "" if pencil.faults else _("save")
    return _("count the tricks") if pencil.stage == Stage.PLAYING else ""


def _digit_hint(pencil: Pencil) -> str:
    spot = pencil.target
    if spot is None or not pencil.takes_a_value:
        return ""
    return _("bid") if spot.part == Part.BIDS else _("tricks")


def _space_hint(pencil: Pencil) -> str:
    return _("made it") if pencil.stage == Stage.COUNTING and pencil.target else ""


def _rows_hint(pencil: Pencil) -> str:
    hints = {Stage.PLAYING: _("change a bid"), Stage.OVER: ""}
    return hints.get(pencil.stage, _("player"))


def _left_hint(pencil: Pencil) -> str:
    if pencil.stage == Stage.CORRECTING:
        return _("box")
    return (
        _("earlier rounds")
        if pencil.session.state.rounds and pencil.stage != Stage.COUNTING
        else ""
    )


def _escape_hint(pencil: Pencil) -> str:
    return _("drop") if pencil.hand.draft else _("back") if pencil.hand.by_arrow else ""


def _more_hint(pencil: Pencil) -> str:
    possible = pencil.stage == Stage.OVER and not pencil.session.state.nobody_is_left
    return _("more rounds") if possible else ""


def _during(text: str, *stages: Stage) -> Callable[[Pencil], str]:
    return lambda pencil: text if pencil.stage in stages else ""


# In the order in which the footer gives them room.
YES = Key("y", _("accept what the screen offers"), lambda desk: desk.accept_offer())
WRITING = (
    Key(
        "enter",
        _("count the tricks; accept; save"),
        lambda desk: desk.pencil.accept(),
        hint=_enter_hint,
    ),
    Key("digit", _("write a bid or a count"), lambda _desk: None, hint=_digit_hint),
    Key(
        "space",
        _("made it: the tricks are the bid"),
        lambda desk: desk.pencil.made_it(),
        hint=_space_hint,
    ),
    Key(
        "*",
        _("a bonus in this round, where the rules have them"),
        lambda desk: bonuses.bonus(desk.pencil),
        "bonus",
        _during(_("bonus"), Stage.COUNTING, Stage.CORRECTING),
        needs=has_bonuses,
    ),
    Key(
        "escape",
        _("back to the round in play"),
        lambda desk: desk.pencil.escape(),
        hint=_escape_hint,
    ),
    Key(
        "down tab",
        _("next player; also Tab"),
        lambda desk: desk.pencil.move(down=1),
        hint=_rows_hint,
    ),
    Key("up backtab", _("previous player; also Shift-Tab"), lambda desk: desk.pencil.move(down=-1)),
    Key(
        "left",
        _("the box before; earlier rounds"),
        lambda desk: desk.pencil.move(across=-1),
        hint=_left_hint,
    ),
    Key("right", _("the box after"), lambda desk: desk.pencil.move(across=1)),
    Key(
        "backspace",
        _("take back the last value"),
        lambda desk: desk.going_back(desk.pencil.back),
        "back",
        _during(_("take back"), Stage.BIDDING, Stage.COUNTING),
    ),
    Key("+", _("10 or more: +, number, Enter"), lambda desk: desk.begin_number()),
    Key(
        "!",
        _("keep a sum that is broken"),
        lambda desk: desk.pencil.save_draft(force=True),
        hint=lambda pencil: _("keep it") if pencil.faults else "",
    ),
    YES,
)
CHANGES = (
    Key("u", _("undo a whole entry"), lambda desk: desk.going_back(desk.pencil.undo), "undo"),
    Key("r", _("redo"), lambda desk: desk.pencil.redo(), "redo"),
    Key("d", _("redeal: clear this round"), lambda desk: desk.redeal(), "redeal", letter_too=False),
    Key(
        "v",
        _("recover a version set aside"),
        lambda desk: correcting.recover(desk.pencil),
        "recover",
        letter_too=False,
    ),
    Key("f", _("correct any round"), lambda desk: correcting.fix(desk.pencil), "fix"),
    Key("t", _("note the trump"), lambda desk: course.trump(desk.pencil), "trump"),
    Key("a", _("bonus or penalty"), lambda desk: people.adjust(desk.pencil), "adjust"),
    Key("j", _("a player joins"), lambda desk: people.join(desk.pencil), "join"),
    Key("x", _("a player leaves or sits out"), lambda desk: people.leave(desk.pencil), "leave"),
    Key("p", _("change places or dealer"), lambda desk: people.seat(desk.pencil), "seat"),
    Key("n", _("respell a name"), lambda desk: people.rename(desk.pencil), "rename"),
    Key(
        "k",
        _("swap two players' columns"),
        lambda desk: people.swap(desk.pencil),
        "swap",
        letter_too=False,
    ),
    Key(
        "g",
        _("rematch or new game"),
        lambda desk: desk.new_game(),
        "new",
        _during(_("rematch"), Stage.OVER),
    ),
    Key(
        "m",
        _("more or fewer rounds"),
        lambda desk: course.rounds(desk.pencil),
        "rounds",
        _more_hint,
    ),
    Key("e", _("end the game now"), lambda desk: course.end(desk.pencil), "end"),
    Key("z", _("abandon the game"), lambda desk: course.abandon(desk.pencil), "abandon"),
)
LOOKS = (
    Key("s", _("score sheet"), lambda desk: pages.sheet(desk.session), "sheet"),
    Key("i", _("standings in full"), lambda desk: pages.standings(desk.session), "standings"),
    Key("c", _("chart"), lambda desk: pages.chart(desk.session), "chart"),
    Key("o", _("who can still win"), lambda desk: pages.prospects(desk.session), "outlook"),
    Key("l", _("log of entries"), lambda desk: pages.log(desk.session), "log"),
    Key("w", _("who takes a trick"), lambda desk: pages.ruling(desk.pencil), "referee"),
    Key("b", _("live board for phones"), lambda desk: desk.live_board(), "serve"),
    Key(
        "@",
        _("text for a chat, copied"),
        lambda desk: pages.for_a_chat(desk.session, desk.pencil.on_screen),
        "share",
        _during(_("share"), Stage.OVER),
        letter_too=False,
    ),
    Key(
        "f1",
        _("learn the game"),
        lambda desk: pages.lesson(desk.session.state.rules, desk.session.state.founders),
        "learn",
    ),
)
ALWAYS = (
    Key("? h", _("every action"), lambda desk: desk.help(), "help", lambda _pencil: _("more")),
    Key("q", _("quit; all is saved"), lambda desk: desk.quit(), "quit", lambda _pencil: _("quit")),
)
ACTIONS = CHANGES + LOOKS
KEYS = WRITING + ACTIONS + ALWAYS
MENU = ACTIONS + ALWAYS[1:] + WRITING


def offered(keys: Sequence[Key], rules: Rules) -> list[Key]:
    return [key for key in keys if key.needs is None or key.needs(rules)]


def by_press(press: str, rules: Rules) -> Key | None:
    return next((key for key in offered(KEYS, rules) if press.lower() in key.presses.split()), None)


def acts_at_once(press: str, rules: Rules) -> bool:
    """Whether it is a value or a key, and can begin no word."""
    is_letter = len(press) == 1 and press.isalpha()
    return press in digits or not (is_letter or by_press(press, rules) is None)


def by_word(typed: str, rules: Rules) -> Key | None:
    """The action that a line of plain mode names."""
    for key in offered(KEYS, rules):
        letters = [press for press in key.presses.split() if len(press) == 1 and key.letter_too]
        if key.word and typed.lower() in (key.word, *letters):
            return key
    return None


def hints(pencil: Pencil, keys: Sequence[Key]) -> list[tuple[str, str]]:
    """Those of the keys that apply now, as the footer shows them."""
    both = {"↓": "↑↓", "←": "←→" if pencil.stage == Stage.CORRECTING else "←"}
    keys = offered(keys, pencil.session.state.rules)
    said = [(key.shown, key.hint(pencil)) for key in keys if key.hint]
    return [(both.get(shown, shown), text) for shown, text in said if text]
