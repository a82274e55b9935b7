"""Which lines of a file are rows, and which rows make one puzzle."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from math import isqrt

from pzlgrammar import limits
from pzlgrammar.maintain.drafting.shapes import Cut, Shape, shapes_for
from pzlgrammar.words import count

#: One puzzle's fields, row by row.
Table = list[tuple[str, ...]]
#: The indices of the lines that are one puzzle's rows.
Block = tuple[int, ...]

_RULE = re.compile(r"[ \t]*(?:[-+=|_~*#─-╿][ \t]*){3,}")
_NUMBER_CELL = re.compile(r"""["']?-?[0-9]{1,4}["']?|[^0-9\s]{0,4}""")
_CELLS_OF_A_SUDOKU = (9**2, 12**2, 16**2, 25**2)
_LONGEST_FIELD = 16
_MOST_WALLS_TRIED = 4
#: A size line can look like a row. So many lines at the top of a block are tried as none.
_MOST_SIZE_LINES = 2


@dataclass(frozen=True)
class Layout:
    lines: Sequence[str]
    shape: Shape
    #: Of every line.
    cuts: Sequence[Cut]
    blocks: tuple[Block, ...]
    #: Whether rows may stop early.
    is_ragged: bool = False
    #: The symbol by which a Sokoban's rows were found.
    wall: str | None = None
    #: Whether its rows are the entries of a list.
    is_a_list: bool = False
    #: Whether each of its rows holds all the cells of a square.
    is_a_line_each: bool = False

    @cached_property
    def tables(self) -> list[Table]:
        tables = [[self.cuts[at].fields for at in block] for block in self.blocks]
        return [_folded(cells) for [cells] in tables] if self.is_a_line_each else tables

    @cached_property
    def symbols(self) -> Counter[str]:
        """How often each field stands in the rows."""
        return Counter(field for table in self.tables for row in table for field in row)

    @property
    def rows(self) -> list[int]:
        return [at for block in self.blocks for at in block]

    @property
    def has_labels(self) -> bool:
        """Whether the first row or column of the first puzzle counts up."""
        table = self.tables[0]
        edges = table[0], tuple(cell for row in table for cell in row[:1])
        counts = (map(str, range(start, start + len(edge))) for edge in edges for start in (0, 1))
        return any(len(numbers := tuple(each)) > 2 and numbers in edges for each in counts)

    @property
    def oddness(self) -> float:
        """What it adds to the cost of any guess."""
        rows = [row for table in self.tables for row in table]
        has_empty_ends = all(row[:1] == row[-1:] == ("",) for row in rows)
        # Three columns of numbers are more often a list than a grid.
        are_three_numbers = (len(row) == 3 and all(map(str.isdigit, row)) for row in rows)
        may_be_a_list = not self.is_a_list and all(are_three_numbers)
        # A mark in front of only some rows may be a part of their first cells.
        has_stray_marks = len({bool(self.cuts[at].front) for at in self.rows}) > 1
        slight = self.is_ragged + has_stray_marks
        return self.shape.is_unusual + has_empty_ends + may_be_a_list + slight / 2

    def without_its_last_puzzle(self) -> "Layout":
        """For the start of a long file, whose last puzzle may be cut short."""
        end = self.blocks[-2][-1] + 1 if self.blocks[1:] else 0
        while end and self.lines[end] and end < self.blocks[-1][0] and self._is_parted(end):
            end += 1
        return replace(self, lines=self.lines[:end], blocks=self.blocks[:-1])

    def _is_parted(self, at: int) -> bool:
        """Whether a blank line stands between this line and the last puzzle."""
        return "" in self.lines[at : self.blocks[-1][0]]

    def __str__(self) -> str:
        first = self.tables[0]
        grid = f"{count(len(first), 'row')} of {count(max(map(len, first)), 'cell')} {self.shape}"
        if self.is_a_list:
            grid = f"a list of {count(len(first), 'line')} with three numbers"
        others = len(self.blocks) - 1
        return grid + (f", and {count(others, 'more block')} of lines" if others else "")


def _folded(cells: tuple[str, ...]) -> Table:
    side = isqrt(len(cells))
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def is_a_rule(line: str) -> bool:
    """Whether it may be a line that is drawn between rows, such as +---+---+."""
    return bool(_RULE.fullmatch(line) and line.strip(" \t|│║"))


def layouts_of(lines: Sequence[str], game: str) -> Iterator[Layout]:
    """Each different way to see rows in these lines."""
    seen = set()
    for shape in shapes_for("\n".join(lines), game):
        cuts = [shape.cut(line) for line in lines]
        for layout in _layouts_in(Layout(lines, shape, cuts, ()), game):
            key = (layout.blocks, layout.wall, tuple(cuts[at].fields for at in layout.rows))
            if layout.blocks and key not in seen and _is_within_the_limit(layout):
                seen.add(key)
                yield layout


def _is_within_the_limit(layout: Layout) -> bool:
    return all(max(len(table), *map(len, table)) <= limits.SIDE for table in layout.tables)


def _layouts_in(blank: Layout, game: str) -> Iterator[Layout]:
    if game == "sokoban":
        yield from _levels(blank)
        return
    widths = _row_widths(blank, game)
    yield from _rectangles(blank, game, widths)
    if game == "sudoku":
        lines = tuple((at,) for at, width in enumerate(widths) if width in _CELLS_OF_A_SUDOKU)
        yield replace(blank, blocks=lines, is_a_line_each=True)
    if game != "kakuro" and not blank.shape.ignores_spaces:
        yield from _grids_with_spaces(blank, game)


def _rectangles(blank: Layout, game: str, widths: Sequence[int]) -> Iterator[Layout]:
    """Runs of lines of one width. Blank lines and rules part puzzles, or else only bands."""
    everything = range(len(widths))
    is_a_gap = [not line.strip() or is_a_rule(line) for line in blank.lines]
    for indices in (everything, [at for at in everything if widths[at] or not is_a_gap[at]]):
        runs = [tuple(run) for width, run in groupby(indices, widths.__getitem__) if width > 1]
        if game in ("sudoku", "scrabbler"):
            runs = [square for run in runs for square in _squares(run, widths[run[0]])]
        grids = (run for run in runs if len(run) > 1 and len(run) + widths[run[0]] > 4)
        yield replace(blank, blocks=tuple(grids))


def _squares(run: Block, side: int) -> list[Block]:
    """A run of several square grids is cut into them."""
    if len(run) % side:
        return [run]
    return [run[start : start + side] for start in range(0, len(run), side)]


def _row_widths(blank: Layout, game: str) -> list[int]:
    """How many cells each line has, or 0 if it is no row."""
    may_be_a_cell = _cell_test(blank.shape, game)
    rows = [cut.fields if all(map(may_be_a_cell, cut.fields)) else () for cut in blank.cuts]
    rules = [is_a_rule(line) for line in blank.lines]
    plain = [row for row, is_rule in zip(rows, rules, strict=True) if not is_rule]
    # Such a line as ----- is a row after all if the other rows have its width and its symbols.
    alphabets: dict[int, set[str]] = {}
    for row in plain:
        alphabets.setdefault(len(row), set()).update(row)
    return [
        len(row) if not is_rule or set(row) <= alphabets.get(len(row), set()) else 0
        for row, is_rule in zip(rows, rules, strict=True)
    ]


def _cell_test(shape: Shape, game: str) -> Callable[[str], object]:
    if not shape.separator:
        return lambda field: game != "kakuro" and field not in " \t"
    if game == "kakuro":
        return lambda field: len(field) <= _LONGEST_FIELD
    return _NUMBER_CELL.fullmatch


def _grids_with_spaces(blank: Layout, game: str) -> Iterator[Layout]:
    """Where a space is the empty cell, rows stop early, and a blank line may be a row."""
    pattern = re.compile("[A-Za-z ]*" if game == "scrabbler" else "[0-9 ]*")
    is_row = [
        bool(pattern.fullmatch("".join(cut.fields))) and bool(cut.fields or not line)
        for cut, line in zip(blank.cuts, blank.lines, strict=True)
    ]
    if not any(" " in cut.fields for cut, ok in zip(blank.cuts, is_row, strict=True) if ok):
        return
    for runs in _runs_without_size_lines(is_row):
        blocks = [_without_blank_ends(run, blank.lines) for run in runs]
        yield replace(blank, blocks=tuple(b for b in blocks if len(b) > 2), is_ragged=True)


def _without_blank_ends(run: Block, lines: Sequence[str]) -> Block:
    filled = [at for at in run if lines[at]]
    return tuple(range(filled[0], filled[-1] + 1)) if filled else ()


def _runs_without_size_lines(is_row: Sequence[bool]) -> Iterator[list[Block]]:
    runs = [tuple(run) for ok, run in groupby(range(len(is_row)), is_row.__getitem__) if ok]
    for skipped in range(_MOST_SIZE_LINES + 1):
        yield [run[skipped:] for run in runs if len(run) - skipped > 2]


def _levels(blank: Layout) -> Iterator[Layout]:
    """A Sokoban's rows are ragged, so they are found by their walls."""
    counts = Counter(field for cut in blank.cuts for field in cut.fields if field.strip())
    for wall, _ in counts.most_common(_MOST_WALLS_TRIED):
        outsides = [_outside(cut.fields, wall) for cut in blank.cuts]
        fillers = set().union(*(outside for outside in outsides if outside))
        is_row = [
            outside is not None or (len(cut.fields) > 2 and set(cut.fields) <= fillers)
            for cut, outside in zip(blank.cuts, outsides, strict=True)
        ]
        for blocks in _runs_without_size_lines(is_row):
            yield replace(blank, blocks=tuple(blocks), is_ragged=True, wall=wall)


def _outside(fields: Sequence[str], wall: str) -> set[str] | None:
    """The one symbol that stands outside a row's walls, if any. None if the line is no row."""
    if fields.count(wall) < 2:
        return None
    last = len(fields) - fields[::-1].index(wall)
    outside = {*fields[: fields.index(wall)], *fields[last:]} - {" "}
    return outside if len(outside) < 2 else None
