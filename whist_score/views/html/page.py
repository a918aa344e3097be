"""The exported pages and the live board, from the same templates."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from whist_score.game.journal import Game
from whist_score.game.standings import standings, winners
from whist_score.game.state import Phase
from whist_score.history.league import Scheme
from whist_score.history.summary import summarise
from whist_score.i18n import LANGUAGE, _
from whist_score.views.html.paper import paper
from whist_score.views.html.plot import plot
from whist_score.views.html.yearbook import listing, yearbook
from whist_score.views.wording import marks, results, status
from whist_score.views.wording.league import LeagueText
from whist_score.views.wording.outlook import headline
from whist_score.views.wording.sheet import sheet_text

_TEMPLATES = Path(__file__).with_name("templates")


def game_page(game: Game, blank: bool) -> str:
    shown = _context(game, blank)
    return _render("export.html", game=shown, title=" · ".join(shown["facts"]))


def league_page(text: LeagueText) -> str:
    """The league's table, or one player's games."""
    return _render("league.html", league=text, title=text.title)


def board_page(content: str) -> str:
    """`content` is what `board_content` gave."""
    return _render("board.html", content=Markup(content), title="Whist")


def board_content(game: Game | None, notice: str = "") -> str:
    """The part of the board that changes. With no game, only the notice."""
    return _render("live.html", game=game and _context(game, live=True), notice=notice)


def policy(live: bool) -> str:
    """A Content-Security-Policy that admits our own style and script, and nothing else."""
    rules = ["default-src 'none'", f"style-src {_hash('page.css')}", "img-src data:"]
    if live:
        rules += [f"script-src {_hash('board.js')}", "connect-src 'self'", "frame-ancestors 'none'"]
    return "; ".join([*rules, "base-uri 'none'", "form-action 'none'"])


def yearbook_page(games: Iterable[Game], scheme: Scheme) -> str:
    """Each game is let go once it is drawn."""
    summaries, chapters = [], {}
    for game in games:
        summaries.append(summarise(game))
        chapter = _render("chapter.html", game=_context(game), listing=listing(summaries[-1]))
        chapters[game.id] = Markup(chapter)
    book, title = yearbook(summaries, scheme), _("Whist yearbook")
    return _render("yearbook.html", book=book, chapters=chapters, title=title)


def _context(game: Game, blank: bool = False, live: bool = False) -> dict[str, Any]:
    state, sheet = game.state, sheet_text(game.state, blank)
    return {
        "state": state,
        "blank": blank,
        "title": game.setup.title or "Whist",
        "facts": [state.rules.name] if blank else status.game_facts(game),
        "standings": standings(state),
        "winners": winners(state),
        "sheet": sheet,
        "paper": paper(sheet, blank),
        "plot": plot(state, may_part=not live) if state.rounds and not blank else None,
    }


def _render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "_": _,
        "language": LANGUAGE,
        "asset": lambda name: Markup(_asset(name)),
        "policy": policy,
        "marks": marks,
        "status": status,
        "results": results,
        "headline": headline,
        "Phase": Phase,
    }
    return environment


@cache
def _asset(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _hash(name: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()}'"
