"""Read, check and write puzzle files: sudoku, kakuro, Sokoban and four more games.

    puzzle = pzlgrammar.load("monday.txt")  # the format is detected
    puzzle.check()  # the rules that it breaks
    pzlgrammar.dumps(puzzle, "json")

`help(load)` and `help(dumps)` have the options. `__all__` is the whole public interface.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pzlgrammar.api.arrays import load_array
    from pzlgrammar.api.draw import draw
    from pzlgrammar.api.dump import dump, dumps
    from pzlgrammar.api.load import detect, grammar, parse_tree
    from pzlgrammar.api.snapshot import snapshot
    from pzlgrammar.api.stream import PuzzleIterator
    from pzlgrammar.api.typed import iter_load, load, load_all, loads, loads_all
    from pzlgrammar.api.verify import verify
    from pzlgrammar.errors import ParseError, PuzzleError, PuzzleWarning, WriteError
    from pzlgrammar.puzzles import Bridges, Grid, Kakuro, Puzzle, Scrabbler, Shikaku, from_dict
    from pzlgrammar.puzzles.base import Problem
    from pzlgrammar.puzzles.bridges import Bridge
    from pzlgrammar.puzzles.collection import Collection
    from pzlgrammar.puzzles.kakuro import Clue, KakuroCell, Run
    from pzlgrammar.puzzles.shikaku import Rectangle
    from pzlgrammar.puzzles.sokoban import Sokoban, Solution
    from pzlgrammar.puzzles.sudoku import Sudoku
    from pzlgrammar.puzzles.sumpuzzle import Equation, SumPuzzle

__version__ = "0.1.0"

__all__ = [
    "Bridge", "Bridges", "Clue", "Collection", "Equation", "Grid", "Kakuro", "KakuroCell",
    "ParseError", "Problem", "Puzzle", "PuzzleError", "PuzzleIterator", "PuzzleWarning",
    "Rectangle", "Run", "Scrabbler", "Shikaku", "Sokoban", "Solution", "Sudoku", "SumPuzzle",
    "WriteError", "detect", "draw", "dump", "dumps", "from_dict", "grammar", "iter_load",
    "load", "load_all", "load_array", "loads", "loads_all", "parse_tree", "snapshot", "verify",
]  # fmt: skip

# A name is imported on first use, so the command line can catch Ctrl-C before Lark has loaded.
_MODULES = {
    "errors": "ParseError PuzzleError PuzzleWarning WriteError",
    "puzzles": "Bridges Grid Kakuro Puzzle Scrabbler Shikaku Sudoku from_dict",
    "puzzles.base": "Problem",
    "puzzles.bridges": "Bridge",
    "puzzles.shikaku": "Rectangle",
    "puzzles.collection": "Collection",
    "puzzles.kakuro": "Clue KakuroCell Run",
    "puzzles.sokoban": "Sokoban Solution",
    "puzzles.sumpuzzle": "Equation SumPuzzle",
    "api.arrays": "load_array",
    "api.draw": "draw",
    "api.load": "detect grammar parse_tree iter_load load load_all loads loads_all",
    "api.snapshot": "snapshot",
    "api.stream": "PuzzleIterator",
    "api.dump": "dump dumps",
    "api.verify": "verify",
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
