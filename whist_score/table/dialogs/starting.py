"""Starting a game from piped answers, whose questions programs rely on."""

from typing import NamedTuple

from whist_score import scorer
from whist_score.errors import WhistError
from whist_score.game.doubts import spelled
from whist_score.game.events import Event
from whist_score.game.journal import Game
from whist_score.game.names import check_distinct, clean_name
from whist_score.game.parsing import read_names
from whist_score.game.start import Choices, Lineup, new_table, rematch
from whist_score.i18n import _
from whist_score.limits import MAX_PLAYERS
from whist_score.store import saved_rules
from whist_score.store.rules_file import default_rules
from whist_score.table.dialogs.asking import Dialog, Question
from whist_score.text import is_yes
from whist_score.views.wording.entries import kept_notice
from whist_score.views.wording.starting import begins


class Opening(NamedTuple):
    """The game to take up, and what to say about it."""

    game: Game
    notes: tuple[str, ...] = ()


def begin(table: Lineup, choices: Choices, first: Event | None = None) -> Opening:
    """Store a new game. It tells of default rules, a table of two, or a game that gives way."""
    old = scorer.unfinished() if choices.current else None
    by_default = choices.rules is None and table.rules.name == saved_rules.default_name()
    game = scorer.start(table, first, choices.after, choices.current)
    notes = [begins(game, by_default)] if by_default or len(table.players) == 2 else []
    return Opening(game, (*notes, kept_notice(old)) if old else (*notes,))


def from_a_pipe(choices: Choices, last: Game | None = None) -> Dialog[Opening]:
    """Takes all the names on one line, or one to a line. With `last`, no names mean a rematch."""
    known = scorer.known_names()
    usual = last.state.rules if last else None if choices.rules else default_rules()
    names: list[str] = []
    error = ""
    while True:
        if names:
            text = _("So far: {names}. Who is next? Enter starts the game.")
        elif last:
            text = _("Enter starts a rematch. For another table, type the names clockwise.")
        else:
            text = _(
                "Who is playing? Type the names clockwise, the first dealer first. "
                "Use commas if a name has a space."
            )
        typed = yield Question(text.format(names=", ".join(names)), known, True, error)
        try:
            if last and not names and (not typed or is_yes(typed)):
                return begin(rematch(last, choices), choices)
            added = [typed] if names and typed and "," not in typed else read_names(typed, known)
            table = names + [spelled(clean_name(name), known) for name in added]
            check_distinct(table)
            if not typed or (len(added) > 1 and not names) or len(table) >= MAX_PLAYERS:
                return begin(new_table(table, choices, usual), choices)
            names, error = table, ""
        except WhistError as refusal:
            error = refusal.cause
