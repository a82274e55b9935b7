"""Collections as NumPy arrays."""

from typing import TYPE_CHECKING, Any

from pzlgrammar.errors import ParseError, PuzzleError, PuzzleWarning, warn
from pzlgrammar.parsing.grammar import INSTALLED
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.puzzles.grid import Grid
from pzlgrammar.reading.events import Batch
from pzlgrammar.reading.session import File, Session, opened
from pzlgrammar.reading.window import Options
from pzlgrammar.words import cell_name, listed

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray

_NUMBER_GRIDS = {
    "sudoku": ("givens", "entries", "solution"),
    "sumpuzzle": ("cells",),
    "bridges": ("cells",),
    "shikaku": ("cells",),
}


def load_array(
    source: File, format: str | None = None, *, field: str | None = None
) -> "NDArray[uint8]":
    """Read equal-sized number grids into one array of shape (puzzles, rows, columns).

    `field` is a grid's JSON name, such as "solution"; the default is `givens` or `cells`.
    """
    try:
        import numpy
    except ImportError:
        message = 'load_array needs NumPy: pip install numpy, or install the extra "numpy"'
        raise ImportError(message, name="numpy") from None

    stack = _Stack(field)
    with opened(source, None) as text:
        for event in Session(text, format, Options(INSTALLED)).events:
            if isinstance(event, Puzzle):
                stack.add(event)
            elif isinstance(event, Batch):
                offset = {None: 0, "givens": 0, "solution": event.solution_offset}.get(field)
                puzzles = event.puzzles()
                stack.add(next(puzzles))  # one puzzle shows whether they all fit
                if offset is None:
                    for puzzle in puzzles:
                        stack.add(puzzle)
                else:
                    lines = numpy.frombuffer(event.cells, numpy.uint8).reshape(-1, event.stride)
                    stack.cells += lines[1:, offset : offset + 81].tobytes()
            elif isinstance(event, PuzzleWarning):
                warn(event)
            elif isinstance(event, ParseError):
                raise event from None
    assert stack.shape is not None
    return numpy.frombuffer(stack.cells, numpy.uint8).reshape(-1, *stack.shape)


class _Stack:
    """The cells of all grids so far."""

    def __init__(self, field: str | None) -> None:
        self.cells = bytearray()
        self.shape: tuple[int, int] | None = None
        self._field = field
        self._kind: str | None = None

    def add(self, puzzle: Puzzle) -> None:
        grid = self._grid(puzzle)
        self._kind = self._kind or puzzle.kind
        self.shape = height, width = self.shape or (grid.height, grid.width)
        if puzzle.kind != self._kind:
            raise _unfit(puzzle, f"is {puzzle.kind}, but the first is {self._kind}")
        if (grid.height, grid.width) != self.shape:
            sizes = f"is {grid.width} by {grid.height}, but the first is {width} by {height}"
            raise _unfit(puzzle, f"{sizes}; an array needs grids of equal size")
        if not isinstance(grid.flat, bytes):
            position, value = next(item for item in grid.items() if item[1] > 255)
            raise _unfit(puzzle, f"has {value} at {cell_name(position)}; uint8 holds up to 255")
        self.cells += grid.flat

    def _grid(self, puzzle: Puzzle) -> Grid[int]:
        names = _NUMBER_GRIDS.get(puzzle.kind)
        if not names:
            raise _unfit(puzzle, f"is {puzzle.kind}, which is not a grid of numbers")
        name = self._field or names[0]
        if name not in names:
            raise PuzzleError(
                f"{puzzle.kind} has no number grid {name!r}; try {listed(names, 'or')}"
            )
        grid: Any = getattr(puzzle, name)
        if grid is None and name == "entries":  # no entries is an ordinary state of a game
            return Grid([0] * len(row) for row in getattr(puzzle, names[0]))
        if not isinstance(grid, Grid):
            raise _unfit(puzzle, f"has no {name}")
        return grid


def _unfit(puzzle: Puzzle, why: str) -> PuzzleError:
    return PuzzleError(f"the puzzle on line {puzzle.line} {why}")
