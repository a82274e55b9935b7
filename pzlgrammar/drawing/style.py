"""What a terminal can do, and what a drawing is to show."""

from collections.abc import Set
from typing import Any, NamedTuple

from pzlgrammar.puzzles import Position, Puzzle

_COLOURS = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_COLOURS["alarm"] = "1;7;31"


class Style(NamedTuple):
    unicode: bool = False
    colour: bool = False
    solution: bool = False
    #: The cells that break a rule.
    marked: Set[Position] = frozenset()

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self.colour and colour else text

    def cell(self, position: Position, text: str, colour: str = "") -> str:
        """A marked cell has ! for its last character, so that it shows without colour too."""
        if position in self.marked:
            return self.paint(text[:-1] + "!", "alarm")
        return self.paint(text, colour)

    def solution_of(self, puzzle: Puzzle) -> Any:
        return getattr(puzzle, "solution", None) if self.solution else None
