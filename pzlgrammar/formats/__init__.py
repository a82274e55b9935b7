"""The table of formats. A format's module is imported when it is first used.

Each module has `read(window)`, which gives events, and `write(job)`, which gives text.
"""

import importlib
import os
from functools import cached_property
from typing import Any

from pzlgrammar.errors import PuzzleError, WriteError
from pzlgrammar.formats import signs
from pzlgrammar.puzzles import GAMES
from pzlgrammar.words import listed


class Format:
    def __init__(
        self,
        name: str,
        summary: str,
        sign: signs.Sign | None,
        *,
        games: str = "",
        grammars: str = "",
        layouts: str = "",
        extensions: str = "",
        single: bool = False,
    ) -> None:
        self.name = name
        self.summary = summary
        self.is_readable = sign is not None
        self.sign = sign
        self.is_pzl = name in GAMES
        #: Whether any rectangle of digits may parse, so that parsing does not show the format.
        self.is_digit_rectangle = name in ("bridges", "shikaku")
        self.games = games.split() or [name]
        self.grammars = grammars.split()
        self.layouts = layouts.split()
        self.extensions = [name, *extensions.split()]
        #: Whether a file holds exactly one puzzle.
        self.single = single

    @cached_property
    def module(self) -> Any:
        return importlib.import_module(f"{__name__}.{self.name}")

    def require_layout(self, layout: str | None) -> None:
        if layout is not None and layout not in self.layouts:
            choices = f"choose {listed(self.layouts, 'or')}" if self.layouts else "it has none"
            raise WriteError(f"{self.name} has no layout {layout!r}; {choices}")


_ALL_GAMES = " ".join(GAMES)
_SUDOKU_LAYOUTS = (
    "rows line sdk bars spaced framed marked candidates candidates-line candidates-boxed"
)

# fmt: off
_TABLE = (
    Format("sudoku", "pzl's ten layouts, and other programs' text files", signs.sudoku,
           grammars="sudoku sudoku_dialects", layouts=_SUDOKU_LAYOUTS,
           extensions="sdk ss sdm sdx sku"),
    Format("sumpuzzle", "pzl's six lines of equations", signs.sumpuzzle,
           grammars="sumpuzzle", single=True),
    Format("kakuro", "pzl's rows of sums and stars", signs.kakuro,
           grammars="kakuro", single=True),
    Format("sokoban", "pzl's level sets, and other programs' text files", signs.sokoban,
           grammars="sokoban sokoban_dialects run_lengths", layouts="pzl sok",
           extensions="sok xsb"),
    Format("scrabbler", "pzl's saved word games", signs.scrabbler,
           grammars="scrabbler", single=True),
    Format("bridges", "pzl's rows of digits", signs.bridges,
           grammars="bridges", single=True),
    Format("shikaku", "pzl's rows of digits and backslash numbers", signs.shikaku,
           grammars="shikaku", single=True),
    Format("ipuz", "the open JSON format for puzzles", signs.ipuz,
           games="sudoku", single=True),
    Format("json", "one object a line; loses nothing", signs.json,
           games=_ALL_GAMES, extensions="jsonl"),
    Format("csv", "tables, with a puzzle a row or a cell a field", signs.csv,
           games="sudoku", layouts="puzzles cells", extensions="tsv"),
    Format("slc", "Sokoban level collections in XML", signs.slc,
           games="sokoban"),
    Format("opensudoku", "the OpenSudoku app's XML", signs.opensudoku,
           games="sudoku"),
    Format("puzzlink", "puzz.link and pzv.jp URLs", signs.puzzlink,
           games="sudoku kakuro bridges shikaku", grammars="puzzlink"),
    Format("tatham", "game IDs of Simon Tatham's puzzles", signs.tatham,
           games="sudoku bridges shikaku", grammars="tatham"),
    Format("cgp", "crossword game positions", signs.cgp,
           games="scrabbler", grammars="cgp"),
    Format("svg", "a picture to print", None,
           games=_ALL_GAMES),
)
# fmt: on

FORMATS = {format.name: format for format in _TABLE}
READABLE = [format for format in _TABLE if format.is_readable]


def named(name: str) -> Format:
    if name not in FORMATS:
        raise PuzzleError(f"there is no format {name!r}; choose {listed(FORMATS, 'or')}")
    return FORMATS[name]


def readable(name: str) -> Format:
    if not (format := named(name)).is_readable:
        raise PuzzleError(f"{name} can be written, but not read")
    return format


def by_extension(path: str, *, readable: bool = False) -> Format | None:
    extension = os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]
    formats = READABLE if readable else _TABLE
    return next((format for format in formats if extension in format.extensions), None)
