"""What a file leaves open as a whole. The first such question goes onto the rule `start`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pzlgrammar.maintain.drafting.guesses import Candidate
from pzlgrammar.maintain.drafting.layouts import Layout
from pzlgrammar.maintain.drafting.statements import literal
from pzlgrammar.puzzles import Kakuro, Puzzle, Sudoku

#: A reading that costs at most so much more than the best is worth a question.
_NEARLY_AS_LIKELY = 0.45


def questions(best: Candidate, others: Sequence[Candidate]) -> Iterator[str]:
    puzzles, layout = best.puzzles, best.guess.layout
    for number, puzzle in enumerate(puzzles, 1):
        if not puzzle or puzzle.check():
            yield f"puzzle {number} breaks a rule, in the file or by a fault of this grammar"
    if any(_solves(second, first) for first, second in pairwise(puzzles)):
        yield "a full grid seems to solve the one above it, but is read as a puzzle of its own"
    if layout.is_a_list:  # its own rule asks
        return
    if any(puzzle and puzzle.kind in ("bridges", "shikaku") for puzzle in puzzles):
        yield from _about_the_extent(layout)
    for other in others:
        if other.cost <= best.cost + _NEARLY_AS_LIKELY and other.puzzles != puzzles:
            yield _about_a_rival(best, other)


def _about_the_extent(layout: Layout) -> Iterator[str]:
    """These two games have no fixed shape, so a grid with too much in it can still be sound."""
    table = layout.tables[0]
    if layout.has_labels:
        yield "the first row or column counts up, and may be labels and not cells"
    rim = {*table[0], *table[-1], *(cell for row in table for cell in (*row[:1], *row[-1:]))}
    if len(rim) == 1:
        yield f"{literal(rim.pop())} stands all around the grid, and may be a frame and not cells"
    if all(row[-1:] == ("",) for row in table):
        yield "the mark at the end of each row is read as the start of one more, empty cell"
    if any(not above and not below for above, below in pairwise(table)):
        yield "blank lines are read as empty rows, and may part two puzzles"
    width = max(map(len, table))
    if len(table) > width and len(table) % width == 0:
        yield f"these {len(table)} rows are read as one puzzle, and may be several square ones"


def _about_a_rival(best: Candidate, other: Candidate) -> str:
    ours, theirs = best.puzzles[0], other.puzzles[0]
    if isinstance(ours, Sudoku) and isinstance(theirs, Sudoku) and ours.givens == theirs.givens:
        return f"the boxes are read as {ours.box_width} wide, and could be {theirs.box_width} wide"
    if str(other.guess.layout) != str(best.guess.layout):
        return f"the file is also sound as {other.guess.layout}"
    return "the file is also sound with another meaning of its numbers or symbols"


def _solves(second: Puzzle | None, first: Puzzle | None) -> bool:
    if isinstance(first, Kakuro):
        return first == second
    if not (isinstance(first, Sudoku) and isinstance(second, Sudoku)) or 0 in second.givens.flat:
        return False
    pairs = zip(first.givens.flat, second.givens.flat, strict=False)
    return all(given in (0, digit) for given, digit in pairs)
