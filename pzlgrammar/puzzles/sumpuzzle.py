"""Sum puzzle: the digits 1-9 in a square, so that six equations hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import WRONG_SOLUTION, Problem, Puzzle, wrong_solution
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.puzzles.kakuro import Direction
from pzlgrammar.words import cell_name, listed

OPERATORS = ("+", "-", "x", "/")


class Equation(NamedTuple):
    """Three cells, the two operators between them, and their total."""

    direction: Direction
    cells: tuple[Position, ...]
    operators: tuple[str, ...]
    total: int

    def holds(self, digits: Sequence[int]) -> bool:
        """Whether three digits reach the total, left to right and with exact division."""
        value = digits[0]
        for operator, digit in zip(self.operators, digits[1:], strict=True):
            if operator in ("+", "-", "x"):
                value = {"+": value + digit, "-": value - digit, "x": value * digit}[operator]
            elif operator == "/" and digit and value % digit == 0:
                value //= digit
            else:
                return False
        return value == self.total


class SumPuzzle(Puzzle):
    """A sum puzzle. 0 is an unknown cell."""

    kind = "sumpuzzle"
    _compared = ("cells", "across", "down")
    _not_compared = ("solution",)
    _extras = ("title", "solution")
    _rules: ClassVar = {
        "repeated-digit": "A digit stands twice where it may stand once.",
        "impossible-total": "No three distinct digits reach a total with its operators and givens.",
        **WRONG_SOLUTION,
    }

    cells: Grid[int]
    across: tuple[Equation, ...]
    down: tuple[Equation, ...]
    solution: Grid[int] | None = None

    def __init__(
        self,
        cells: fields.Rows,
        across: Iterable[Equation | Mapping[str, Any]],
        down: Iterable[Equation | Mapping[str, Any]],
        *,
        solution: fields.Rows | None = None,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        givens = fields.number_grid("cells", cells, 9, side=3)
        super().__init__(
            title,
            metadata,
            line,
            cells=givens,
            solution=fields.digits_for(givens, solution),
            across=tuple(_equations("across", across)),
            down=tuple(_equations("down", down)),
        )

    @property
    def equations(self) -> tuple[Equation, ...]:
        """The three across equations, then the three down."""
        return self.across + self.down

    def _plain_fields(self) -> dict[str, Any]:
        across, down = (
            [{"operators": list(item.operators), "total": item.total} for item in equations]
            for equations in (self.across, self.down)
        )
        solution = {"solution": self.solution.tolist()} if self.solution else {}
        return {"cells": self.cells.tolist(), "across": across, "down": down} | solution

    def _problems(self) -> Iterator[Problem]:
        for digit, cells in _repeats(self.cells):
            message = f"{digit} is given more than once, at {listed(map(cell_name, cells))}"
            yield Problem("repeated-digit", message, cells)
        for index, line in enumerate(self.equations):
            givens = [self.cells[position] for position in line.cells]
            if not any(
                all(given in (0, digit) for given, digit in zip(givens, digits, strict=True))
                and line.holds(digits)
                for digits in permutations(range(1, 10), 3)
            ):
                message = f"no three distinct digits make {line.total} in {_name(index)}"
                yield Problem("impossible-total", message, line.cells)

    def _solution_problems(self) -> Iterator[Problem]:
        if (solution := self.solution) is None:
            return
        for (position, given), digit in zip(self.cells.items(), solution.flat, strict=True):
            if not digit or given not in (0, digit):
                what = f"has {digit}, where {given} is given" if digit else "has no digit"
                yield wrong_solution(f"{cell_name(position)} {what}", [position])
        for digit, cells in _repeats(solution):
            yield wrong_solution(f"{digit} stands at {listed(map(cell_name, cells))}", cells)
        for index, line in enumerate(self.equations):
            if all(digits := [solution[cell] for cell in line.cells]) and not line.holds(digits):
                yield wrong_solution(f"{_name(index)} does not make {line.total}", line.cells)


def _name(index: int) -> str:
    return f"{'row' if index < 3 else 'column'} {index % 3 + 1}"


def _repeats(grid: Grid[int]) -> Iterator[tuple[int, tuple[Position, ...]]]:
    for digit in range(1, 10):
        if len(cells := tuple(position for position, held in grid.items() if held == digit)) > 1:
            yield digit, cells


def equation(direction: Direction, number: int, operators: Iterable[str], total: int) -> Equation:
    """The equation of the row or column with this number."""
    cells = ((number, step) if direction == "across" else (step, number) for step in range(3))
    return Equation(direction, tuple(cells), tuple(map(str, operators)), total)


def _equations(direction: Direction, values: object) -> Iterator[Equation]:
    for number, value in enumerate(fields.sequence(direction, values, 3)):
        if isinstance(value, Equation):
            value = {"operators": value.operators, "total": value.total}
        parts = fields.record("an equation", value, {"operators", "total"}, set())
        operators = fields.sequence("operators", parts["operators"], 2)
        if any(operator not in OPERATORS for operator in operators):
            raise PuzzleError(f"an operator must be {listed(OPERATORS, 'or')}")
        yield equation(direction, number, operators, fields.integer("a total", parts["total"]))
