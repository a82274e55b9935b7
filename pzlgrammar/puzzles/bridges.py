"""Bridges (hashi): join all islands, each with as many bridges as its number."""

from collections.abc import Iterator, Mapping
from itertools import compress
from typing import Any

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name, count

MOST_BRIDGES = 8


class Bridges(Puzzle):
    """A bridges puzzle. 0 is an empty point."""

    kind = "bridges"
    _compared = ("cells",)

    cells: Grid[int]

    def __init__(
        self,
        cells: fields.Rows,
        *,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        numbers = fields.number_grid("cells", cells, MOST_BRIDGES)
        super().__init__(title, metadata, line, cells=numbers)

    @property
    def islands(self) -> dict[Position, int]:
        """Each island's `(row, column)`, with the number of bridges that it needs."""
        return {position: number for position, number in self.cells.items() if number}

    def _plain_fields(self) -> dict[str, Any]:
        return {"cells": self.cells.tolist()}

    def _problems(self) -> Iterator[Problem]:
        numbers, width = self.cells.flat, self.cells.width
        total, islands = sum(numbers), len(numbers) - numbers.count(0)
        if not islands:
            yield Problem("no-island", "the grid has no island")
            return
        if total % 2:
            message = f"the islands add up to {total}, an odd number, but a bridge has two ends"
            yield Problem("odd-total", message)
        for index, room in self._crowded():
            position = divmod(index, width)
            needs = f"the island at {cell_name(position)} needs {count(numbers[index], 'bridge')}"
            message = f"{needs}, but its neighbours can take {room}"
            yield Problem("too-few-neighbours", message, (position,))
        if apart := self._out_of_reach():
            message = f"the island at {cell_name(apart[0])} cannot be joined to the first one"
            yield Problem("islands-apart", message, apart)
        elif (total + 1) // 2 < islands - 1:
            message = f"{count(total // 2, 'bridge')} cannot join {islands} islands"
            yield Problem("islands-apart", message)

    def _crowded(self) -> list[tuple[int, int]]:
        """The islands whose neighbours can take too few bridges, with how many they can take."""
        numbers, width = self.cells.flat, self.cells.width
        islands = list(compress(range(len(numbers)), numbers))
        room = [0] * len(numbers)
        above = [-1] * width
        left = -1
        for index in islands:
            column = index % width
            for other in (left if left >= index - column else -1, above[column]):
                if other >= 0:
                    room[index] += 2 if numbers[other] > 1 else 1
                    room[other] += 2 if numbers[index] > 1 else 1
            left = above[column] = index
        return [(index, room[index]) for index in islands if room[index] < numbers[index]]

    def _out_of_reach(self) -> tuple[Position, ...]:
        """The islands that no chain of shared rows and columns links to the first."""
        columns = range(self.cells.width)
        rows = [set(compress(columns, row)) for row in self.cells]
        waiting = [row for row in rows if row]
        reached = set(waiting[0])
        while linked := [row for row in waiting if not reached.isdisjoint(row)]:
            waiting = [row for row in waiting if reached.isdisjoint(row)]
            reached.update(*linked)
        return tuple((r, c) for r, row in enumerate(rows) for c in sorted(row - reached))
