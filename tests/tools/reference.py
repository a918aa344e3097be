"""`python -m tests.tools.reference` writes docs/commands.md, and the keys in docs/evening.md."""

import os

os.environ["WHIST_LANG"] = "en"

import re

import typer

from tests.support.commands import ROOT
from whist_score.cli import help as help_text
from whist_score.cli.app import GROUPS, app
from whist_score.cli.options import AS_JSON, GAME_ID
from whist_score.table.keymap import KEYS, YES

PATH = ROOT / "docs" / "commands.md"
INTRO = """# Commands

Generated from the program by `python -m tests.tools.reference`. `whist COMMAND -h` gives the same
text. A bare `whist` shows the current game.

A command on one game takes `--game ID`, to act on another than the current one. All but `play` and
`export` take `--json`.
"""


def _table(rows):
    lines = (
        f"| `{label}` | {text} |".replace("|FILE", "\\|FILE").replace("|tricks", "\\|tricks")
        for label, text in rows
    )
    return "\n".join(["| Argument or option | Meaning |", "|---|---|", *lines]) + "\n"


def reference():
    group = typer.main.get_command(app)
    parts = [INTRO, _table(help_text.parameters(group, "option"))]
    for heading, modules in GROUPS.items():
        parts.append(f"## {heading}\n")
        for name in (name for names in modules.values() for name in names):
            command = group.commands[name]
            rows = [
                row
                for kind in ("argument", "option")
                for row in help_text.parameters(command, kind)
                if row[1] not in (GAME_ID.help, AS_JSON.help)
            ]
            usage = help_text.usage(command, f"whist {name}").removesuffix(" [OPTIONS]")
            parts += [f"### `{usage}`\n", command.help + "\n", *[_table(rows)] * bool(rows)]
            parts.append(f"```sh\n{command.epilog}\n```\n")
    return "\n".join(parts)


def with_keys(page):
    """The page, with its table of keys made afresh."""
    rows = []
    for key in KEYS:
        does, word = (
            key.does[0].upper() + key.does[1:],
            f"`{key.word}`" if key.word and key is not YES else "",
        )
        rows.append(f"| {key.shown and f'`{key.shown}`'} | {does} | {word} |\n")
    heading = "| Key | Does | Its name |\n|---|---|---|\n"
    return re.sub(re.escape(heading) + r"(\|.*\n)*", lambda _table: heading + "".join(rows), page)


if __name__ == "__main__":
    evening = PATH.with_name("evening.md")
    evening.write_text(with_keys(evening.read_text(encoding="utf-8")), encoding="utf-8")
    PATH.write_text(reference(), encoding="utf-8")
