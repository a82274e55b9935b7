"""Sudoku as text: pzl's ten layouts, and the dialects of other programs."""

from pzlgrammar.formats.sudoku.reader import read
from pzlgrammar.formats.sudoku.writer import write

__all__ = ["read", "write"]
