"""Writes sudoku as a table."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Export
from pzlgrammar.formats.csv.cell_fields import LARGEST_SIDE
from pzlgrammar.formats.csv.puzzle_rows import SOLUTION_NAMES
from pzlgrammar.formats.csv.table import escaped
from pzlgrammar.formats.sudoku.drafts import symbols
from pzlgrammar.formats.sudoku.pzl_lines import LINE_SIDES, require_usual_box
from pzlgrammar.formats.sudoku.writer import is_on_one_line, kept_apart
from pzlgrammar.puzzles.sudoku import Sudoku

_RESERVED = SOLUTION_NAMES | {"puzzle", "title", ""}
_SIDES_IN_ONE_FIELD = (4, 9, 16)


class _Needs:
    """What the puzzles need of a table. The header comes first, so all of them are seen before."""

    def __init__(self) -> None:
        self.fit_a_field = True
        self.extras: set[str] = set()
        self.keys: dict[str, None] = {}

    def see(self, puzzle: Sudoku) -> Sudoku:
        self.fit_a_field &= puzzle.givens.width in _SIDES_IN_ONE_FIELD
        self.extras.update(name for name in ("solution", "title") if getattr(puzzle, name))
        for key in puzzle.metadata:
            is_a_name = key not in _RESERVED and key == key.strip() and key.isprintable()
            if is_a_name and len(self.keys) < limits.FIELDS - 3:
                self.keys[key] = None
        return puzzle


def write(export: Export) -> Iterator[str]:
    from pzlgrammar.engine.spool import Spool  # it is slow to import

    export.keep_heading()
    if export.layout == "cells":
        return _cell_fields(export.each(Sudoku), export)
    needs = _Needs()
    puzzles = iter(Spool(map(needs.see, export.each(Sudoku))))
    if export.layout is None and not needs.fit_a_field:
        return _cell_fields(puzzles, export)
    return _puzzle_rows(puzzles, sorted(needs.extras), list(needs.keys), export)


def layouts_like(first: Sudoku, text: str, implied: str | None) -> list[str]:
    return ["puzzles"] if is_on_one_line(first, text) else ["cells", "puzzles"]


def _puzzle_rows(
    puzzles: Iterator[Sudoku], extras: list[str], keys: list[str], export: Export
) -> Iterator[str]:
    yield _line(["puzzle", *extras, *map(escaped, keys)], export)
    for puzzle in puzzles:
        require_usual_box(puzzle, "a table with a puzzle a row", LINE_SIDES)
        export.keep(puzzle, *extras, keys=keys)
        # Dots, unlike zeros, stop a spreadsheet from reading the grid as a number.
        fields = [symbols(puzzle.givens.flat)]
        if "solution" in extras:
            fields.append(symbols(puzzle.solution.flat) if puzzle.solution else "")
        texts = [puzzle.title] if "title" in extras else []
        texts += [puzzle.metadata.get(key) for key in keys]
        yield _line(fields + [escaped(export.writable(text or "")) for text in texts], export)


def _cell_fields(puzzles: Iterator[Sudoku], export: Export) -> Iterator[str]:
    for number, puzzle in enumerate(kept_apart(puzzles)):
        require_usual_box(puzzle, "a table", range(4, LARGEST_SIDE + 1))
        export.keep(puzzle)
        rows = (_line(map(str, row), export) for row in puzzle.givens)
        yield ("\n" if number else "") + "".join(rows)


def _line(fields: Iterable[str], export: Export) -> str:
    fields = list(fields)
    # Quotes keep a field's outer spaces, and keep its punctuation from passing for separators.
    separator, others = ("\t", ",;") if export.extension == "tsv" else (",", ";\t")
    needs_quotes = any(
        field != field.strip() or any(other in field for other in others) for field in fields
    )
    quoting: Any = csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting).writerow(fields)
    return text.getvalue()
