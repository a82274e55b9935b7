"""Sudoku in tables: a puzzle a row, or a cell a field."""

from collections.abc import Iterator

from pzlgrammar.formats.csv import cell_fields, puzzle_rows
from pzlgrammar.formats.csv.table import Table
from pzlgrammar.formats.csv.writer import write
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.window import Window

__all__ = ["read", "write"]


def read(window: Window) -> Iterator[Event]:
    table = Table(window)
    has_puzzle_rows = puzzle_rows.is_the_form_of(table.peek(puzzle_rows.SAMPLE))
    return puzzle_rows.read(table) if has_puzzle_rows else cell_fields.read(table)
