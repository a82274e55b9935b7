"""Flood fill, for the rules about what is connected to what."""

from collections.abc import Callable, Iterable

from pzlgrammar.puzzles.grid import Position


def neighbours(position: Position) -> tuple[Position, ...]:
    row, column = position
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def reached(
    starts: Iterable[Position], steps: Callable[[Position], Iterable[Position]]
) -> set[Position]:
    found = set(starts)
    frontier = list(found)
    while frontier:
        frontier += (new := set(steps(frontier.pop())) - found)
        found |= new
    return found


def flood(starts: Iterable[Position], may_enter: Callable[[Position], bool]) -> set[Position]:
    return reached(starts, lambda position: filter(may_enter, neighbours(position)))
