"""Sokoban as text: pzl's level sets, and the dialects of other programs."""

from pzlgrammar.formats.sokoban.reader import read
from pzlgrammar.formats.sokoban.writer import write

__all__ = ["read", "write"]
