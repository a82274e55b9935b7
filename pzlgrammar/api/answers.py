"""An answer as people and programs give it, turned into what a puzzle's `solution` takes.

Each function raises a `PuzzleError` or a `Fault` for an answer that it cannot read.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import unbatched
from pzlgrammar.engine import INSTALLED, Options, Source
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.formats.grid.answers import solution_in, solution_in_text
from pzlgrammar.formats.json.roles import SOLUTION_KEYS
from pzlgrammar.formats.sokoban.run_lengths import unpack
from pzlgrammar.formats.sudoku.drafts import values
from pzlgrammar.puzzles import Grid, Puzzle, Sokoban, Sudoku, SumPuzzle, fields, flat_grid
from pzlgrammar.puzzles.sokoban import Solution
from pzlgrammar.words import character, count

# Each of these stands around the whole of an answer, and says only that it is one.
_WRAPPERS = [
    re.compile(pattern, re.DOTALL | re.IGNORECASE)
    for pattern in (
        r"<(?:answer|solution)>(.*)</\w+>",
        r"(?:answer|solution):(.*)",
        r"```\w*\n(.*)```",
    )
]


def unwrapped(answer: object) -> object:
    """The answer itself, where it comes in a puzzle, a label, a code fence or JSON."""
    if isinstance(answer, Puzzle):
        return _played_in(answer)
    if isinstance(answer, str):
        for wrapper in _WRAPPERS:
            answer = found[1] if (found := wrapper.fullmatch(answer.strip())) else answer
        with suppress(ValueError, RecursionError):
            if answer.lstrip()[:1] in ("[", "{") and _is_only_an_answer(data := json.loads(answer)):
                answer = data
    if isinstance(answer, dict) and _is_only_an_answer(answer):
        [answer] = answer.values()
    return answer


def _is_only_an_answer(data: Any) -> bool:
    """Any other JSON is left to the reader of data sets."""
    if isinstance(data, dict):
        return len(data) == 1 and str(*data).lower() in SOLUTION_KEYS
    return len(data) != 2 or not all(isinstance(item, str) and len(item) > 9 for item in data)


def _played_in(puzzle: Puzzle) -> object:
    if isinstance(puzzle, Sokoban):
        return puzzle.solutions[-1] if puzzle.solutions else None
    if isinstance(puzzle, Sudoku):
        return puzzle.solution or puzzle.filled
    return getattr(puzzle, "solution", None)


def moves_in(answer: object) -> str:
    if isinstance(answer, Solution):
        answer = answer.moves
    steps = [answer] if isinstance(answer, str) else fields.sequence("the moves", answer)
    if not isinstance(answer, str) and any(len(fields.text("a move", s)) != 1 for s in steps):
        raise PuzzleError("a list of moves has one letter in each item")
    moves = "".join("".join(steps).replace(",", " ").split())
    if stray := moves.lstrip("udlrUDLR*0123456789()"):
        raise PuzzleError(f"found {character(stray[0])}, expected a move: u, d, l or r")
    return unpack(moves, 0, INSTALLED) if re.search("[0-9()]", moves) else moves


def with_answer(puzzle: Any, answer: object) -> Puzzle:
    """The puzzle with the answer as its solution."""
    if isinstance(answer, str):
        answer = _in_text(puzzle, answer)
    elif puzzle.kind in ("sudoku", "sumpuzzle", "kakuro"):
        answer = _digit_rows(answer, puzzle.givens if puzzle.kind == "sudoku" else puzzle.cells)
    try:
        solved: Puzzle = puzzle.replace(solution=answer)
    except PuzzleError:
        if puzzle.kind not in ("bridges", "shikaku") or not _is_a_table(answer, puzzle.cells):
            raise
        marks = [[str(mark or "-") for mark in row] for row in fields.sequence("it", answer)]
        solved = puzzle.replace(solution=solution_in(marks, puzzle.kind, puzzle.cells))
    return solved


def _is_a_table(answer: Any, cells: Grid[Any]) -> bool:
    return [len(row) for row in answer] == [cells.width] * cells.height


def _in_text(puzzle: Any, text: str) -> object:
    if isinstance(puzzle, Sudoku):
        return _sudoku_in(text, puzzle)
    if isinstance(puzzle, SumPuzzle):
        if not re.fullmatch("[0-9]{9}", digits := re.sub(r"[\s,;/|\[\]]", "", text)):
            raise PuzzleError("it is not nine digits")
        return _digit_rows(list(digits), puzzle.cells)
    return solution_in_text(text, puzzle.kind, puzzle.cells, INSTALLED)


def _digit_rows(answer: object, cells: Grid[Any]) -> list[list[object]]:
    """Rows may be strings, and a flat list of all the cells is cut into rows."""
    rows, width = fields.sequence("it", answer), cells.width
    if len(rows) == len(cells.flat) and width > 1:
        rows = [rows[start : start + width] for start in range(0, len(rows), width)]
    return [
        list(map(_digit, row if isinstance(row, str) else fields.sequence("a row", row)))
        for row in rows
    ]


def _digit(cell: Any) -> object:
    """A solver may give 7 as "7" or as 7.0."""
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(cell, bool) and int(cell) == float(cell):
            return int(cell)
    return cell


def _sudoku_in(text: str, puzzle: Sudoku) -> Grid[int]:
    text = re.sub(r"(?<=[1-9]{81})\.(?!\S)", "", text)  # the end of a sentence
    try:
        grids = list(_grids_in(text))
    except ParseError as error:
        # Bare rows of another size than nine are a sudoku only under their size.
        try:
            grids = list(_grids_in(f"{puzzle.givens.width} {puzzle.givens.width}\n{text.strip()}"))
        except ParseError:
            raise error from None
    # To a reader, a grid in a comment or under a further key is a note. Here it is a second answer.
    runs = re.findall(r"(?<![0-9.])[1-9]{81}(?![0-9.])", text)
    answers = {*grids, *(flat_grid(values(run), 9) for run in runs)}
    answers -= {puzzle.givens, puzzle.filled}
    if len(answers) > 1:
        raise PuzzleError(f"it holds {count(len(answers), 'different grid')} beside the puzzle")
    return answers.pop() if answers else grids[-1]


def _grids_in(text: str) -> Iterator[Grid[int]]:
    """Every grid of a text, whether it is read as a puzzle, as its entries or as its solution."""
    for event in unbatched(Session(Source.of_text(text), "sudoku", Options(INSTALLED)).events):
        if isinstance(event, Sudoku):
            yield from filter(None, (event.filled, event.solution))
        elif isinstance(event, ParseError):
            # In a file, a grid that nearly solves another is a doubt. Here it is a wrong answer.
            if event.code != "nearly-a-solution" or event.line == 1:
                raise event
            yield from _grids_in("\n".join(text.splitlines()[event.line - 1 :]))
            return
