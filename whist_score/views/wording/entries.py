"""Entries in words: the answer to each change, and the log."""

from collections.abc import Sequence
from typing import NamedTuple

from whist_score.game import events, journal
from whist_score.game.events import Outcome, Part
from whist_score.game.journal import Game
from whist_score.game.replay import apply, replay
from whist_score.game.standings import leaders
from whist_score.game.state import State
from whist_score.i18n import _, listed, n_cards, n_rounds
from whist_score.views.wording import lives, seating
from whist_score.views.wording.marks import SECRET, signed
from whist_score.views.wording.results import bonus_sentence, round_news, to_nobody
from whist_score.views.wording.sheet import adjustment_text
from whist_score.views.wording.status import by_name, trump_fact

_ENDLESS_SHOWN = 30


class LogRow(NamedTuple):
    entry: events.Entry
    sentence: str
    undone: bool
    seat: str | None  # The player whose phone made it.


def sizes_text(sizes: tuple[int, ...], endless: bool = False, most: int | None = None) -> str:
    shown = sizes[: most or (_ENDLESS_SHOWN if endless else None)]
    return " ".join(map(str, shown)) + (" ..." if len(shown) < len(sizes) else "")


def describe(event: events.Event, before: State, now: State) -> str:
    """What an event did to the state that it was entered on, as far as it may `now` be told."""
    number, names = len(before.rounds) + 1, before.names
    if now.secret and number > len(now.rounds) and (bidders := _bidders(event, before)):
        secrets = by_name(before, dict.fromkeys(bidders, SECRET))
        return _("Round {round} bids: {values}.").format(round=number, values=secrets)
    match event:
        case events.Bids():
            return _values(Part.BIDS, before, before.yet_to_bid, event.values)
        case events.Place():
            return _values(Part.BIDS, before, event.players, event.values)
        case events.Count():
            return _values(Part.TRICKS, before, [event.player], [event.value])
        case events.Bonus():
            return _values(Part.BONUS, before, [event.player], [event.value])
        case events.Tricks() if any(event.bonuses):
            won = {who: n for who, n in zip(before.order, event.bonuses, strict=False) if n}
            tricks = _values(Part.TRICKS, before, before.order, event.values)
            return f"{tricks} {_values(Part.BONUS, before, [*won], [*won.values()])}"
        case events.Tricks():
            return _values(Part.TRICKS, before, before.order, event.values)
        case events.Written():
            gains = map("{} {}".format, before.names_of(before.order), map(signed, event.points))
            sentence = _("Round {round}, as written: {values}.")
            return sentence.format(round=number, values=", ".join(gains))
        case events.Totals():
            totals = by_name(before, dict(enumerate(event.values)))
            return _("Final totals, as written: {values}.").format(values=totals)
        case events.Redeal():
            sentence = _("Round {round} is cleared, and {name} deals again.")
            return sentence.format(round=number, name=names[before.dealer])
        case events.Trump():
            return _("Round {round}: {trump}.").format(round=number, trump=trump_fact(event.suit))
        case events.FixTrump():
            sentence = _("Round {round} corrected: {trump}.")
            return sentence.format(round=event.round, trump=trump_fact(event.suit))
        case events.Fix():
            return _describe_fix(event, before)
        case events.Amend():
            return " ".join(_describe_fix(fix, before) for fix in event.fixes)
        case events.Adjust():
            change = adjustment_text(names[event.player], event.points, event.why)
            return _("Adjustment: {change}.").format(change=change)
        case events.Rename():
            return _("{old} is now {new}.").format(old=names[event.player], new=event.name)
        case events.Swap():
            return _("{names} swap columns.").format(names=listed(before.names_of(event)))
        case events.Replan():
            return coming(event.sizes, event.endless)
        case events.Stop():
            return _("Game ended.") if event.outcome == Outcome.FINISHED else _("Game abandoned.")
        case events.WillJoin() | events.WillLeave() | events.WillSeat():
            return seating.request(event, before)
        case events.Due():
            return seating.change(event.change, before) if event.change else seating.unmet(before)
    return seating.change(event, before)


def _bidders(event: events.Event, before: State) -> Sequence[int]:
    """Whose bids in the round in play it wrote."""
    match event:
        case events.Bids():
            return before.yet_to_bid[: len(event.values)]
        case events.Place():
            return event.players
        case events.Fix() if event.round > len(before.rounds):
            return [*before.current.values(Part.BIDS)]
    return ()


def what_happened(event: events.Event) -> events.Event:
    """A change that had been waiting is listed like any other."""
    return (event.change or event) if isinstance(event, events.Due) else event


def coming(sizes: tuple[int, ...], endless: bool, most: int | None = None) -> str:
    if not sizes:
        return _("No more rounds to come.")
    if endless:
        return _("Hand sizes to come, without end: {sizes}").format(
            sizes=sizes_text(sizes, True, most)
        )
    if len(sizes) == 1:
        return _("One more round, of {cards}.").format(cards=n_cards(sizes[0]))
    sentence = _("Hand sizes to come ({rounds}): {sizes}.")
    return sentence.format(rounds=n_rounds(len(sizes)), sizes=sizes_text(sizes, most=most))


def news(before: Game, after: Game) -> list[str]:
    """What one step did: the entry made, restored or taken back, then its effects."""
    if after.undone and not any(after.undone[0] is each for each in before.undone):
        event = after.undone[0].event
        first = _("Taken back: {entry}").format(entry=describe(event, after.state, after.state))
        return [first, *_effects(event, before.state, after.state)]
    said, state, added = [], before.state, journal.last_step(after)[1]
    for event in (entry.event for entry in added):
        earlier, state = state, apply(state, event)
        said += [
            describe(event, earlier, after.state),
            *_effects(what_happened(event), earlier, state),
        ]
    if before.undone and added[0] is before.undone[0]:
        said[0] = _("Restored: {entry}").format(entry=said[0])
    return said


