"""Writes puzz.link's files. The answer is the solution, or else a sudoku's progress."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from pzlgrammar.engine import Export
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.answers import edge_rows
from pzlgrammar.formats.sparse import SUDOKU_SIDES
from pzlgrammar.formats.sudoku.pzl_lines import require_usual_box
from pzlgrammar.puzzles import Bridges, Grid, Kakuro, Position, Sudoku
from pzlgrammar.puzzles.kakuro import Clue, KakuroCell
from pzlgrammar.words import cell_name

_KEYS = ("author", "source", "hard", "comment")
_PENCIL_MARKS = 4
Rows = Iterator[Iterable[object]]


def write(export: Export) -> Iterator[str]:
    puzzle: Any = next(export.puzzles)
    if any(puzzle._solution_problems()):  # it would be read as a player's unfinished answer
        export.leave_out("the solution, which is wrong")
        puzzle = puzzle.replace(solution=None)
    export.keep_heading()
    export.keep(puzzle, *["solution"] if puzzle.solution else ["entries", "candidates"], keys=_KEYS)
    rows = {"sudoku": _sudoku, "kakuro": _kakuro}.get(puzzle.kind, _edges)(puzzle, export)
    yield f"pzprv3\n{'hashikake' if puzzle.kind == 'bridges' else puzzle.kind}\n"
    yield from (" ".join(map(str, row)) + "\n" for row in rows)
    if notes := {key: puzzle.metadata[key] for key in _KEYS if key in puzzle.metadata}:
        # puzz.link counts braces and takes slashes for line ends, also inside strings.
        text = re.sub("[{}/]", lambda m: f"\\u{ord(m[0]):04x}", json.dumps(notes)[1:-1])
        yield f'\ninfo:{{\n "metadata": {{{text}}}\n}}\n'


def _dotted(rows: Iterable[Iterable[int]]) -> Rows:
    return ([number or "." for number in row] for row in rows)


def _sudoku(puzzle: Any, export: Export) -> Rows:
    assert isinstance(puzzle, Sudoku)
    require_usual_box(puzzle, "pzprv3", SUDOKU_SIDES)
    side, answer = puzzle.givens.width, puzzle.solution or puzzle.filled
    if puzzle.entries and not puzzle.solution and not puzzle.replace(solution=answer).check():
        export.remark("its entries solve the sudoku, so they will be read as its solution")

    def item(position: Position) -> object:
        if puzzle.givens[position] or answer[position]:
            return "." if puzzle.givens[position] else answer[position]
        group = puzzle.candidates[position] if puzzle.candidates else ()
        if len(group) > _PENCIL_MARKS:
            export.leave_out(f"the candidates of cells that have more than {_PENCIL_MARKS}")
        marks = ",".join([*map(str, group), *[""] * (_PENCIL_MARKS - len(group))])
        return f".[{marks}]" if 0 < len(group) <= _PENCIL_MARKS else "."

    yield from ([side], *_dotted(puzzle.givens))
    yield from ([item((row, column)) for column in range(side)] for row in range(side))


def _kakuro(puzzle: Any, export: Export) -> Rows:
    assert isinstance(puzzle, Kakuro)
    grid = puzzle.cells
    if min(grid.height, grid.width) < 2:
        raise WriteError("pzprv3 needs a kakuro with cells inside its top row and left column")

    def item(row: int, column: int, cell: Clue | KakuroCell) -> object:
        down, across = cell if isinstance(cell, Clue) else (None, None)
        if row and column:
            return "." if cell is KakuroCell.OPEN else f"{across or 0},{down or 0}"
        if cell is KakuroCell.OPEN or (across and not row) or (down and not column):
            raise WriteError(
                f"pzprv3 cannot hold {cell_name((row, column))}: a kakuro's top row must have only "
                "blanks and down sums, and its left column only blanks and across sums"
            )
        return down or across or 0

    yield from ([grid.height - 1], [grid.width - 1])
    yield from ([item(r, c, cell) for c, cell in enumerate(row)] for r, row in enumerate(grid))
    digits = puzzle.solution or Grid([[0] * grid.width] * grid.height)
    yield from _dotted(row[1:] for row in list(digits)[1:])


def _edges(puzzle: Any, export: Export) -> Rows:
    grid, pieces = puzzle.cells, puzzle.solution or ()
    if max(grid.flat) > 500**2:
        raise WriteError(f"the clue {max(grid.flat)} is too large for pzprv3")
    yield from ([grid.height], [grid.width], *_dotted(grid))
    rows = edge_rows(grid.height, grid.width)
    if isinstance(puzzle, Bridges):
        counts = Counter(e for b in pieces for e in pairwise(b.cells) for _ in range(b.count))
        yield from ([counts[edge] for edge in row] for row in rows)
    else:
        owners = {cell: piece for piece in pieces for cell in piece.cells}
        yield from ([int(owners.get(a) != owners.get(b)) for a, b in row] for row in rows)
