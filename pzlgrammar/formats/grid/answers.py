"""puzzlekit's solutions: a grid with a mark for each cell."""

import re
from collections.abc import Callable
from itertools import chain
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Grammars, Token, Transformer, rule, value_of_text
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats.answers import Edge, rectangles_of
from pzlgrammar.puzzles import Grid, flat_grid
from pzlgrammar.puzzles.bridges import Bridge
from pzlgrammar.puzzles.shikaku import Rectangle

_NO_MARK = ("-", ".", "0")
_DIGITS = dict.fromkeys(_NO_MARK, 0) | {str(digit): digit for digit in range(1, 10)}
_ACROSS, _DOWN = {"1": 1, "2": 2}, {"a": 1, "b": 2}
# A chart of a bridges puzzle has one character for each point.
_ISLAND = "O"
_WATER = dict.fromkeys(_NO_MARK, "-") | {mark: mark for mark in _ACROSS | _DOWN}
#: Finds one mark, repeated from an island to the next.
_spans = re.compile(rf"(?<={_ISLAND})([^-{_ISLAND}])\1*(?={_ISLAND})").finditer


class AnswerTransformer(Transformer):
    """A first row that states the puzzle's size is passed over.

    The marks then become digits, bridges or rectangles.
    """

    grammar_name, start_rule = "puzzlekit_answer", "start"
    most_tokens = 2 * limits.SIDE + 4

    @rule("MARKS")
    def row(self, marks: Token) -> list[str]:
        return marks.split()

    @rule()
    def start(self, *rows: list[str]) -> list[list[str]]:
        return list(rows)


def solution_in_text(text: str, game: str, cells: Grid[Any], grammars: Grammars) -> Any:
    lines = "\n".join(text.strip().expandtabs().splitlines()) + "\n"
    return solution_in(value_of_text([AnswerTransformer], grammars, lines) or [], game, cells)


def solution_in(rows: list[list[str]], game: str, cells: Grid[Any]) -> Any:
    """The solution that these marks mean, as a puzzle holds it. Else raises a `PuzzleError`."""
    height, width = cells.height, cells.width
    if len(rows) == height + 1 and sorted(rows[0]) == sorted(map(str, (height, width))):
        rows = rows[1:]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise PuzzleError("it is not one grid of the puzzle's size")
    read, pieces = _READERS.get(game, (_digits, "digits"))
    if (solution := read(rows, cells)) is None:
        raise PuzzleError(f"its marks are not all {pieces}")
    return solution


def _digits(rows: list[list[str]], cells: Grid[Any]) -> Grid[int] | None:
    marks = list(chain.from_iterable(rows))
    if not _DIGITS.keys() >= set(marks):
        return None
    return flat_grid(bytes(map(_DIGITS.__getitem__, marks)), cells.width)


def _rectangles(rows: list[list[str]], cells: Grid[Any]) -> tuple[Rectangle, ...] | None:
    def is_wall(edge: Edge) -> bool:
        (row, column), (next_row, next_column) = edge
        return rows[row][column] != rows[next_row][next_column]

    return rectangles_of(cells.height, cells.width, is_wall)


def _bridges(rows: list[list[str]], cells: Grid[Any]) -> tuple[Bridge, ...] | None:
    """Each mark on the water must be part of a bridge. A mark on an island means nothing."""
    width = cells.width
    points = zip(cells.flat, chain.from_iterable(rows), strict=True)
    chart = "".join([_ISLAND if island else _WATER.get(mark, "?") for island, mark in points])
    bridges = [
        Bridge((row, span.start() - 1), (row, span.end()), _ACROSS[span[1]])
        for row in range(cells.height)
        for span in _spans(chart[row * width : (row + 1) * width])
        if span[1] in _ACROSS
    ] + [
        Bridge((span.start() - 1, column), (span.end(), column), _DOWN[span[1]])
        for column in range(width)
        for span in _spans(chart[column::width])
        if span[1] in _DOWN
    ]
    spanned = sum(sum(end) - sum(start) - 1 for start, end, _ in bridges)
    marked = len(chart) - chart.count(_ISLAND) - chart.count("-")
    return tuple(sorted(bridges)) if spanned == marked else None


_READERS: dict[str, tuple[Callable[[list[list[str]], Grid[Any]], Any], str]] = {
    "shikaku": (_rectangles, "rectangles"),
    "bridges": (_bridges, "bridges between islands"),
}
