"""Flood fill, for the rules about what is connected to what."""

from collections.abc import Callable, Iterable

from pzlgrammar.puzzles.grid import Position


def neighbours(position: Position) -> tuple[Position, ...]:
    row, column = position
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def flood(starts: Iterable[Position], may_enter: Callable[[Position], bool]) -> set[Position]:
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        for position in neighbours(frontier.pop()):
            if position not in reached and may_enter(position):
                reached.add(position)
                frontier.append(position)
    return reached
