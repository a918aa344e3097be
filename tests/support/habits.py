"""What some scorekeepers do to a sheet, none of which changes its game."""

import random

ROUND_AND_CARDS = (
    "{round} {r} ({c} {cards})",
    "{round} {r} - {c} {cards}",
    "{c} {cards} ({round} {r})",
    "R{r}: {c} {cards}",
)
ROUND_ALONE = "{round} {r}", "{round} {r} of {rounds}", "R{r}", "{r}."
CARDS_ALONE = "{c} {cards}", "{c} ♠", "{cards}: {c}"
STARS = "{}*", "{}*", "*{}", "{} (D)", "{}†"
REMARKS = (
    ["Break"],
    ["-----"],
    ["Pizza at 9"],
    ["Page 2"],
    ["", "half time"],
    ["Break", "tea and cake"],
    ["=====", "=====", "====="],
)
AROUND = ["Kept by the host"], ["Season 4, table 2"], ["Venue", "The Red Lion"], ["*****"]


class Habits:
    """Each is drawn for about one sheet in ten. `drawn` names those of this one."""

    KINDS = (
        "dealer's star",
        "marks for numbers",
        "labels in words",
        "newest first",
        "header again",
        "remark inside",
        "lines around",
    )

    def __init__(self, seed, words, fields, margin, is_packed, is_turned):
        self.rng = rng = random.Random(f"habits {seed}")
        self.drawn = {kind for kind in self.KINDS if rng.random() < 0.1}
        if is_turned:
            self.drawn -= {"header again", "remark inside"}
        if "newest first" in self.drawn and "r" not in margin and "s" not in fields:
            self.drawn.remove("newest first")  # Nothing could show it.
        self.words, self.fields, self.is_packed = words, fields, is_packed
        self.star, self.margin, self.labels = rng.choice(STARS), margin, {}
        if "labels in words" in self.drawn:
            if margin == "rc" and rng.random() < 0.7:
                self.margin, self.labels = "r", {"r": rng.choice(ROUND_AND_CARDS)}
            else:
                self.labels = {"r": rng.choice(ROUND_ALONE), "c": rng.choice(CARDS_ALONE)}
        self.break_before = None

    def as_written(self, rounds, state):
        """Each round is its margin, and a box for each name."""
        written = []
        for margin, boxes in rounds:
            if margin["r"] <= len(state.rounds):
                dealer = state.names[state.round(margin["r"]).dealer]
                boxes = {name: self._marked(box, name == dealer) for name, box in boxes.items()}
            written.append((self._labelled(margin, len(rounds)), boxes))
        if "newest first" in self.drawn:
            written.reverse()
        played = [margin for margin, boxes in written if next(iter(boxes.values()))["b"] != ""]
        self.break_before = self.rng.choice(played[1:])
        return written

    def lines_before(self, margin, header):
        """Those that stand inside the table, above the round with this margin."""
        lines = []
        if margin is self.break_before:
            if "remark inside" in self.drawn:
                lines.append(self.rng.choice(REMARKS))
            if "header again" in self.drawn:
                lines += header
        return lines

    def with_lines_around(self, rows):
        if "lines around" not in self.drawn:
            return rows
        above, below = self.rng.sample(AROUND, 2)
        return [above, [], *rows, below]

    def _labelled(self, margin, round_count):
        words = {"round": self.words["r"], "cards": self.words["c"].split()[-1].lower()}
        facts = margin | words | {"rounds": round_count}
        return margin | {key: label.format(**facts) for key, label in self.labels.items()}

    def _marked(self, box, deals):
        box = dict(box)
        if "marks for numbers" in self.drawn and not self.is_packed and "b" in self.fields:
            if box["b"] == box["t"]:
                box["t"] = "✓"
            elif box["p"] == 0:
                box["p"] = "✗"
        if "dealer's star" in self.drawn and deals:
            field = "b" if "b" in self.fields else self.fields[0]
            box[field] = self.star.format(box[field])
        return box
