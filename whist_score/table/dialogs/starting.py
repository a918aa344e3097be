"""Asking who is playing."""

from whist_score import scorer
from whist_score.errors import WhistError
from whist_score.game.journal import Game
from whist_score.game.names import check_distinct, clean_name, person
from whist_score.game.parsing import read_names
from whist_score.game.start import Choices, new_table, rematch
from whist_score.history.people import people
from whist_score.i18n import _
from whist_score.limits import MAX_PLAYERS
from whist_score.store import index
from whist_score.table.dialogs.asking import Dialog, Question
from whist_score.text import is_yes


def known_names() -> list[str]:
    return [each.name for each in people(index.archive().games)]


def new_game(choices: Choices, last: Game | None = None) -> Dialog[Game]:
    """Takes all the names on one line, or one to a line. With `last`, no names mean a rematch."""
    known = known_names()
    spelling = {person(name): name for name in known}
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
                return scorer.start(rematch(last, choices))
            added = [typed] if names and typed and "," not in typed else read_names(typed, known)
            table = names + [spelling.get(person(name)) or clean_name(name) for name in added]
            check_distinct(table)
            if not typed or (len(added) > 1 and not names) or len(table) >= MAX_PLAYERS:
                return scorer.start(new_table(table, choices, last.state.rules if last else None))
            names, error = table, ""
        except WhistError as refusal:
            error = refusal.cause