def latest_news(game: Game, seen: Game | None = None) -> str:
    """The last entry, with its author and effects. A game `seen` earlier may save a replay."""
    if game.undone and not (seen and game.undone[0] in seen.undone):
        entry = describe(game.undone[0].event, game.state, game.state)
        return _("Taken back: {entry}").format(entry=entry)
    if not game.entries:
        return ""
    kept, taken = journal.last_step(game)
    known = seen and seen.setup == game.setup and seen.entries == kept
    state = seen.state if seen and known else replay(game.setup, kept)
    first, *effects = news(game._replace(entries=kept, state=state), game)
    return " ".join([_credited(first, taken[0].by, state), *effects])


def from_a_phone(before: Game, after: Game) -> str:
    """The latest news, if it is of an entry that a phone has made in between."""
    if not after.entries or len(after.undone) > len(before.undone) or before.id != after.id:
        return ""
    entry = journal.last_step(after)[1][0]
    return "" if entry.by is None or entry in before.entries else latest_news(after, before)


def _seat(by: events.Author, state: State) -> str | None:
    return state.names[by] if isinstance(by, int) and 0 <= by < len(state.names) else None


def _credited(sentence: str, by: events.Author, state: State) -> str:
    if name := _seat(by, state):
        return _("{entry} ({name}'s phone)").format(entry=sentence, name=name)
    return sentence if by is None else _("{entry} (the keeper's phone)").format(entry=sentence)


def kept_notice(game: Game) -> str:
    sentence = _("Game {game} is unfinished, and is kept: 'whist resume {game}' goes back to it.")
    return sentence.format(game=game.id)


def log_rows(game: Game) -> list[LogRow]:
    """A round's tricks stand for those of its counts that came from the same hand."""
    rows: list[LogRow] = []
    start = 0
    for position, (entry, before) in enumerate(journal.steps(game)):
        undone = position >= len(game.entries)
        if isinstance(entry.event, events.Tricks):
            rows[start:] = [
                row
                for row in rows[start:]
                if not isinstance(row.entry.event, events.Tentative)
                or (row.entry.by, row.undone) != (entry.by, undone)
            ]
        sentence = _credited(describe(entry.event, before, game.state), entry.by, before)
        rows.append(LogRow(entry, sentence, undone, _seat(entry.by, before)))
        if journal.ends_round(entry.event):
            start = len(rows)
    return rows


def _values(part: Part, before: State, players: Sequence[int], values: Sequence[int]) -> str:
    old = before.bids if part == Part.BIDS else {}
    written = [
        f"{before.names[player]} {f'{old[player]} → ' if player in old else ''}{value}"
        for player, value in zip(players, values, strict=False)
    ]
    sentence = {
        Part.BIDS: _("Round {round} bids: {values}."),
        Part.TRICKS: _("Round {round} tricks: {values}."),
        Part.BONUS: _("Round {round} bonuses: {values}."),
    }[part]
    return sentence.format(round=len(before.rounds) + 1, values=", ".join(written))


def _describe_fix(fix: events.Fix, before: State) -> str:
    old = before.round(fix.round).values(fix.part)
    changes = [
        f"{before.names[player]} {was} → {value}"
        for (player, was), value in zip(old.items(), fix.values, strict=True)
        if was != value
    ]
    sentence = {
        Part.BIDS: _("Round {round} bids corrected: {changes}."),
        Part.TRICKS: _("Round {round} tricks corrected: {changes}."),
        Part.BONUS: _("Round {round} bonuses corrected: {changes}."),
    }[fix.part]
    return sentence.format(round=fix.round, changes=", ".join(changes) or _("no change"))


def _effects(event: events.Event, old: State, new: State) -> list[str]:
    if isinstance(event, events.Tricks) and len(new.rounds) > len(old.rounds):
        return [*round_news(new), *lives.changes(old, new)]
    if isinstance(event, events.Place) and event.reopens and old.dealer not in new.bids:
        sentence = _("That makes the bids add up to the hand, so {name} bids again.")
        return [sentence.format(name=new.names[new.dealer])]
    if isinstance(event, events.Join) and max(new.coming) < max(old.coming):
        most = max(new.coming)
        return [_("Later hands shrink to at most {most}, to fit the deck.").format(most=most)]
    if isinstance(event, events.Fix | events.Amend | events.FixTrump | events.Adjust):
        return [*_newly_true(old, new), *moved_totals(old, new), *_endings(old, new)]
    return []


def _newly_true(old: State, new: State) -> list[str]:
    """The unwon tricks and lost bonuses that a correction has brought about."""
    said = []
    for was, now in zip(old.rounds, new.rounds, strict=False):
        if (unwon := now.unwon(new.rules)) and unwon != was.unwon(old.rules):
            said.append(to_nobody(unwon))
        lost = (play for play in now.plays if play.bonus_lost and play not in was.plays)
        said += [bonus_sentence(new, play) for play in lost]
    return said


def _endings(old: State, new: State) -> list[str]:
    reopened = [_("The game goes on.")] if old.over and not new.over else []
    return [*lives.changes(old, new), *reopened]


def moved_totals(old: State, new: State) -> list[str]:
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
    sentence = _("Lives: {moves}.") if new.rules.lives else _("Totals: {moves}.")
    return [sentence.format(moves=", ".join(moves)), lead.format(old=was_ahead, new=ahead)]
