"""Grading an answer: reading it as the game's solution, and holding that to the game's rules."""

from pzlgrammar.api.answers import moves_in, unwrapped, with_answer
from pzlgrammar.engine import Fault
from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import Puzzle, Scrabbler, Sokoban
from pzlgrammar.puzzles.base import Problem


def verify(puzzle: Puzzle, answer: object) -> list[Problem]:
    """What is wrong with an answer. The list is empty only if the answer solves the puzzle.

    The answer is what the puzzle's `solution` takes, a Sokoban's moves, or a text. No answer
    raises, however wrong or unreadable it is.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a puzzle, not {type(puzzle).__name__}")
    if isinstance(puzzle, Scrabbler):
        raise PuzzleError("a scrabbler position has no answer")
    answer = unwrapped(answer)
    if answer is None or (isinstance(answer, str) and not answer.strip()):
        return [Problem("no-answer", "there is no answer")]
    try:
        if isinstance(puzzle, Sokoban):
            return list(puzzle._answer_problems(moves_in(answer)))
        solved = with_answer(puzzle, answer)
    except (PuzzleError, Fault, TypeError) as error:
        reason = getattr(error, "message", error)
        return [Problem("unreadable-answer", f"the answer cannot be read: {reason}")]
    return list(solved._solution_problems())
