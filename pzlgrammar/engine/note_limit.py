"""The limit on one puzzle's text, where that text is many records."""

import re
from collections.abc import Callable

from pzlgrammar import limits
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.window import Window

_NOTES_OF_AN_IMPATIENT_READING = 500
_NOTES_BEFORE_LOOKING_AHEAD = 2000
_SIZE_BEFORE_LOOKING_AHEAD = 1 << 18


class OnlyNotes(Exception):
    """An impatient reading has met so many notes that the file is hardly in its format."""


#: Gives the first place in a text, from a place on, where a puzzle could begin. Else gives -1.
StartFinder = Callable[[str, int], int]


def line_like(regex: str) -> StartFinder:
    """Finds the line feed in front of a line that starts with this pattern."""

    def find(text: str, start: int) -> int:
        match = re.compile(f"\n(?:{regex})").search(text, start)
        return match.start() if match else -1

    return find


class NoteLimit:
    """Counts the notes since the last puzzle."""

    def __init__(self, window: Window, find_a_start: StartFinder) -> None:
        self._window, self._find_a_start = window, find_a_start
        self.reset()

    def reset(self) -> None:
        self._size = self._notes = 0
        self._has_looked_ahead = False

    def count(self, size: int) -> None:
        """Count the record at the window's place, whose size is with its run lengths expanded."""
        is_much = (
            self._notes > _NOTES_BEFORE_LOOKING_AHEAD or self._size > _SIZE_BEFORE_LOOKING_AHEAD
        )
        if is_much and not self._has_looked_ahead:
            self._has_looked_ahead = True
            self._look_ahead()
        if self._window.is_impatient and self._notes > _NOTES_OF_AN_IMPATIENT_READING:
            self._look_ahead()
            raise OnlyNotes
        self._notes += 1
        self._size += size
        self._vet(0, 0)

    def _look_ahead(self) -> None:
        """Parsing notes up to the limit would take seconds. Finding where they end does not."""
        size, searched = limits.MIB // 16, 0
        while True:
            size = min(4 * size, limits.PUZZLE_TEXT + 1)
            text = self._window.peek(size)
            start = self._find_a_start(text, searched)
            end = start if start >= 0 else len(text)
            self._vet(end, text.count("\n", 0, end))
            if start >= 0 or self._window.is_the_rest(text):
                return
            searched = len(text) - 1  # the next line's start is told by the line feed before it

    def _vet(self, size: int, lines: int) -> None:
        if self._size + size > limits.PUZZLE_TEXT:
            raise self._window.error(Fault.too_long())
        if self._notes + lines > limits.NOTE_LINES:
            message = f"one puzzle's notes are past the limit of {limits.NOTE_LINES:,} lines"
            raise self._window.error(Fault("limit", message))
