"""Writes plain grids as puzzlekit does: rows and columns, spaces, and - for an empty cell."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from pzlgrammar.engine import INSTALLED, Export, Fault, value_of_text
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.grid.transformers import GridTransformer
from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.standard.game_choice import game_of, refuse_a_list_of_positions
from pzlgrammar.formats.standard.games import number_plan
from pzlgrammar.puzzles import Grid, Kakuro, Puzzle, Sudoku
from pzlgrammar.puzzles.kakuro import Clue, KakuroCell
from pzlgrammar.puzzles.sudoku import usual_box

_WITH_BACKSLASHES = str.maketrans(",-", "\\\\")


def write(export: Export) -> Iterator[str]:
    export.keep_heading()
    first = None
    for puzzle in export.puzzles:
        cells = puzzle.givens if isinstance(puzzle, Sudoku) else vars(puzzle)["cells"]
        if first is None:
            _say_if_its_game_is_unclear(puzzle, cells, export)
        elif puzzle.kind != first.kind:
            raise WriteError("a grid file holds one game; pick with --index, or write json")
        if isinstance(puzzle, Sudoku) and (puzzle.box_width, puzzle.box_height) != usual_box(
            cells.width
        ):
            raise WriteError("a grid cannot state the shape of these boxes; write sudoku or json")
        _refuse_what_would_be_a_list(puzzle, cells)
        yield ("\n" if first is not None else "") + _notes(puzzle, export) + _rows(puzzle, cells)
        first = first or puzzle


def _refuse_what_would_be_a_list(puzzle: Puzzle, cells: Grid[Any]) -> None:
    try:
        if 0 not in cells.flat:  # or a dash would show that it is a grid
            refuse_a_list_of_positions(puzzle, max(cells.height, cells.width))
    except Fault:
        message = "this unsound grid would be read as a list of positions; json can hold it"
        raise WriteError(message) from None


def _rows(puzzle: Puzzle, cells: Grid[Any]) -> str:
    if isinstance(puzzle, Kakuro):
        rows = [" ".join(map(_kakuro_cell, row)) for row in cells]
        if not any(re.search("^,| ,|[^,] .*,|,.*[^,] ", row) for row in rows):
            # So few sums would be read as a grid of plain numbers.
            rows = [row.translate(_WITH_BACKSLASHES) for row in rows]
            rows = [re.sub(r"(?<![0-9])0", ".", row) for row in rows]
    else:  # a lone 12 would be two cells
        lone = "," if cells.width == 1 and max(cells.flat) > 9 else ""
        rows = [" ".join(str(cell or "-") for cell in row) + lone for row in cells]
    return f"{cells.height} {cells.width}\n" + "\n".join(rows) + "\n"


def _kakuro_cell(cell: Clue | KakuroCell) -> str:
    if isinstance(cell, Clue):
        return f"{cell.down or ''},{cell.across or ''}"
    return "0" if cell is KakuroCell.OPEN else "-"


def _notes(puzzle: Puzzle, export: Export) -> str:
    title = export.writable(puzzle.title or "")
    is_kept: bool = value_of_text([GridTransformer], INSTALLED, title + "\n") == Note(
        Kind.TEXT, title
    )
    export.keep(puzzle, *(["title"] if is_kept else []), keys=["comment"])
    comments = export.writable(puzzle.metadata.get("comment", "")).split("\n")
    return "".join(f"# {line}\n" for line in comments if line) + (f"{title}\n" if is_kept else "")


def _say_if_its_game_is_unclear(puzzle: Puzzle, cells: Grid[Any], export: Export) -> None:
    if isinstance(puzzle, Kakuro):
        return
    try:
        is_clear = (
            game_of(partial(number_plan, numbers=cells.flat, width=cells.width)) == puzzle.kind
        )
    except Fault:
        is_clear = False
    if not is_clear:
        export.remark(f"a grid does not state its game, so name {puzzle.kind} to read this one")
