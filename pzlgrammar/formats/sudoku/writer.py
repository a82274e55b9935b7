"""Writes sudoku in pzl's ten layouts."""

from collections.abc import Iterator, Sequence

from pzlgrammar.engine import Export
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.sudoku.drafts import Draft, symbols
from pzlgrammar.formats.sudoku.merging import SLIPS, Fit, fit
from pzlgrammar.puzzles.grid import Position
from pzlgrammar.puzzles.sudoku import Sudoku, usual_box
from pzlgrammar.words import cell_name

LAYOUTS = (
    "rows line sdk bars spaced framed marked candidates candidates-line candidates-boxed".split()
)
LINE_SIDES = (4, 9, 16)
# For each layout: a row's form, what joins a box's cells, the rule between bands, and the frame.
_PLAIN = {
    "rows": ("{}{}{}", "", "", ""),
    "sdk": ("{}{}{}", "", "", ""),
    "bars": ("{}|{}|{}", "", "-----------", ""),
    "spaced": (" {} | {} | {}", " ", "-------+-------+------", ""),
    "framed": (" |{}|{}|{}|", "", " |---+---+---|", " *-----------*"),
}


def write(export: Export) -> Iterator[str]:
    export.keep_heading()
    was_one_line = True
    for number, puzzle in enumerate(kept_apart(export.each(Sudoku))):
        layout = export.layout or _default_layout(puzzle, export)
        lines = _lines(puzzle, layout, export)
        gap = "\n" if number and not (was_one_line and len(lines) == 1) else ""
        was_one_line = len(lines) == 1
        yield gap + "\n".join(lines) + "\n"


def kept_apart(puzzles: Iterator[Sudoku]) -> Iterator[Sudoku]:
    """Refuse a grid that solves the puzzle before it, or nearly does: it would not read back."""
    previous = None
    for number, puzzle in enumerate(puzzles, 1):
        if previous and puzzle.givens.flat.count(0) <= SLIPS:
            if (found := fit(_draft(previous), _draft(puzzle))) is not Fit.NONE:
                what = "the solution" if found is Fit.SOLVES else "a damaged solution"
                raise WriteError(
                    f"puzzle {number} would be read back as {what} of puzzle {number - 1}; "
                    "json and csv keep them apart"
                )
        previous = puzzle
        yield puzzle


def require_usual_box(puzzle: Sudoku, target: str, sides: Sequence[int] = ()) -> None:
    """Refuse a size that the target cannot hold, or boxes that it cannot state."""
    side, box = puzzle.givens.width, (puzzle.box_width, puzzle.box_height)
    others = "json, tatham or the marked layout of sudoku can"
    if sides and side not in sides:
        raise WriteError(f"{target} cannot hold a {side}x{side} sudoku; {others}")
    if box != usual_box(side):
        raise WriteError(f"{target} cannot state boxes {box[0]} wide and {box[1]} high; {others}")


def _draft(puzzle: Sudoku) -> Draft:
    draft = Draft(bytes(min(cell, 255) for cell in puzzle.givens.flat))
    draft.box = puzzle.box_width, puzzle.box_height
    return draft


def _default_layout(puzzle: Sudoku, export: Export) -> str:
    sides_by_layout = {"line": LINE_SIDES, "sdk": [] if export.several else [9]}
    sides = sides_by_layout.get(export.implied_layout or "", ())
    is_plain = not (puzzle.entries or puzzle.candidates) or export.several
    has_usual_box = (puzzle.box_width, puzzle.box_height) == usual_box(puzzle.givens.width)
    if export.implied_layout == "marked" or (
        puzzle.givens.width in sides and has_usual_box and is_plain
    ):
        return str(export.implied_layout)
    if puzzle.givens.width != 9:
        return "marked"
    if export.several:
        return "line"
    if puzzle.entries:
        return "marked"
    return "candidates" if puzzle.candidates and not _lone_candidate(puzzle) else "rows"


def _lines(puzzle: Sudoku, layout: str, export: Export) -> list[str]:
    if layout == "marked":
        export.keep(puzzle, "entries")
        return _marked(puzzle)
    require_usual_box(puzzle, f"the {layout} layout", LINE_SIDES if layout == "line" else [9])
    if layout.startswith("candidates"):
        export.keep(puzzle, "candidates")
        return _candidates(puzzle, layout)
    export.keep(puzzle)
    cells = symbols(puzzle.givens.flat)
    if layout == "line":
        return [cells]
    form, joiner, rule, frame = _PLAIN[layout]
    boxes = [joiner.join(cells[start : start + 3]) for start in range(0, 81, 3)]
    rows = [form.format(*boxes[start : start + 3]) for start in range(0, 27, 3)]
    return (["[Puzzle]"] if layout == "sdk" else []) + _banded(rows, 3, rule, frame)


def _banded(rows: list[str], height: int, rule: str, frame: str) -> list[str]:
    lines = [frame]
    for start in range(0, len(rows), height):
        lines += ([rule] if start else []) + rows[start : start + height]
    return [line for line in [*lines, frame] if line]


def _marked(puzzle: Sudoku) -> list[str]:
    width, height, side = puzzle.box_width, puzzle.box_height, puzzle.givens.width
    if max(width, height) > 5:
        raise WriteError(f"no sudoku layout holds boxes of {width} by {height}; json and tatham do")
    digits = len(str(side))
    rows = []
    for givens, filled in zip(puzzle.givens, puzzle.filled, strict=True):
        cells = [
            (" " if given == digit else "*") + str(digit or "").rjust(digits, ".")
            for given, digit in zip(givens, filled, strict=True)
        ]
        boxes = ("".join(cells[start : start + width]) for start in range(0, side, width))
        rows.append(f"|{'|'.join(boxes)}|")
    rule = "+" + ("-" * (digits + 1) * width + "+") * height
    return [f"{width}, {height}", *_banded(rows, height, rule, rule)]


def _candidates(puzzle: Sudoku, layout: str) -> list[str]:
    if position := _lone_candidate(puzzle):
        raise WriteError(
            f"{cell_name(position)} has one candidate, which the {layout} layout would turn into "
            "a given; json keeps it"
        )
    noted = puzzle.candidates.flat if puzzle.candidates else [()] * 81
    groups = [
        symbols(group or [given]) for given, group in zip(puzzle.givens.flat, noted, strict=True)
    ]
    if layout == "candidates-line":
        return [" ".join(groups)]
    widths = [max(map(len, groups[column::9])) for column in range(9)]
    padded = [group.ljust(widths[index % 9]) for index, group in enumerate(groups)]
    boxes = [" ".join(padded[start : start + 3]) for start in range(0, 81, 3)]
    if layout == "candidates":
        return [" ".join(boxes[start : start + 3]).rstrip() for start in range(0, 27, 3)]
    rows = ["|{} | {} | {} |".format(*boxes[start : start + 3]) for start in range(0, 27, 3)]
    rule = "".join(" " if char == "|" else "-" for char in rows[0]).rstrip()
    return _banded(rows, 3, rule, rule)


def _lone_candidate(puzzle: Sudoku) -> Position | None:
    groups = puzzle.candidates.items() if puzzle.candidates else ()
    return next((position for position, group in groups if len(group) == 1), None)
