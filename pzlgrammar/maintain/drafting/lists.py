"""Files with a line for each clue, which gives its position and its number."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, permutations, product
from typing import NamedTuple

from pzlgrammar import limits
from pzlgrammar.errors import PuzzleError
from pzlgrammar.maintain.drafting.guesses import Guess
from pzlgrammar.maintain.drafting.layouts import Block, Layout
from pzlgrammar.maintain.drafting.numbers import Box, box_shapes, number_puzzle
from pzlgrammar.maintain.drafting.shapes import Cut, Shape
from pzlgrammar.maintain.drafting.statements import NUMBER, Statement, piece, sequence, words
from pzlgrammar.puzzles import Puzzle

_NUMBER = re.compile("([0-9]{1,9})")
_MOST_NUMBERS_ABOVE = 4
_FEWEST_CLUES = 3
_MOST_SPARE_LINES = 8
_USUAL_SIDES = (4, 6, 9, 16, 25)
_MOST_CELLS_FOR_A_CLUE = 30
_COLUMN_AND_ROW = re.compile(r"(?i)\b(x\W+y|col(umn)?\W+row)\b")
_NAMES_THE_COLUMN = re.compile(r"(?i)\b(x|c|col|column)\W*$")


class _Reading(NamedTuple):
    #: Which of a line's three numbers is the row, the column and the clue.
    row: int
    column: int
    clue: int
    #: The number of the first row and column.
    origin: int
    #: Which of the numbers above the list, counted back from it, are its height and width.
    size: tuple[int, int] | None


def list_layouts(lines: Sequence[str]) -> Iterator[Layout]:
    """The lines of the commonest form with three numbers. The first of them may be a size line."""
    parts = [_NUMBER.split(line) for line in lines]
    forms = [tuple(text.strip() for text in p[2:-1:2]) if len(p) == 7 else None for p in parts]
    for form, _ in Counter(form for form in forms if form).most_common(1):
        cuts = [Cut(p[0].strip(), tuple(p[1::2]), p[-1].strip()) for p in parts]
        filled = (at for at, line in enumerate(lines) if line)
        runs = [tuple(run) for own, run in groupby(filled, forms.__getitem__) if own == form]
        for skipped in (0, 1):
            if blocks := tuple(
                run[skipped:] for run in runs if len(run) - skipped >= _FEWEST_CLUES
            ):
                yield Layout(lines, Shape(" "), cuts, blocks, is_a_list=True)


def list_guesses(layout: Layout, game: str) -> Iterator[Guess]:
    above = _numbers_above(layout, layout.blocks[0])
    places = range(len(above))
    sizes = [*permutations(places, 2), *zip(places, places, strict=True), None]
    for (row, column, clue), origin, size in product(_orders(layout), (0, 1), sizes):
        reading = _Reading(row, column, clue, origin, size)
        rows, columns = ([int(entry[at]) for entry in layout.tables[0]] for at in (row, column))
        if (lowest := min(*rows, *columns)) < origin:
            continue
        # A grid nearly always has a clue in its first row or column, and in its last.
        cost: float = (lowest > origin) + (clue == 0)
        if size:
            spare = above[size[0]] - max(rows) + above[size[1]] - max(columns) + 2 * (origin - 1)
            cost += min(spare, _MOST_SPARE_LINES) / _MOST_SPARE_LINES
        for box in box_shapes(_side(layout, reading)) if game == "sudoku" else [None]:
            build = partial(_puzzle, game, layout, reading, box)
            yield Guess(layout, build, _rules(reading, lowest), cost, _entry(layout, reading))


def _orders(layout: Layout) -> Iterator[tuple[int, int, int]]:
    """Nothing but a label tells rows from columns, and most lists give the row first."""
    first_line = layout.rows[0]
    texts = _NUMBER.split(layout.lines[first_line])[::2]
    has_a_heading = _COLUMN_AND_ROW.search("\n".join(layout.lines[:first_line]))
    for first, second, clue in ((0, 1, 2), (1, 2, 0)):
        is_labelled = has_a_heading or _NAMES_THE_COLUMN.search(texts[first])
        yield (second, first, clue) if is_labelled else (first, second, clue)


def _numbers_above(layout: Layout, block: Block) -> list[int]:
    """The nearest comes first."""
    rows, numbers = set(layout.rows), list[int]()
    for at in range(block[0] - 1, -1, -1):
        if at in rows or len(numbers) >= _MOST_NUMBERS_ABOVE:
            break
        numbers += map(int, reversed(_NUMBER.findall(layout.lines[at])))
    return numbers[:_MOST_NUMBERS_ABOVE]


def _clues(layout: Layout, reading: _Reading, index: int) -> dict[tuple[int, int], int]:
    entries = [[int(number) for number in fields] for fields in layout.tables[index]]
    row, column, clue, origin, _ = reading
    clues = {(entry[row] - origin, entry[column] - origin): entry[clue] for entry in entries}
    if len(clues) < len(entries):
        raise PuzzleError("a position is listed twice")
    return clues


def _side(layout: Layout, reading: _Reading) -> int:
    if reading.size:
        return min(_numbers_above(layout, layout.blocks[0])[reading.size[0]], limits.SIDE)
    numbers = (fields[at] for fields in layout.tables[0] for at in (reading.row, reading.column))
    return min(max(map(int, numbers)) + 1 - reading.origin, limits.SIDE)


def _puzzle(game: str, layout: Layout, reading: _Reading, box: Box, index: int) -> Puzzle:
    clues = _clues(layout, reading, index)
    reach = [max(position[axis] for position in clues) + 1 for axis in (0, 1)]
    height, width = [max(reach)] * 2 if game == "sudoku" else reach
    above = _numbers_above(layout, layout.blocks[index])
    if reading.size and max(reading.size) < len(above):
        height, width = (above[at] for at in reading.size)
    if height < reach[0] or width < reach[1] or max(height, width) > limits.SIDE:
        raise PuzzleError("a position is off the grid")
    if game == "sudoku" and not reading.size and height not in _USUAL_SIDES:
        raise PuzzleError("no size is stated, and the positions do not reach the edge of a sudoku")
    if height * width > _MOST_CELLS_FOR_A_CLUE * len(clues):
        raise PuzzleError("the grid would be nearly empty")
    rows = [[clues.get((row, column), 0) for column in range(width)] for row in range(height)]
    return number_puzzle(game, rows, box)


def _names(reading: _Reading) -> dict[int, str]:
    ending = "_from_1" if reading.origin else ""
    return {reading.row: f"y{ending}", reading.column: f"x{ending}", reading.clue: "clue"}


def _entry(layout: Layout, reading: _Reading) -> Statement:
    names, cuts = _names(reading), [layout.cuts[at] for at in layout.rows]
    between = map(words, _NUMBER.split(layout.lines[layout.rows[0]])[2:-1:2])
    numbers = sequence(names[0], next(between), names[1], next(between), names[2])
    body = sequence(piece(cut.front for cut in cuts), numbers, piece(cut.end for cut in cuts))
    check = "x is the column and y the row; they may be the other way round"
    return Statement(f"entry: {body} _NL", check)


def _rules(reading: _Reading, lowest: int) -> list[Statement]:
    names = _names(reading)
    check = ""
    if lowest > 0 and (reading.size or not reading.origin):
        check = "no position is 0, so they may count from " + (
            "0, as x and y do" if reading.origin else "1, as x_from_1 and y_from_1 do"
        )
    return [
        Statement(f"{names[reading.column]}: {NUMBER}", check),
        Statement(f"{names[reading.row]}: {NUMBER}"),
        Statement(f"clue: {NUMBER}"),
    ]
