"""Kakuro: runs of distinct digits that add up to their sums."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import groupby
from typing import Any, ClassVar, Literal, NamedTuple

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import WRONG_SOLUTION, Problem, Puzzle, wrong_solution
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name, count

Direction = Literal["across", "down"]
DIRECTIONS: tuple[Direction, Direction] = ("across", "down")
LARGEST_SUM = 45


class KakuroCell(StrEnum):
    """A kakuro cell that holds no sum."""

    OPEN = "*"
    BLANK = "."


class Clue(NamedTuple):
    """A kakuro cell with the sums of the runs below it and to its right."""

    down: int | None = None
    across: int | None = None


class Run(NamedTuple):
    """Neighbouring cells to solve. `total` is None where the run has no sum."""

    direction: Direction
    total: int | None
    cells: tuple[Position, ...]


class Kakuro(Puzzle):
    """A kakuro, with the top row and left column that hold its outer sums."""

    kind = "kakuro"
    _compared = ("cells",)
    _not_compared = ("solution",)
    _extras = ("title", "solution")
    _rules: ClassVar = {
        "run-without-sum": "A run has no sum, or a cell is in no run.",
        "sum-without-run": "A sum has no cell to solve beside it.",
        "run-too-long": "A run has more than nine cells.",
        "impossible-sum": "A run's length cannot make its sum with distinct digits.",
        "sums-differ": "The across sums do not add up to the down sums.",
        **WRONG_SOLUTION,
    }

    cells: Grid[Clue | KakuroCell]
    solution: Grid[int] | None = None

    def __init__(
        self,
        cells: Iterable[Iterable[Clue | str | Mapping[str, int | None]]],
        *,
        solution: fields.Rows | None = None,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        grid = fields.grid("cells", cells, _cell)
        digits = fields.digits_for(grid, solution)
        super().__init__(title, metadata, line, cells=grid, solution=digits)

    @property
    def runs(self) -> tuple[Run, ...]:
        """The across runs, then the down runs. A single cell is a run only if it has a sum."""
        return tuple(
            run
            for direction in DIRECTIONS
            for run in self._stretches(direction)
            if run.total is not None or len(run.cells) > 1
        )

    def _stretches(self, direction: Direction) -> Iterator[Run]:
        across = direction == "across"
        for number, line in enumerate(self.cells if across else zip(*self.cells, strict=True)):
            total = None
            for is_open, group in groupby(enumerate(line), lambda x: x[1] is KakuroCell.OPEN):
                steps, cells = zip(*group, strict=True)
                if is_open:
                    places = ((number, step) if across else (step, number) for step in steps)
                    yield Run(direction, total, tuple(places))
                else:
                    total = getattr(cells[-1], direction, None)

    def _plain_fields(self) -> dict[str, Any]:
        cells = [
            [cell._asdict() if isinstance(cell, Clue) else cell.value for cell in row]
            for row in self.cells
        ]
        return {"cells": cells} | ({"solution": self.solution.tolist()} if self.solution else {})

    def _problems(self) -> Iterator[Problem]:
        runs = self.runs
        for run in runs:
            yield from _run_problems(run)
        in_a_run = {cell for run in runs for cell in run.cells}
        starts = {(run.direction, run.cells[0]) for run in runs}
        for (row, column), cell in self.cells.items():
            here = cell_name((row, column))
            if cell is KakuroCell.OPEN and (row, column) not in in_a_run:
                yield Problem("run-without-sum", f"{here} has no sum", ((row, column),))
            for direction, first in (("across", (row, column + 1)), ("down", (row + 1, column))):
                total = getattr(cell, direction, None)
                if total and (direction, first) not in starts:
                    message = f"the {direction} sum {total} at {here} has no run"
                    yield Problem("sum-without-run", message, ((row, column),))
        yield from self._balance(runs)

    def _solution_problems(self) -> Iterator[Problem]:
        if (solution := self.solution) is None:
            return
        for (position, cell), digit in zip(self.cells.items(), solution.flat, strict=True):
            if bool(digit) != (cell is KakuroCell.OPEN):
                what = f"has {digit}, but is no cell to solve" if digit else "has no digit"
                yield wrong_solution(f"{cell_name(position)} {what}", [position])
        for run in self.runs:
            digits = [solution[cell] for cell in run.cells]
            for digit in sorted(d for d in set(digits) if d and digits.count(d) > 1):
                cells = (cell for cell in run.cells if solution[cell] == digit)
                yield wrong_solution(f"{_name(run)} repeats {digit}", cells)
            if all(digits) and run.total not in (None, sum(digits)):
                what = f"{_name(run)} adds up to {sum(digits)}, not {run.total}"
                yield wrong_solution(what, run.cells)

    def _balance(self, runs: tuple[Run, ...]) -> Iterator[Problem]:
        summed = [[run for run in runs if run.direction == way and run.total] for way in DIRECTIONS]
        # The two totals need only agree where they add up the same cells.
        across_cells, down_cells = ({c for run in part for c in run.cells} for part in summed)
        across, down = (sum(run.total or 0 for run in part) for part in summed)
        if across_cells == down_cells and across != down:
            message = f"the across sums add up to {across}, the down sums to {down}"
            yield Problem("sums-differ", message)


def _name(run: Run) -> str:
    return f"the {run.direction} run at {cell_name(run.cells[0])}"


def _run_problems(run: Run) -> Iterator[Problem]:
    length, name = len(run.cells), _name(run)
    least, most = sum(range(1, length + 1)), sum(range(10 - length, 10))
    if run.total is None:
        yield Problem("run-without-sum", f"{name} has no sum", run.cells)
    if length > 9:
        yield Problem("run-too-long", f"{name} has {length} cells; the most is 9", run.cells)
    elif run.total is not None and not least <= run.total <= most:
        reach = f"{count(length, 'cell')} can make {least} to {most}"
        yield Problem("impossible-sum", f"{name} must make {run.total}, but {reach}", run.cells)


def _cell(value: object) -> Clue | KakuroCell:
    if isinstance(value, Mapping):
        value = Clue(**fields.record("a clue", value, set(), {"down", "across"}))
    if isinstance(value, Clue):
        sums = [None if s is None else fields.integer("a sum", s, 1, LARGEST_SUM) for s in value]
        return Clue(*sums) if any(sums) else KakuroCell.BLANK
    if isinstance(value, str) and value in tuple(KakuroCell):
        return KakuroCell(value)
    raise PuzzleError("a kakuro cell must be '*', '.' or a clue with down and across sums")
