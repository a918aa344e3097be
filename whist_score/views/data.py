"""The JSON of a game. Programs depend on these keys: add to them, never change or remove one."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from whist_score.game.events import Outcome, Part
from whist_score.game.journal import Game
from whist_score.game.pace import finish_time
from whist_score.game.recap import Feat, recap
from whist_score.game.scoresheet import SheetRow, scoresheet
from whist_score.game.standings import standings, winners
from whist_score.game.state import Round, State

if TYPE_CHECKING:
    from whist_score.game.outlook import Outlook

Json = dict[str, Any]


def status(game: Game, now: datetime) -> Json:
    """Once the game is over, the round is the last one scored."""
    state = game.state
    shown = state.rounds[-1] if state.over and state.rounds else state.current
    finish = finish_time(game, now)
    planned = None if state.endless else len(state.sizes)
    return {
        "game": game.id,
        "round": shown.number,
        "rounds": len(state.rounds) if state.outcome == Outcome.FINISHED and planned else planned,
        "cards": shown.cards,
        "blind": shown.blind,
        "dealer": state.names[shown.dealer],
        "order": state.names_of(shown.order),
        "phase": state.phase,
        "bids": state.named(state.bids),
        "next": None if state.bidder is None else state.names[state.bidder],
        "forbidden": state.forbidden,
        "trump": shown.trump,
        "state": state.outcome,
        "title": game.setup.title,
        "rules": state.rules.name,
        "totals": totals(state),
        "finish": finish and finish.isoformat(),
    }


def totals(state: State) -> dict[str, int]:
    return dict(zip(state.names, state.totals, strict=True))


def standings_of(game: Game) -> Json:
    state = game.state
    return {
        "game": game.id,
        "over": state.over,
        "winners": state.names_of(winners(state)),
        "players": [
            {key: value for key, value in row._asdict().items() if key != "player"}
            for row in standings(state)
        ],
        "recap": _recap(state) if state.outcome == Outcome.FINISHED else None,
    }


def sheet(game: Game) -> Json:
    state = game.state
    return {
        "game": game.id,
        "players": state.names,
        "rounds": [
            _round(state, row.line, row)
            for row in scoresheet(state)
            if isinstance(row.line, Round) and row.line.scored
        ],
        "adjustments": [
            {
                "kind": each.kind,
                "after_round": each.after_round,
                "name": state.names[each.player],
                "points": each.points,
                "why": each.why,
            }
            for each in state.adjustments
        ],
        "totals": totals(state),
    }


def rounds_ahead(game: Game) -> Json:
    state = game.state
    return {
        "game": game.id,
        "begun": state.sizes[: state.begun],
        "remaining": () if state.over else state.coming,
        "endless": state.endless,
    }


def outlook(game: Game, found: "Outlook") -> Json:
    state = game.state
    players = [
        {
            "name": state.names[each.player],
            "state": each.state,
            "total": state.totals[each.player],
            "needs": each.need
            and {
                "bid": each.need.bid,
                "missing": state.names_of(each.need.missing),
                "shared": each.need.shared,
            },
        }
        for each in found.prospects
    ]
    return {"game": game.id, "exact": found.exact, "players": players}


def _round(state: State, played: Round, row: SheetRow) -> Json:
    arrived = [player for player, arrival in enumerate(state.arrivals) if arrival < played.number]
    return {
        "round": played.number,
        "cards": played.cards,
        "dealer": state.names[played.dealer],
        "bids": state.named(played.values(Part.BIDS)),
        "tricks": state.named(played.values(Part.TRICKS)),
        "points": {state.names[player]: box.points for player, box in row.boxes.items()},
        "totals": {state.names[player]: row.totals[player] for player in arrived},
        "streak": {state.names[player]: box.award for player, box in row.boxes.items()},
        "blind": played.blind,
        "trump": played.trump,
        "forced": played.faults(state.rules),
    }


def _recap(state: State) -> Json:
    return {
        key: each._asdict() | {"players": state.names_of(each.players)}
        if isinstance(each, Feat)
        else each
        for key, each in recap(state)._asdict().items()
    }
