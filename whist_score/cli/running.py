"""Steps that several commands share."""

from functools import partial
from typing import TYPE_CHECKING

from whist_score import scorer
from whist_score.cli import output
from whist_score.errors import StorageError
from whist_score.game.journal import Game
from whist_score.i18n import _
from whist_score.views import data
from whist_score.views.terminal import game as game_view

if TYPE_CHECKING:
    from whist_score.history.summary import Summary

NO_GAMES = _("There are no games yet. 'whist play' starts one.")


def take(step: scorer.Step, game: str | None, as_json: bool) -> None:
    """Change the game, then say what was done and what comes next."""
    before, after = scorer.change(game, step)
    with output.after_saving():
        text = partial(game_view.answer, before, after)
        output.show(as_json, partial(data.answer, before, after, scorer.now()), text)


def enter(action: scorer.Action, game: str | None, as_json: bool) -> None:
    take(scorer.entering(action), game, as_json)


def show_status(game: Game, as_json: bool) -> None:
    moment = game, scorer.now()
    output.show(as_json, partial(data.status, *moment), partial(game_view.status, *moment))


def stored_games() -> list["Summary"]:
    """Every game that can be read. The others are reported."""
    from whist_score.store import index

    archive = index.archive(lambda ids: output.track(ids, _("Indexing")))
    for error in archive.skipped:
        report_skipped(error)
    return archive.games


def report_skipped(error: StorageError) -> None:
    output.warn(_("Skipped: {reason}").format(reason=error.cause))
