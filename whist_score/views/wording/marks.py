"""The marks that carry meaning without colour, and how numbers are written."""

MADE, MISSED, CROWN, DEALER, FORCED, AWARD, BLIND = "✓", "✗", "♛", "*", "!", "★", "?"
WRITTEN, SECRET, FOREHEAD = "=", "●", "^"
BONUS, BONUS_LOST, LIFE, NO_LIFE = "▲", "△", "♥", "♡"
ENTER = "↵"  # After a letter, which acts only with it.


def signed(points: int) -> str:
    return f"{points:+d}" if points else "0"


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"
