"""Shikaku: cut the grid into rectangles, each holding the one clue that gives its area."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from operator import add
from typing import Any, ClassVar

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name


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
        # before[r][c] counts the clues above row r and left of column c.
        before = [[0] * (self.cells.width + 1)]
        for row in self.cells:
            before.append(list(map(add, before[-1], accumulate(map(bool, row), initial=0))))
        for position, area in self.clues.items():
            if not _fits(position, area, before):
                message = f"no rectangle of {area} fits around the clue at {cell_name(position)}"
                yield Problem("no-rectangle-fits", message, (position,))


def _fits(position: Position, area: int, before: list[list[int]]) -> bool:
    row, column = position
    rows, columns = len(before) - 1, len(before[0]) - 1
    for height in range(1, min(area, rows) + 1):
        width, rest = divmod(area, height)
        if rest or width > columns:
            continue
        for top in range(max(0, row - height + 1), min(row, rows - height) + 1):
            above, below = before[top], before[top + height]
            if below[column + 1] - below[column] - above[column + 1] + above[column] > 1:
                continue  # another clue in the same column rules out every left edge at once
            for left in range(max(0, column - width + 1), min(column, columns - width) + 1):
                if below[left + width] - below[left] - above[left + width] + above[left] == 1:
                    return True
    return False
