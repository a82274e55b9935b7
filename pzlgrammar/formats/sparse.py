"""Grids of numbers written as clues and runs of empty cells, as links and game IDs have them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Plan, Token
from pzlgrammar.puzzles import GAMES, flat_grid
from pzlgrammar.words import count

#: The sides that a sudoku can have on puzz.link, in a link or in a file.
SUDOKU_SIDES = (4, 6, 9, 16, 25)


def side(digits: str, at: Token) -> int:
    """A stated width or height, refused before anything of that size is made."""
    if len(digits.lstrip("0")) > 9 or int(digits.lstrip("0") or 0) > limits.SIDE:
        raise Fault.too_wide("this grid", at)
    if not digits.lstrip("0"):
        raise Fault("bad-size", "a grid needs at least one row and one column", at)
    return int(digits.lstrip("0"))


def run_length(word: Token, first_letter: str) -> int:
    return ord(word) - ord(first_letter) + 1


def too_many_cells(size: int, at: Token) -> Fault:
    return Fault("cell-count", f"the cells go on past the grid's {count(size, 'cell')}", at)


def number_puzzle(kind: str, cells: list[int], width: int, **own: object) -> Plan:
    field = "givens" if kind == "sudoku" else "cells"
    return Plan(GAMES[kind], **{field: flat_grid(cells, width)}, **own)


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
