"""What the sudoku grammars' records become, before they are gathered into puzzles."""

from collections.abc import Iterable, Sequence
from math import isqrt

from pzlgrammar.parsing.faults import Fault, Word
from pzlgrammar.puzzles.base import trusted
from pzlgrammar.puzzles.fields import Metadata
from pzlgrammar.puzzles.grid import flat_grid
from pzlgrammar.puzzles.sudoku import Sudoku, usual_box
from pzlgrammar.words import quoted

#: The symbols of the values from 1 up, where a cell is one character.
DIGITS = "123456789ABCDEFG"
#: From symbols to values. Any other symbol that a grammar takes for a cell is an unknown one.
VALUES = bytes(DIGITS.find(chr(code)) + 1 for code in range(256))
Candidates = Sequence[tuple[int, ...]]


class Draft:
    """A grid as the file has it, a byte a cell. Later records may add to it."""

    box: tuple[int, int] | None = None
    entries: bytes | None = None
    candidates: Candidates | None = None
    solution: bytes | None = None
    title: str | None = None
    line = 0
    warning: Fault | None = None
    #: Whether the grid stood in a frame, as Simple Sudoku's clipboard puts it.
    framed = False
    #: Whether it was a plain line of 81 cells, which more such lines may follow.
    one_line = False

    def __init__(self, givens: bytes) -> None:
        self.givens = givens
        self.notes: list[tuple[str, str]] = []

    @property
    def box_shape(self) -> tuple[int, int]:
        return self.box or usual_box(isqrt(len(self.givens))) or (0, 0)

    def puzzle(self) -> Sudoku:
        side = isqrt(len(self.givens))
        puzzle = trusted(Sudoku, givens=flat_grid(self.givens, side), line=self.line)
        own = vars(puzzle)
        if side != 9:
            own["box_width"], own["box_height"] = self.box_shape
        if self.entries and any(self.entries):
            own["entries"] = flat_grid(self.entries, side)
        if self.candidates:
            filled = puzzle.filled.flat
            groups = [() if digit else g for digit, g in zip(filled, self.candidates, strict=True)]
            if any(groups):
                own["candidates"] = flat_grid(groups, side)
        if self.solution:
            own["solution"] = flat_grid(self.solution, side)
        if self.title is not None:
            own["title"] = self.title
        if self.notes:
            own["metadata"] = Metadata(self.notes)
        return puzzle


def values(symbols: str) -> bytes:
    return symbols.encode("ascii", "replace").translate(VALUES)


def symbols(cells: Iterable[int], unknown: str = ".") -> str:
    alphabet = unknown + DIGITS
    return "".join([alphabet[cell] for cell in cells])


def with_entries(cells: Sequence[str], mark: str) -> Draft:
    """A draft of cells that are numbers or dots. The mark before a number makes it an entry."""
    numbers = [int("".join(filter(str.isdecimal, cell)) or 0) for cell in cells]
    entered = [cell.startswith(mark) for cell in cells]
    draft = Draft(bytes(0 if e else n for n, e in zip(numbers, entered, strict=True)))
    draft.entries = bytes(n if e else 0 for n, e in zip(numbers, entered, strict=True))
    return draft


def with_candidates(groups: Sequence[str], rows: Sequence[Word]) -> Draft:
    """A draft of format 8's groups, in which `u5` is an entry."""
    several = [len(group.lstrip("u")) > 1 for group in groups]
    draft = with_entries(["." if s else g for g, s in zip(groups, several, strict=True)], "u")
    draft.candidates = [
        candidates(g, rows) if s else () for g, s in zip(groups, several, strict=True)
    ]
    return draft


def candidates(group: str, rows: Sequence[Word]) -> tuple[int, ...]:
    digits = tuple(sorted(set(values(group))))
    if len(digits) != len(group):
        message = f"the candidates {quoted(group)} hold a digit twice"
        at = next(row.start_pos + row.index(group) for row in rows if group in row)
        raise Fault("bad-cell", message, at, "is a space missing between two cells?")
    return digits
