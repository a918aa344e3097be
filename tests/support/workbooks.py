"""Workbooks written as XML, since no library writes a million empty rows quickly."""

import re
import zipfile
from contextlib import chdir
from pathlib import Path

from tests.support.sheets import saved_as, workbook

WORKSHEET = "xl/worksheets/sheet1.xml"


def rewritten(path, part_name, change):
    """Puts one part of a workbook through `change`, which takes and gives its text."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part_name] = change(parts[part_name].decode()).encode()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def tall_xlsx(path, rows, empty_rows, empty_cells=0):
    """With formatted, empty rows before the last of `rows`, each of so many formatted cells."""
    last_row = len(rows) + empty_rows

    def empty_row(number):
        cells = "".join(f'<c r="{letter}{number}" s="0"/>' for letter in "ABCDEFGHIJ"[:empty_cells])
        opening = f'<row r="{number}" ht="20" customHeight="1"'
        return f"{opening}>{cells}</row>" if cells else f"{opening}/>"

    def spread(xml):
        above, tag, below = xml.partition(f'<row r="{len(rows)}"')
        moved = re.sub(rf'( r="[A-Z]*){len(rows)}"', rf'\g<1>{last_row}"', tag + below)
        return above + "".join(map(empty_row, range(len(rows), last_row))) + moved

    return rewritten(workbook(path, {"Sheet1": rows}), WORKSHEET, spread)


def ods_row(repeats=1, cells='<table:table-cell table:number-columns-repeated="16384"/>'):
    repeated = f' table:number-rows-repeated="{repeats}"' if repeats > 1 else ""
    return f"<table:table-row{repeated}>{cells}</table:table-row>"


def ods_with(path, rows, more_xml):
    """With the XML of more rows before the last of `rows`, in a file that ends with that one."""

    def spread(xml):
        *filled_rows, _empty_rows = re.finditer("<table:table-row.*?</table:table-row>", xml)
        last = filled_rows[-1]
        return xml[: last.start()] + more_xml + last[0] + xml[xml.index("</table:table>") :]

    with chdir(Path(path).parent):
        Path(saved_as("ods", rows)).replace(Path(path).name)
    return rewritten(path, "content.xml", spread)
