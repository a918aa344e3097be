"""What an import added, and what it found already stored."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from operator import itemgetter
from typing import Any

from rich.text import Text

from whist_score.i18n import _, n_games, n_rounds, shown_date
from whist_score.text import first_few, printable
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines

_SHOWN = 20


def report(
    added: Sequence[Mapping[str, Any]],
    updated: Sequence[Mapping[str, Any]],
    set_aside: Sequence[Mapping[str, Any]],
    known: Sequence[Mapping[str, Any]],
    dry_run: bool,
    width: int,
) -> Lines:
    """Each game is given as its JSON."""
    sentences = []
    for game in added[:_SHOWN]:
        best_first = sorted(game["totals"].items(), key=itemgetter(1), reverse="winner" not in game)
        name = _("Game {game}").format(game=game["game"]) if game["game"] else ""
        length = n_rounds(game["rounds"]) if game["rounds"] or not game["as_written"] else ""
        kept = _("as written") if game["as_written"] else ""
        about = ", ".join(filter(None, [name, shown_date(game["date"]), length, kept]))
        sentences.append(f"{about}: {', '.join(f'{who} {total}' for who, total in best_first)}.")
    if len(added) > _SHOWN:
        sentences.append("...")
    done = (
        _("Game {game} would be brought up to date.")
        if dry_run
        else _("Game {game} is brought up to date.")
    )
    for game in updated[:_SHOWN]:
        sentences.append(" ".join([done.format(game=game["game"] or "+"), *game["changes"]]))
    if len(updated) > _SHOWN:
        sentences.append(
            _("{games} in all are brought up to date.").format(games=n_games(len(updated)))
        )
    for game in set_aside[:_SHOWN]:
        sentence = _(
            "Game {game} stays as it is, and the file's version is set aside. "
            "'whist recover --game {game}' has it."
        )
        if dry_run:
            sentence = _("Game {game} would stay as it is, with the file's version set aside.")
        sentences.append(sentence.format(game=game["game"] or "+"))
    if known:
        ids = [game["game"] for game in known if game["game"]]
        where = f" ({first_few(ids, _SHOWN)})" if ids else ""
        sentences.append(
            _("Skipped, as already stored: {games}.").format(games=n_games(len(known)) + where)
        )
    closing = _("A dry run: it would add {games}.") if dry_run else _("Added {games}.")
    lines = layout.paragraphs(sentences, width)
    if (updated or set_aside) and not (added or dry_run):
        return lines
    return lines + layout.paragraph(closing.format(games=n_games(len(added))), width, layout.STRONG)


def sheet(name: str, rows: Sequence[Sequence[str]], width: int) -> Lines:
    """The top of a table as it was read, cut at the edge of the screen."""
    grid = [[printable(cell) for cell in column] for column in zip_longest(*rows, fillvalue="")]
    padded = [[layout.pad(cell, max(map(layout.width_of, own))) for cell in own] for own in grid]
    lines = [layout.shortened(Text("  ").join(row), width) for row in zip(*padded, strict=True)]
    return [Text(), *layout.paragraph(printable(name), width, layout.STRONG), *lines, Text()]
