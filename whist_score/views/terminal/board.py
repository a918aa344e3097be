"""How to reach the live board: its address, and that address as a QR code."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from whist_score.i18n import _
from whist_score.views.terminal import layout
from whist_score.views.terminal.layout import Lines


def reach(lan: bool) -> str:
    if lan:
        return _("Anyone on this network who has the address can watch.")
    return _("Only this computer can open it.")


def address(url: str, with_code: bool, width: int) -> Lines:
    return [Text(url), *qr_code(url, width)] if with_code else [Text(url)]


def invitation(url: str, others: Sequence[str], lan: bool, width: int) -> Lines:
    lines = layout.paragraph(url, width, layout.STRONG) + qr_code(url, width)
    return lines + layout.paragraphs([reach(lan), *alternatives(others)], width)


def alternatives(others: Sequence[str]) -> list[str]:
    return [_("If phones cannot open it, try:"), *others] if others else []


def qr_code(url: str, width: int) -> Lines:
    """Nothing, where the code would not fit."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=2)]
    # Blocks draw the light squares, so the code also scans on a dark terminal without colour.
    lines = [
        "".join("█▀▄ "[2 * bool(upper) + bool(lower)] for upper, lower in zip(*pair, strict=True))
        for pair in zip_longest(rows[::2], rows[1::2], fillvalue=[1] * len(rows))
    ]
    return [Text(line, "bright_white on black") for line in lines] if len(rows) <= width else []
