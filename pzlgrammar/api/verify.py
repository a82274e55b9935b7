"""Grading an answer: reading it as the game's solution, and holding that to the game's rules."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import unbatched
from pzlgrammar.engine import INSTALLED, Fault, Options, Source
from pzlgrammar.errors import ParseError, PuzzleError
from pzlgrammar.formats.grid.answers import solution_in_text
from pzlgrammar.formats.sokoban.run_lengths import unpack
from pzlgrammar.puzzles import Grid, Puzzle, Scrabbler, Sokoban, Sudoku, SumPuzzle, fields
from pzlgrammar.puzzles.base import Problem
from pzlgrammar.puzzles.sokoban import Solution
from pzlgrammar.words import count


def verify(puzzle: Puzzle, answer: object) -> list[Problem]:
    """What is wrong with an answer. The list is empty only if the answer solves the puzzle.

    The answer is what the puzzle's `solution` takes, a Sokoban's moves, or a text. No answer
    raises, however wrong or unreadable it is.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a puzzle, not {type(puzzle).__name__}")
    if isinstance(puzzle, Scrabbler):
        raise PuzzleError("a scrabbler position has no answer")
    if isinstance(answer, Puzzle):
        answer = _answer_in(answer)
    if answer is None or (isinstance(answer, str) and not answer.strip()):
        return [Problem("no-answer", "there is no answer")]
    try:
        if isinstance(puzzle, Sokoban):
            return list(puzzle._answer_problems(_moves(answer)))
        solved = puzzle.replace(solution=_solution(puzzle, answer))
    except (PuzzleError, Fault, TypeError) as error:
        reason = getattr(error, "message", error)
        return [Problem("unreadable-answer", f"the answer cannot be read: {reason}")]
    return list(solved._solution_problems())


def _answer_in(other: Puzzle) -> object:
    """A copy of the puzzle in which somebody has played."""
    if isinstance(other, Sokoban):
        return other.solutions[-1] if other.solutions else None
    if isinstance(other, Sudoku):
        return other.solution or other.filled
    return getattr(other, "solution", None)


def _moves(answer: object) -> str:
    if isinstance(answer, Solution):
        answer = answer.moves
    steps = [answer] if isinstance(answer, str) else fields.sequence("the moves", answer)
    if not isinstance(answer, str) and any(len(fields.text("a move", s)) != 1 for s in steps):
        raise PuzzleError("a list of moves has one letter in each item")
    moves = "".join("".join(steps).split())
    return unpack(moves, 0, INSTALLED) if re.search("[0-9(]", moves) else moves


def _solution(puzzle: Any, answer: object) -> object:
    if not isinstance(answer, str):
        return _in_rows(answer, puzzle) if isinstance(puzzle, Sudoku | SumPuzzle) else answer
    if isinstance(puzzle, Sudoku):
        return _sudoku_in(answer, puzzle)
    if isinstance(puzzle, SumPuzzle):
        digits = re.sub(r"[\s,;/|\[\]]", "", answer)
        if not re.fullmatch("[0-9]{9}", digits):
            raise PuzzleError("it is not nine digits")
        return _in_rows(list(map(int, digits)), puzzle)
    return solution_in_text(answer, puzzle.kind, puzzle.cells, INSTALLED)


def _in_rows(answer: object, puzzle: Sudoku | SumPuzzle) -> list[Any]:
    """A flat list of all the cells is cut into rows."""
    side = (puzzle.givens if isinstance(puzzle, Sudoku) else puzzle.cells).width
    items = fields.sequence("it", answer)
    if len(items) != side * side:
        return items
    return [items[start : start + side] for start in range(0, len(items), side)]


def _sudoku_in(text: str, puzzle: Sudoku) -> Grid[int]:
    try:
        grids = list(_grids_in(text))
    except ParseError:
        # Bare rows of another size than nine are a sudoku only under their size.
        with suppress(ParseError):
            [grid] = _grids_in(f"{puzzle.givens.width} {puzzle.givens.width}\n{text.strip()}")
            return grid
        raise
    answers = {grid for grid in grids if grid not in (puzzle.givens, puzzle.filled)}
    if len(answers) > 1:
        raise PuzzleError(f"it holds {count(len(answers), 'different grid')} beside the puzzle")
    return answers.pop() if answers else grids[-1]


def _grids_in(text: str) -> Iterable[Grid[int]]:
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
