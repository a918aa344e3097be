"""Presets and rules files, explained."""

from functools import partial
from typing import Annotated

from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import PRESETS, AsJson, argument, flag, option
from whist_score.game.start import check_rules, check_table_size
from whist_score.i18n import _
from whist_score.rules.files import DEFAULT, preset, preset_names, rules_text
from whist_score.rules.model import Rules
from whist_score.store.rules_file import load_rules
from whist_score.views import data
from whist_score.views.terminal import rules as view


@command(
    _("List the presets, or explain one set of rules."),
    "whist rules",
    "whist rules romanian --players 5",
    "whist rules oh-hell --toml > ours.toml",
)
def rules(
    source: Annotated[
        str | None, argument("NAME|FILE", _("A preset or a rules file."), PRESETS)
    ] = None,
    players: Annotated[
        int | None,
        option("--players", "N", _("Work the examples for this many players. Default: 4.")),
    ] = None,
    toml: Annotated[bool, flag("--toml", _("Print the rules as a file to start from."))] = False,
    as_json: AsJson = False,
) -> None:
    if source is None and not toml:
        presets = [preset(name) for name in preset_names()]
        output.show(as_json, partial(data.presets, presets), partial(view.preset_list, presets))
        return
    found = load_rules(source or DEFAULT)
    table = _usual_table(found) if players is None else players
    check_table_size(table)
    check_rules(found, table, source or "")
    if toml:
        output.write(rules_text(found).encode())
    else:
        output.show(as_json, partial(data.rules, found, table), partial(view.explain, found, table))


def _usual_table(found: Rules) -> int:
    """Four players, or fewer where the deck cannot deal the listed hands to four."""
    largest = max(found.rounds) if isinstance(found.rounds, tuple) else 1
    return max(min((found.deck - found.keep_back) // largest, 4), 2)
