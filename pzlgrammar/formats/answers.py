"""Solutions that are written cell by cell, or edge by edge, as bridges and rectangles."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product

from pzlgrammar.puzzles import Grid, Position
from pzlgrammar.puzzles.bridges import Bridge
from pzlgrammar.puzzles.shikaku import Rectangle

#: Two neighbouring cells, in reading order.
Edge = tuple[Position, Position]


def edge_rows(height: int, width: int) -> Iterator[list[Edge]]:
    """The edges between left and right, row by row, and then those between upper and lower."""
    for row in range(height):
        yield list(pairwise((row, column) for column in range(width)))
    for row in range(height - 1):
        yield [((row, column), (row + 1, column)) for column in range(width)]


def bridges_of(cells: Grid[int], counts: Mapping[Edge, int]) -> tuple[Bridge, ...] | None:
    """The bridges that these edges make, or None if one does not lead from island to island."""
    left, bridges = {edge: number for edge, number in counts.items() if number}, []
    for start in (position for position, island in cells.items() if island):
        for down, right in ((0, 1), (1, 0)):
            end = (start[0] + down, start[1] + right)
            if not (number := left.pop((start, end), 0)):
                continue
            while not cells[end]:
                if left.pop((end, end := (end[0] + down, end[1] + right)), 0) != number:
                    return None
            bridges.append(Bridge(start, end, number))
    return None if left else tuple(bridges)


def rectangles_of(
    height: int, width: int, is_wall: Callable[[Edge], object]
) -> tuple[Rectangle, ...] | None:
    """The rooms between these walls, or None if one is no rectangle."""
    owners: dict[Position, int] = {}
    rooms: list[Rectangle] = []
    for top, left in product(range(height), range(width)):
        if (top, left) not in owners:
            rows = (r for r in range(top + 1, height) if is_wall(((r - 1, left), (r, left))))
            columns = (c for c in range(left + 1, width) if is_wall(((top, c - 1), (top, c))))
            room = Rectangle(top, left, next(rows, height) - top, next(columns, width) - left)
            if not owners.keys().isdisjoint(cells := room.cells):
                return None
            owners |= dict.fromkeys(cells, len(rooms))
            rooms.append(room)
    edges = (edge for row in edge_rows(height, width) for edge in row)
    fits = all(bool(is_wall(edge)) == (owners[edge[0]] != owners[edge[1]]) for edge in edges)
    return tuple(rooms) if fits else None
