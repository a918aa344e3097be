"""Three data folders that change games and pass exports around, beside a model of who knows what.

The model gives every change a number, and remembers which of them each copy of a game has seen.
"""

import json
import os
import random
from itertools import count, permutations
from pathlib import Path
from typing import NamedTuple

from tests.support.commands import ROOT, Whist, random_round, stored, typed

NAMES = ["Ana", "Bia", "Caio", "Davi", "Eva"]
OLD = ROOT / "tests" / "formats" / "v3" / "versions"
# The changes that each export of format 3 holds. A rename is none.
OLD_FILES = {
    "early.json": "",
    "early.csv": "",
    "undone.json": "second",
    "adjusted.json": "second adjust",
    "renamed.json": "second adjust",
    "rival.json": "rival",
    "chose.json": "second adjust rival",
    "fixed.json": "second adjust fix",
    "fixed-back.json": "second adjust fix back",
    "late.json": "second adjust fix third",
}


class Copy(NamedTuple):
    """One game, in a folder or a file."""

    changes: frozenset
    scores: object  # By column, so that names play no part.


class File(NamedTuple):
    path: str
    games: dict  # Each one's Copy, by uid.


class Folders:
    def __init__(self, root, seed):
        self.root, self.random, self.whist = root, random.Random(seed), Whist()
        self.log, self.numbers = [], count(1)
        self.changes = {name: {} for name in "abc"}  # By uid.
        self.renamed, self.old = set(), set()  # Uids whose order the model leaves open.
        self.files = [*self._old_files()] if seed % 2 else []
        self.backups = {}
        self.go("a")

    def _old_files(self):
        for name in self.random.sample(sorted(OLD_FILES), 4):
            self.go(f"old {name}")
            self.whist("import", OLD / name)
            ((uid, document),) = self.documents().items()
            self.old.add(uid)
            copy = Copy(frozenset(OLD_FILES[name].split()), self.scores(document))
            yield File(str(OLD / name), {uid: copy})

    def go(self, name):
        self.here = name
        os.environ["WHIST_HOME"] = str(self.root / name)

    def run(self, line, *more):
        result = self.whist.run(line, *more)
        words = " ".join(map(str, [line, *more]))
        self.log.append(f"{self.here}: {words} → {result.exit_code} {result.stderr.strip()}")
        return result

    def documents(self):
        found = json.loads(self.whist("export --all"))["games"]
        by_uid = {document["setup"]["uid"]: document for document in found}
        assert len(by_uid) == len(found)
        return by_uid

    def scores(self, document):
        sheet = self.whist.json("sheet --game", document["game"])
        columns = [*document["totals"]]
        rounds = [
            [(played["bids"].get(name), (played["tricks"] or {}).get(name)) for name in columns]
            for played in sheet["rounds"]
        ]
        return document["state"], rounds, [*document["totals"].values()]

    def copies(self):
        known = self.changes[self.here]
        return {uid: Copy(known[uid], self.scores(game)) for uid, game in self.documents().items()}

    def a_game(self):
        """Its uid, id and players. A folder that has none starts one."""
        if not self.changes[self.here]:
            start_a_game(self)
        uid, document = self.random.choice([*self.documents().items()])
        return uid, document["game"], [*document["totals"]]

    def change(self, uid, game, *line):
        if self.run(*line, "--game", game).exit_code == 0:
            self.changes[self.here][uid] |= {next(self.numbers)}

    def export(self, path, *options):
        """None if it is refused."""
        copies = self.copies()
        if self.run("export --yes", path, *options).exit_code:
            return None
        if "--all" not in options:
            uid = next(uid for uid, game in self.documents().items() if game["game"] in options)
            copies = {uid: copies[uid]}
        return File(path, copies)

    def bring_in(self, file, answer=None):
        """Answers each question by itself, and checks what became of every game."""
        before, ids = self.copies(), {uid: game["game"] for uid, game in self.documents().items()}
        answers, files = {}, stored()
        while (result := self.run("import --json", file.path, *_keeping(answers))).exit_code:
            assert stored() == files
            question = json.loads(result.stdout or result.stderr)
            subject = _subject(question)
            assert subject not in answers
            answers[subject] = answer or self.random.choice(["stored", "incoming"])
        documents, known = self.documents(), self.changes[self.here]
        assert documents.keys() == before.keys() | file.games.keys()
        for uid, theirs in file.games.items():
            now = self.scores(documents[uid])
            ours = before.get(uid, theirs)
            known[uid] = ours.changes | theirs.changes
            if keep := answers.get(ids.get(uid)):
                self._check_the_answer(uid, ours, theirs, keep, now)
                known[uid] |= {next(self.numbers)}
            else:
                _check_nothing_was_lost(ours, theirs, now)
        return answers

    def _check_the_answer(self, uid, ours, theirs, keep, now):
        in_order = ours.changes <= theirs.changes or theirs.changes <= ours.changes
        assert not in_order or uid in self.renamed | self.old, "It asked needlessly."
        assert now == (ours if keep == "stored" else theirs).scores


