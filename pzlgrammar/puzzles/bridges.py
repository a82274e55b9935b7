"""Bridges (hashi): join all islands, each with as many bridges as its number."""

import re
from collections.abc import Iterator, Mapping
from operator import lshift, rshift
from typing import Any

from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name, count

MOST_BRIDGES = 8

# Ends each row, so that no point sees into the next. It takes no bridge and needs none.
_SHORE = b"\xff"
_NEEDS = bytes(number if number < 16 else 0 for number in range(256))
_TAKES = bytes(min(number, 2) for number in _NEEDS)
_SHORTFALL = re.compile(rb"[\0-\x0f]")
_ISLAND = b"\0" + b"\1" * 255
_WATER = b"\xff" + bytes(255)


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
        numbers, width = bytes(self.cells.flat), self.cells.width
        total, islands = sum(numbers), len(numbers) - numbers.count(0)
        if not islands:
            yield Problem("no-island", "the grid has no island")
            return
        if total % 2:
            message = f"the islands add up to {total}, an odd number, but a bridge has two ends"
            yield Problem("odd-total", message)
        rows = [numbers[start : start + width] for start in range(0, len(numbers), width)]
        for position, room in _crowded(rows):
            needs = count(self.cells[position], "bridge")
            message = f"the island at {cell_name(position)} needs {needs}, but its neighbours"
            yield Problem("too-few-neighbours", f"{message} can take {room}", (position,))
        if rows_apart := _rows_apart(rows):
            apart = tuple(position for position in self.islands if position[0] in rows_apart)
            message = f"the island at {cell_name(apart[0])} cannot be joined to the first one"
            yield Problem("islands-apart", message, apart)
        elif (total + 1) // 2 < islands - 1:
            message = f"{count(total // 2, 'bridge')} cannot join {islands} islands"
            yield Problem("islands-apart", message)


def _crowded(rows: list[bytes]) -> Iterator[tuple[Position, int]]:
    """The islands whose neighbours can take too few bridges, with how many they can take.

    Detection runs this on every file, so it works on all points at once: the grid is one big
    integer with a byte for each point, and a shift moves every point to its neighbour.
    """
    points, stride = _SHORE.join(rows), len(rows[0]) + 1
    takes, water, needs = (int.from_bytes(points.translate(t)) for t in (_TAKES, _WATER, _NEEDS))
    room = 0
    for shift in (lshift, rshift):
        for step in (8, 8 * stride):
            # Each round doubles how far a point can see across open water.
            seen, clear = shift(takes, step), shift(water, step)
            while clear:
                seen |= shift(seen, step) & clear
                clear &= shift(clear, step)
                step *= 2
            room += seen
    # Starting each byte from 16 keeps a shortfall from borrowing from the next.
    size = len(points)
    spare = (room + int.from_bytes(b"\x10" * size) - needs) & ((1 << 8 * size) - 1)
    for short in _SHORTFALL.finditer(spare.to_bytes(size)):
        yield divmod(short.start(), stride), short[0][0] - 16 + points[short.start()]


def _rows_apart(rows: list[bytes]) -> set[int]:
    """The rows whose islands no chain of shared rows and columns links to the first island."""
    masks = [int.from_bytes(row.translate(_ISLAND)) for row in rows]
    reached, before = next(filter(None, masks)), 0
    while reached != before:
        before = reached
        for columns in masks:
            if columns & reached:
                reached |= columns
    return {number for number, columns in enumerate(masks) if columns & ~reached}
