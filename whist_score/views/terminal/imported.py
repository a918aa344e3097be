"""What an import added, and what it found already stored."""

from collections.abc import Sequence

from whist_score.game.journal import Game
from whist_score.game.standings import standings
from whist_score.i18n import _, n_games, n_rounds
from whist_score.text import first_few
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines
from whist_score.views.wording.status import by_name

_SHOWN = 20


def report(
    added: Sequence[Game], known: Sequence[tuple[Game, str]], dry_run: bool, width: int
) -> Lines:
    sentences = []
    for game in added[:_SHOWN]:
        totals = by_name(game.state, {row.player: row.total for row in standings(game.state)})
        name = _("Game {game}").format(game=game.id) if game.id else ""
        about = filter(None, [name, game.date, n_rounds(len(game.state.rounds))])
        sentences.append(f"{', '.join(about)}: {totals}.")
    if len(added) > _SHOWN:
        sentences.append("...")
    if known:
        ids = [game_id for _game, game_id in known if game_id]
        where = f" ({first_few(ids, _SHOWN)})" if ids else ""
        skipped = _("Skipped, as already stored: {games}.")
        sentences.append(skipped.format(games=n_games(len(known)) + where))
    closing = _("A dry run: it would add {games}.") if dry_run else _("Added {games}.")
    lines = layout.paragraphs(sentences, width)
    return lines + layout.paragraph(closing.format(games=n_games(len(added))), width, layout.STRONG)
