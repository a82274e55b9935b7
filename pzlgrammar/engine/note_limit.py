"""The limit on one puzzle's text, where that text is many records."""

import re

from pzlgrammar import limits
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.window import Window

_NOTES_OF_AN_IMPATIENT_READING = 500
_NOTES_BEFORE_LOOKING_AHEAD = 2000
_SIZE_BEFORE_LOOKING_AHEAD = 1 << 18


class OnlyNotes(Exception):
    """An impatient reading has met so many notes that the file is hardly in its format."""


class NoteLimit:
    """Counts the notes since the last puzzle. `may_start` finds where the next one could begin."""

    def __init__(self, window: Window, may_start: str) -> None:
        self._window, self._may_start = window, may_start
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
        size = limits.MIB // 16
        while True:
            text = self._window.peek(size := 4 * size)
            start = re.search(self._may_start, text)
            end = start.start() if start else len(text)
            self._vet(end, text.count("\n", 0, end))
            if start or self._window.is_the_rest(text):
                return

    def _vet(self, size: int, lines: int) -> None:
        if self._size + size > limits.PUZZLE_TEXT:
            raise self._window.error(Fault.too_long())
        if self._notes + lines > limits.NOTE_LINES:
            message = f"one puzzle's notes are past the limit of {limits.NOTE_LINES:,} lines"
            raise self._window.error(Fault("limit", message))
