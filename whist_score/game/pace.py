"""When the game is likely to finish, from tonight's pace."""

from datetime import datetime, timedelta
from itertools import islice, pairwise

from whist_score.game.events import Tricks
from whist_score.game.journal import Game

_DEALING = 3  # Shuffling, dealing and bidding take about as long as this many tricks.
_SAMPLE = 15
_FEWEST = 3
_BREAK = 4  # A round this many times slower than the median had a break in it.
_LONGEST = timedelta(minutes=45)
_ANOTHER_DAY = timedelta(hours=4)


def finish_time(game: Game, now: datetime) -> datetime | None:
    """None for a game that is over or endless, or has too few rounds tonight to tell."""
    state = game.state
    if state.over or state.endless:
        return None
    scored = (entry.at for entry in reversed(game.entries) if isinstance(entry.event, Tricks))
    moments = [*islice(scored, _SAMPLE + 1), game.setup.started]
    times = [datetime.fromisoformat(at) for at in moments]
    if now - times[0] > _ANOTHER_DAY:
        return None
    samples = []
    for played, (end, start) in zip(state.rounds[::-1][:_SAMPLE], pairwise(times), strict=False):
        if end - start > _ANOTHER_DAY:
            break
        if timedelta(0) <= end - start <= _LONGEST:
            samples.append(((end - start).total_seconds(), played.cards + _DEALING))
    if len(samples) < _FEWEST:
        return None
    median = sorted(seconds / work for seconds, work in samples)[len(samples) // 2]
    steady = [(seconds, work) for seconds, work in samples if seconds / work <= _BREAK * median]
    pace = sum(seconds for seconds, _work in steady) / sum(work for _seconds, work in steady)
    left = sum(cards + _DEALING for cards in state.sizes[len(state.rounds) :])
    return now + timedelta(seconds=round(pace * left))