def _keeping(answers):
    return [word for subject, keep in answers.items() for word in ("--keep", f"{subject}={keep}")]


def _subject(question):
    """The game or the name that it is about."""
    text = question["question"]
    if "is here in another version" in text:
        return text.split("Game ")[1].split()[0]
    return text.split(" into ")[0].split()[-1]


def _check_nothing_was_lost(ours, theirs, now):
    if ours.scores == theirs.scores:
        assert now == ours.scores
    elif theirs.changes <= ours.changes and ours.changes != theirs.changes:
        assert now == ours.scores, "An earlier version was taken."
    else:
        assert ours.changes < theirs.changes, "Both had changed, and it did not ask."
        assert now == theirs.scores, "A later version was skipped."


def start_a_game(club):
    known = club.documents().keys()
    club.run("new --rounds 1,2,1", *club.random.sample(NAMES, 3))
    for uid in club.documents().keys() - known:
        club.changes[club.here][uid] = frozenset()


def play_a_round(club):
    uid, game, _names = club.a_game()
    status = club.whist.json("status --game", game)
    if status["state"] == "playing":
        bids, tricks = random_round(club.random, status["cards"], 3)
        club.change(uid, game, "bid", *bids)
        club.change(uid, game, f"tricks {typed(tricks)}")


def adjust(club):
    uid, game, names = club.a_game()
    club.change(uid, game, "adjust", club.random.choice(names), next(club.numbers))


def correct_or_correct_back(club):
    uid, game, _names = club.a_game()
    club.change(uid, game, f"fix 1 tricks {club.random.choice(['1 0 0', '0 1 0'])}")


def undo_or_redo(club):
    uid, game, names = club.a_game()
    before = club.changes[club.here][uid]
    club.change(uid, game, club.random.choice(["undo", "undo", "redo"]))
    if {*club.documents()[uid]["totals"]} != {*names}:
        club.changes[club.here][uid] = before
        club.renamed.add(uid)


def recover(club):
    uid, game, _names = club.a_game()
    if uid not in club.renamed | club.old:
        club.change(uid, game, "recover 1")


def swap(club):
    uid, game, names = club.a_game()
    club.change(uid, game, "rename --swap", *club.random.sample(names, 2))


def rename(club):
    uid, game, names = club.a_game()
    club.run("rename --game", game, club.random.choice(names), f"Guest{next(club.numbers)}")
    club.renamed.add(uid)


def merge_or_unmerge(club):
    club.run(club.random.choice(["players merge Eva Evinha", "players unmerge Eva"]))
    club.renamed |= {uid for known in club.changes.values() for uid in known}


def change_a_season(club):
    club.run("league --save Liga --best", club.random.randint(1, 3))


def send_a_file(club):
    _uid, game, _names = club.a_game()
    form = club.random.choice(["json", "json", "csv", "xlsx"])
    which = club.random.choice([["--all"], ["--game", game]])
    club.files.append(club.export(f"{next(club.numbers)}.{form}", *which))


def take_a_file(club):
    """Late, twice, or back where it came from."""
    if club.files:
        club.bring_in(club.random.choice(club.files[-6:]))


def replace_the_own_backup(club):
    club.a_game()
    assert club.export(f"{club.here}.json", "--all"), "A folder could not replace its own backup."


def replace_the_shared_backup(club):
    club.a_game()
    if shared := club.backups.get("shared"):
        Path("before.json").write_bytes(Path(shared.path).read_bytes())
    if not (written := club.export("shared.json", "--all")):
        assert "whist import shared.json" in club.log[-1]
        club.bring_in(shared)
        written = club.export("shared.json", "--all")
        assert written, "The backup was brought in, and still could not be replaced."
    elif shared:
        before = club.whist("export --all")
        assert not club.bring_in(shared._replace(path="before.json"))
        assert club.whist("export --all") == before
    club.backups["shared"] = written


def exchange_everything(club):
    for _twice in range(2):
        for sender, taker in permutations(club.changes, 2):
            club.go(sender)
            file = club.export(f"{next(club.numbers)}.json", "--all")
            club.go(taker)
            club.bring_in(file, answer="incoming")


CHANGES = [play_a_round, play_a_round, adjust, correct_or_correct_back, undo_or_redo, undo_or_redo]
RARE = [start_a_game, recover, swap, rename, merge_or_unmerge, change_a_season]
BACKUPS = [replace_the_own_backup, replace_the_shared_backup]
STEPS = [*CHANGES, *RARE, *BACKUPS * 2, *[send_a_file, take_a_file] * 4]
