"""The layouts that keep titles, notes and solutions.

A title stands right above its puzzle, and the notes right under it. A blank line then parts them
from the next puzzle, so that the reader never has to guess whose they are.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pzlgrammar.engine import INSTALLED, Export
from pzlgrammar.formats.sudoku import resemblances
from pzlgrammar.formats.sudoku.dialects import HODOKU_KEYS
from pzlgrammar.formats.sudoku.drafts import symbols
from pzlgrammar.formats.sudoku.merging import Fit, draft_of, fit
from pzlgrammar.formats.sudoku.note_lines import note_lines, title_lines, value_of
from pzlgrammar.formats.sudoku.one_line import GridLine
from pzlgrammar.formats.sudoku.program_lines import colour_section, progress_sections
from pzlgrammar.formats.sudoku.pzl_lines import LINE_SIDES, pzl_lines, require_usual_box
from pzlgrammar.puzzles.sudoku import Sudoku

_IS_PLAIN_FIELD = {
    "id": re.compile("[A-Za-z0-9][-_A-Za-z0-9]{0,13}").fullmatch,
    "rating": re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,6})?").fullmatch,
}


class Entry(NamedTuple):
    """One puzzle's lines."""

    lines: list[str]
    has_its_solution: bool = False
    has_a_title: bool = False


class _Body(NamedTuple):
    """The lines with cells, and the fields and notes of the puzzle that they hold."""

    lines: list[str]
    fields: list[str]
    keys: list[str]


def entry(puzzle: Sudoku, layout: str, export: Export) -> Entry:
    body = ANNOTATED_LAYOUTS[layout](puzzle, export)
    export.keep(puzzle, "title", *body.fields, keys=puzzle.metadata)
    title = title_lines(puzzle.title, export)
    rest = {key: text for key, text in puzzle.metadata.items() if key not in body.keys}
    lines = title + body.lines + note_lines(rest, export)
    return Entry(lines, "solution" in body.fields, bool(title))


def _rows(puzzle: Sudoku, export: Export) -> _Body:
    """Only a 9x9 has sections. Any other size stands in a frame, which holds its entries."""
    layout = "rows" if puzzle.givens.width == 9 else "marked"
    body = _Body(pzl_lines(puzzle, layout), ["entries"], [])
    if layout == "rows":
        colours = colour_section(puzzle, export)
        body.lines.extend(progress_sections(puzzle) + colours)
        body.fields.append("candidates")
        body.keys.extend(["colours"] if colours else [])
    if solved := _solved(puzzle):
        body.lines.extend(["Solution:", *pzl_lines(solved, layout)])
        body.fields.append("solution")
    return body


def _solved(puzzle: Sudoku) -> Sudoku | None:
    """The solution as a grid of its own. Only a right one is read back as the solution."""
    if not puzzle.solution:
        return None
    solved = Sudoku(puzzle.solution, box_width=puzzle.box_width)
    return solved if fit(draft_of(puzzle), draft_of(solved)) is Fit.SOLVES else None


def _fields(puzzle: Sudoku, export: Export) -> _Body:
    require_usual_box(puzzle, "a layout with a puzzle a line", LINE_SIDES)
    grids, fields = [symbols(puzzle.givens.flat)], []
    if puzzle.solution and 0 not in puzzle.solution.flat:
        grids.append(symbols(puzzle.solution.flat))
        fields.append("solution")
    notes: dict[str, str] = {}
    for key in ("id", "rating", "comment"):
        if text := puzzle.metadata.get(key):
            if _line_holds(grids, notes | {key: text}, export):
                notes[key] = text
    return _Body([_line(grids, notes)], fields, list(notes))


def _line(grids: list[str], notes: Mapping[str, str]) -> str:
    comment = f"# {notes['comment']}" if "comment" in notes else None
    return " ".join(filter(None, [notes.get("id"), *grids, notes.get("rating"), comment]))


def _line_holds(grids: list[str], notes: Mapping[str, str], export: Export) -> bool:
    # To ask the grammar takes far longer than all the rest, so the usual fields are spared that.
    are_plain = all(key != "comment" and _IS_PLAIN_FIELD[key](text) for key, text in notes.items())
    if are_plain and len(grids[0]) == 81:
        return True
    line = value_of([_line(grids, notes)], export) if _may_stand_beside_a_grid(notes) else None
    return isinstance(line, GridLine) and (line.grids, line.notes) == (grids, [*notes.items()])


def _may_stand_beside_a_grid(notes: Mapping[str, str]) -> bool:
    has_cells = any(
        any(resemblances.hidden_data(key, text, INSTALLED)) for key, text in notes.items()
    )
    return not has_cells and all(t.isprintable() and t == t.strip() for t in notes.values())


def _hodoku(puzzle: Sudoku, export: Export) -> _Body:
    """A library line. A puzzle with no technique and no entries needs none."""
    if puzzle.givens.width != 9 or not (puzzle.entries or "technique" in puzzle.metadata):
        return _fields(puzzle, export)
    cells = zip(puzzle.givens.flat, symbols(puzzle.filled.flat), strict=True)
    grid = "".join(symbol if given or symbol == "." else f"+{symbol}" for given, symbol in cells)
    notes = {key: puzzle.metadata[key] for key in HODOKU_KEYS if puzzle.metadata.get(key)}
    line = value_of([_library_line(grid, notes)], export)
    if not (_may_stand_beside_a_grid(notes) and getattr(line, "notes", None) == [*notes.items()]):
        notes = {}
    body = _Body([_library_line(grid, notes)], ["entries"], list(notes))
    if solved := _solved(puzzle):
        body.lines.extend(pzl_lines(solved, "line"))
        body.fields.append("solution")
    return body


def _library_line(grid: str, notes: Mapping[str, str]) -> str:
    technique, digits, *further = (notes.get(key, "") for key in HODOKU_KEYS)
    return ":".join(["", technique, digits, grid, *further])


ANNOTATED_LAYOUTS: dict[str, Callable[[Sudoku, Export], _Body]] = {
    "annotated": _rows,
    "fields": _fields,
    "hodoku": _hodoku,
}
