"""A set of rules in words."""

from collections.abc import Sequence

from whist_score.i18n import _, listed, n_cards, n_rounds
from whist_score.rules.hands import hand_sizes
from whist_score.rules.model import NO_TRUMP, Rules, Streak
from whist_score.rules.scoring import examples
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Cell, Lines
from whist_score.views.wording.entries import sizes_text
from whist_score.views.wording.marks import signed
from whist_score.views.wording.status import suit_name


def preset_list(presets: Sequence[Rules], width: int) -> Lines:
    items = [
        (rules.name, _("made {made}; missed {missed}").format(**rules.scoring._asdict()))
        for rules in presets
    ]
    hint = _("'whist rules NAME' explains one, and --toml prints it as a file to start from.")
    return layout.stacked(
        layout.definitions(items, width), layout.paragraph(hint, width, layout.QUIET)
    )


def explain(rules: Rules, players: int, width: int) -> Lines:
    sizes = hand_sizes(rules, players)
    hands = _("With {players} players, {rounds}: {sizes}").format(
        players=players,
        rounds=_("endless") if rules.endless else n_rounds(len(sizes)),
        sizes=sizes_text(sizes, rules.endless),
    )
    deck = _("{cards}, with {kept} kept back.")
    facts = [
        (_("Deck"), deck.format(cards=n_cards(rules.deck), kept=rules.keep_back)),
        (_("Hands"), hands),
        (_("Bids"), _bid_sum(rules)),
        (_("Blind"), _blind(rules)),
        (_("Trump"), _trump(rules)),
        (_("Bid made"), rules.scoring.made),
        (_("Zero made"), rules.scoring.made_zero),
        (_("Bid missed"), rules.scoring.missed),
    ]
    if rules.streak:
        facts.append((_("Streak"), _streak(rules.streak)))
    worked: list[list[Cell]] = [[_("Bid"), _("Won"), _("Points")]]
    worked += [
        [str(bid), str(tricks), signed(points)]
        for bid, tricks, points in examples(rules.scoring, max(sizes), players)
    ]
    intro = _("'diff' is how far the tricks are from the bid. For example, with {cards} each:")
    return layout.stacked(
        layout.paragraph(rules.name, width, layout.GOLD) + layout.definitions(facts, width),
        layout.paragraph(intro.format(cards=n_cards(max(sizes))), width)
        + layout.columns(worked, ">>>", width),
    )


def _bid_sum(rules: Rules) -> str:
    if rules.bid_sum_rule is False:
        return _("The bids may add up to anything.")
    if rules.bid_sum_rule is True:
        return _("The bids may not add up to the hand size. The dealer bids last.")
    sentence = _("From {cards} up, the bids may not add up to the hand size.")
    return sentence.format(cards=n_cards(rules.bid_sum_rule))


def _blind(rules: Rules) -> str:
    names: dict[str | int, str] = {
        "first": _("the first round"),
        "last": _("the last round"),
        "peak": _("the largest hand"),
    }
    marks = [names.get(mark) or _("round {round}").format(round=mark) for mark in rules.blind]
    return (
        _("Bid without looking in {rounds}.").format(rounds=listed(marks)) if marks else _("Never.")
    )


def _trump(rules: Rules) -> str:
    if isinstance(rules.trump, tuple):
        return _("In turn: {suits}.").format(suits=", ".join(map(suit_name, rules.trump)))
    return _("Never.") if rules.trump == NO_TRUMP else _("A card is turned after the deal.")


def _streak(streak: Streak) -> str:
    one_card = {
        "skip": _("One-card rounds are skipped."),
        "reset": _("A one-card round restarts the count."),
        "count": _("One-card rounds count."),
    }
    sentence = _("{length} made in a row: {bonus}. {length} missed in a row: {penalty}.").format(
        length=streak.length, bonus=signed(streak.bonus), penalty=signed(streak.penalty)
    )
    return f"{sentence} {one_card[streak.one_card_rounds]}"
