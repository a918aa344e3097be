"""The table screen, composed to fit a terminal of any size."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from rich.text import Text

from whist_score.game.actions import forced_tricks
from whist_score.game.journal import Game
from whist_score.game.state import Phase, State
from whist_score.i18n import _, ngettext
from whist_score.table.drawing import panels
from whist_score.views.terminal import layout
from whist_score.views.terminal.game import standings_table
from whist_score.views.terminal.layout import BLANK, Cell, Lines, heading_above
from whist_score.views.wording import status
from whist_score.views.wording.marks import MISSED
from whist_score.views.wording.outlook import headline
from whist_score.views.wording.results import crowning, recap_sentences

ALERT = "bold red"
_BAR = "bold reverse"


class Band(NamedTuple):
    """When the screen is too short, the part with the lowest `worth` goes first."""

    worth: int
    lines: Lines


ESSENTIAL = 9
_SPACE = Band(0, [BLANK])


def table_screen(
    game: Game,
    tricks: tuple[int, ...],
    typed: str | None,
    now: datetime,
    foot: list[Band],
    size: tuple[int, int],
) -> Lines:
    """`tricks` are those typed so far in this round; `typed` is a number begun with +."""
    state, (width, height) = game.state, size
    name = game.setup.title or _("Game {game}").format(game=game.id)
    if state.over:
        return compose(bar([_("Game over")], name, width), _ending(state, width - 2), foot, height)
    head = bar([*status.round_facts(state), status.finish_fact(game, now)], name, width)
    inner = width - 2
    notice = layout.paragraph(status.blind_notice(state), inner, layout.GOLD)
    prompt = _prompt(state, tricks, typed, inner)
    board = panels.scoreboard(state, inner) if height >= len(state.seats) + 17 else []
    fixed = len(head) + len(notice) + len(prompt) + _height(foot, ESSENTIAL)
    body = [
        Band(ESSENTIAL, notice) if notice else Band(1, [BLANK]),
        Band(2, [*board, BLANK] if board else []),
        Band(ESSENTIAL, _players(state, tricks, inner, height - fixed, bool(board))),
        Band(1, [BLANK]),
        Band(ESSENTIAL, prompt),
        Band(6, layout.paragraph(status.balance(state) if state.bids else "", inner)),
        Band(5, layout.paragraph(_big_hand_hint(state, tricks), inner, layout.QUIET)),
        Band(4, layout.paragraph(headline(state), inner, layout.GOLD)),
    ]
    return compose(head, body, foot, height)


def page_screen(
    title: str, lines: Lines, top: int, foot: list[Band], size: tuple[int, int]
) -> tuple[Lines, int]:
    """A page of `lines` from line `top` on, and the nearest `top` that exists."""
    width, height = size
    room = page_room(foot, height)
    top = max(min(top, len(lines) - room), 0)
    position = f"{top + 1}-{top + room} / {len(lines)}" if len(lines) > room else ""
    head = bar([title], position, width)[:1]
    pinned = heading_above(lines, top)[: room - 1]
    shown = pinned + lines[top + len(pinned) : top + room]
    return compose(head, [Band(ESSENTIAL, shown)], foot, height), top


def page_room(foot: list[Band], height: int) -> int:
    return max(height - 1 - _height(foot), 1)


def bar(facts: Sequence[str], aside: str, width: int) -> Lines:
    """The title bar. `aside` goes at its right end, if there is room."""
    lines = layout.flow(filter(None, facts), width - 2, " · ")
    texts = [line.plain for line in lines]
    room = width - 2 - layout.width_of(texts[-1])
    if layout.width_of(aside) + 2 <= room:
        texts[-1] += layout.pad(aside, room, ">").plain
    return [layout.styled(layout.pad(f" {text}", width), _BAR) for text in texts]


def key_hints(keys: Sequence[tuple[str, str]], width: int) -> Lines:
    hints = (Text.assemble((key, layout.STRONG), " ", (does, layout.QUIET)) for key, does in keys)
    return layout.flow(hints, width)


def compose(head: Lines, body: list[Band], foot: list[Band], height: int) -> Lines:
    """Exactly `height` lines: the head at the top, the foot at the bottom."""
    for least in range(ESSENTIAL + 1):
        if len(head) + _height(body, least) + _height(foot, least) <= height:
            break
    upper, lower = (
        [Text.assemble(" ", line) for part in parts if part.worth >= least for line in part.lines]
        for parts in (body, foot)
    )
    lines = head + upper + [BLANK] * (height - len(head) - len(upper) - len(lower)) + lower
    return lines[max(len(lines) - height, 0) :]


def _height(parts: list[Band], least: int = 0) -> int:
    return sum(len(part.lines) for part in parts if part.worth >= least)


def _players(
    state: State, tricks: tuple[int, ...], width: int, room: int, scoreboard: bool
) -> Lines:
    """The bidding table, with the hand size and the standings beside it where there is space."""
    card = panels.hand_card(state.current.cards)
    if room <= len(state.seats) or width < 72:
        heading, *rows = panels.bidding_table(state, tricks, width, ranks=True)
        shown = max(room - 1, 1)
        first = max(min(panels.active_place(state, tricks) - shown // 2, len(rows) - shown), 0)
        return [heading, *rows[first : first + shown]]
    ranking = [] if scoreboard else [panels.ranking(state, 20)]
    width -= sum(layout.width_of(panel[0]) + 3 for panel in (card, *ranking))
    return panels.beside(card, panels.bidding_table(state, tricks, width, ranks=False), *ranking)


def _prompt(state: State, tricks: tuple[int, ...], typed: str | None, width: int) -> Lines:
    now = state.current
    name = layout.told_apart(state.names_of(now.order), 20)[panels.active_place(state, tricks)]
    question = _("{name} bids") if state.phase == Phase.BIDS else _("{name} won")
    items: list[Cell] = [Text(f" {question.format(name=name)} ", panels.ACTIVE)]
    if typed is not None:
        items += [Text(f"+{typed}_", layout.STRONG), _("then Enter")]
    elif state.phase == Phase.BIDS:
        items += _legal_bids(state, width)
    else:
        items.append(tricks_left(state, tricks))
        if forced_tricks(now, tricks):
            items.append(Text(_("Enter accepts the rest"), layout.NOTICE))
    return layout.flow(items, width)


def _legal_bids(state: State, width: int) -> list[Cell]:
    cards, forbidden = state.current.cards, state.forbidden
    warning = [] if forbidden is None else [Text(_("not {bid}").format(bid=forbidden), ALERT)]
    if 4 * cards + 26 > width:
        return [Text(_("0 to {most}").format(most=cards), layout.STRONG), *warning]
    bids = [
        Text(f"{MISSED}{bid}", ALERT) if bid == forbidden else Text(str(bid), layout.STRONG)
        for bid in range(cards + 1)
    ]
    return [*bids, *(Text.assemble(" ", each) for each in warning)]


def tricks_left(state: State, tricks: tuple[int, ...]) -> str:
    left = state.current.cards - sum(tricks)
    return ngettext("{left} trick left", "{left} tricks left", left).format(left=left)


def _big_hand_hint(state: State, tricks: tuple[int, ...]) -> str:
    possible = state.current.cards - sum(tricks) >= 10
    return _("10 or more: +, the number, Enter.") if possible else ""


def _ending(state: State, width: int) -> list[Band]:
    crown = [
        layout.pad(line, width, "^")
        for line in layout.paragraph(crowning(state), width, layout.GOLD)
    ]
    board = panels.scoreboard(state, width) if state.rounds else []
    story = layout.paragraphs(recap_sentences(state), width)
    return [
        _SPACE,
        Band(ESSENTIAL, crown),
        Band(1, [BLANK]),
        Band(2, [*board, BLANK] if board else []),
        Band(8, standings_table(state, width, last_round=bool(state.rounds))),
        Band(1, [BLANK]),
        Band(3, story),
    ]


def welcome(width: int) -> list[Band]:
    suits = Text.assemble("♠  ", ("♥  ♦", layout.BAD), "  ♣")
    lines = [suits, BLANK, *layout.paragraph(_("You play the cards. This keeps the score."), width)]
    return [Band(0, [BLANK] * 5), Band(1, [layout.pad(line, width, "^") for line in lines])]
