"""Stand-ins, each one cell wide, for characters that a terminal's encoding lacks."""

import codecs

from whist_score.text import unaccented

ERRORS = "whist-stand-in"

_STAND_INS = dict(zip("♠♥♦♣✓✗♛★▸·±→←↑↓…─│█▀▄", 'SHDCvxW$>-~><^v.-|#",', strict=True))
_STAND_INS |= dict(zip("━┃═░‹›▁▂▃▅▆▇", "=|=/<>__.:::", strict=True))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    plain = "+" if "┌" <= character <= "╰" else _STAND_INS.get(character, unaccented(character))
    return plain if plain.isascii() else "?", error.start + 1


codecs.register_error(ERRORS, _stand_in)
