"""Writes sudoku as a table."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pzlgrammar import limits
from pzlgrammar.engine import Export
from pzlgrammar.formats.csv.cell_fields import LARGEST_SIDE
from pzlgrammar.formats.csv.puzzle_rows import PUZZLE_NAMES, SOLUTION_NAMES
from pzlgrammar.formats.csv.table import escaped
from pzlgrammar.formats.sudoku.drafts import symbols
from pzlgrammar.formats.sudoku.writer import LINE_SIDES, kept_apart, require_usual_box
from pzlgrammar.puzzles.sudoku import Sudoku

# The header comes first, so a stream's columns are those that its first puzzles need.
_SAMPLE = 1000
_RESERVED = PUZZLE_NAMES | SOLUTION_NAMES | {"title", ""}


def write(export: Export) -> Iterator[str]:
    export.keep_heading()
    stream = export.each(Sudoku)
    sample = list(islice(stream, export.known_length or _SAMPLE))
    puzzles = chain(sample, stream)
    fit_a_field = all(puzzle.givens.width in LINE_SIDES for puzzle in sample)
    if export.layout == "cells" or (export.layout is None and not fit_a_field):
        return _cell_fields(puzzles, export)
    return _puzzle_rows(puzzles, sample, export)


def _puzzle_rows(puzzles: Iterator[Sudoku], sample: list[Sudoku], export: Export) -> Iterator[str]:
    extras = [name for name in ("solution", "title") if any(getattr(p, name) for p in sample)]
    all_keys = dict.fromkeys(key for puzzle in sample for key in puzzle.metadata)
    keys = [
        key for key in all_keys if key not in _RESERVED and key == key.strip() and key.isprintable()
    ][: limits.FIELDS - 3]
    yield _line(["puzzle", *extras, *map(escaped, keys)])
    for puzzle in puzzles:
        require_usual_box(puzzle, "a table with a puzzle a row", LINE_SIDES)
        export.keep(puzzle, *extras, keys=keys)
        # Dots, unlike zeros, stop a spreadsheet from reading the grid as a number.
        fields = [symbols(puzzle.givens.flat)]
        if "solution" in extras:
            fields.append(symbols(puzzle.solution.flat) if puzzle.solution else "")
        texts = [puzzle.title] if "title" in extras else []
        texts += [puzzle.metadata.get(key) for key in keys]
        yield _line(fields + [escaped(export.writable(text or "")) for text in texts])


def _cell_fields(puzzles: Iterator[Sudoku], export: Export) -> Iterator[str]:
    for number, puzzle in enumerate(kept_apart(puzzles)):
        require_usual_box(puzzle, "a table", range(4, LARGEST_SIDE + 1))
        export.keep(puzzle)
        yield ("\n" if number else "") + "".join(_line(map(str, row)) for row in puzzle.givens)


def _line(fields: Iterable[str]) -> str:
    fields = list(fields)
    # Quotes keep a field's outer spaces, and keep its semicolons from passing for separators.
    needs_quotes = any(field != field.strip() or ";" in field or "\t" in field for field in fields)
    text = io.StringIO()
    csv.writer(
        text, lineterminator="\n", quoting=csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL
    ).writerow(fields)
    return text.getvalue()
