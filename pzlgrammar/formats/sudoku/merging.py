"""When several grids are one puzzle."""

from enum import Enum, auto

from pzlgrammar.formats.sudoku.drafts import Draft
from pzlgrammar.puzzles.sudoku import Sudoku, no_repeats

ERRORS = {
    "nearly-a-solution": "A grid nearly solves the one before it, or is nearly part of it.",
    "lone-solution": "A full grid seems to be the solution of a puzzle that is lost or damaged.",
    "mixed-numbering": "A 16x16 counts from 0, though an earlier one was read as counting from 1.",
}
SLIPS = 3  # how many wrong or open cells still make a grid nearly a solution


class Fit(Enum):
    NONE = auto()
    NEAR = auto()
    SOLVES = auto()


def draft_of(puzzle: Sudoku) -> Draft:
    """Its givens, as a reader would have them."""
    draft = Draft(bytes(min(cell, 255) for cell in puzzle.givens.flat))
    draft.box = puzzle.box_width, puzzle.box_height
    return draft


def fit(puzzle: Draft, grid: Draft) -> Fit:
    """Whether a grid solves the puzzle before it, which has unknowns and no solution yet."""
    givens, digits = puzzle.givens, grid.givens
    gaps = digits.count(0)
    if gaps > SLIPS or puzzle.solution or grid.solution or gaps >= givens.count(0):
        return Fit.NONE
    if len(givens) != len(digits) or puzzle.box_shape != grid.box_shape:
        return Fit.NONE
    wrong = sum(0 < given != digit > 0 for given, digit in zip(givens, digits, strict=True))
    if not wrong and not gaps and no_repeats(digits, *grid.box_shape):
        return Fit.SOLVES
    given_count = len(givens) - givens.count(0)
    return Fit.NEAR if wrong + gaps <= SLIPS and wrong * 4 <= given_count else Fit.NONE


def may_open_clipboard(draft: Draft) -> bool:
    return draft.framed and not (draft.entries or draft.candidates or draft.solution)


def extends(earlier: Draft, later: Draft) -> bool:
    """Whether a later grid has every digit of an earlier one."""
    return len(earlier.givens) == len(later.givens) and all(
        digit in (0, other) for digit, other in zip(earlier.givens, later.givens, strict=True)
    )


def nearly_extends(earlier: Draft, later: Draft) -> bool:
    if len(earlier.givens) != len(later.givens) or earlier.candidates:
        return False
    pairs = [pair for pair in zip(earlier.givens, later.givens, strict=True) if pair[0]]
    return len(pairs) >= 17 and sum(digit != other for digit, other in pairs) <= SLIPS


def join_clipboard(givens: Draft, fuller: Draft, notes: Draft) -> None:
    """Simple Sudoku copies the givens, the grid so far, and the candidates of its open cells."""
    assert notes.candidates is not None
    givens.entries = bytes(b - a for a, b in zip(givens.givens, fuller.givens, strict=True))
    # A digit that stands alone in the last grid only is a cell's last candidate.
    givens.candidates = [
        (digit,) if digit else group
        for digit, group in zip(notes.givens, notes.candidates, strict=True)
    ]
