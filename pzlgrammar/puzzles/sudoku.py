"""Sudoku: each digit once in every row, column and box."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import isqrt
from operator import getitem
from typing import Any, ClassVar

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import WRONG_SOLUTION, Problem, Puzzle, wrong_solution
from pzlgrammar.puzzles.fields import Rows
from pzlgrammar.puzzles.grid import Grid, Position, flat_grid
from pzlgrammar.words import cell_name, count, listed

_LARGEST_TABLED_SIDE = 25


class Sudoku(Puzzle):
    """A sudoku of any size, with what a player has added. 0 is an unknown cell."""

    kind = "sudoku"
    _compared = ("box_width", "box_height", "givens", "entries", "candidates")
    _not_compared = ("solution",)
    _extras = ("title", "entries", "candidates", "solution")
    _rules: ClassVar = {
        "repeated-digit": "A digit stands twice where it may stand once.",
        **WRONG_SOLUTION,
        "solution-contradicts-given": "The solution has another digit than a given.",
    }

    givens: Grid[int]
    box_width: int = 3
    box_height: int = 3
    entries: Grid[int] | None = None
    candidates: Grid[tuple[int, ...]] | None = None
    solution: Grid[int] | None = None

    def __init__(
        self,
        givens: Rows,
        *,
        box_width: int | None = None,
        box_height: int | None = None,
        entries: Rows | None = None,
        candidates: Iterable[Rows] | None = None,
        solution: Rows | None = None,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        rows = fields.sequence("givens", givens)
        side = len(rows)
        given = fields.number_grid("givens", rows, side, side)
        box_width, box_height = _box_shape(side, box_width, box_height)
        entered, solved = (
            None if value is None else fields.number_grid(name, value, side, side)
            for name, value in (("entries", entries), ("solution", solution))
        )
        noted = None if candidates is None else _candidate_grid(candidates, side)
        _refuse_overlap("a given", given, "an entry", entered)
        _refuse_overlap("a given", given, "candidates", noted)
        _refuse_overlap("an entry", entered, "candidates", noted)
        super().__init__(
            title,
            metadata,
            line,
            givens=given,
            box_width=box_width,
            box_height=box_height,
            # An empty layer is no layer, so that one puzzle has one form.
            entries=entered if entered and any(entered.flat) else None,
            candidates=noted if noted and any(noted.flat) else None,
            solution=solved,
        )

    @property
    def filled(self) -> Grid[int]:
        """The givens and the entries together."""
        if self.entries is None:
            return self.givens
        return flat_grid(list(map(max, self.givens.flat, self.entries.flat)), self.givens.width)

    @property
    def units(self) -> tuple[tuple[Position, ...], ...]:
        """The positions of each row, then of each column, then of each box, in reading order."""
        units: list[list[Position]] = [[] for _ in range(3 * self.givens.width)]
        for position, _ in self.givens.items():
            for unit in _units(*position, self.box_width, self.box_height):
                units[unit].append(position)
        return tuple(map(tuple, units))

    def _plain_fields(self) -> dict[str, Any]:
        return {
            "box_width": self.box_width,
            "box_height": self.box_height,
            "givens": self.givens.tolist(),
            "entries": self.entries and self.entries.tolist(),
            "candidates": self.candidates and [list(map(list, row)) for row in self.candidates],
            "solution": self.solution and self.solution.tolist(),
        }

    def _problems(self) -> Iterator[Problem]:
        for message, cells in self._repeats(self.filled):
            yield Problem("repeated-digit", message, cells)

    def _solution_problems(self) -> Iterator[Problem]:
        if self.solution is None:
            return
        if 0 in self.solution.flat:
            gaps = tuple(position for position, digit in self.solution.items() if not digit)
            message = f"the solution leaves {count(len(gaps), 'cell')} open"
            yield Problem("wrong-solution", message, gaps)
        for message, cells in self._repeats(self.solution):
            yield wrong_solution(message, cells)
        for index, (given, digit) in enumerate(
            zip(self.givens.flat, self.solution.flat, strict=True)
        ):
            if given and digit and given != digit:
                cell = divmod(index, self.givens.width)
                message = f"the solution has {digit} at {cell_name(cell)}, where {given} is given"
                yield Problem("solution-contradicts-given", message, (cell,))

    def _repeats(self, grid: Grid[int]) -> Iterator[tuple[str, tuple[Position, ...]]]:
        digits, side = grid.flat, grid.width
        if side <= _LARGEST_TABLED_SIDE and no_repeats(digits, self.box_width, self.box_height):
            return
        places: dict[tuple[int, int], list[Position]] = {}
        for position, digit in grid.items():
            if digit:
                for unit in _units(*position, self.box_width, self.box_height):
                    places.setdefault((unit, digit), []).append(position)
        for (unit, digit), cells in sorted(places.items()):
            if len(cells) > 1:
                name = f"{('row', 'column', 'box')[unit // side]} {unit % side + 1}"
                times = "twice" if len(cells) == 2 else f"in {len(cells)} cells"
                where = listed(map(cell_name, cells))
                yield f"{name} has {digit} {times}, at {where}", tuple(cells)


def usual_box(side: int) -> tuple[int, int] | None:
    """The box width and height where none is stated: as square as can be, and wider than high."""
    heights = (height for height in range(isqrt(side), 1, -1) if side % height == 0)
    return next(((side // height, height) for height in heights), None)


def no_repeats(digits: Sequence[int], box_width: int, box_height: int) -> bool:
    """A quick test: each digit sets three bits, and a repeat loses some of them to a carry."""
    total: int = sum(map(getitem, _unit_bits(box_width, box_height), digits))
    return total.bit_count() == 3 * (len(digits) - digits.count(0))


@cache
def _unit_bits(box_width: int, box_height: int) -> list[list[int]]:
    """For each cell and digit, one bit for that digit in the cell's row, column and box."""
    side = box_width * box_height
    table = []
    for index in range(side * side):
        units = _units(*divmod(index, side), box_width, box_height)
        bits = sum(1 << unit * side for unit in units)
        table.append([0, *(bits << digit for digit in range(side))])
    return table


def _units(row: int, column: int, box_width: int, box_height: int) -> tuple[int, int, int]:
    """Number a cell's row, column and box, with the rows first and the boxes last."""
    side = box_width * box_height
    box = row // box_height * box_height + column // box_width
    return row, side + column, 2 * side + box


def _box_shape(side: int, width: int | None, height: int | None) -> tuple[int, int]:
    if width is None and height is None:
        if shape := usual_box(side):
            return shape
        raise PuzzleError(f"a sudoku with a side of {side} cannot be cut into boxes")
    if width is not None:
        width = fields.integer("box_width", width, 2)
    height = side // width if height is None and width else fields.integer("box_height", height, 2)
    width = width or side // height
    if width * height != side or min(width, height) < 2:
        raise PuzzleError(f"boxes of {width} by {height} do not fit a side of {side}")
    return width, height


def _candidate_grid(rows: object, side: int) -> Grid[tuple[int, ...]]:
    def group(digits: object) -> tuple[int, ...]:
        items = fields.sequence("a cell of candidates", digits)
        return tuple(sorted({fields.integer("a candidate", item, 1, side) for item in items}))

    candidates = fields.grid("candidates", rows, group)
    fields.square("candidates", candidates, side)
    return candidates


def _refuse_overlap(name: str, grid: Grid[Any] | None, other: str, layer: Grid[Any] | None) -> None:
    if grid and layer:
        for (position, first), second in zip(grid.items(), layer.flat, strict=True):
            if first and second:
                raise PuzzleError(f"{cell_name(position)} cannot have both {name} and {other}")
