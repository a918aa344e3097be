"""A club night as a plain list of who sat where, and the mishaps of a real one.

It imports nothing of the program's. The draw is the program's, and is only checked.
"""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction

from tests.support.commands import Whist, stored, typed

ROUNDS = 30  # More than any table gets to play. Each has two cards, and everyone bids 0.


@dataclass
class Sheet:
    """One table's game. People are numbers."""

    seated: list
    totals: dict
    played: set = field(default_factory=set)  # Who has had a round.
    left: list = field(default_factory=list)
    requests: list = field(default_factory=list)  # ("join" or "leave", person), in mid-round.
    in_mid_round: bool = False
    rounds: int = 0
    state: str = "playing"
    came_after: dict = field(default_factory=dict)  # How many rounds a latecomer missed.
    on_paper: bool = False
    renamed: tuple = ()  # By its last entry: who, from what, and to what.

    def after_the_round(self):
        sheet = deepcopy(self)
        for request, person in self.requests:
            sheet.change(request, person)
        sheet.requests = []
        return sheet

    def change(self, request, person):
        goes_from, goes_to = (self.left, self.seated)[:: 1 if request == "join" else -1]
        if person in goes_from:
            goes_from.remove(person)
        goes_to.append(person)
        self.totals.setdefault(person, 0)
        self.came_after.setdefault(person, self.rounds)

    def holds(self):
        waiting = [person for request, person in self.requests if request == "join"]
        if self.state == "abandoned":
            return set()
        return {*self.seated, *(waiting if self.state == "playing" else ())}

    def has_a_line(self, person):
        maybe_played = self.on_paper and self.came_after[person] == self.rounds
        return person in self.seated or person in self.played or maybe_played


@dataclass
class Table:
    game: str
    sheet: Sheet
    earlier: list = field(default_factory=list)
    undone: list = field(default_factory=list)
    deleted: bool = False
    ever_scored: bool = False


