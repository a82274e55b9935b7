"""Cells that are listed by their positions."""

from collections.abc import Iterator, Sequence

from pzlgrammar import limits
from pzlgrammar.engine import Fault
from pzlgrammar.formats.standard.names import FILLERS, SUMS
from pzlgrammar.formats.standard.parts import Misplaced, Part, number_in
from pzlgrammar.puzzles import Position
from pzlgrammar.words import cell_name, count

_ON_A_GOAL = {"box": "box_on_goal", "player": "player_on_goal"}


def with_runs(cells: Sequence[Part]) -> Iterator[Part]:
    """Each cell, and after a kakuro's sum with a length, the open cells of its run."""
    for cell in cells:
        length = _length(cell)
        if length is None or cell.position is None:
            yield cell
            continue
        yield cell._replace(value=[part for part in cell.value if part is not length])
        sums = [part.name for part in cell.value if part.name in SUMS]
        if len(sums) != 1:
            raise Misplaced(length, "sums")
        if (steps := number_in(length)) >= limits.SIDE:
            raise Fault.too_wide("this run", length.start)
        row, column = cell.position
        for step in range(1, steps + 1):
            position = (row + step, column) if sums == ["down"] else (row, column + step)
            yield Part("open", "", length.start, length.end, "length", position)


def reach(cells: Sequence[Part]) -> tuple[int, int]:
    """The height and the width of the smallest grid that holds them."""
    positions = [cell.position for cell in cells if cell.position]
    for cell in cells:
        if cell.position and max(cell.position) >= limits.SIDE:
            raise Fault.too_wide("this position", cell.start)
    return max(row for row, _ in positions) + 1, max(column for _, column in positions) + 1


def unlisted(game: str, cells: Sequence[Part]) -> str:
    """The name of the cells that are not listed. Where runs are, a kakuro's others are blank."""
    if game == "kakuro" and not any(cell.name == "open" for cell in cells if cell.rule):
        return "open"
    return FILLERS[game]


def lay(cells: Sequence[Part], rows: Sequence[list[Part]]) -> None:
    """Put the cells onto rows of equal length."""
    taken: set[Position] = set()
    for cell in cells:
        assert cell.position is not None
        row, column = cell.position
        if row >= len(rows) or column >= len(rows[0]):
            size = f"{count(len(rows), 'row')} and {count(len(rows[0]), 'column')}"
            message = f"this cell is at {cell_name(cell.position)}, off the grid of {size}"
            raise Fault("bad-position", message, cell.start)
        below = rows[row][column]
        is_free = cell.position not in taken and below.name in ("open", *FILLERS.values())
        is_zero = cell.position not in taken and below.name == "clue" and not below.value.strip("0")
        rows[row][column] = cell if is_free or is_zero else _joined(below, cell)
        taken.add(cell.position)


def _joined(first: Part, second: Part) -> Part:
    names = {first.name, second.name}
    for name, on_a_goal in _ON_A_GOAL.items():
        if names == {name, "goal"}:
            return second._replace(name=on_a_goal)
    if names == {"open"} and (first.rule or second.rule):  # two runs cross here
        return first
    if names == {"open", "digit"} and (first.rule or second.rule):  # it is on a run
        return first if first.name == "digit" else second
    if names == {"sums"} and _stated_sums(first).keys().isdisjoint(_stated_sums(second)):
        return first._replace(value=[*_stated_sums(first).values(), *_stated_sums(second).values()])
    assert second.position is not None
    raise Fault("bad-position", f"{cell_name(second.position)} is given twice", second.start)


def _stated_sums(cell: Part) -> dict[str, Part]:
    return {p.name: p for p in cell.value if p.name in SUMS and p.value.strip().strip("0")}


def _length(cell: Part) -> Part | None:
    parts = cell.value if cell.name == "sums" else ()
    return next((part for part in parts if part.name == "length"), None)
