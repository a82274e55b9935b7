"""Many 9x9 sudokus at once: their cells end to end, a byte each, and their notes in columns."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import repeat
from operator import or_, xor
from typing import Any

from pzlgrammar.engine import Batch, Grammars, Transformer
from pzlgrammar.engine.fixed_lines import FixedLines
from pzlgrammar.engine.runs import leading
from pzlgrammar.formats.sudoku import resemblances
from pzlgrammar.formats.sudoku.drafts import VALUES
from pzlgrammar.formats.sudoku.merging import SLIPS
from pzlgrammar.formats.sudoku.spreadsheets import spreadsheet_number
from pzlgrammar.formats.symbols import Symbols
from pzlgrammar.puzzles import Grid, Metadata, Sudoku
from pzlgrammar.puzzles.origin import Origin

CELLS = 81
_IS_FILLED = b"\0" + b"\xff" * 255
_BITS = bytes(1 << value - 1 if 1 <= value <= 8 else 0 for value in range(256))
_UNITS = [
    *(range(9 * row, 9 * row + 9) for row in range(9)),
    *(range(column, CELLS, 9) for column in range(9)),
    *([27 * (b // 3) + 3 * (b % 3) + 9 * (i // 3) + i % 3 for i in range(9)] for b in range(9)),
]
_END = b"\0"  # of a grid, among the cells of many
_END_VALUE = b"\xff"
_VALUES = _END_VALUE + VALUES[1:]


def open_grids(cells: bytes) -> int:
    """How many of the first grids have too many unknowns to be another's solution."""
    # So full a grid has a long stretch of digits, which is much quicker to find.
    filled, stretch, at = cells.translate(_IS_FILLED), b"\xff" * (CELLS // (SLIPS + 1)), 0
    while (at := filled.find(stretch, at)) >= 0:
        at -= at % CELLS
        if cells.count(0, at, at + CELLS) <= SLIPS:
            return at // CELLS
        at += CELLS
    return len(cells) // CELLS


def full_grids(cells: bytes) -> int:
    return (cells + b"\0").index(0) // CELLS


def solving_grids(givens: bytes, solutions: bytes) -> int:
    """How many of the first grids solve their puzzles. One integer holds a cell of every grid."""
    count = min(full_grids(solutions), len(givens) // CELLS)
    givens, solutions = givens[: CELLS * count], solutions[: CELLS * count]
    changed = _integer(solutions) & _integer(givens.translate(_IS_FILLED)) ^ _integer(givens)
    # Nine digits are all different if each of 1 to 8 is there an odd number of times.
    bits, all_set = solutions.translate(_BITS), _integer(b"\xff" * count)
    cells = [_integer(bits[index::CELLS]) for index in range(CELLS)]
    broken = reduce(or_, (reduce(xor, [cells[i] for i in unit], all_set) for unit in _UNITS))
    return min(_first_byte(broken, count), _first_byte(changed, CELLS * count) // CELLS)


def _integer(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _first_byte(number: int, default: int) -> int:
    return ((number & -number).bit_length() - 1) // 8 if number else default


def plain_notes(key: str, notes: Sequence[str], grammars: Grammars) -> int:
    """How many of the first notes could not be a damaged grid."""
    distinct = set(notes)
    joined = "\n".join(distinct)
    may_be_a_number = ("." in joined or "+" in joined) and "e" in joined.lower()
    if not (
        may_be_a_number or resemblances.may_hide_data(joined, max(map(len, distinct), default=0))
    ):
        return len(notes)
    dots = Symbols.of(grammars).dots
    doubtful = {
        note
        for note in distinct
        if any(resemblances.hidden_data(key, note, grammars))
        or spreadsheet_number(note)
        or (len(note) >= 40 and re.search("[0-9.A-P]{40}", note.translate(dots)))
    }
    return leading(note not in doubtful for note in notes) if doubtful else len(notes)


def batch(
    size: int,
    givens: bytes,
    solutions: bytes | None,
    lines: Callable[[], Iterable[int]],
    notes: Sequence[tuple[str, Sequence[str]]] = (),
    titles: Sequence[str] | None = None,
) -> Batch | None:
    """The first `size` of these sudokus. An empty note or title is none."""

    def puzzles(origin: Origin | None) -> Iterator[Sudoku]:
        # Calls would take as long as all the rest, so the objects are made in place.
        new, size_in_cells = object.__new__, CELLS * size
        rows = zip(range(0, size_in_cells, CELLS), lines(), _metadata(notes), strict=False)
        for at, line, metadata in rows:
            puzzle, grid = new(Sudoku), new(Grid)
            grid._cells, grid._width = givens[at : at + CELLS], 9
            own = puzzle.__dict__
            own["givens"], own["line"], own["_origin"] = grid, line, origin
            if solutions:
                own["solution"] = grid = new(Grid)
                grid._cells, grid._width = solutions[at : at + CELLS], 9
            if metadata:
                own["metadata"] = filled = new(Metadata)
                filled._items = metadata
            if titles:
                own["title"] = titles[at // CELLS] or None
            yield puzzle

    def cells(field: str) -> bytes | None:
        grids = {"givens": givens, "solution": solutions}.get(field)
        return grids and grids[: CELLS * size]

    return Batch(size, puzzles, cells) if size > 0 else None


def _metadata(notes: Sequence[tuple[str, Sequence[str]]]) -> Iterable[dict[str, str] | None]:
    if not notes:
        return repeat(None)
    keys, columns = zip(*notes, strict=True)
    if len(set(keys)) < len(keys) or not all(map(all, columns)):
        rows = map(zip, repeat(keys), zip(*columns, strict=False))
        return (dict(Metadata(pair for pair in row if pair[1])) for row in rows)
    # A column at a time is faster than a row at a time.
    filled = [{keys[0]: note} for note in columns[0]]
    for key, column in notes[1:]:
        for items, note in zip(filled, column, strict=False):
            items[key] = note
    return filled


def cells_of_lines(grids: Sequence[str]) -> bytes:
    """Of grids that are nothing but cells."""
    return _cells(_END.decode().join(grids), b"")


def cells_of_rows(columns: Sequence[Sequence[str]], transformer: Any) -> bytes:
    """Each column has one part of every grid, such as its first band."""
    first = columns[0]
    if len(columns) == 1 and isinstance(first, FixedLines) and len(first[0]) == CELLS + 1:
        cells = first.text.encode().translate(VALUES, _not_cells(transformer))
        if len(cells) == CELLS * len(first):
            return cells
    grids = list(map("".join, zip(*columns, strict=True))) if columns[1:] else first
    if not (text := _END.decode().join(grids)).isascii():
        return cells_of_lines([grid.translate(transformer.only_cells) for grid in grids])
    return _cells(text, _not_cells(transformer))


@lru_cache(maxsize=16)
def _not_cells(transformer: Transformer) -> bytes:
    """The byte that ends a grid is not among them."""
    cells = transformer.grammar.characters("CELL")
    return bytes(code for code in range(1, 128) if chr(code) not in cells)


def _cells(text: str, dropped: bytes) -> bytes:
    """The values of the first grids that have 81 cells."""
    data = (text.encode("ascii", "replace") + _END).translate(_VALUES, dropped)
    ends = data[CELLS :: CELLS + 1]
    count = len(ends) - len(ends.lstrip(_END_VALUE))
    cells = data[: count * (CELLS + 1)].replace(_END_VALUE, b"")
    if len(cells) != count * CELLS:  # some are smaller, and happen to add up
        return cells[: CELLS * leading(len(grid) == CELLS for grid in data.split(_END_VALUE))]
    return cells
