"""The two lines that name the phase and say what is wanted. Each phase has its own pattern."""

from rich.cells import cell_len

from whist_score.entry.pencil import Pencil, Stage
from whist_score.game import actions
from whist_score.game.events import Part
from whist_score.game.state import State
from whist_score.i18n import _
from whist_score.table.drawing import ink
from whist_score.table.drawing.ink import Strip
from whist_score.views.terminal import layout
from whist_score.views.wording import status
from whist_score.views.wording.marks import MISSED
from whist_score.views.wording.results import crowning, to_nobody

_PATTERNS = {
    Stage.BIDDING: ("─", layout.NOTICE),
    Stage.PLAYING: (" ", ink.FELT),
    Stage.COUNTING: ("═", ink.COUNTED),
    Stage.CORRECTING: ("░", ink.DRAFTED),
    Stage.OVER: ("━", layout.GOLD),
}


def banner(pencil: Pencil, number: str | None, width: int) -> list[Strip]:
    """`number` is the digits typed after a +."""
    stage = pencil.stage
    fill = _PATTERNS[stage]
    say = {
        Stage.BIDDING: _bidding,
        Stage.PLAYING: _playing,
        Stage.COUNTING: _counting,
        Stage.CORRECTING: _correcting,
        Stage.OVER: _over,
    }[stage]
    title, wanted, details = say(pencil, width)
    if number is not None:
        details = [((f"+{number}_ ", ink.CURSOR), (" " + _("then Enter"), ""))]
    lead = ink.flowed([((title, layout.STRONG),), ((wanted, layout.STRONG),)], width - 4)
    rows = ink.flowed(details, width - 2)
    if stage == Stage.PLAYING:
        felt = [ink.fit(row, width) for row in [*lead, *rows]]
        return [
            tuple((text, f"{ink.FELT} {style}".replace(layout.QUIET, "")) for text, style in row)
            for row in felt
        ]
    first = ink.fit(((" ", ""), *lead[0], (" ", "")), width, fill=fill)
    return [first, *(ink.fit(row, width) for row in [*lead[1:], *rows] or [()])]


Said = tuple[str, str, list[Strip]]


def _name(state: State, player: int, width: int) -> str:
    return ink.short_names(state.names, max(width - 28, 10))[player]


def _bidding(pencil: Pencil, width: int) -> Said:
    state, spot = pencil.session.state, pencil.target
    if spot is None or spot.part != Part.BIDS:
        return _("BIDDING"), "", [((_("The bids come first."), ""),)]
    wanted = _("{name} bids").format(name=_name(state, spot.player, width))
    so_far = _("{total} bid so far").format(total=sum(state.bids.values())) if state.bids else ""
    if state.secret:
        so_far = _("secret until all have bid")
    return _("BIDDING"), wanted, [*_legal_bids(state, spot.player, width), ((so_far, ""),)]


def _legal_bids(state: State, player: int, width: int) -> list[Strip]:
    cards = state.current.cards
    forbidden = state.forbidden_to(player) if player == state.dealer else None
    warning: Strip = (
        () if forbidden is None else ((_("not {bid}").format(bid=forbidden), ink.ALERT),)
    )
    if 3 * cards + 40 > width:
        return [((_("0 to {most}").format(most=cards), ""),), warning]
    bids = [
        ((f"{MISSED}{bid}", ink.ALERT) if bid == forbidden else (str(bid), ""),)
        for bid in range(cards + 1)
    ]
    return [ink.joined(bids, ("  ", "")), warning]


def _playing(pencil: Pencil, width: int) -> Said:
    state, spot = pencil.session.state, pencil.target
    balance = ((_balance(state, width), ""),)
    if spot is None or spot.part != Part.BIDS:
        return (
            _("PLAYING"),
            _("{name} leads").format(name=_name(state, state.order[0], width)),
            [balance],
        )
    wanted = _("{name} bids").format(name=_name(state, spot.player, width))
    legal = [
        tuple((text, "") for text, _style in row) for row in _legal_bids(state, spot.player, width)
    ]
    return _("PLAYING"), wanted, [*legal, balance]


def _balance(state: State, width: int) -> str:
    whole, total = status.balance(state).rstrip("."), sum(state.bids.values())
    gap = total - state.current.cards
    if cell_len(whole) <= width - 2 or not gap:
        return whole
    brief = _("{total} bid: {gap} over") if gap > 0 else _("{total} bid: {gap} under")
    return brief.format(total=total, gap=abs(gap))


def _counting(pencil: Pencil, width: int) -> Said:
    state, spot = pencil.session.state, pencil.target
    if spot and spot.part == Part.BIDS:
        wanted = _("{name} bids").format(name=_name(state, spot.player, width))
        return _("COUNTING"), wanted, _legal_bids(state, spot.player, width)
    wanted = (
        _("{name}'s tricks").format(name=_name(state, spot.player, width))
        if spot
        else _("is it right?")
        if actions.unconfirmed(state)
        else _("does not add up")
    )
    if status.is_miscounted(state):
        return _("COUNTING"), wanted, [((status.counting(state), ink.ALERT),)]
    details: list[Strip] = [((status.tricks_left(state), ""),)]
    if pencil.forced:
        details.append(((_("Enter accepts the rest"), ink.ACTIVE),))
    return _("COUNTING"), wanted, details


def _correcting(pencil: Pencil, width: int) -> Said:
    state, spot = pencil.session.state, pencil.target or next(iter(pencil.hand.draft))
    title = _("CORRECTING")
    if spot.round > len(state.rounds):  # The cursor has left the draft for the round in play.
        spot = [*pencil.hand.draft][-1]
    wanted = _("Round {round}").format(round=spot.round)
    if faults := pencil.faults:
        played, fault = faults[0][0], status.fault(*faults[0])
        where = (
            "" if played.number == spot.round else _("Round {round}").format(round=played.number)
        )
        return title, wanted, [((where, ink.ALERT),), ((fault, ink.ALERT),)]
    if pencil.hand.draft:
        said = _("It adds up. Enter saves it.")
        if unwon := pencil.sheet.round(spot.round).unwon(state.rules):
            said = f"{to_nobody(unwon)} " + _("Enter saves it.")
        return title, wanted, [((said, layout.GOOD),)]
    what = _("Type {name}'s bid.") if spot.part == Part.BIDS else _("Type {name}'s tricks.")
    return title, wanted, [((what.format(name=_name(state, spot.player, width)), ""),)]


def _over(pencil: Pencil, _width: int) -> Said:
    return _("GAME OVER"), "", [((crowning(pencil.session.state), layout.GOLD),)]
