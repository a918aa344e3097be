"""The live board."""

import sys
from contextlib import suppress
from functools import partial

from whist_score import scorer
from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import AS_JSON, flag, option
from whist_score.cli.output import Reply
from whist_score.i18n import _
from whist_score.views import data
from whist_score.views.terminal import board as view


@command(
    _("Show a live, read-only scoreboard in a browser. It follows the current game until Ctrl-C."),
    "whist serve --lan",
)
def serve(
    port: int | None = option(
        "--port", "N", _("The port; 0 picks a free one. Default: 8452, or a free one.")
    ),
    lan: bool = flag("--lan", _("Let other devices on this network connect.")),
    game: str | None = option("--game", "ID", _("Show only this game.")),
    as_json: bool = AS_JSON,
) -> None:
    from whist_score.web.server import Board

    game_id = None if game is None else scorer.load(game).id
    board = Board(port, lan, lambda: game_id)
    with suppress(KeyboardInterrupt):
        text = partial(view.address, board.url, sys.stdout.isatty())
        output.show(Reply(partial(data.board, board.url, board.others), text), as_json)
        for line in view.alternatives(board.others):
            output.warn(line)
        hint = "" if lan else " " + _("--lan lets phones in.")
        output.warn(f"{view.reach(lan)}{hint} " + _("Ctrl-C stops it."))
        board.run()
