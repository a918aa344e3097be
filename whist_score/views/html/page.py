"""The exported pages."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import Markup

from whist_score.game.journal import Game
from whist_score.game.standings import standings, winners
from whist_score.history.league import Scheme
from whist_score.history.summary import summarise
from whist_score.i18n import _
from whist_score.rules.files import DEFAULT, preset_names
from whist_score.rules.model import Rules
from whist_score.rules.predicates import has_bonuses
from whist_score.views.html.paper import paper
from whist_score.views.html.plot import plot
from whist_score.views.html.rendering import render, render_in_pieces
from whist_score.views.html.yearbook import listing, yearbook
from whist_score.views.wording import status
from whist_score.views.wording.league import LeagueText
from whist_score.views.wording.sheet import sheet_text


def game_page(game: Game, blank: bool) -> str:
    shown = page_context(game, blank)
    return render("export.html", game=shown, title=" · ".join(shown["facts"]))


def league_page(text: LeagueText) -> str:
    """The league's table, or one player's games."""
    return render("league.html", league=text, title=text.title)


def yearbook_page(games: Iterable[Game], scheme: Scheme) -> Iterator[str]:
    """In pieces. Each game is let go once it is drawn, and its chapter waits compressed."""
    summaries, chapters = [], {}
    for game in games:
        summaries.append(summarise(game))
        text = render("chapter.html", game=page_context(game), listing=listing(summaries[-1]))
        chapters[game.id] = zlib.compress(text.encode(), 1)

    def chapter(game_id: str) -> Markup:
        return Markup(zlib.decompress(chapters[game_id]).decode())

    book, of_whist = yearbook(summaries, scheme), any(each.rules == DEFAULT for each in summaries)
    title = _("Whist yearbook") if of_whist else _("Yearbook")
    return render_in_pieces("yearbook.html", book=book, chapter=chapter, title=title)


def game_name(rules: Rules) -> str:
    """Such as "Skull King". House rules go by the name that they were given."""
    return rules.name.replace("-", " ").title() if rules.name in preset_names() else rules.name


def page_context(game: Game, blank: bool = False, live: bool = False) -> dict[str, Any]:
    state, sheet = game.state, sheet_text(game.state, blank)
    return {
        "state": state,
        "blank": blank,
        "title": game.title or game_name(state.rules),
        "facts": [state.rules.name] if blank else status.game_facts(game),
        "standings": standings(state),
        "winners": winners(state),
        "sheet": sheet,
        "paper": paper(sheet, blank, live, has_bonuses(state.rules)),
        "plot": plot(state, may_part=not live) if state.rounds and not blank else None,
    }
