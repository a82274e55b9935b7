"""Sudoku in tables: a puzzle a row, or a cell a field."""

import re
from collections.abc import Iterator

from pzlgrammar.engine import Event, Format, FromGrammar, Grammars, Sign, Window
from pzlgrammar.formats import notes
from pzlgrammar.formats.csv import cell_fields, puzzle_rows
from pzlgrammar.formats.csv.table import Table
from pzlgrammar.formats.csv.writer import layouts_like, write
from pzlgrammar.formats.sudoku import merging, spreadsheets

_FIELD = r"[^\n,;\t]*+[,;\t]"
_CELL_FIELD = r' *+"?+(?:-1|[0-9]{0,2}+)\.?+0?+"?+ *+'
_NAMES_OVER_GRIDS = (
    rf'"?[\w ]{{0,30}}+"?[,;\t](?:(?![<CELL>]{{9}}).){{0,2000}}\n++'
    rf'(?=.*?[,;\t])(?:{_FIELD})*[ "\'=]*+(?:[<CELL>]{{60}}|[0-9][.,][0-9]++E\+)'
)
_ONE_COLUMN = r"(?:(?=.*[0-9])[^\s,;:]{16,}+\n+)+[^\s,;:]*"
_has_a_table_row = Sign.of_lines(
    ",;\t",
    rf"(?:[A-Za-z][0-9]?[,;\t])?(?:{_CELL_FIELD}[,;\t]){{3,}}{_CELL_FIELD}\n",
    rf'(?=.*?[,;\t])(?:{_FIELD})*"?(?i:puzzle|quiz|question|sudoku)[a-z]*+"?[,;\t\n].*+\n?.*?[,;\t]',
    _NAMES_OVER_GRIDS,
    r'"[<CELL>]{60}',
    r"[0-9][.,][0-9]++[eE]\+[0-9]{2}[,;\t]",
    grammar="sudoku",
)
_HEADED = FromGrammar("sudoku", _NAMES_OVER_GRIDS)


def sign(head: str, grammars: Grammars) -> Sign:
    name, _, rows = head.partition("\n")
    if name.strip('"').lower() in puzzle_rows.PUZZLE_NAMES and re.fullmatch(_ONE_COLUMN, rows):
        return Sign.DECISIVE
    shown = _has_a_table_row(head, grammars)
    return Sign.DECISIVE if shown and _HEADED.pattern(grammars).match(head) else shown


def read(window: Window) -> Iterator[Event]:
    table = Table(window)
    has_puzzle_rows = puzzle_rows.is_the_form_of(table.peek(puzzle_rows.SAMPLE))
    return puzzle_rows.read(table) if has_puzzle_rows else cell_fields.read(table)


FORMAT = Format(
    name="csv",
    summary="tables, with a puzzle a row or a cell a field",
    holds="sudoku",
    read=read,
    write=write,
    sign=sign,
    layouts=["puzzles", "cells"],
    layouts_like=layouts_like,
    extensions={"tsv": None},
    padding="",
    shared_errors=(
        "unexpected-character row-length row-count cell-count bad-cell bad-size hidden-data"
    ),
    errors=spreadsheets.ERRORS
    | merging.ERRORS
    | {"bad-csv": "A quote is not closed, or a row has a second puzzle."},
    warnings=notes.WARNINGS,
)
