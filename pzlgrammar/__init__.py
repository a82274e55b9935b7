"""Read, check and write puzzle files. The names below are the whole public interface."""

from typing import TYPE_CHECKING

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
from pzlgrammar.writing.dump import dump, dumps

if TYPE_CHECKING:
    from pzlgrammar.reading.typed import iter_load, load, load_all, loads, loads_all
else:
    from pzlgrammar.reading.load import iter_load, load, load_all, loads, loads_all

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
