"""The bid-sum rule. Hints and refusals both come from here."""

from collections.abc import Sequence

from whist_score.rules.model import Rules


def bid_sum_applies(rules: Rules, cards: int) -> bool:
    return bool(rules.bid_sum_rule) and cards >= rules.bid_sum_rule


def forbidden_bid(rules: Rules, cards: int, players: int, bids: Sequence[int]) -> int | None:
    """The bid that would break the rule after `bids`. There is one only if it is the last."""
    left = cards - sum(bids)
    if len(bids) == players - 1 and left >= 0 and bid_sum_applies(rules, cards):
        return left
    return None


def breaks_bid_sum(rules: Rules, cards: int, players: int, bids: Sequence[int]) -> bool:
    return len(bids) == players and bids[-1] == forbidden_bid(rules, cards, players, bids[:-1])
