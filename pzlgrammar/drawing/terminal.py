"""A puzzle as text for a terminal: its title, its drawing, and what is wrong with it."""

from pzlgrammar.drawing.boards import SYMBOLS, TO_ASCII, lines
from pzlgrammar.drawing.style import Style
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.words import printable

__all__ = ["UNICODE_SAMPLE", "Style", "checked_drawing", "draw"]

#: Every character that a drawing may use beyond ASCII.
UNICODE_SAMPLE = SYMBOLS + "█"
_PLAIN = Style()
_MOST_PROBLEMS = 10


def draw(puzzle: Puzzle, style: Style = _PLAIN) -> str:
    """The title, if there is one, and the drawing. Without `unicode` the drawing is ASCII."""
    drawing = "\n".join(line.rstrip() for line in lines(puzzle, style))
    if not style.unicode:
        drawing = drawing.translate(TO_ASCII)
    if not puzzle.title:
        return drawing
    return f"{style.paint(printable(puzzle.title), 'bold')}\n{drawing}"


def moves_of(puzzle: Puzzle) -> list[str]:
    """A line for each of a Sokoban level's solutions, which no drawing can show."""
    solutions = getattr(puzzle, "solutions", ())
    return [printable(f"{each.title or 'Solution'}: {each.moves}") for each in solutions]


def checked_drawing(puzzle: Puzzle, style: Style) -> str:
    """The drawing with the cells that break a rule marked, and those rules under it."""
    problems = puzzle.check()
    visible = (problem for problem in problems if style.solution or "solution" not in problem.code)
    marked = {cell for problem in visible for cell in problem.cells}
    parts = [draw(puzzle, style._replace(marked=marked))]
    if style.solution and style.solution_of(puzzle) is None:
        parts += moves_of(puzzle) or ["(it has no solution to draw)"]
    notes = [problem.message for problem in problems[:_MOST_PROBLEMS]]
    if len(problems) > len(notes):
        notes.append(f"and {len(problems) - len(notes):,} more")
    return "\n".join(parts + [f"{style.paint('!', 'alarm')} {printable(note)}" for note in notes])
