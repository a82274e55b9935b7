"""The table of formats."""

import importlib
import os
from typing import Literal, get_args

from pzlgrammar.engine import Format
from pzlgrammar.errors import PuzzleError
from pzlgrammar.words import listed

# The order settles ties in detection: the games' own formats, and then the more particular.
FormatName = Literal[
    "sudoku", "sumpuzzle", "kakuro", "sokoban", "scrabbler", "bridges", "shikaku", "grid", "ipuz",
    "json", "csv", "slc", "opensudoku", "puzzlink", "tatham", "pzprv3", "cgp", "gcg", "svg",
]  # fmt: skip

FORMATS: dict[str, Format] = {
    name: importlib.import_module(f"pzlgrammar.formats.{name}").FORMAT
    for name in get_args(FormatName)
}
READABLE = [format for format in FORMATS.values() if format.read]
WRITABLE = [format for format in FORMATS.values() if format.write]
GRAMMARS = [name for format in READABLE for name in format.transformers]


def named(name: str) -> Format:
    if name in FORMATS:
        return FORMATS[name]
    advice = f"choose {listed(FORMATS, 'or')}"
    if format := with_extension(name):
        advice = f"that is an extension of the format {format.name!r}"
        if (layout := format.extensions[name]) is not None:
            advice += f", which writes it in the layout {layout!r}"
    raise PuzzleError(f"there is no format {name!r}; {advice}")


def readable(name: str) -> Format:
    if not (format := named(name)).read:
        raise PuzzleError(f"{name} can be written, but not read")
    return format


def extension(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]


def by_extension(path: str, *, readable: bool = False) -> Format | None:
    format = with_extension(extension(path))
    return format if format and (format.read or not readable) else None


def with_extension(name: str) -> Format | None:
    return next((f for f in FORMATS.values() if name in (f.name, *f.extensions)), None)
