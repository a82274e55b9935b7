"""What the sudoku grammars' records become, before they are gathered into puzzles."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import NamedTuple

from pzlgrammar.engine import Fault
from pzlgrammar.puzzles import Metadata, flat_grid, trusted
from pzlgrammar.puzzles.sudoku import Sudoku, usual_box
from pzlgrammar.words import count, quoted

#: The symbols of the values from 1 up, where a cell is one character.
DIGITS = "123456789ABCDEFGHIJKLMNOP"
#: From symbols to values. Any other symbol that a grammar takes for a cell is an unknown one.
VALUES = bytes(DIGITS.find(chr(code)) + 1 for code in range(256))
_FROM_ZERO = str.maketrans("0" + DIGITS[:15], DIGITS[:16])
Candidates = Sequence[tuple[int, ...]]
#: What marks a cell as an entry, if anything does, and its text. One with no digit is unknown.
Cell = tuple[object, str]


class Progress(NamedTuple):
    """What a player has added to the grid before: digits by cell index, candidates or a note."""

    digits: dict[int, int] | None = None
    candidates: Candidates | None = None
    note: tuple[str, str] | None = None


class Draft:
    """A grid as the file has it, a byte a cell. Later records may add to it."""

    box: tuple[int, int] | None = None
    entries: bytes | None = None
    candidates: Candidates | None = None
    solution: bytes | None = None
    title: str | None = None
    line = 0
    #: About its cells. It is an error, but only a warning in strict mode, which does as pzl would.
    doubt: Fault | None = None
    #: Whether the grid stood in a frame, as Simple Sudoku's clipboard puts it.
    framed = False
    #: Whether its grammar also reads grids that do.
    may_be_framed = False
    #: Whether it was a plain line of 81 cells, of which pzl loads several.
    one_line = False
    #: Whether it is no more than the cells in its tokens, so that it can start a run.
    is_plain = False
    #: Whether only the 81-symbol rule could read it.
    is_loose = False

    def __init__(self, givens: bytes) -> None:
        self.givens = givens
        self.notes: list[tuple[str, str]] = []

    @property
    def box_shape(self) -> tuple[int, int]:
        return self.box or usual_box(isqrt(len(self.givens))) or (0, 0)

    def puzzle(self) -> Sudoku:
        side = isqrt(len(self.givens))
        own: dict[str, object] = {"givens": flat_grid(self.givens, side), "line": self.line}
        if side != 9:
            own["box_width"], own["box_height"] = self.box_shape
        if self.entries and any(self.entries):
            own["entries"] = flat_grid(self.entries, side)
        if self.candidates:
            filled = map(max, self.givens, self.entries or self.givens)
            groups = [() if digit else g for digit, g in zip(filled, self.candidates, strict=True)]
            if any(groups):
                own["candidates"] = flat_grid(groups, side)
        if self.solution:
            own["solution"] = flat_grid(self.solution, side)
        if self.title is not None:
            own["title"] = self.title
        if self.notes:
            own["metadata"] = Metadata(self.notes)
        return trusted(Sudoku, **own)


def values(symbols: str) -> bytes:
    return symbols.encode("ascii", "replace").translate(VALUES)


class Numbering:
    """How one file writes the values of its 16x16s: from 1 to G, or from 0 to F."""

    def __init__(self) -> None:
        self._is_from_zero = self._is_from_one = False

    def values(self, *grids: str) -> list[bytes]:
        """A puzzle, and perhaps its solution."""
        text = "".join(grids)
        if len(grids[0]) != 256:
            return [values(grid) for grid in grids]
        if "G" in text and self._is_from_zero:
            raise Fault("bad-cell", "found 'G', but this file's 16x16s count from 0 to F")
        if "0" in text and "." in text and "G" not in text:
            if self._is_from_one:
                message = "this 16x16 counts from 0 to F, but those above it were read as 1 to G"
                raise Fault("mixed-numbering", message, hint="keep the two kinds in separate files")
            self._is_from_zero = True
        self._is_from_one = not self._is_from_zero
        return [
            values(grid.translate(_FROM_ZERO) if self._is_from_zero else grid) for grid in grids
        ]


def symbols(cells: Iterable[int], unknown: str = ".") -> str:
    alphabet = unknown + DIGITS
    return "".join([alphabet[cell] for cell in cells])


def with_entries(cells: Sequence[Cell]) -> Draft:
    numbers = [int("".join(filter(str.isdecimal, text)) or 0) for _, text in cells]
    marked = [(mark, number) for (mark, _), number in zip(cells, numbers, strict=True)]
    draft = Draft(bytes(0 if mark else number for mark, number in marked))
    draft.entries = bytes(number if mark else 0 for mark, number in marked)
    return draft


def with_candidates(groups: Sequence[tuple[str, int]]) -> Draft:
    """A draft of groups of digits, each with its place. A digit behind a mark is an entry: `u5`."""
    if len(groups) != 81:
        raise Fault("cell-count", f"found {count(len(groups), 'group')}, expected 81")
    cells: list[Cell] = []
    noted: list[tuple[int, ...]] = []
    for group, at in groups:
        is_an_entry = len(group) == 2 and not group[0].isdigit()
        has_several = len(group) > 1 and not is_an_entry
        cells.append((is_an_entry, "" if has_several else group))
        noted.append(candidates(group, at) if has_several else ())
    draft = with_entries(cells)
    draft.candidates = noted
    return draft


def candidates(group: str, at: int) -> tuple[int, ...]:
    digits, hint = tuple(sorted(set(values(group)))), "is a space missing between two cells?"
    if 0 in digits:
        raise Fault("cell-count", f"{quoted(group)} is more than one cell", at, hint)
    if len(digits) != len(group):
        raise Fault("bad-cell", f"the candidates {quoted(group)} hold a digit twice", at, hint)
    return digits
