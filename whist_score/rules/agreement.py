"""Keys that contradict each other."""

from collections.abc import Iterator

from whist_score.errors import InvalidInput
from whist_score.i18n import _
from whist_score.rules.model import Rules


def check_agreement(rules: Rules) -> Rules:
    for one, other, why in _clashes(rules):
        cause = _("The keys {one} and {other} contradict each other: {why}.")
        raise InvalidInput(cause, one=one, other=other, why=why)
    return rules


def _clashes(rules: Rules) -> Iterator[tuple[str, str, str]]:
    if rules.bidding == "together" and rules.bid_sum_rule:
        yield "bidding", "bid_sum_rule", _("when all bid at once, nobody bids last")
