"""A puzzle as the things that the standard names stand for."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from pzlgrammar.engine import Heading
from pzlgrammar.formats.notation.meanings import Meanings
from pzlgrammar.formats.standard import names
from pzlgrammar.puzzles import Grid, Kakuro, Puzzle, Scrabbler, Sokoban, Sudoku
from pzlgrammar.puzzles.kakuro import Clue, KakuroCell

_SQUARE_NAMES = {symbol: name for name, symbol in names.SQUARES.items()}


class Thing(NamedTuple):
    """What one standard name is to hold."""

    name: str
    #: Its text, or its items in order. With None, any text will do, as for a `wall`.
    holds: "str | tuple[Item, ...] | None" = None
    #: What it holds in no fixed order.
    facts: "tuple[Fact, ...]" = ()


#: The ways to write one thing, the best first.
Item = tuple[Thing, ...]


class Fact(NamedTuple):
    ways: Item
    #: Otherwise it stands in for what the puzzle lacks, where the grammar insists.
    is_wanted: bool = True

    @property
    def name(self) -> str:
        return self.ways[0].name


class Manner(NamedTuple):
    """What the grammar leaves open, and only reading back can decide."""

    #: Whether a missing sum is written as 0 wherever it can be.
    has_zeros: bool = False
    #: Whether a clue from 10 up is a letter wherever it can be.
    has_letters: bool = False


class Layout(NamedTuple):
    items: tuple[Item, ...]
    #: How many cells it lists.
    cells: int
    #: Whether ragged rows were filled up.
    is_padded: bool = False


def facts_of(puzzle: Puzzle, number: int, manner: Manner) -> list[Fact]:
    """All but the cells. `number` is the puzzle's place in the file, from 1."""
    facts = [*texts_of(Heading(puzzle.title, puzzle.metadata), number), *sizes_of(puzzle)]
    if isinstance(puzzle, Sudoku) and puzzle.solution:
        rows = [[_number_cell(value, manner) for value in row] for row in puzzle.solution]
        layouts = (_in_rows(rows, "empty"), tuple(cell for row in rows for cell in row))
        facts.append(Fact(tuple(Thing("solution", items) for items in layouts)))
    if isinstance(puzzle, Kakuro) and puzzle.solution:
        facts.append(Fact((Thing("solution", "".join(map(str, puzzle.solution.flat))),)))
    if isinstance(puzzle, Sokoban):
        facts += [Fact((Thing("solution", solution.moves),)) for solution in puzzle.solutions]
        facts += [] if puzzle.solutions else [Fact((Thing("solution", ""),), False)]
    if isinstance(puzzle, Scrabbler):
        is_wanted = any(puzzle.racks) or any(puzzle.scores)
        facts += [
            Fact((Thing("rack", rack), Thing("rack", rack.lower())), is_wanted)
            for rack in puzzle.racks
        ]
        facts += [Fact(numeral("score", score), is_wanted) for score in puzzle.scores]
    return facts


def texts_of(heading: Heading, number: int) -> Iterator[Fact]:
    """The title, and each line of each note."""
    title = " ".join((heading.title or "").split("\n")).strip()
    yield Fact((Thing("title", title),)) if title else Fact(numeral("title", number), False)
    for key, text in heading.metadata.items():
        lines = filter(None, map(str.strip, text.split("\n")))
        yield from (Fact((Thing(names.NOTE + key, line),)) for line in lines)


def sizes_of(puzzle: Puzzle) -> Iterator[Fact]:
    rows = grid_of(puzzle)
    sizes = {"height": len(rows), "width": max(map(len, rows))}
    if isinstance(puzzle, Sudoku):
        sizes |= {"box_width": puzzle.box_width, "box_height": puzzle.box_height}
    return (Fact(numeral(name, size)) for name, size in sizes.items())


def grid_of(puzzle: Puzzle) -> Sequence[Sequence[Any]]:
    field = {"sudoku": "givens", "sokoban": "rows", "scrabbler": "board"}.get(puzzle.kind, "cells")
    grid: Grid[Any] | tuple[str, ...] = getattr(puzzle, field)
    return list(grid)


def cells_of(puzzle: Puzzle, manner: Manner) -> list[list[Item]]:
    grid = grid_of(puzzle)
    items = {value: _cell(puzzle.kind, value, manner) for row in grid for value in set(row)}
    return [[items[value] for value in row] for row in grid]


