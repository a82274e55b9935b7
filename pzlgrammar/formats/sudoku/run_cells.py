"""Picks the cells of many grids out of their rows at once, as bytes end to end."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pzlgrammar.engine import Transformer
from pzlgrammar.engine.fixed_lines import FixedLines
from pzlgrammar.engine.runs import leading
from pzlgrammar.formats.sudoku.batches import CELLS
from pzlgrammar.formats.sudoku.drafts import VALUES

_END = b"\0"  # of a grid, among the cells of many
_END_VALUE = b"\xff"
_VALUES = _END_VALUE + VALUES[1:]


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
