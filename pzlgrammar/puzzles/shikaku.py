"""Shikaku: cut the grid into rectangles, each holding the one clue that gives its area."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import WRONG_SOLUTION, Problem, Puzzle, wrong_solution
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name, count

Room = tuple[int, int, int]


class Rectangle(NamedTuple):
    """One piece of a shikaku's solution."""

    top: int
    left: int
    height: int
    width: int

    @property
    def cells(self) -> tuple[Position, ...]:
        rows = range(self.top, self.top + self.height)
        return tuple(product(rows, range(self.left, self.left + self.width)))


class Shikaku(Puzzle):
    """A shikaku. 0 is a cell without a clue."""

    kind = "shikaku"
    _compared = ("cells",)
    _not_compared = ("solution",)
    _extras = ("title", "solution")
    _rules: ClassVar = {
        "area-differs": "The clues do not add up to the grid's area.",
        "no-rectangle-fits": "No rectangle fits a clue without covering another.",
        **WRONG_SOLUTION,
    }

    cells: Grid[int]
    solution: tuple[Rectangle, ...] | None = None

    def __init__(
        self,
        cells: fields.Rows,
        *,
        solution: Iterable[Sequence[int] | Mapping[str, int]] | None = None,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        numbers, pieces = fields.number_grid("cells", cells), None
        if solution is not None:
            items = fields.sequence("solution", solution)
            pieces = tuple(sorted(_rectangle(item, numbers) for item in items))
        super().__init__(title, metadata, line, cells=numbers, solution=pieces)

    @property
    def clues(self) -> dict[Position, int]:
        """Each clue's `(row, column)`, with the area of its rectangle."""
        return {position: area for position, area in self.cells.items() if area}

    def _plain_fields(self) -> dict[str, Any]:
        solution = [piece._asdict() for piece in self.solution or ()]
        cells = {"cells": self.cells.tolist()}
        return cells if self.solution is None else cells | {"solution": solution}

    def _problems(self) -> Iterator[Problem]:
        total, size = sum(self.cells.flat), len(self.cells.flat)
        if total != size:
            yield Problem("area-differs", f"the clues add up to {total}, the area is {size}")
        room = [_room_in(row) for row in self.cells]
        for position, area in self.clues.items():
            if not _fits(position, area, room):
                message = f"no rectangle of {area} fits around the clue at {cell_name(position)}"
                yield Problem("no-rectangle-fits", message, (position,))

    def _solution_problems(self) -> Iterator[Problem]:
        if self.solution is None:
            return
        clues, covered, work = self.clues, set[Position](), 0
        for piece in self.solution:
            cells, name = piece.cells, f"the rectangle at {cell_name(piece[:2])}"
            if shared := sorted(covered.intersection(cells)):
                yield wrong_solution(f"{name} overlaps another at {cell_name(shared[0])}", shared)
            covered.update(cells)
            if len(held := [cell for cell in cells if cell in clues]) != 1:
                yield wrong_solution(f"{name} holds {count(len(held), 'clue')}", held or cells)
            elif (area := clues[held[0]]) != len(cells):
                yield wrong_solution(f"{name} has {count(len(cells), 'cell')}, not {area}", held)
            if (work := work + len(cells)) > 3 * len(self.cells.flat):
                return  # the overlaps are reported, and a heap of them would take hours
        if bare := [cell for cell, _ in self.cells.items() if cell not in covered]:
            yield wrong_solution(f"no rectangle covers {cell_name(bare[0])}", bare)


def _rectangle(value: object, grid: Grid[int]) -> Rectangle:
    top, left, height, width = fields.parts("a rectangle", value, Rectangle._fields)
    top = fields.integer("a rectangle's top", top, 0, grid.height - 1)
    left = fields.integer("a rectangle's left", left, 0, grid.width - 1)
    height = fields.integer("a rectangle's height", height, 1, grid.height - top)
    width = fields.integer("a rectangle's width", width, 1, grid.width - left)
    return Rectangle(top, left, height, width)


def _room_in(row: Sequence[int]) -> list[Room]:
    """For each cell, how many without a clue lie to its left and to its right, and its clue."""

    def free(cells: Iterable[int]) -> Iterator[int]:
        return accumulate(cells, lambda run, area: 0 if area else run + 1, initial=0)

    rights = list(free(reversed(row)))[-2::-1]
    return list(zip(free(row), rights, row, strict=False))


def _fits(position: Position, area: int, room: list[list[Room]]) -> bool:
    row, column = position

    def reach(rows: range) -> list[tuple[int, int]]:
        """The room on both sides that is common to the clue's row and each next one."""
        sides = [room[row][column][:2]]
        for other in rows[: area - 1]:
            left, right, clue = room[other][column]
            if clue:
                break
            sides.append((min(left, sides[-1][0]), min(right, sides[-1][1])))
        return sides

    up, down = reach(range(row - 1, -1, -1)), reach(range(row + 1, len(room)))
    for height in range(1, min(area, len(up) + len(down) - 1) + 1):
        if not area % height:
            for above in range(max(0, height - len(down)), min(height, len(up))):
                if sum(map(min, up[above], down[height - 1 - above])) + 1 >= area // height:
                    return True
    return False
