"""Bridges (hashi): join all islands, each with as many bridges as its number."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import WRONG_SOLUTION, Problem, Puzzle, wrong_solution
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.puzzles.regions import reached
from pzlgrammar.words import cell_name, count

MOST_BRIDGES = 8


class Bridge(NamedTuple):
    """`count` bridges between two islands, of which `start` comes first in reading order."""

    start: Position
    end: Position
    count: int  # type: ignore[assignment]  # it hides tuple.count

    @property
    def cells(self) -> tuple[Position, ...]:
        """The points from one end to the other, both included."""
        (top, left), (bottom, right) = self.start, self.end
        if top == bottom:
            return tuple((top, column) for column in range(left, right + 1))
        return (*((row, left) for row in range(top, bottom)), self.end)


class Bridges(Puzzle):
    """A bridges puzzle. 0 is an empty point."""

    kind = "bridges"
    _compared = ("cells",)
    _not_compared = ("solution",)
    _extras = ("title", "solution")
    _rules: ClassVar = {
        "no-island": "There is no island.",
        "odd-total": "The islands add up to an odd number.",
        "too-few-neighbours": "An island needs more bridges than its neighbours can take.",
        "islands-apart": "The islands cannot all be joined.",
        **WRONG_SOLUTION,
    }

    cells: Grid[int]
    solution: tuple[Bridge, ...] | None = None

    def __init__(
        self,
        cells: fields.Rows,
        *,
        solution: Iterable[Sequence[Any] | Mapping[str, Any]] | None = None,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        numbers = fields.number_grid("cells", cells, MOST_BRIDGES)
        bridges = None
        if solution is not None:
            items = fields.sequence("solution", solution)
            bridges = tuple(sorted(_bridge(item, numbers) for item in items))
        super().__init__(title, metadata, line, cells=numbers, solution=bridges)

    @property
    def islands(self) -> dict[Position, int]:
        """Each island's `(row, column)`, with the number of bridges that it needs."""
        return {position: number for position, number in self.cells.items() if number}

    @property
    def neighbours(self) -> dict[Position, tuple[Position, ...]]:
        """For each island, those that a bridge from it could reach, in reading order."""
        found: dict[Position, list[Position]] = {island: [] for island in self.islands}
        last_in_column: dict[int, Position] = {}
        last_in_row: dict[int, Position] = {}
        for island in found:
            row, column = island
            for other in filter(None, (last_in_column.get(column), last_in_row.get(row))):
                found[island].append(other)
                found[other].append(island)
            last_in_row[row] = last_in_column[column] = island
        return {island: tuple(others) for island, others in found.items()}

    def _plain_fields(self) -> dict[str, Any]:
        solution = [
            {"start": list(bridge.start), "end": list(bridge.end), "count": bridge.count}
            for bridge in self.solution or ()
        ]
        cells = {"cells": self.cells.tolist()}
        return cells if self.solution is None else cells | {"solution": solution}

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

    def _solution_problems(self) -> Iterator[Problem]:
        if self.solution is None:
            return
        islands, counts = self.islands, Counter[tuple[Position, Position]]()
        near, spanned = _neighbours(islands), set[Position]()
        joined: dict[Position, list[Position]] = {island: [] for island in islands}
        for start, end, number in self.solution:
            counts[start, end] += number
        for (start, end), number in counts.items():
            between = f"between {cell_name(start)} and {cell_name(end)}"
            if end not in near.get(start, ()):
                what = f"the bridge {between} does not join two neighbouring islands"
                yield wrong_solution(what, [start, end])
                continue
            if number > 2:
                yield wrong_solution(f"{number} bridges are {between}; the most is 2", [start, end])
            water = Bridge(start, end, number).cells[1:-1]
            if crossings := sorted(spanned.intersection(water)):
                yield wrong_solution(f"two bridges cross at {cell_name(crossings[0])}", crossings)
            spanned.update(water)
            joined[start] += [end] * min(number, MOST_BRIDGES + 1)
            joined[end] += [start] * min(number, MOST_BRIDGES + 1)
        for island, number in islands.items():
            if (built := len(joined[island])) != number:
                what = f"the island at {cell_name(island)} has {count(built, 'bridge')}"
                yield wrong_solution(f"{what}, not {number}", [island])
        if apart := sorted(islands.keys() - reached(list(islands)[:1], joined.__getitem__)):
            what = f"the island at {cell_name(apart[0])} is not joined to the first one"
            yield wrong_solution(what, apart)


def _bridge(value: object, grid: Grid[int]) -> Bridge:
    def point(position: object) -> Position:
        row, column = fields.sequence("a bridge's end", position, 2)
        return (
            fields.integer("a bridge's row", row, 0, grid.height - 1),
            fields.integer("a bridge's column", column, 0, grid.width - 1),
        )

    *ends, number = fields.parts("a bridge", value, Bridge._fields)
    start, end = sorted(map(point, ends))
    return Bridge(start, end, fields.integer("a bridge's count", number, 1))


def _neighbours(islands: Mapping[Position, int]) -> dict[Position, list[Position]]:
    """For each island, the nearest one in each direction."""
    near: dict[Position, list[Position]] = {position: [] for position in islands}
    for axis in (0, 1):
        for first, second in pairwise(sorted(islands, key=lambda position: position[axis])):
            if first[axis] == second[axis]:
                near[first].append(second)
                near[second].append(first)
    return near
