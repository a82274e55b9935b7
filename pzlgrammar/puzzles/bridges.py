"""Bridges (hashi): join all islands, each with as many bridges as its number."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, ClassVar

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.puzzles.regions import reached
from pzlgrammar.words import cell_name, count

MOST_BRIDGES = 8


class Bridges(Puzzle):
    """A bridges puzzle. 0 is an empty point."""

    kind = "bridges"
    _compared = ("cells",)
    _rules: ClassVar = {
        "no-island": "There is no island.",
        "odd-total": "The islands add up to an odd number.",
        "too-few-neighbours": "An island needs more bridges than its neighbours can take.",
        "islands-apart": "The islands cannot all be joined.",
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
        numbers = fields.number_grid("cells", cells, MOST_BRIDGES)
        super().__init__(title, metadata, line, cells=numbers)

    @property
    def islands(self) -> dict[Position, int]:
        """Each island's `(row, column)`, with the number of bridges that it needs."""
        return {position: number for position, number in self.cells.items() if number}

    def _plain_fields(self) -> dict[str, Any]:
        return {"cells": self.cells.tolist()}

    def _problems(self) -> Iterator[Problem]:
        islands = self.islands
        total = sum(islands.values())
        if not islands:
            yield Problem("no-island", "the grid has no island")
            return
        if total % 2:
            message = f"the islands add up to {total}, an odd number, but a bridge has two ends"
            yield Problem("odd-total", message)
        near = _neighbours(islands)
        for position, number in islands.items():
            if (room := sum(min(islands[other], 2) for other in near[position])) < number:
                message = f"the island at {cell_name(position)} needs {count(number, 'bridge')}"
                message += f", but its neighbours can take {room}"
                yield Problem("too-few-neighbours", message, (position,))
        if apart := tuple(sorted(islands.keys() - reached([min(islands)], near.__getitem__))):
            message = f"the island at {cell_name(apart[0])} cannot be joined to the first one"
            yield Problem("islands-apart", message, apart)
        elif (total + 1) // 2 < len(islands) - 1:
            message = f"{count(total // 2, 'bridge')} cannot join {len(islands)} islands"
            yield Problem("islands-apart", message)


def _neighbours(islands: Mapping[Position, int]) -> dict[Position, list[Position]]:
    """For each island, the nearest one in each direction."""
    near: dict[Position, list[Position]] = {position: [] for position in islands}
    for axis in (0, 1):
        for first, second in pairwise(sorted(islands, key=lambda position: position[axis])):
            if first[axis] == second[axis]:
                near[first].append(second)
                near[second].append(first)
    return near
