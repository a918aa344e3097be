"""Finding the rules that `--rules` names: a preset, or a file of the user's."""

import os

from whist_score.errors import InvalidInput, within
from whist_score.i18n import _
from whist_score.limits import MAX_RULES_KB
from whist_score.rules.files import parse_rules, preset, preset_names
from whist_score.rules.model import Rules
from whist_score.store.folder import unreadable, user_path
from whist_score.text import decode


def is_file(source: str) -> bool:
    """A preset's name always means the preset; "./wizard" means a file of that name."""
    if source.strip().lower() in preset_names():
        return False
    return any(mark in source for mark in "./\\") or os.path.exists(source)  # noqa: PTH110


def load_rules(source: str) -> Rules:
    if not is_file(source):
        return preset(source.strip().lower())
    path = user_path(source)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RULES_KB * 1024 + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    with within(source):
        return parse_rules(_text(content), path.stem)


def _text(content: bytes) -> str:
    if len(content) > MAX_RULES_KB * 1024:
        raise InvalidInput(_("A rules file may be at most {limit} KB."), limit=MAX_RULES_KB)
    try:
        return decode(content)
    except UnicodeDecodeError:
        raise InvalidInput(_("This is not a text file. Save it as UTF-8.")) from None
