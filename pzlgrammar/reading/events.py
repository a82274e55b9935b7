"""What a format's reader gives, in the order of the file. Nothing is raised or warned here."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pzlgrammar.errors import ParseError, PuzzleWarning
from pzlgrammar.puzzles.base import Puzzle
from pzlgrammar.puzzles.fields import Metadata
from pzlgrammar.puzzles.grid import flat_grid
from pzlgrammar.puzzles.sudoku import Sudoku


class Heading(NamedTuple):
    """The collection's own title and notes. It comes before the first puzzle."""

    title: str | None
    metadata: Mapping[str, str]


def heading_of(pairs: Iterable[tuple[str, str]]) -> Heading:
    """A heading of keys and values, of which "title" is the title."""
    notes = dict(Metadata(pairs))
    return Heading(notes.pop("title", None), Metadata(notes.items()))


class Batch(NamedTuple):
    """Many 9x9 sudokus, one a line, as a byte a cell. An array needs no object for each."""

    cells: bytes
    stride: int
    line: int
    solution_offset: int | None = None

    def puzzles(self) -> Iterator[Sudoku]:
        cells, offset, new = self.cells, self.solution_offset, object.__new__
        for line, start in enumerate(range(0, len(cells), self.stride), self.line):
            puzzle = new(Sudoku)
            own = puzzle.__dict__
            own["givens"] = flat_grid(cells[start : start + 81], 9)
            own["line"] = line
            if offset:
                own["solution"] = flat_grid(cells[start + offset : start + offset + 81], 9)
            yield puzzle


Event = Puzzle | Batch | Heading | ParseError | PuzzleWarning
