"""Numbers and names large enough to be read from across the table."""

from functools import lru_cache
from itertools import zip_longest

# Five rows of dots each, from the top.
_DOTS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
    "_": "... ... ... ... ###",
    " ": ". . . . .",
    "+": "... .#. ### .#. ...",
    ".": ". . . . #",
    "'": "# # . . .",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
}
LARGEST = 6


def can_draw(text: str) -> bool:
    return all(character in _DOTS for character in text)


@lru_cache(maxsize=512)
def big(text: str, scale: int) -> tuple[str, ...]:
    """Each dot is `scale` cells wide and half as many high, which makes it square."""
    glyphs = [_DOTS[character].split() for character in text]
    rows = [".".join(row) for row in zip(*glyphs, strict=True) for _again in range(scale)]
    return tuple(
        "".join(
            " ▄▀█"[2 * (upper == "#") + (lower == "#")] * scale
            for upper, lower in zip_longest(*pair)
        )
        for pair in zip_longest(rows[::2], rows[1::2], fillvalue="")
    )
