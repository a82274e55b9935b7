"""A sudoku's lines in pzl's ten layouts."""

from collections.abc import Sequence

from pzlgrammar.errors import WriteError
from pzlgrammar.formats.sudoku.drafts import symbols
from pzlgrammar.puzzles.grid import Position
from pzlgrammar.puzzles.sudoku import Sudoku, usual_box
from pzlgrammar.words import cell_name

#: Each layout, with what it keeps beside the givens.
PZL_LAYOUTS: dict[str, list[str]] = {
    "rows": [],
    "line": [],
    "sdk": [],
    "bars": [],
    "spaced": [],
    "framed": [],
    "marked": ["entries"],
    "candidates": ["candidates"],
    "candidates-line": ["candidates"],
    "candidates-boxed": ["candidates"],
}
LINE_SIDES = (4, 9, 16, 25)
# For each layout: a row's form, what joins a box's cells, the rule between bands, and the frame.
_PLAIN = {
    "rows": ("{}{}{}", "", "", ""),
    "sdk": ("{}{}{}", "", "", ""),
    "bars": ("{}|{}|{}", "", "-----------", ""),
    "spaced": (" {} | {} | {}", " ", "-------+-------+------", ""),
    "framed": (" |{}|{}|{}|", "", " |---+---+---|", " *-----------*"),
}


def pzl_lines(puzzle: Sudoku, layout: str) -> list[str]:
    if layout == "marked":
        return _marked(puzzle)
    require_usual_box(puzzle, f"the {layout} layout", LINE_SIDES if layout == "line" else [9])
    if layout.startswith("candidates"):
        return _candidates(candidate_groups(puzzle, layout), layout)
    cells = symbols(puzzle.givens.flat)
    if layout == "line":
        return [cells]
    form, joiner, rule, frame = _PLAIN[layout]
    boxes = [joiner.join(cells[start : start + 3]) for start in range(0, 81, 3)]
    rows = [form.format(*boxes[start : start + 3]) for start in range(0, 27, 3)]
    return (["[Puzzle]"] if layout == "sdk" else []) + _banded(rows, 3, rule, frame)


def require_usual_box(puzzle: Sudoku, target: str, sides: Sequence[int] = ()) -> None:
    """Refuse a size that the target cannot hold, or boxes that it cannot state."""
    side, box = puzzle.givens.width, (puzzle.box_width, puzzle.box_height)
    others = "json, tatham or the marked layout of sudoku can"
    if sides and side not in sides:
        raise WriteError(f"{target} cannot hold a {side}x{side} sudoku; {others}")
    if box != usual_box(side):
        raise WriteError(f"{target} cannot state boxes {box[0]} wide and {box[1]} high; {others}")


def candidate_groups(puzzle: Sudoku, layout: str) -> list[str]:
    """For each cell its given, or its candidates, or a dot."""
    if position := lone_candidate(puzzle):
        raise WriteError(
            f"{cell_name(position)} has one candidate, which the {layout} layout would turn into "
            "a given; json keeps it"
        )
    noted = puzzle.candidates.flat if puzzle.candidates else [()] * 81
    return [
        symbols(group or [given]) for given, group in zip(puzzle.givens.flat, noted, strict=True)
    ]


def lone_candidate(puzzle: Sudoku) -> Position | None:
    groups = puzzle.candidates.items() if puzzle.candidates else ()
    return next((position for position, group in groups if len(group) == 1), None)


def aligned_rows(groups: Sequence[str]) -> list[str]:
    boxes = _aligned_boxes(groups)
    return [" ".join(boxes[start : start + 3]).rstrip() for start in range(0, 27, 3)]


def _aligned_boxes(groups: Sequence[str]) -> list[str]:
    """The groups in threes, each padded to the width of its column."""
    widths = [max(map(len, groups[column::9])) for column in range(9)]
    padded = [group.ljust(widths[index % 9]) for index, group in enumerate(groups)]
    return [" ".join(padded[start : start + 3]) for start in range(0, 81, 3)]


def _candidates(groups: list[str], layout: str) -> list[str]:
    if layout == "candidates-line":
        return [" ".join(groups)]
    if layout == "candidates":
        return aligned_rows(groups)
    boxes = _aligned_boxes(groups)
    rows = ["|{} | {} | {} |".format(*boxes[start : start + 3]) for start in range(0, 27, 3)]
    rule = "".join(" " if char == "|" else "-" for char in rows[0]).rstrip()
    return _banded(rows, 3, rule, rule)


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
