"""Trying a sheet on `import`."""

import json

from tests.support.commands import write
from tests.support.sheets import text, wide

SCORES_ALONE = wide("Round", "{r}", "{n}", "{p}")


def sheet(rows):
    return write("sheet.csv", text(rows))


def read(whist, name, *more):
    found = whist.json("import --dry-run --yes", name, *more)
    return [game["totals"] for game in found["games"]], " ".join(found["notes"])


def beside(rows, heading, values):
    """With one more column. `values` is a list, or else the cells by row number."""
    cells = values if isinstance(values, dict) else dict(enumerate(values, 2))
    return [[*rows[0], heading], *([*r, str(cells.get(n, ""))] for n, r in enumerate(rows[1:], 2))]


def asked(whist, name, *more):
    """The options of each choice, from an import that has to ask."""
    result = whist.run("import --json", name, *more)
    assert result.exit_code == 1, result.output
    return [choice["options"] for choice in json.loads(result.stdout)["choices"]]
