"""puzzlekit's solutions: a grid with a mark for each cell."""

from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Token, Transformer, rule
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats.answers import bridges_of, edge_rows, rectangles_of
from pzlgrammar.puzzles import Grid

_BRIDGES = ({"1": 1, "2": 2}, {"a": 1, "b": 2})  # across and down
_NO_MARK = ("-", ".", "0")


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


def solution_in(rows: list[list[str]], game: str, cells: Grid[Any]) -> Any:
    """What these marks mean as a solution. Raises a `PuzzleError` that says why they do not."""
    height, width = cells.height, cells.width
    if len(rows) == height + 1 and sorted(rows[0]) == sorted(map(str, (height, width))):
        rows = rows[1:]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise PuzzleError("it is not one grid of the puzzle's size")
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    solution: Any
    if game == "shikaku":
        solution = rectangles_of(height, width, lambda edge: marks[edge[0]] != marks[edge[1]])
    elif game == "bridges":
        solution = _bridges(cells, {at: mark for at, mark in marks.items() if not cells[at]})
    elif all(
        mark in _NO_MARK or (len(mark) == 1 and mark in "123456789") for mark in marks.values()
    ):
        solution = [[0 if mark in _NO_MARK else int(mark) for mark in row] for row in rows]
    else:
        solution = None
    if solution is None:
        pieces = {"shikaku": "rectangles", "bridges": "bridges between islands"}.get(game, "digits")
        raise PuzzleError(f"its marks are not all {pieces}")
    return solution


def _bridges(cells: Grid[int], water: dict[tuple[int, int], str]) -> Any:
    if not set(water.values()) <= {*_NO_MARK, *_BRIDGES[0], *_BRIDGES[1]}:
        return None
    counts = {}
    for edge in (edge for row in edge_rows(cells.height, cells.width) for edge in row):
        meaning = _BRIDGES[edge[1][0] - edge[0][0]]
        if len(numbers := {meaning.get(water[end], 0) for end in edge if end in water}) > 1:
            return None
        counts[edge] = max(numbers, default=0)
    return bridges_of(cells, counts)
