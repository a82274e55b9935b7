"""Read, check and write puzzle files. The names in `__all__` are the whole public interface."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pzlgrammar.errors import ParseError, PuzzleError, PuzzleWarning, WriteError
    from pzlgrammar.puzzles import from_dict
    from pzlgrammar.puzzles.base import Problem, Puzzle
    from pzlgrammar.puzzles.bridges import Bridges
    from pzlgrammar.puzzles.collection import Collection
    from pzlgrammar.puzzles.grid import Grid
    from pzlgrammar.puzzles.kakuro import Clue, Kakuro, KakuroCell, Run
    from pzlgrammar.puzzles.scrabbler import Scrabbler
    from pzlgrammar.puzzles.shikaku import Shikaku
    from pzlgrammar.puzzles.sokoban import Sokoban, Solution
    from pzlgrammar.puzzles.sudoku import Sudoku
    from pzlgrammar.puzzles.sumpuzzle import Equation, SumPuzzle
    from pzlgrammar.reading.arrays import load_array
    from pzlgrammar.reading.load import detect, grammar, parse_tree
    from pzlgrammar.reading.stream import PuzzleIterator
    from pzlgrammar.reading.typed import iter_load, load, load_all, loads, loads_all
    from pzlgrammar.writing.dump import dump, dumps

__version__ = "0.1.0"

__all__ = [
    "Bridges",
    "Clue",
    "Collection",
    "Equation",
    "Grid",
    "Kakuro",
    "KakuroCell",
    "ParseError",
    "Problem",
    "Puzzle",
    "PuzzleError",
    "PuzzleIterator",
    "PuzzleWarning",
    "Run",
    "Scrabbler",
    "Shikaku",
    "Sokoban",
    "Solution",
    "Sudoku",
    "SumPuzzle",
    "WriteError",
    "detect",
    "dump",
    "dumps",
    "from_dict",
    "grammar",
    "iter_load",
    "load",
    "load_all",
    "load_array",
    "loads",
    "loads_all",
    "parse_tree",
]

# A name is imported on first use, so the command line can catch Ctrl-C before Lark has loaded.
_MODULES = {
    "errors": "ParseError PuzzleError PuzzleWarning WriteError",
    "puzzles": "from_dict",
    "puzzles.base": "Problem Puzzle",
    "puzzles.bridges": "Bridges",
    "puzzles.collection": "Collection",
    "puzzles.grid": "Grid",
    "puzzles.kakuro": "Clue Kakuro KakuroCell Run",
    "puzzles.scrabbler": "Scrabbler",
    "puzzles.shikaku": "Shikaku",
    "puzzles.sokoban": "Sokoban Solution",
    "puzzles.sudoku": "Sudoku",
    "puzzles.sumpuzzle": "Equation SumPuzzle",
    "reading.arrays": "load_array",
    "reading.load": "detect grammar parse_tree iter_load load load_all loads loads_all",
    "reading.stream": "PuzzleIterator",
    "writing.dump": "dump dumps",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                globals()[name] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
