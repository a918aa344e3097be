"""Which actions a typed word may mean."""

from whist_score.entry.action_table import ACTIONS, Action
from whist_score.text import folded, own_word


def matching_actions(typed: str) -> list[Action]:
    """Best first, whether or not they are allowed now."""
    starts = folded(typed).split()

    def is_among(names: str) -> bool:
        words = folded(names).split()
        return all(any(word.startswith(start) for word in words) for start in starts)

    by_name = [action for action in ACTIONS.values() if is_among(own_word(action.word))]
    by_purpose = [action for action in ACTIONS.values() if is_among(action.does)]
    return by_name + [action for action in by_purpose if action not in by_name]
