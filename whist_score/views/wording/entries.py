"""Entries in words: the answer to each change, and the log."""

from whist_score.game import events, journal
from whist_score.game.events import Outcome, Part
from whist_score.game.journal import Game
from whist_score.game.standings import leaders
from whist_score.game.state import State
from whist_score.i18n import _, listed, n_rounds
from whist_score.views.wording.results import awards
from whist_score.views.wording.sheet import adjustment_text
from whist_score.views.wording.status import by_name, trump_fact

_SIZES_SHOWN = 60


def sizes_text(sizes: tuple[int, ...], endless: bool = False) -> str:
    shown = sizes[: _SIZES_SHOWN // 2] if endless else sizes
    return " ".join(map(str, shown)) + (" ..." if len(shown) < len(sizes) else "")


def describe(event: events.Event, before: State) -> str:
    """One sentence on what an event did to the state that it was entered on."""
    number, names = len(before.rounds) + 1, before.names
    match event:
        case events.Bids():
            bids = by_name(before, dict(zip(before.yet_to_bid, event.values, strict=False)))
            return _("Round {round} bids: {values}.").format(round=number, values=bids)
        case events.Tricks():
            won = by_name(before, dict(zip(before.order, event.values, strict=True)))
            return _("Round {round} tricks: {values}.").format(round=number, values=won)
        case events.Trump():
            return _("Round {round}: {trump}.").format(round=number, trump=trump_fact(event.suit))
        case events.Fix():
            return _describe_fix(event, before)
        case events.Adjust():
            change = adjustment_text(names[event.player], event.points, event.why)
            return _("Adjustment: {change}.").format(change=change)
        case events.Join():
            return _("{name} joins with a total of {total}, and sits after {neighbour}.").format(
                name=event.name,
                total=event.score
                + (before.totals[event.player] if event.player < len(names) else 0),
                neighbour=names[event.seats[event.seats.index(event.player) - 1]],
            )
        case events.Leave():
            sentence = _("{name} leaves with a total of {total}.")
            return sentence.format(name=names[event.player], total=before.totals[event.player])
        case events.Seat():
            return _("Seats: {names}. {dealer} deals.").format(
                names=", ".join(before.names_of(event.seats)), dealer=names[event.dealer]
            )
        case events.Rename():
            return _("{old} is now {new}.").format(old=names[event.player], new=event.name)
        case events.Replan():
            return coming(event.sizes, event.endless)
        case events.Stop():
            return _("Game ended.") if event.outcome == Outcome.FINISHED else _("Game abandoned.")


def coming(sizes: tuple[int, ...], endless: bool) -> str:
    if not sizes:
        return _("No more rounds to come.")
    if endless:
        return _("Hand sizes to come, without end: {sizes}").format(sizes=sizes_text(sizes, True))
    sentence = _("Hand sizes to come ({rounds}): {sizes}.")
    return sentence.format(rounds=n_rounds(len(sizes)), sizes=sizes_text(sizes))


def news(before: Game, after: Game) -> list[str]:
    """What one step did: the entry made, restored or taken back, then its effects."""
    if len(after.undone) > len(before.undone):
        event = after.undone[0].event
        first = _("Taken back: {entry}").format(entry=describe(event, after.state))
    else:
        event = after.entries[-1].event
        first = describe(event, before.state)
        if before.undone and after.entries[-1] == before.undone[0]:
            first = _("Restored: {entry}").format(entry=first)
    return [first, *_effects(event, before.state, after.state)]


def kept_notice(game: Game) -> str:
    sentence = _("Game {game} is unfinished, and is kept: 'whist resume {game}' goes back to it.")
    return sentence.format(game=game.id)


def log_rows(game: Game) -> list[tuple[events.Entry, str, bool]]:
    """Each entry, its sentence, and whether it is undone."""
    return [
        (entry, describe(entry.event, before), position >= len(game.entries))
        for position, (entry, before) in enumerate(journal.steps(game))
    ]


def _describe_fix(fix: events.Fix, before: State) -> str:
    old = before.round(fix.round).values(fix.part)
    changes = [
        f"{before.names[player]} {was} → {value}"
        for (player, was), value in zip(old.items(), fix.values, strict=True)
        if was != value
    ]
    if fix.part == Part.BIDS:
        sentence = _("Round {round} bids corrected: {changes}.")
    else:
        sentence = _("Round {round} tricks corrected: {changes}.")
    return sentence.format(round=fix.round, changes=", ".join(changes) or _("no change"))


def _effects(event: events.Event, old: State, new: State) -> list[str]:
    if isinstance(event, events.Tricks) and len(new.rounds) > len(old.rounds):
        return awards(new)
    if isinstance(event, events.Join) and max(new.coming) < max(old.coming):
        most = max(new.coming)
        return [_("Later hands shrink to at most {most}, to fit the deck.").format(most=most)]
    if isinstance(event, events.Fix | events.Adjust):
        return _moved_totals(old, new)
    return []


def _moved_totals(old: State, new: State) -> list[str]:
    moves = [
        f"{name} {was} → {total}"
        for name, was, total in zip(new.names, old.totals, new.totals, strict=True)
        if was != total
    ]
    if not moves:
        return [_("No total changes.")]
    was_ahead, ahead = (listed(new.names_of(leaders(state))) for state in (old, new))
    if ahead == was_ahead:
        lead = _("The lead stays with {new}.")
    else:
        lead = _("The lead passes from {old} to {new}.")
    sentence = _("Totals: {moves}.")
    return [sentence.format(moves=", ".join(moves)), lead.format(old=was_ahead, new=ahead)]
