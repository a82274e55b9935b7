"""Shikaku: cut the grid into rectangles, each holding the one clue that gives its area."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, ClassVar

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name

Room = tuple[int, int, int]


class Shikaku(Puzzle):
    """A shikaku. 0 is a cell without a clue."""

    kind = "shikaku"
    _compared = ("cells",)
    _rules: ClassVar = {
        "area-differs": "The clues do not add up to the grid's area.",
        "no-rectangle-fits": "No rectangle fits a clue without covering another.",
    }

    cells: Grid[int]

    def __init__(
        self,
        cells: fields.Rows,
        *,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(title, metadata, line, cells=fields.number_grid("cells", cells))

    @property
    def clues(self) -> dict[Position, int]:
        """Each clue's `(row, column)`, with the area of its rectangle."""
        return {position: area for position, area in self.cells.items() if area}

    def _plain_fields(self) -> dict[str, Any]:
        return {"cells": self.cells.tolist()}

    def _problems(self) -> Iterator[Problem]:
        total, size = sum(self.cells.flat), len(self.cells.flat)
        if total != size:
            yield Problem("area-differs", f"the clues add up to {total}, the area is {size}")
        room = [_room_in(row) for row in self.cells]
        for position, area in self.clues.items():
            if not _fits(position, area, room):
                message = f"no rectangle of {area} fits around the clue at {cell_name(position)}"
                yield Problem("no-rectangle-fits", message, (position,))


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
