"""Where a broken rule stands in its file. Nothing here runs for a sound puzzle."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from pzlgrammar.engine import Fault, Places, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.sudoku.drafts import values
from pzlgrammar.puzzles import Grid, Position, Puzzle, Sokoban, Sudoku

_LONGEST_SEARCH = 1 << 18
# A sudoku's cells as symbols with their unknowns, as symbols alone, and as numbers.
_SPELLINGS = (r"[0-9.A-P]", r"[1-9A-P]", r"[0-9]+")


def broken_rules(
    puzzle: Puzzle, window: Window, places: Places | None
) -> Iterator[tuple[ParseError, tuple[Position, ...]]]:
    """Each problem as an error at its first cell in the file, or else at the puzzle's start."""
    line, found = puzzle.line or 1, dict[bool, Mapping[Position, int]]()
    for code, message, cells in puzzle.check():
        in_solution = "solution" in code
        if cells and in_solution not in found:
            found[in_solution] = _offsets(puzzle, window, places, in_solution)
        offsets = [found[in_solution][cell] for cell in cells if cell in found[in_solution]]
        if offsets and min(offsets) >= -window.at:
            yield window.error(Fault(code, message, min(offsets))), cells
        else:
            yield window.error(Fault(code, message), line), cells


def cell_places(
    puzzle: Puzzle, window: Window, places: Places | None, code: str, cells: Sequence[Position]
) -> Iterator[tuple[int, int]]:
    """The line and the column of each cell of one broken rule, as far as they are known."""
    offsets = _offsets(puzzle, window, places, "solution" in code) if cells else {}
    for at in (offsets[cell] for cell in cells if cell in offsets):
        if at >= -window.at:
            place = window.error(Fault(code, "", at))
            yield place.line, place.column


def _offsets(
    puzzle: Puzzle, window: Window, places: Places | None, in_solution: bool
) -> Mapping[Position, int]:
    """Where each cell is, counted from the window's place."""
    if places and not (in_solution and isinstance(puzzle, Sudoku)):
        start = places.position - window.position
        rows = enumerate(places.rows())
        return {(r, c): start + at for r, row in rows for c, at in enumerate(row)}
    # These two games have too many dialects for each to say, and content that can be searched for.
    if not isinstance(puzzle, Sudoku | Sokoban) or (begin := window.start_of(puzzle.line)) is None:
        return {}
    cells = puzzle.grid if isinstance(puzzle, Sokoban) else puzzle.givens
    for size in (512, 1 << 13, _LONGEST_SEARCH):
        text = window.text[begin : begin + size]
        if isinstance(puzzle, Sokoban):
            offsets = _squares(puzzle, text)
        else:
            grids = ([puzzle.solution] if in_solution else []) + [puzzle.filled, puzzle.givens]
            offsets = next(filter(None, (_digits(grid, text) for grid in grids if grid)), {})
        if offsets or size > 100 * len(cells.flat):
            break
    return {cell: begin + at - window.at for cell, at in offsets.items()}


def _digits(grid: Grid[int], text: str) -> dict[Position, int]:
    for spelling in _SPELLINGS if grid.width < 256 else ():
        matches = list(re.finditer(spelling, text))
        if spelling[-1] == "+":
            matches = [m for m in matches if len(m[0]) < 4 and 0 < int(m[0]) <= grid.width]
            found = bytes(int(match[0]) for match in matches)
        else:
            found = values("".join(match[0] for match in matches))
        cells = [(cell, digit) for cell, digit in grid.items() if digit or "." in spelling]
        if (first := found.find(bytes(digit for _, digit in cells))) >= 0:
            pairs = zip(cells, islice(matches, first, None), strict=False)
            return {cell: match.start() for (cell, _), match in pairs}
    return {}


def _squares(level: Sokoban, text: str) -> dict[Position, int]:
    """Every dialect spells a wall alike, and has a character for each square."""
    offsets, at = dict[Position, int](), 0
    for number, row in enumerate(level.rows):
        squares = row.lstrip()
        pattern = re.sub("[^#]", "[^#\n]", squares)
        if not (match := re.compile(f"(?<!#){pattern}(?!#)").search(text, at, at + (1 << 13))):
            return {}
        columns, at = range(len(row) - len(squares), len(row)), match.end()
        offsets |= {(number, c): place for place, c in enumerate(columns, match.start())}
    return offsets
