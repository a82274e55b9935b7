"""The public function that draws a puzzle as text."""

from pzlgrammar.drawing import terminal
from pzlgrammar.puzzles import Puzzle


def draw(puzzle: Puzzle, *, solution: bool = False) -> str:
    """Draw a puzzle as `str()` does. With `solution`, draw that too, if it has one."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a puzzle, not {type(puzzle).__name__}")
    drawing = terminal.draw(puzzle, terminal.Style(solution=solution))
    return "\n".join([drawing, *(terminal.moves_of(puzzle) if solution else ())])
