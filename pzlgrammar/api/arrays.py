"""Collections as NumPy arrays."""

from typing import TYPE_CHECKING, Any, NamedTuple

from pzlgrammar.api.session import File, Session, notation_in, opened
from pzlgrammar.api.stream import OnError
from pzlgrammar.engine import INSTALLED, Batch, Options
from pzlgrammar.errors import ParseError, PuzzleError, PuzzleWarning, warn
from pzlgrammar.puzzles import Grid, Puzzle, Sokoban, flat_grid
from pzlgrammar.words import cell_name, listed

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray

_NUMBER_GRIDS = {
    "sudoku": ("givens", "entries", "solution"),
    "sumpuzzle": ("cells", "solution"),
    "kakuro": ("solution",),
    "sokoban": ("cells",),
    "bridges": ("cells",),
    "shikaku": ("cells",),
}
_SQUARES = bytes.maketrans(b"# .*$@+", bytes(range(7)))
_FLOOR = _SQUARES[ord(" ")]


def load_array(
    source: File,
    format: str | None = None,
    *,
    field: str | None = None,
    pad: bool = False,
    on_error: OnError | None = None,
    notation: File | None = None,
) -> "NDArray[uint8]":
    """Read equal-sized number grids into one array of shape (puzzles, rows, columns).

    `field` is a grid's JSON name, such as "solution"; the default is `givens` or `cells`.
    A Sokoban square is its index in "# .*$@+". With `pad`, smaller grids are filled up below and
    to the right, with 0 or floor. `on_error` is handed the error of each puzzle that is not read.
    """
    try:
        import numpy
    except ImportError:
        message = 'load_array needs NumPy: pip install numpy, or install the extra "numpy"'
        raise ImportError(message, name="numpy") from None

    stack = _Stack(field, pad)
    with opened(source, None) as text:
        for event in Session(text, format, Options(INSTALLED), notation_in(notation)).events:
            if isinstance(event, Puzzle):
                stack.add(event)
            elif isinstance(event, Batch):
                stack.add_batch(event)
            elif isinstance(event, PuzzleWarning):
                warn(event)
            elif isinstance(event, ParseError):
                if on_error is None:
                    raise event from None
                on_error(event)
    return stack.array(numpy)


class _Layer(NamedTuple):
    """Grids of one shape that follow each other."""

    shape: tuple[int, int]
    cells: bytearray


class _Stack:
    """The cells of all grids so far."""

    def __init__(self, field: str | None, pads: bool) -> None:
        self._layers: list[_Layer] = []
        self._field, self._pads = field, pads
        self._kind: str | None = None

    def array(self, numpy: Any) -> "NDArray[uint8]":
        arrays = [
            numpy.frombuffer(cells, "uint8").reshape(-1, *shape) for shape, cells in self._layers
        ]
        whole: NDArray[uint8] = arrays[0] if arrays else numpy.zeros((0, 0, 0), "uint8")
        if len(arrays) > 1:
            height, width = map(max, zip(*(layer.shape for layer in self._layers), strict=True))
            filler = _FLOOR if self._kind == "sokoban" else 0
            whole, at = numpy.full((sum(map(len, arrays)), height, width), filler, "uint8"), 0
            for array in arrays:
                whole[at : at + len(array), : array.shape[1], : array.shape[2]] = array
                at += len(array)
        return whole

    def add(self, puzzle: Puzzle) -> None:
        grid = self._grid(puzzle)
        self._kind, shape = self._kind or puzzle.kind, (grid.height, grid.width)
        if puzzle.kind != self._kind:
            raise _unfit(puzzle, f"is {puzzle.kind}, but the first is {self._kind}")
        if not self._layers or (self._pads and shape != self._layers[-1].shape):
            self._layers.append(_Layer(shape, bytearray()))
        if shape != self._layers[-1].shape:
            height, width = self._layers[-1].shape
            sizes = f"is {grid.width} by {grid.height}, but the first is {width} by {height}"
            raise _unfit(puzzle, f"{sizes}; an array needs grids of equal size, or pad=True")
        if not isinstance(grid.flat, bytes):
            position, value = next(item for item in grid.items() if item[1] > 255)
            raise _unfit(puzzle, f"has {value} at {cell_name(position)}; uint8 holds up to 255")
        self._layers[-1].cells.extend(grid.flat)

    def add_batch(self, batch: Batch) -> None:
        puzzles = batch.puzzles()
        self.add(first := next(puzzles))  # one puzzle shows whether they all fit
        if cells := batch.cells(self._field or _NUMBER_GRIDS[first.kind][0]):
            (height, width), so_far = self._layers[-1]
            del so_far[-height * width :]
            so_far.extend(cells.translate(_SQUARES) if first.kind == "sokoban" else cells)
        else:
            for puzzle in puzzles:
                self.add(puzzle)

    def _grid(self, puzzle: Puzzle) -> Grid[int]:
        names = _NUMBER_GRIDS.get(puzzle.kind)
        if not names or (puzzle.kind == "kakuro" and not self._field):
            raise _unfit(puzzle, f"is {puzzle.kind}, which is not a grid of numbers")
        name = self._field or names[0]
        if name not in names:
            raise PuzzleError(
                f"{puzzle.kind} has no number grid {name!r}; try {listed(names, 'or')}"
            )
        if isinstance(puzzle, Sokoban):
            squares = puzzle.grid
            return flat_grid("".join(squares.flat).encode().translate(_SQUARES), squares.width)
        grid: Any = getattr(puzzle, name)
        if grid is None and name == "entries":  # no entries is an ordinary state of a game
            return Grid([0] * len(row) for row in getattr(puzzle, names[0]))
        if not isinstance(grid, Grid):
            raise _unfit(puzzle, f"has no {name}")
        return grid


def _unfit(puzzle: Puzzle, why: str) -> PuzzleError:
    return PuzzleError(f"the puzzle on line {puzzle.line} {why}")
