"""Grids of numbers written as clues and runs of empty cells, as links and game IDs have them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from pzlgrammar import limits
from pzlgrammar.parsing.faults import Fault, Word, too_wide
from pzlgrammar.puzzles import GAMES
from pzlgrammar.puzzles.base import Puzzle, trusted
from pzlgrammar.puzzles.grid import flat_grid
from pzlgrammar.words import count


def side(digits: str, at: Word) -> int:
    """A stated width or height, refused before anything of that size is made."""
    if len(digits.lstrip("0")) > 9 or int(digits.lstrip("0") or 0) > limits.SIDE:
        raise too_wide("this grid", at)
    if not digits.lstrip("0"):
        raise Fault("bad-size", "a grid needs at least one row and one column", at)
    return int(digits.lstrip("0"))


def run_length(word: Word, first_letter: str) -> int:
    return ord(word) - ord(first_letter) + 1


def too_many_cells(size: int, at: Word) -> Fault:
    return Fault("cell-count", f"the cells go on past the grid's {count(size, 'cell')}", at)


def number_puzzle(kind: str, cells: list[int], width: int, **own: object) -> Puzzle:
    field = "givens" if kind == "sudoku" else "cells"
    return trusted(GAMES[kind], **{field: flat_grid(cells, width)}, **own)


def letters(length: int, first: str) -> str:
    """A run as letters from `first` (for 1) to z."""
    most = ord("z") - ord(first) + 1
    whole, rest = divmod(length, most)
    return "z" * whole + (chr(ord(first) + rest - 1) if rest else "")


def packed(cells: Iterable[int], first: str, clues: Callable[[Iterator[int]], str]) -> str:
    """`clues` writes each stretch of neighbouring clues."""
    return "".join(
        clues(group) if has_clue else letters(len(list(group)), first)
        for has_clue, group in groupby(cells, bool)
    )
