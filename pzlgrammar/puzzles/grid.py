"""The one grid type of all games."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar, overload

from pzlgrammar.errors import PuzzleError
from pzlgrammar.words import count

Cell = TypeVar("Cell")
Position = tuple[int, int]


class Grid(Generic[Cell]):
    """An immutable rectangle of cells, indexed `grid[row, column]` from 0.

    Iteration gives the rows: tuples, or strings where every cell is one character.
    """

    __slots__ = ("_cells", "_width")
    _cells: Sequence[Any]
    _width: int

    def __init__(self, rows: Iterable[Iterable[Cell]]) -> None:
        table = [tuple(row) for row in rows]
        if not table or not table[0]:
            raise PuzzleError("a grid needs at least one cell")
        self._width = len(table[0])
        for number, row in enumerate(table, 1):
            if len(row) != self._width:
                size = count(len(row), "cell")
                raise PuzzleError(f"row {number} has {size}, row 1 has {self._width}")
        self._cells = _compact([cell for row in table for cell in row])

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return len(self._cells) // self._width

    @property
    def flat(self) -> Sequence[Cell]:
        """Every cell, row by row."""
        return self._cells

    def items(self) -> Iterator[tuple[Position, Cell]]:
        """Every `(row, column)` with its cell, row by row."""
        return ((divmod(index, self._width), cell) for index, cell in enumerate(self._cells))

    def tolist(self) -> list[list[Cell]]:
        return [list(row) for row in self]

    @overload
    def __getitem__(self, key: Position) -> Cell: ...
    @overload
    def __getitem__(self, key: int) -> Sequence[Cell]: ...
    def __getitem__(self, key: Position | int) -> Any:
        row, column = key if isinstance(key, tuple) else (key, None)
        if isinstance(row, slice) or isinstance(column, slice):
            raise TypeError("a Grid cannot be sliced: slice grid.tolist() or numpy.asarray(grid)")
        height, width = self.height, self._width
        if not -height <= row < height or (column is not None and not -width <= column < width):
            raise IndexError(f"{key} is outside a grid of {height} rows and {width} columns")
        start = row % height * width
        return self._row(start) if column is None else self._cells[start + column % width]

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        return map(self._row, range(0, len(self._cells), self._width))

    def __len__(self) -> int:
        return self.height

    def __contains__(self, item: object) -> bool:
        """Whether a `(row, column)` is on the grid, or whether the grid has this row."""
        if (
            isinstance(item, tuple)
            and len(item) == 2
            and all(hasattr(n, "__index__") for n in item)
        ):
            is_inside: bool = 0 <= item[0] < self.height and 0 <= item[1] < self._width
            has_rows_like_it = self._width == 2 and not isinstance(self._cells, str)
            if has_rows_like_it and is_inside != (item in list(self)):
                raise TypeError(f"in a grid of two columns, {item} could be a row or a position")
            return is_inside
        if not (is_a_row := item in list(self)) and any(cell == item for cell in self._cells):
            raise TypeError(f"to look for a cell, write `{item!r} in grid.flat`")
        return is_a_row

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self._width == other._width and self._cells == other._cells

    def __hash__(self) -> int:
        return hash((self._width, self._cells))

    def __repr__(self) -> str:
        return f"Grid({list(self) if isinstance(self._cells, str) else self.tolist()})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (list(self),)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a Grid cannot be an array without a copy")
        if all(type(cell) in (int, str) for cell in self._cells):
            array = numpy.array(list(self._cells), dtype)
        else:  # NumPy would unpack a cell that is a tuple
            array = numpy.fromiter(self._cells, object)
        return array.reshape(self.height, self._width)

    def _row(self, start: int) -> Sequence[Any]:
        row = self._cells[start : start + self._width]
        return row if isinstance(row, str) else tuple(row)


def flat_grid(cells: Sequence[Cell], width: int) -> Grid[Cell]:
    """Make a grid, unchecked, of cells that a reader has already counted."""
    grid: Grid[Cell] = object.__new__(Grid)
    grid._cells = cells if isinstance(cells, (bytes, str)) else _compact(cells)
    grid._width = width
    return grid


def _compact(cells: Sequence[Any]) -> Sequence[Any]:
    """Choose the smallest storage. Equal cells get equal storage, which `==` relies on."""
    if type(cells[0]) is str and all(type(cell) is str and len(cell) == 1 for cell in cells):
        return "".join(cells)
    try:
        return bytes(cells)
    except (TypeError, ValueError):
        return tuple(cells)