def with_digits(rows: list[list[Item]], puzzle: Puzzle) -> list[list[Item]] | None:
    """A kakuro's cells with its solution, if that has a digit for just the cells to solve."""
    if not (isinstance(puzzle, Kakuro) and (solution := puzzle.solution)):
        return None
    if any(bool(solution[at]) != (cell is KakuroCell.OPEN) for at, cell in puzzle.cells.items()):
        return None
    return [
        [numeral("digit", digit) if digit else cell for cell, digit in zip(*pair, strict=True)]
        for pair in zip(rows, solution, strict=True)
    ]


def layouts(rows: list[list[Item]], game: str, meanings: Meanings) -> Iterator[Layout]:
    """Each way in which a grammar may hold the cells, the best first."""
    filler, width = names.FILLERS[game], max(map(len, rows))
    full = [row + [_filler(filler)] * (width - len(row)) for row in rows]
    if meanings.rows:
        yield Layout(_in_rows(full, filler), width * len(rows), is_padded=full != rows)
    if meanings.rows and full != rows:
        yield Layout(_in_rows(rows, filler), sum(map(len, rows)))
    if meanings.lists_cells_in_order:
        yield Layout(tuple(cell for row in full for cell in row), width * len(rows))
    if meanings.has_positions and game not in ("kakuro", "sokoban"):
        yield from _by_position(rows, filler)


def _by_position(rows: list[list[Item]], filler: str) -> Iterator[Layout]:
    listed = [
        (_coordinate("x", column), _coordinate("y", row), cell)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell[0].name != filler
    ]
    for order in permutations(range(3)):
        yield Layout(tuple(parts[index] for parts in listed for index in order), len(listed))
    inside = (
        tuple(way._replace(facts=(Fact(x), Fact(y))) for way in cell) for x, y, cell in listed
    )
    yield Layout(tuple(inside), len(listed))


@lru_cache(maxsize=4096)
def numeral(name: str, number: int) -> Item:
    """Zeros in front are for a pattern that wants so many digits."""
    return tuple(
        Thing(name, text) for text in dict.fromkeys(f"{number:0{n}}" for n in (1, 2, 3, 4))
    )


def _in_rows(rows: list[list[Item]], filler: str) -> tuple[Item, ...]:
    """One short row stays whole if no other would show the width."""
    items, is_width_shown = [], any(row and row[-1][0].name != filler for row in rows)
    for index, row in enumerate(rows):
        length = max((at for at, cell in enumerate(row, 1) if cell[0].name != filler), default=0)
        lengths = [length, max(length, 1), len(row)] if index or is_width_shown else [len(row)]
        ways = [("row", len(row)), *(("short_row", n) for n in dict.fromkeys(lengths))]
        items.append(
            tuple(Thing(name, tuple(row[:n]), (Fact(numeral("count", n)),)) for name, n in ways)
        )
    return tuple(items)


def _coordinate(name: str, number: int) -> Item:
    return numeral(name, number) + numeral(f"{name}_from_1", number + 1)


@cache
def _filler(name: str) -> Item:
    return (Thing(name),)


@lru_cache(maxsize=4096)
def _cell(game: str, value: Any, manner: Manner) -> Item:
    if game == "sokoban":
        return (Thing(_SQUARE_NAMES[value]),)
    if game == "scrabbler":
        return (Thing("empty") if value == "." else Thing("tile", value),)
    if game != "kakuro":
        return _number_cell(value, manner)
    if value is KakuroCell.OPEN:
        return (Thing("open"), *numeral("digit", 0), Thing("digit", ""))
    clue = value if isinstance(value, Clue) else Clue()
    sums = Thing("sums", (), tuple(_sum(name, n, manner) for name, n in clue._asdict().items()))
    return (sums,) if isinstance(value, Clue) else (Thing("blank"), sums)


def _sum(name: str, total: int | None, manner: Manner) -> Fact:
    if total or manner.has_zeros:
        return Fact(numeral(name, total or 0), bool(total) or manner.has_zeros)
    return Fact((Thing(name, ""), *numeral(name, 0)), False)


def _number_cell(value: int, manner: Manner) -> Item:
    if not value:
        return (Thing("empty"), *numeral("clue", 0))
    return _clue("clue", value, manner) + _clue("clue_from_0", value - 1, manner)


def _clue(name: str, number: int, manner: Manner) -> Item:
    letter = chr(ord("A") + number - 10) if 10 <= number < 36 else ""
    letters = (Thing(name, letter), Thing(name, letter.lower())) if letter else ()
    return (
        letters + numeral(name, number) if manner.has_letters else numeral(name, number) + letters
    )
