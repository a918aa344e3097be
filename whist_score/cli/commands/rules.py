"""Presets and rules files, explained."""

from functools import partial

from whist_score.cli import output
from whist_score.cli.command import command
from whist_score.cli.options import AS_JSON, PRESETS, flag, option, optional
from whist_score.cli.output import Reply
from whist_score.game.start import check_rules
from whist_score.i18n import _
from whist_score.rules.files import DEFAULT, preset, preset_names, rules_text
from whist_score.rules.hands import check_table_size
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
    source: str | None = optional("NAME|FILE", _("A preset or a rules file."), PRESETS),
    players: int | None = option(
        "--players", "N", _("Work the examples for this many players. Default: 4.")
    ),
    toml: bool = flag("--toml", _("Print the rules as a file to start from.")),
    as_json: bool = AS_JSON,
) -> None:
    if source is None and not toml:
        presets = [preset(name) for name in preset_names()]
        output.show(
            Reply(partial(data.presets, presets), partial(view.preset_list, presets)), as_json
        )
        return
    found = load_rules(source or DEFAULT)
    table = _usual_table(found) if players is None else players
    check_table_size(table)
    check_rules(found, table, source or "")
    if toml:
        output.write(rules_text(found).encode())
    else:
        output.show(
            Reply(partial(data.rules, found, table), partial(view.explain, found, table)), as_json
        )


def _usual_table(found: Rules) -> int:
    """Four players, or fewer where the deck cannot deal the listed hands to four."""
    largest = max(found.rounds) if isinstance(found.rounds, tuple) else 1
    return max(min((found.deck - found.keep_back) // largest, 4), 2)
