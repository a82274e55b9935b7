"""Writes sudoku files: chooses each puzzle's layout, and keeps the puzzles apart."""

import re
from collections.abc import Iterator

from pzlgrammar.engine import Export
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.sudoku.annotated import ANNOTATED_LAYOUTS, Entry, entry
from pzlgrammar.formats.sudoku.merging import SLIPS, Fit, draft_of, fit
from pzlgrammar.formats.sudoku.note_lines import heading_lines
from pzlgrammar.formats.sudoku.program_lines import PROGRAM_LAYOUTS
from pzlgrammar.formats.sudoku.pzl_lines import PZL_LAYOUTS, lone_candidate, pzl_lines
from pzlgrammar.puzzles.sudoku import Sudoku

LAYOUTS = [*PZL_LAYOUTS, *ANNOTATED_LAYOUTS, *PROGRAM_LAYOUTS]


def write(export: Export) -> Iterator[str]:
    layout = export.chosen_layout
    if layout in ANNOTATED_LAYOUTS:
        entries = _annotated(layout, export)
    else:
        export.keep_heading()
        entries = (_plain(puzzle, layout, export) for puzzle in kept_apart(export.each(Sudoku)))
    was_one_line = True
    for number, lines in enumerate(entries):
        gap = "\n" if number and not (was_one_line and len(lines) == 1) else ""
        was_one_line = len(lines) == 1
        yield gap + "\n".join(lines) + "\n"


def layouts_like(first: Sudoku, text: str, implied: str | None) -> list[str]:
    """A file stays in its extension's dialect, unless it was not in that to begin with."""
    if is_on_one_line(first, text):
        is_bare = first.line == 1 and set(map(len, text.split("\n")[:-1])) == {
            len(first.givens.flat)
        }
        return ["line"] if implied == "line" and is_bare else ["line", "fields", "hodoku"]
    if implied:
        return [implied, "annotated"] if first.title or first.solution else [implied]
    own = [layout for layout in PZL_LAYOUTS if _stands_in(layout, first, text)]
    return [*(own or ["rows" if first.givens.width == 9 else "marked"]), "annotated"]


def is_on_one_line(puzzle: Sudoku, text: str) -> bool:
    """`text` starts at the puzzle's line."""
    fields = re.split(r"[\s,;:]", text.partition("\n")[0])
    return max(map(len, fields)) >= len(puzzle.givens.flat)


def _stands_in(layout: str, puzzle: Sudoku, text: str) -> bool:
    try:
        return text.replace("0", ".").startswith("\n".join(pzl_lines(puzzle, layout)))
    except WriteError:
        return False


def kept_apart(puzzles: Iterator[Sudoku]) -> Iterator[Sudoku]:
    """Refuse a grid that solves the puzzle before it, or nearly does: it would not read back."""
    previous = None
    for number, puzzle in enumerate(puzzles, 1):
        if previous and puzzle.givens.flat.count(0) <= SLIPS:
            if (found := fit(draft_of(previous), draft_of(puzzle))) is not Fit.NONE:
                what = "the solution" if found is Fit.SOLVES else "a damaged solution"
                raise WriteError(
                    f"puzzle {number} would be read back as {what} of puzzle {number - 1}; "
                    "json and csv keep them apart"
                )
        previous = puzzle
        yield puzzle


def _plain(puzzle: Sudoku, layout: str | None, export: Export) -> list[str]:
    layout = layout or _default_layout(puzzle, export)
    if layout in PROGRAM_LAYOUTS:
        return PROGRAM_LAYOUTS[layout](puzzle, export)
    export.keep(puzzle, *PZL_LAYOUTS[layout])
    return pzl_lines(puzzle, layout)


def _default_layout(puzzle: Sudoku, export: Export) -> str:
    if puzzle.givens.width != 9:
        return "marked"
    if export.several:
        return "line"
    if puzzle.entries:
        return "marked"
    return "candidates" if puzzle.candidates and not lone_candidate(puzzle) else "rows"


def _annotated(layout: str, export: Export) -> Iterator[list[str]]:
    has_solutions = has_full_puzzles = False
    for number, puzzle in enumerate(kept_apart(export.each(Sudoku))):
        own = entry(puzzle, layout, export)
        has_solutions |= own.has_its_solution
        has_full_puzzles |= 0 not in puzzle.givens.flat and not own.has_its_solution
        if has_solutions and has_full_puzzles:
            raise WriteError(
                "beside puzzles with solutions, a full grid would be read as a stray solution; "
                "json and csv keep them apart"
            )
        yield own.lines if number else _under_the_heading(own, export)


def _under_the_heading(first: Entry, export: Export) -> list[str]:
    if not (heading := heading_lines(export)):
        return first.lines
    # With nothing between them, the collection's title could be the first puzzle's.
    between = ["#"] if export.title and not first.has_a_title else []
    return [*heading, "", *between, *first.lines]
