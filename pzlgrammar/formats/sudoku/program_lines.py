"""A sudoku's lines as other programs save them. Each function notes what it leaves out."""

import re
from collections.abc import Callable

from pzlgrammar.engine import Export
from pzlgrammar.formats.sudoku.dialects import HEADER_KEYS
from pzlgrammar.formats.sudoku.drafts import symbols
from pzlgrammar.formats.sudoku.note_lines import lines_of, value_of
from pzlgrammar.formats.sudoku.pzl_lines import (
    aligned_rows,
    candidate_groups,
    pzl_lines,
    require_usual_box,
)
from pzlgrammar.puzzles.sudoku import Sudoku

_LETTERS = {key: letter for letter, key in HEADER_KEYS.items()}
# SadMan's own figures, such as the time played, are read as comments.
_FIGURE = re.compile("[NHT] [0-9]+").fullmatch


def sdk_lines(puzzle: Sudoku, export: Export) -> list[str]:
    require_usual_box(puzzle, "an .sdk file", [9])
    headers = []
    for key in (key for key in puzzle.metadata if key in _LETTERS):
        for line in lines_of(puzzle.metadata[key], export):
            is_a_figure = key == "comment" and _FIGURE(line)
            headers.append(f"#{line}" if is_a_figure else f"#{_LETTERS[key]} {line}")
    colours = colour_section(puzzle, export)
    keys = [*_LETTERS, "colours"] if colours else _LETTERS
    export.keep(puzzle, "entries", "candidates", keys=keys)
    return [*headers, *pzl_lines(puzzle, "sdk"), *progress_sections(puzzle), *colours]


def progress_sections(puzzle: Sudoku) -> list[str]:
    lines = []
    if puzzle.entries:
        lines += ["[State]", *map(symbols, puzzle.filled)]
    if puzzle.candidates:
        lines += ["[PencilMarks]", *(",".join(map(symbols, row)) for row in puzzle.candidates)]
    return lines


def colour_section(puzzle: Sudoku, export: Export) -> list[str]:
    """Empty, unless the puzzle's note `colours` is what the section holds."""
    if not (colours := puzzle.metadata.get("colours")) or puzzle.givens.width != 9:
        return []
    lines = ["[Colours]", *colours.split("\n")]
    return lines if getattr(value_of(lines, export), "note", None) == ("colours", colours) else []


def ss_lines(puzzle: Sudoku, export: Export) -> list[str]:
    require_usual_box(puzzle, "an .ss file", [9])
    entries = enumerate(puzzle.entries.flat if puzzle.entries else ())
    steps = [f"I{index:02}{digit}" for index, digit in entries if digit]
    eliminations = puzzle.metadata.get("eliminations", "").split("\n")
    if all(
        getattr(value_of([e], export), "note", None) == ("eliminations", e) for e in eliminations
    ):
        steps += eliminations
        export.keep(puzzle, "entries", keys=["eliminations"])
    else:
        export.keep(puzzle, "entries")
    return pzl_lines(puzzle, "framed") + (["", *steps] if steps else [])


def sdx_lines(puzzle: Sudoku, export: Export) -> list[str]:
    require_usual_box(puzzle, "an .sdx file", [9])
    export.keep(puzzle, "entries", "candidates")
    entries = puzzle.entries.flat if puzzle.entries else bytes(81)
    cells = zip(entries, candidate_groups(puzzle, "sdx"), strict=True)
    return aligned_rows([f"u{entry}" if entry else group for entry, group in cells])


PROGRAM_LAYOUTS: dict[str, Callable[[Sudoku, Export], list[str]]] = {
    "sdk-full": sdk_lines,
    "ss": ss_lines,
    "sdx": sdx_lines,
}
