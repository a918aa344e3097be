"""`python -m tests.tools.reference` writes docs/commands.md from the commands themselves."""

import os

os.environ["WHIST_LANG"] = "en"

import typer

from tests.support.commands import ROOT
from whist_score.cli import help as help_text
from whist_score.cli.app import GROUPS, app

PATH = ROOT / "docs" / "commands.md"
INTRO = """# Commands

Generated from the program by `python -m tests.tools.reference`. `whist COMMAND -h` gives the same
text. A bare `whist` shows the current game.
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
            ]
            usage = help_text.usage(command, f"whist {name}").removesuffix(" [OPTIONS]")
            parts += [f"### `{usage}`\n", command.help + "\n", _table(rows)]
            parts.append(f"```sh\n{command.epilog}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")
