"""The start-up baseline: Typer, Rich and TinyDB imported, and one table printed."""

import rich.console
import rich.table
import tinydb
import typer


def show():
    table = rich.table.Table("library", "version")
    table.add_row("TinyDB", tinydb.__version__)
    rich.console.Console().print(table)


if __name__ == "__main__":
    typer.run(show)
