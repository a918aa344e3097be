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
from whist_score.i18n import _, listed, n_cards, ngettext
from whist_score.imports.cells import row_name
from whist_score.imports.rebuild import Rebuilt
from whist_score.imports.roll import Roll
from whist_score.imports.rounds import Draft
from whist_score.imports.settings import Settings
from whist_score.rules.files import preset, preset_names
from whist_score.text import first_few

_SHOWN = 12


class Mismatch(NamedTuple):
    row: int
    kind: Part | Literal["score", "sheet"]
    text: str

    def __str__(self) -> str:
        return f"{row_name(self.row)}: {self.text}"


class _Written(NamedTuple):
    """A number in a score column, and the three things that it could stand for."""

    row: int
    round: int
    player: int
    value: int
    points: int
    running: int
    final: int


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
    return sorted(found, key=lambda each: each.row)


def fitting_presets(draft: Draft, roll: Roll, built: Rebuilt, found: list[Mismatch]) -> list[str]:
    """The presets that would clear most of the wrong scores or, if none is wrong, bid sums."""
    kinds = Counter(each.kind for each in found)
    kind: Part | Literal["score"] = "score" if kinds["score"] else Part.BIDS
    left: dict[str, tuple[int, int]] = {}
    if not kinds[kind]:
        return []
    for name in preset_names():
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
    after = {line.number: totals for line, totals in ledger(state) if isinstance(line, Round)}
    columns: dict[tuple[int, str], list[_Written]] = {}
    for deal, each in zip(draft.deals, state.rounds, strict=False):
        points = {play.player: play.points for play in each.plays}
        for line in deal.lines:
            player = players[roll.player(line)]
            meanings = points[player], after[each.number][player], state.totals[player]
            for column, (role, value) in enumerate(line.scores):
                if value is not None:
                    score = _Written(line.row, each.number, player, value, *meanings)
                    columns.setdefault((column, role), []).append(score)
    for (_column, role), written in columns.items():
        found += _wrong_scores(state, role, written)
    return found + list(_wrong_totals(state, draft, roll, players, after))


def _wrong_sum(played: Round, fault: Part) -> str:
    if fault == Part.TRICKS:
        return wrong_tricks(played)
    text = _("The bids of round {round} add up to the {cards} in hand.")
    return text.format(round=played.number, cards=n_cards(played.cards))


def _wrong_scores(state: State, role: str, written: list[_Written]) -> Iterator[Mismatch]:
    """A column holds points, running totals or final totals: whichever it disagrees with least."""
    likely = ("running", "points", "final") if role == "total" else ("points", "running", "final")
    meaning = min(likely, key=lambda each: len(_slips(written, each)))
    if meaning == "points":
        text = _("Round {round}: {name} has a score of {value}, but the rules give {right}.")
    else:
        text = _("Round {round}: {name} has a total of {value}, but the rules give {right}.")
    for slip in _slips(written, meaning):
        facts = {"round": slip.round, "name": state.names[slip.player], "value": slip.value}
        yield Mismatch(slip.row, "score", text.format(right=getattr(slip, meaning), **facts))


def _slips(written: list[_Written], meaning: str) -> list[_Written]:
    """A slip that a running total merely carries forward counts once."""
    slips, carried = [], dict[int, int]()
    for each in written:
        error = each.value - getattr(each, meaning)
        if error and (meaning != "running" or error != carried.get(each.player)):
            slips.append(each)
        carried[each.player] = error
    return slips


def _wrong_totals(
    state: State, draft: Draft, roll: Roll, players: list[int], after: dict[int, tuple[int, ...]]
) -> Iterator[Mismatch]:
    for line in draft.others:
        if line.kind == "total":
            player = players[roll.player(line)]
            # A row of totals part of the way down speaks for the rounds above it.
            above = sum(deal.row < line.row for deal in draft.deals)
            right = (after[above] if 0 < above < len(state.rounds) else state.totals)[player]
            for value in {value for _role, value in line.scores} - {right, state.totals[player]}:
                text = _("{name} has a total of {value}, but the rules give {right}.")
                name = state.names[player]
                yield Mismatch(line.row, "score", text.format(name=name, value=value, right=right))


def remarks(draft: Draft, game: Game) -> list[str]:
    state, found = game.state, []
    if rows := sorted({line.row for line in draft.others if line.kind == "unread"}):
        sentence = ngettext(
            "Row {rows} has no round to score, and is left out.",
            "Rows {rows} have no round to score, and are left out.",
            len(rows),
        )
        found.append(sentence.format(rows=first_few(rows, _SHOWN)))
    for player, name in enumerate(state.names):
        if absent := [each.number for each in state.rounds if player not in each.order]:
            if player in state.seats:
                remark = _("{name} sat out {count} of the rounds, first round {round}.")
            else:
                remark = _("{name} is not in the last round, and so counts as having left.")
            found.append(remark.format(name=name, count=len(absent), round=absent[0]))
    if state.bids:
        found.append(_("The last round has no tricks, so the game is unfinished."))
    return found


def report(mismatches: list[str], fits: list[str], settings: Settings, notes: list[str]) -> None:
    shown = mismatches[:_SHOWN]
    if more := len(mismatches) - len(shown):
        shown.append(ngettext("and {count} more.", "and {count} more.", more).format(count=more))
    if settings.force:
        notes += [_("Kept by --force: {mismatch}").format(mismatch=each) for each in shown]
        return
    hint = _("Correct the sheet, or add --force to keep its rounds and score them by the rules.")
    if fits:
        advice = _("It fits the rules of {presets} better: try --rules {preset}.")
        hint = advice.format(presets=listed(fits), preset=fits[0]) + " " + hint
    raise NeedsForce("\n  ".join([_("The sheet does not add up."), *shown]), hint)
