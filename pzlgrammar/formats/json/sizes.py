"""The sizes that a data set states beside its grids. Each is used, or else checked."""

import re
from collections.abc import Mapping
from typing import Any

from pzlgrammar.engine import Fault
from pzlgrammar.puzzles import Grid, Puzzle, Sudoku
from pzlgrammar.words import count

#: The numbers that are stated for `width`, `height`, `size`, `box_width` and `box_height`.
Stated = dict[str, tuple[int, ...]]

_SPELLINGS = {
    "width": "width cols columns numcols ncols numcolumns gridwidth",
    "height": "height rows numrows nrows gridheight",
    "size": "size side gridsize dimensions shape",
    "box_width": "boxwidth blockwidth boxcols blockcols subgridwidth",
    "box_height": "boxheight blockheight boxrows blockrows subgridheight",
}
_MEANINGS = {key: name for name, keys in _SPELLINGS.items() for key in keys.split()}
_NUMBERS = re.compile(r"[\[(]?([0-9]{1,6})(?:\s*[x×*, ]\s*([0-9]{1,6}))?[)\]]?").fullmatch


def stated_in(record: Mapping[str, Any]) -> Stated:
    stated = {}
    for key, value in record.items():
        name = _MEANINGS.get(key.lower().replace("_", "").replace("-", "").replace(" ", ""))
        if name and (numbers := _NUMBERS(str(value))) and (name == "size" or not numbers[2]):
            stated[name] = tuple(int(number) for number in numbers.groups() if number)
    return stated


def width_of(cells: int, stated: Stated) -> int | None:
    """The width at which a flat list of so many cells has the stated width or height."""
    [width], [height] = stated.get("width", [0]), stated.get("height", [0])
    if not (width or height) or (width * height) ** 2 == cells:  # the latter is a sudoku's box
        return None
    if cells % (width or height) or (width and height and width * height != cells):
        said = " and ".join(
            f"a {name} of {stated[name][0]}" for name in ("width", "height") if name in stated
        )
        raise Fault("cell-count", f"found {count(cells, 'cell')}, which do not fit {said}")
    return width or cells // height


def with_boxes(puzzle: Puzzle, stated: Stated) -> Puzzle:
    if not isinstance(puzzle, Sudoku) or not {"box_width", "box_height"} & stated.keys():
        return puzzle
    side = puzzle.givens.width
    [width], [height] = stated.get("box_width", [0]), stated.get("box_height", [0])
    width, height = width or side // max(1, height), height or side // max(1, width)
    if width * height != side or min(width, height) < 2:
        raise Fault("bad-size", f"the stated boxes do not fit a sudoku of side {side}")
    return puzzle.replace(box_width=width, box_height=height)


def contradiction(puzzle: Puzzle, stated: Stated) -> str | None:
    grid = puzzle.givens if isinstance(puzzle, Sudoku) else vars(puzzle).get("cells")
    if grid is None:
        return None
    for name, numbers in stated.items():
        if not name.startswith("box") and numbers not in _true_values(name, puzzle, grid):
            shape = f"{count(grid.height, 'row')} of {count(grid.width, 'cell')}"
            size = " by ".join(map(str, numbers))
            return f"the {name} is stated as {size}, but the grid has {shape}"
    return None


def _true_values(name: str, puzzle: Puzzle, grid: Grid[Any]) -> list[tuple[int, ...]]:
    shapes = [(grid.height, grid.width)]
    if puzzle.kind == "kakuro":  # a size may leave out the top row and the left column
        shapes.append((grid.height - 1, grid.width - 1))
    if isinstance(puzzle, Sudoku):  # or be that of a box
        shapes.append((puzzle.box_height, puzzle.box_width))
    if name != "size":
        return [(height if name == "height" else width,) for height, width in shapes]
    sides = [(height,) for height, width in shapes if height == width]
    return [*shapes, *(shape[::-1] for shape in shapes), *sides, (len(grid.flat),)]
