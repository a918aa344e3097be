"""Which of a file's tables belong together, and which are no game's at all."""

from collections.abc import Sequence

from whist_score.errors import WhistError, within
from whist_score.i18n import _
from whist_score.imports import parts
from whist_score.imports.finding import Found, left_out, place
from whist_score.imports.headings import SCORES, Vocabulary
from whist_score.imports.rounds import Draft
from whist_score.imports.scores_alone import check_they_are_not_places
from whist_score.imports.settings import Settings
from whist_score.imports.shelf import Packed
from whist_score.imports.summaries import MOST_COMPARED, SUMS_UP
from whist_score.text import folded, known_words, quoted


def gathered(
    found: Sequence[Found], words: Vocabulary, settings: Settings, notes: list[str]
) -> list[Found]:
    kept = dict(enumerate(_without_side_tables(found, settings, notes)))
    alike: dict[parts.Outline, list[int]] = {}
    if any(each.detail == 1 for each in kept.values()):
        for at, each in kept.items():
            alike.setdefault(parts.outline(each.packed.open()), []).append(at)
    roles = {
        at: _caption(words, each)
        for at, each in kept.items()
        if each.detail == 1 and not settings.scores
    }
    for places in alike.values():
        _join(kept, places, roles, settings, notes)
    tables: dict[str, list[int]] = {}
    for at in (at for at in kept if kept[at].detail < 2 and not settings.scores):
        tables.setdefault(kept[at].shape, []).append(at)
    has_bids = any(each.detail > 1 for each in kept.values())
    for places in tables.values():
        first = kept[places[0]]
        try:
            with within(place(first.worksheet)):
                if roles.get(places[0]) in ("bid", "tricks"):
                    raise parts.alone(first.packed.open())
                check_they_are_not_places(kept[at].packed.open() for at in places)
        except WhistError as error:
            if not has_bids:
                raise
            notes.append(left_out(error))
            for at in places:
                del kept[at]
    return [*kept.values()]


def _caption(words: Vocabulary, table: Found) -> str:
    """The role that a table's title or worksheet gives to all of its numbers."""
    headings = filter(None, map(words.read, (table.title, table.worksheet)))
    return next((each.role for each in headings if each.sure and not each.name), "")


def _without_side_tables(
    found: Sequence[Found], settings: Settings, notes: list[str]
) -> Sequence[Found]:
    """Money and statistics by player look just like scores, but for what they are called."""

    def side_name(each: Found) -> str:
        names = (each.title, each.worksheet) if each.detail < 2 else ()
        return next((name for name in names if folded(name) in known_words("side_tables")), "")

    games = [each for each in found if not side_name(each)]
    if not games or settings.worksheets:
        return found
    note = _("The table {name} is taken for no game, and left out.")
    notes += [note.format(name=quoted(name)) for name in {*map(side_name, found)} - {""}]
    return games


def _join(
    kept: dict[int, Found],
    places: list[int],
    roles: dict[int, str],
    settings: Settings,
    notes: list[str],
) -> None:
    """Among tables with the same people and rounds, give each game's first table the others."""
    hosts = [at for at in places if kept[at].detail == 3 or roles.get(at) == "bid"]
    free = [at for at in places if kept[at].detail == 1 and at not in hosts]
    for at in hosts if free else ():
        host, taken = kept[at], set[int]()
        game = host.draft(settings)
        game = parts.as_bids(game) if game.detail == 1 else game
        others = [n for n in free if "" in (host.date, kept[n].date) or host.date == kept[n].date]
        for other in sorted(others[:MOST_COMPARED], key=lambda n: roles.get(n) != "tricks"):
            if whole := _with_part(game, kept[other].packed.open(), roles.get(other, "")):
                game = whole
                taken.add(other)
        if taken:
            joined = _("Tables of bids, tricks or scores for the same rounds are read as one game.")
            notes.append(joined if host.detail == 1 else SUMS_UP)
            dated = next((kept[n] for n in (at, *taken) if kept[n].date), host)
            kept[at] = host._replace(
                worksheet="" if host.detail == 1 else host.worksheet,
                date=dated.date,
                from_above=dated.from_above,
                detail=game.detail,
                packed=Packed(game),
                pairs="",
            )
            free = [n for n in free if n not in taken]
            for other in taken:
                del kept[other]


def _with_part(game: Draft, table: Draft, role: str) -> Draft | None:
    if role == "tricks":
        return parts.with_tricks(game, table) if game.detail == 2 else None
    if game.detail == 2:
        wanted = role in SCORES and not any(line.scores for line in game.plays)
    else:
        wanted = parts.are_its_scores(game, table)
    return parts.with_scores(game, table) if wanted else None
