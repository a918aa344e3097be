"""Where a sheet disagrees with the rules: its sums, its scores and its totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from whist_score.errors import NeedsForce, WhistError
from whist_score.game.actions import wrong_tricks
from whist_score.game.events import Part
from whist_score.game.journal import Game
from whist_score.game.replay import rescored
from whist_score.game.scoresheet import ledger
from whist_score.game.state import Round, State
from whist_score.i18n import _, n_cards, ngettext
from whist_score.imports.cells import Assumed, Upright, row_name
from whist_score.imports.rebuild import Rebuilt
from whist_score.imports.records import Line
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Draft
from whist_score.imports.settings import Settings
from whist_score.imports.telltales import Sample, score_role
from whist_score.imports.tricks import better_rules, likely_presets
from whist_score.rules.files import preset
from whist_score.text import first_few

_SHOWN = 12
WRONG_TOTAL = _("{name} has a total of {value}, but the rules give {right}.")


class Mismatch(NamedTuple):
    row: int
    kind: Part | Literal["score", "sheet"]
    text: str
    worksheet: str = ""  # As an error names it.
    as_written: bool = False  # Whether its game is.

    def __str__(self) -> str:
        return f"{', '.join(filter(None, [self.worksheet, row_name(self.row)]))}: {self.text}"


class Score(NamedTuple):
    """A number in a score column, and the things that it could stand for."""

    line: Line
    round: int
    player: int
    value: int
    points: int
    with_bonus: int
    running: int
    without_bonuses: int  # The running total, less the columns of bonuses.
    final: int
    bare: int  # The round's points, less the bonus that is part of them.


_PER_ROUND, _RUNNING = ("points", "with_bonus", "bare"), ("running", "without_bonuses")


def audit(draft: Draft, roll: Roll, built: Rebuilt, forced: Sequence[int]) -> list[Mismatch]:
    """Rounds in `forced` were kept on purpose before the sheet was exported."""
    found = _against(built.game.state, draft, roll, built.players, forced)
    numbers = [0, *(deal.number for deal in draft.deals)]
    for before, deal in zip(numbers, draft.deals, strict=False):
        if before is not None and deal.number and deal.number > before + 1:
            text = _("Round {round} is missing.").format(round=before + 1)
            found.append(Mismatch(deal.row, "sheet", text))
    for name, other in roll.look_alikes():
        row = next(
            e.row for d in draft.deals for e in d.lines if roll.names[roll.player(e)] == name
        )
        text = _("{name} and {other} never share a round, and may be one player.")
        found.append(Mismatch(row, "sheet", text.format(name=name, other=other)))
    kept = all(deal.as_written for deal in draft.deals)
    return sorted((each._replace(as_written=kept) for each in found), key=lambda each: each.row)


def fitting_presets(draft: Draft, roll: Roll, built: Rebuilt, found: list[Mismatch]) -> list[str]:
    """The presets that would clear most of the wrong scores or, if none is wrong, bid sums."""
    kinds = Counter(each.kind for each in found)
    kind: Part | Literal["score"] = "score" if kinds["score"] else Part.BIDS
    left: dict[str, tuple[int, int]] = {}
    if not kinds[kind] or built.game.state.as_written:
        return []
    for name in likely_presets(draft):
        with suppress(WhistError):
            state = rescored(built.game.state, preset(name))
            others = Counter(each.kind for each in _against(state, draft, roll, built.players, ()))
            if 3 * others[kind] < kinds[kind] and others["score"] <= kinds["score"]:
                left[name] = others["score"], others[Part.BIDS]
    return [name for name, count in left.items() if count == min(left.values())]


def _against(
    state: State, draft: Draft, roll: Roll, players: list[int], forced: Sequence[int]
) -> list[Mismatch]:
    found = [
        Mismatch(deal.row, fault, _wrong_sum(each, fault))
        for deal, each in zip(draft.deals, map(state.round, range(1, state.begun + 1)), strict=True)
        for fault in each.faults(state.rules)
        if each.number not in forced
    ]
    for (_column, role), written in score_columns(state, draft, roll, players).items():
        found += _wrong_scores(state, role, written)
    return found + list(_wrong_totals(state, draft, roll, players))


def score_columns(
    state: State, draft: Draft, roll: Roll, players: list[int]
) -> dict[tuple[int, str], list[Score]]:
    """By each column's place among a player's, and its role."""
    after, bonuses = _totals_after(state), Counter[int]()
    columns: dict[tuple[int, str], list[Score]] = {}
    for deal, each in zip(draft.deals, state.rounds, strict=False):
        plays = {play.player: play for play in each.plays}
        for line in deal.lines:
            player = players[roll.player(line)]
            bonus, play = line.bonus, plays[player]
            counted = play.bonus_counted
            bonuses[player] += bonus + counted
            gained, running = play.points, after[each.number][player] + bonus
            meanings = gained, gained + bonus, running, running - bonuses[player]
            meanings_too = state.totals[player], gained - counted
            for column, (role, value) in enumerate(line.scores):
                if value is not None:
                    score = Score(line, each.number, player, value, *meanings, *meanings_too)
                    columns.setdefault((column, role), []).append(score)
    return columns


def _totals_after(state: State) -> dict[int, tuple[int, ...]]:
    return {line.number: totals for line, totals in ledger(state) if isinstance(line, Round)}


def _wrong_sum(played: Round, fault: Part) -> str:
    if fault == Part.TRICKS:
        return wrong_tricks(played)
    text = _("The bids of round {round} add up to the {cards} in hand.")
    return text.format(round=played.number, cards=n_cards(played.cards))


def _wrong_scores(state: State, role: str, written: list[Score]) -> Iterator[Mismatch]:
    """A column means what it disagrees with least; or, if it fits nothing, what it looks like."""
    likely = (*_RUNNING, *_PER_ROUND) if role == "total" else (*_PER_ROUND, *_RUNNING)
    slips = {}
    for meaning in (*likely, "final"):
        if not (found := _slips(written, meaning)):
            return
        slips[meaning] = found
    if 4 * min(map(len, slips.values())) > len(written):
        kind = _RUNNING if (score_role(_series(state, written)) or role) == "total" else _PER_ROUND
        slips = {meaning: slips[meaning] for meaning in kind}
    meaning = min(slips, key=lambda each: len(slips[each]))
    for slip in slips[meaning]:
        if state.rounds[slip.round - 1].as_written:
            text = _("Round {round}: {name} has {value}, but the other scores make it {right}.")
        elif meaning in _PER_ROUND:
            text = _("Round {round}: {name} has a score of {value}, but the rules give {right}.")
        else:
            text = _("Round {round}: {name} has a total of {value}, but the rules give {right}.")
        facts = {"round": slip.round, "name": state.names[slip.player], "value": slip.value}
        yield Mismatch(slip.line.row, "score", text.format(right=getattr(slip, meaning), **facts))


def _series(state: State, written: list[Score]) -> list[list[Sample]]:
    series: list[list[Sample]] = [[] for _name in state.names]
    for each in written:
        series[each.player].append(Sample(each.line.bid or 0, each.line.tricks or 0, each.value))
    return series


def _slips(written: list[Score], meaning: str) -> list[Score]:
    """A slip that a running total merely carries forward counts once."""
    slips, carried = [], dict[int, int]()
    for each in written:
        error = each.value - getattr(each, meaning)
        if error and (meaning not in _RUNNING or error != carried.get(each.player)):
            slips.append(each)
        carried[each.player] = error
    return slips


def _wrong_totals(state: State, draft: Draft, roll: Roll, players: list[int]) -> Iterator[Mismatch]:
    stated = [line for line in draft.others if line.kind in ("total", "final") and draft.deals]
    after = _totals_after(state) if stated else {}
    changes = [line for line in draft.others if line.kind == "adjust"]
    text = WRONG_TOTAL
    if state.as_written:
        text = _("{name} has a total of {value}, but the rounds add up to {right}.")
    for line in stated:
        player = players[roll.player(line)]
        # A row of totals part of the way down speaks for the rounds above it.
        above = sum(deal.row < line.row for deal in draft.deals)
        right = (after[above] if 0 < above < len(state.rounds) else state.totals)[player]
        values = {value for _role, value in line.scores}
        # Beside a column of bonuses, the points may be summed without them.
        bonuses = sum(e.points for own in draft.plays if own.name == line.name for e in own.changes)
        plays = (play for each in state.rounds for play in each.plays if play.player == player)
        bonuses += sum(play.bonus_counted for play in plays)
        fitting = {right, state.totals[player], state.totals[player] - bonuses}
        if above in after:  # It may stand above or below a row of penalties.
            since = range(draft.deals[above - 1].row, line.row)
            own = (each for each in changes if each.row in since and each.name == line.name)
            fitting.add(after[above][player] + sum(each.score or 0 for each in own))
        for value in values - fitting:
            name = state.names[player]
            yield Mismatch(line.row, "score", text.format(name=name, value=value, right=right))


def remarks(draft: Draft, game: Game) -> list[str]:
    state, found = game.state, []
    unread = {line.row for line in draft.others if line.kind == "unread"}
    if rows := [row.letters if isinstance(row, Upright) else row for row in sorted(unread)]:
        sentence = ngettext(
            "Row {rows} has no round to score, and is left out.",
            "Rows {rows} have no round to score, and are left out.",
            len(rows),
        )
        found.append(sentence.format(rows=first_few(rows, _SHOWN)))
    for player, name in enumerate(state.names):
        in_it = state.rounds[: state.out.get(player)]
        if absent := [each.number for each in in_it if player not in each.order]:
            if player in state.ranked:
                remark = _("{name} sat out {count} of the rounds, first round {round}.")
            else:
                remark = _("{name} is not in the last round, and so counts as having left.")
            found.append(remark.format(name=name, count=len(absent), round=absent[0]))
    if any(line.changes or line.won_bonus for line in draft.plays):
        found.append(_("Bonuses, penalties and starting scores in their own columns are counted."))
    if state.only_totals:
        found.append(_("With no rounds, the final totals are kept as written."))
    if state.bids:
        found.append(_("The last round has no tricks, so the game is unfinished."))
    return found


def report(
    mismatches: list[Mismatch], fits: list[str], settings: Settings, notes: list[str]
) -> None:
    shown = [*map(str, mismatches[:_SHOWN])]
    if more := len(mismatches) - len(shown):
        shown.append(ngettext("and {count} more.", "and {count} more.", more).format(count=more))
    if settings.force:
        notes += [_("Kept by --force: {mismatch}").format(mismatch=each) for each in shown]
        return
    hints = [better_rules(fits)]
    if all(each.as_written for each in mismatches):
        hints.append(_("Correct the sheet, or add --force to go by its rounds."))
    else:
        hints.append(
            _("Correct the sheet, or add --force to keep its rounds and score them by the rules.")
        )
    if any(each.kind == "score" and not each.as_written for each in mismatches):
        hints.append(_("--as-written keeps the sheet's own points instead."))
    assumed = [*dict.fromkeys(note for note in notes if isinstance(note, Assumed))][:_SHOWN]
    cause = "\n  ".join([_("The sheet does not add up."), *shown])
    raise NeedsForce("\n".join([cause, *assumed]), " ".join(filter(None, hints)))
