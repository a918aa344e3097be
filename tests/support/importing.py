"""Trying a sheet on `import`."""

from tests.support.commands import write
from tests.support.sheets import text, wide

SCORES_ALONE = wide("Round", "{r}", "{n}", "{p}")


def sheet(rows):
    return write("sheet.csv", text(rows))


def read(whist, name, *more):
    found = whist.json("import --dry-run", name, *more)
    return [game["totals"] for game in found["games"]], " ".join(found["notes"])


def beside(rows, heading, values):
    """With one more column. `values` is a list, or else the cells by row number."""
    cells = values if isinstance(values, dict) else dict(enumerate(values, 2))
    return [[*rows[0], heading], *([*r, str(cells.get(n, ""))] for n, r in enumerate(rows[1:], 2))]
