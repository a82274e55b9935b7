"""The table of formats."""

import importlib
import os

from pzlgrammar.engine import Format
from pzlgrammar.errors import PuzzleError
from pzlgrammar.words import listed

# The order settles ties in detection: the games' own formats, and then the more particular.
_ROWS = """
    sudoku sumpuzzle kakuro sokoban scrabbler bridges shikaku
    grid ipuz json csv slc opensudoku puzzlink tatham pzprv3 cgp gcg svg
"""

FORMATS: dict[str, Format] = {
    name: importlib.import_module(f"pzlgrammar.formats.{name}").FORMAT for name in _ROWS.split()
}
READABLE = [format for format in FORMATS.values() if format.read]
WRITABLE = [format for format in FORMATS.values() if format.write]
GRAMMARS = [name for format in READABLE for name in format.transformers]


def named(name: str) -> Format:
    if name not in FORMATS:
        raise PuzzleError(f"there is no format {name!r}; choose {listed(FORMATS, 'or')}")
    return FORMATS[name]


def readable(name: str) -> Format:
    if not (format := named(name)).read:
        raise PuzzleError(f"{name} can be written, but not read")
    return format


def extension(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]


def by_extension(path: str, *, readable: bool = False) -> Format | None:
    formats = READABLE if readable else FORMATS.values()
    return next((f for f in formats if extension(path) in (f.name, *f.extensions)), None)


def grammars_called(name: str) -> list[str]:
    """The grammar of this name. A format's name and `_dialects` means all of its others."""
    format = FORMATS.get(name.removesuffix("_dialects"))
    if format and format.name != name:
        return [other for other in format.transformers if other != format.name]
    return [name] if name in GRAMMARS else []