class Night:
    def __init__(self, players, seed):
        self.random, self.whist, self.log = random.Random(seed), Whist(), []
        self.names, self.sittings = [f"P{number}" for number in range(players)], []
        self.spellings = 0
        self.chosen_tables = self.random.choice([None, None, players // 3])
        option = f"--tables {self.chosen_tables}" if self.chosen_tables else ""
        assert self.runs(f"night {' '.join(self.names)} --rounds {'2,' * ROUNDS} {option}")
        self.take_the_draw(range(players))

    def runs(self, line):
        """Whether the command is taken. One that is refused must change nothing."""
        self.log.append(line)
        before, result = stored(), self.whist.run(line)
        assert result.exit_code in (0, 1), result.stderr
        assert result.exit_code == 0 or stored() == before
        return result.exit_code == 0

    def take_the_draw(self, people):
        tables = []
        for drawn in self.whist.json("night")["tables"]:
            seated = [*map(self.names.index, drawn["players"])]
            nothing = dict.fromkeys(seated, 0)
            tables.append(Table(drawn["game"], Sheet(seated, nothing, came_after={**nothing})))
        assert sorted(person for table in tables for person in table.sheet.seated) == sorted(people)
        most = len(people) // 2
        usual = -(-len(people) // 5)
        fewest = -(-len(people) // 12)
        assert len(tables) == max(min(self.chosen_tables or usual, most), fewest)
        self.sittings.append(tables)

    def newcomer(self):
        self.names.append(f"P{len(self.names)}")
        return len(self.names) - 1

    def any_table(self):
        """Mostly of the latest sitting."""
        sitting = self.random.choice([*self.sittings, *self.sittings[-1:] * 8])
        return self.random.choice([table for table in sitting if not table.deleted])

    def is_allowed(self, table, sheet):
        (sitting,) = (tables for tables in self.sittings if any(one is table for one in tables))
        others = (other for other in sitting if other is not table and not other.deleted)
        return not any(sheet.holds() & other.sheet.holds() for other in others)

    def enter(self, table, line, sheet, renamed=()):
        """The command, which gives this sheet unless that seats somebody twice."""
        allowed = self.is_allowed(table, sheet)
        assert self.runs(f"{line} --game {table.game}") == allowed
        if allowed:
            sheet.renamed = renamed
            table.earlier.append(table.sheet)
            table.sheet, table.undone = sheet, []
            table.ever_scored = table.ever_scored or sheet.rounds > 0

    def present(self):
        tables = self.sittings[-1]
        return {person for table in tables for person in table.sheet.after_the_round().seated}

    def points(self):
        earned = {}
        for tables in self.sittings:
            sheets = [table.sheet for table in tables if not table.deleted]
            for sheet in (sheet for sheet in sheets if sheet.state == "finished"):
                left = [person for person in sheet.left if counts_at(sheet, sheets, person)]
                for person, points in placed(sheet, left).items():
                    earned[self.names[person]] = earned.get(self.names[person], 0) + points
        return earned

    def check(self):
        night = self.whist.json("night")
        sittings = [*night["earlier"], night]
        for shown, tables in zip(sittings, self.sittings, strict=True):
            kept = [table for table in tables if not table.deleted]
            assert [
                (table["game"], table["state"], {*table["players"]}) for table in shown["tables"]
            ] == [
                (table.game, table.sheet.state, {self.names[who] for who in table.sheet.seated})
                for table in kept
            ]
        earned = {row["name"]: Fraction(row["exact"]) for row in night["players"] if row["games"]}
        assert earned == self.points()
        assert all(row["games"] <= len(self.sittings) for row in night["players"])
        if earned:
            assert self.whist.json("league --date today")["players"] == night["players"]


def counts_at(sheet, sitting, person):
    """One who left counts there, unless they have a better claim at another table."""

    def claim(table):
        return person in table.seated, person in table.played

    visited = [
        table
        for table in sitting
        if table.state != "abandoned" and person in table.totals and table.has_a_line(person)
    ]
    return any(table is sheet for table in visited) and max(visited, key=claim) is sheet


def placed(sheet, left):
    """12 points down to 0, with those who left last, and equals sharing."""
    merit = {person: (1, sheet.totals[person]) for person in sheet.seated}
    merit |= dict.fromkeys(left, (0, 0))
    beaten = {
        person: sum(Fraction(1 + (own > other) - (own < other), 2) for other in merit.values())
        for person, own in merit.items()
    }
    return {who: 12 * (count - Fraction(1, 2)) / (len(merit) - 1) for who, count in beaten.items()}


def bid(night):
    table = night.any_table()
    if table.sheet.state == "playing" and not table.sheet.in_mid_round:
        sheet = deepcopy(table.sheet)
        sheet.in_mid_round = True
        night.enter(table, f"bid {typed([0] * len(sheet.seated))}", sheet)


def score(night):
    table = night.any_table()
    if table.sheet.state == "playing" and table.sheet.in_mid_round:
        sheet = deepcopy(table.sheet)
        taker = night.random.choice(sheet.seated)
        for person in sheet.seated:
            sheet.totals[person] += -4 if person == taker else 2
        sheet.played |= {*sheet.seated}
        sheet.rounds, sheet.in_mid_round = sheet.rounds + 1, False
        night.enter(table, f"tricks {night.names[taker]}=2", sheet.after_the_round())


def join(night):
    """A latecomer, or anybody at all."""
    table = night.any_table()
    is_new = night.random.random() < 0.3
    person = night.newcomer() if is_new else night.random.randrange(len(night.names))
    coming = table.sheet.after_the_round()
    if table.sheet.state == "playing" and person not in coming.seated and len(coming.seated) < 8:
        _request(night, table, "join", person)


def leave(night):
    table = night.any_table()
    coming = table.sheet.after_the_round()
    if table.sheet.state == "playing" and len(coming.seated) > 2:
        _request(night, table, "leave", night.random.choice(coming.seated))


def _request(night, table, request, person):
    sheet = deepcopy(table.sheet)
    if sheet.in_mid_round:
        sheet.requests.append((request, person))
    else:
        sheet.change(request, person)
    night.enter(table, f"{request} {night.names[person]}", sheet)


def end(night, table=None):
    table = table or night.any_table()
    if table.sheet.state != "playing":
        return
    sheet = deepcopy(table.sheet)
    way = night.random.choice(["abandon", "paper", "paper", "end" if sheet.rounds else "paper"])
    goes_on_without = way == "paper" and any(request == "leave" for request, _ in sheet.requests)
    if goes_on_without:
        sheet = sheet.after_the_round()
        sheet.in_mid_round, sheet.renamed = False, ()
    cleared = deepcopy(sheet)
    sheet.state, sheet.in_mid_round = "abandoned" if way == "abandon" else "finished", False
    if way == "paper":
        sheet.on_paper = True
        sheet.totals |= {person: night.random.randrange(4) for person in sheet.seated}
        pairs = (f"{night.names[person]}={sheet.totals[person]}" for person in sheet.seated)
        way = f"end --totals {','.join(pairs)}"
    night.enter(table, way, sheet)
    if goes_on_without:
        table.earlier.append(cleared)  # It takes two entries.


def rename(night):
    """To a new spelling, or to the name of somebody else who has a seat."""
    table = night.any_table()
    person = night.random.choice(table.sheet.seated)
    old, taken = night.names[person], night.random.choice(night.any_table().sheet.seated)
    if taken != person and night.random.random() < 0.3:
        assert not night.runs(f"rename {old} {night.names[taken]} --game {table.game}")
        return
    night.spellings += 1
    new = f"P{person}x{night.spellings}"
    night.enter(table, f"rename {old} {new}", deepcopy(table.sheet), (person, old, new))
    night.names[person] = new


def undo(night):
    table = night.any_table()
    if table.earlier:
        _step_through(night, table, "undo", table.earlier, table.undone)


def redo(night):
    table = night.any_table()
    if table.undone:
        _step_through(night, table, "redo", table.undone, table.earlier)


def _step_through(night, table, word, source, target):
    """A rename that another has followed is left alone, since then either name could be meant."""
    renamed = (table.sheet if word == "undo" else source[-1]).renamed
    if renamed:
        person, *names = renamed
        before, after = names[::-1] if word == "undo" else names
        if night.names[person] != before:
            return
    allowed = night.is_allowed(table, source[-1])
    assert night.runs(f"{word} --game {table.game}") == allowed
    if allowed:
        target.append(table.sheet)
        table.sheet = source.pop()
        if renamed:
            night.names[person] = after


def next_sitting(night):
    tables = [table for tables in night.sittings for table in tables if not table.deleted]
    if any(table.sheet.state == "playing" for table in tables):
        assert not night.runs("night --next")
        for table in tables:
            end(night, table)
    present = night.present()
    gone = night.random.sample(sorted(present), night.random.randrange(2))
    come = [night.newcomer() for _arrival in range(night.random.randrange(3))]
    options = [f"--drop {night.names[person]}" for person in gone]
    options += [f"--add {night.names[person]}" for person in come]
    if len(present) - len(gone) + len(come) >= 2:
        assert night.runs(f"night --next {' '.join(options)}")
        night.take_the_draw([*(present - {*gone}), *come])


def take_back_the_draw(night):
    tables = [table for table in night.sittings[-1] if not table.deleted]
    if len(night.sittings) > 1:
        sheets = [table.sheet for table in tables]
        begun = any(sheet.in_mid_round or sheet.on_paper for sheet in sheets)
        allowed = not (begun or any(table.ever_scored for table in tables))
        assert night.runs("night --undo") == allowed
        if allowed:
            night.sittings.pop()


def play_a_side_game(night):
    assert night.runs(f"new {night.random.choice(night.names)} Guest")
    assert night.random.random() < 0.5 or night.runs("end --totals 5,3")


def delete_or_recover(night):
    tables = night.sittings[-1]
    table = night.random.choice(tables)
    if table.deleted:
        allowed = night.is_allowed(table, table.sheet)
        assert night.runs(f"recover --game {table.game}") == allowed
        table.deleted = not allowed
    elif sum(not other.deleted for other in tables) > 1:
        assert night.runs(f"delete {table.game} --yes")
        table.deleted = True


STEPS = [
    *[bid, score, join, undo] * 4,
    *[leave, end, rename, redo] * 2,
    next_sitting,
    take_back_the_draw,
    play_a_side_game,
    delete_or_recover,
]
