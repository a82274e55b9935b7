"""Sum puzzle: the digits 1-9 in a square, so that six equations hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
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
    _rules: ClassVar = {
        "repeated-digit": "A digit stands twice where it may stand once.",
        "impossible-total": "No three distinct digits reach a total with its operators and givens.",
    }

    cells: Grid[int]
    across: tuple[Equation, ...]
    down: tuple[Equation, ...]

    def __init__(
        self,
        cells: fields.Rows,
        across: Iterable[Equation | Mapping[str, Any]],
        down: Iterable[Equation | Mapping[str, Any]],
        *,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(
            title,
            metadata,
            line,
            cells=fields.number_grid("cells", cells, 9, side=3),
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
        return {"cells": self.cells.tolist(), "across": across, "down": down}

    def _problems(self) -> Iterator[Problem]:
        for digit in range(1, 10):
            cells = tuple(position for position, given in self.cells.items() if given == digit)
            if len(cells) > 1:
                message = f"{digit} is given more than once, at {listed(map(cell_name, cells))}"
                yield Problem("repeated-digit", message, cells)
        for index, line in enumerate(self.equations):
            givens = [self.cells[position] for position in line.cells]
            if not any(
                all(given in (0, digit) for given, digit in zip(givens, digits, strict=True))
                and line.holds(digits)
                for digits in permutations(range(1, 10), 3)
            ):
                name = f"{'row' if index < 3 else 'column'} {index % 3 + 1}"
                message = f"no three distinct digits make {line.total} in {name}"
                yield Problem("impossible-total", message, line.cells)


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
