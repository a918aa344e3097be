"""Games as CSV: a row for each player in each round."""

import csv
import io
from collections.abc import Iterable

from whist_score.exports.details import details_cells
from whist_score.exports.sheets import NUMBERS, OURS, Value, guarded, margin, remark
from whist_score.game.journal import Game
from whist_score.game.scoresheet import scoresheet, unplayed
from whist_score.i18n import _


def csv_text(games: Iterable[Game], blank: bool, delimiter: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow([*OURS.values(), _("Details")])
    for game in games:
        game = game._replace(state=unplayed(game.state)) if blank else game
        about: list[Value] = [game.id, "" if blank else game.date, game.setup.title]
        records: list[list[Value]] = []
        for row in scoresheet(game.state, blank):
            left, note = about + margin(game, row.line), remark(game, row.line)
            for player, box in row.boxes.items():
                records.append([*left, game.state.names[player], *box[: len(NUMBERS)], note, ""])
        records = records or [about + [""] * (len(OURS) + 1 - len(about))]
        records[0][-1:] = details_cells(game, blank)
        for record in records:
            writer.writerow([guarded(each) if isinstance(each, str) else each for each in record])
    return text.getvalue()
