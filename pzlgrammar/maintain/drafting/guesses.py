"""One guess at what a file's fields mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pzlgrammar.maintain.drafting.layouts import Layout, Table
from pzlgrammar.maintain.drafting.statements import Statement
from pzlgrammar.maintain.drafting.surroundings import Surroundings
from pzlgrammar.puzzles import Puzzle


class Guess(NamedTuple):
    layout: Layout
    #: Gives the puzzle of the layout's table with this index. It may raise a `PuzzleError`.
    build: Callable[[int], Puzzle]
    #: The rules that give the fields their names. The first is that of any cell.
    cells: Sequence[Statement]
    #: How far-fetched it is. The plainest meaning has 0.
    cost: float = 0
    #: For a list, the rule of one line. Rows take theirs from the layout.
    entry: Statement | None = None
    #: Whether ignored spaces would let one cell run into the next.
    spells_spaces: bool = False


class Candidate(NamedTuple):
    """A guess whose puzzles are sound, with the cost of the whole file's reading."""

    cost: float
    guess: Guess
    around: Surroundings
    #: None for one that cannot be built.
    puzzles: list[Puzzle | None]


def mapped(table: Table, meanings: Mapping[str, object]) -> list[list[object]]:
    return [[meanings[field] for field in row] for row in table]


def is_most(verdicts: Sequence[bool]) -> bool:
    """A collection may have a faulty puzzle here and there, and its notation is still right."""
    return 5 * sum(verdicts) >= 4 * len(verdicts)
