"""The sentences in the source. `python -m tests.tools.catalogue LANG` updates a catalogue."""

import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from whist_score.i18n import DOMAIN, LOCALES

SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
HEADER = """msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def template():
    found = Catalog()
    messages = extract_from_dir(LOCALES.parent, SOURCES, {"**.html": {"silent": "false"}})
    for _file, _line, message, _comments, context in messages:
        found.add(message, context=context)
    return found


def paths():
    return sorted(LOCALES.glob("*/LC_MESSAGES/*.po"))


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def compile_all():
    """An editable install compiles them only once, so the tests do it again."""
    for path in paths():
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, read(path))


def update(language):
    path = LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue = read(path) if path.exists() else Catalog(language)
    catalogue.update(template(), no_fuzzy_matching=True)
    with path.open("wb") as file:
        file.write(HEADER.format(language=language, plurals=catalogue.plural_forms).encode())
        write_po(file, catalogue, width=100, omit_header=True, ignore_obsolete=True)
    compile_all()
    print(path)


if __name__ == "__main__":
    update(sys.argv[1])
