"""The limit on one puzzle's text, where that text is many records."""

import re

from pzlgrammar import limits
from pzlgrammar.parsing.faults import Fault, too_long
from pzlgrammar.reading.window import Window

_NOTES_BEFORE_LOOKING_AHEAD = 2000


class Allowance:
    """Counts the notes since the last puzzle. `may_start` finds where the next one could begin."""

    def __init__(self, window: Window, may_start: str) -> None:
        self._window, self._may_start = window, may_start
        self.renew()

    def renew(self) -> None:
        self._start = self._window.offset + self._window.at
        self._notes = self._expanded = 0

    def spend(self, expanded: int = 0) -> None:
        """Count the record just read. `expanded` is what its run lengths have added."""
        self._notes += 1
        self._expanded += expanded
        self._vet(self._window.at, self._notes)
        if self._notes == _NOTES_BEFORE_LOOKING_AHEAD:
            self._look_ahead()

    def _look_ahead(self) -> None:
        """Parsing notes up to the limit would take seconds. Finding where they end does not."""
        window = self._window
        searched = window.offset + window.at
        while True:
            resume = max(0, searched - window.offset - 1)
            start = re.compile(self._may_start).search(window.text, resume)
            end = start.start() if start else len(window.text)
            self._vet(end, self._notes + window.text.count("\n", window.at, end))
            if start or window.ended:
                return
            searched = window.offset + end
            window.extend()

    def _vet(self, end: int, lines: int) -> None:
        window = self._window
        if window.offset + end - self._start + self._expanded > limits.PUZZLE_TEXT:
            raise window.locate(too_long(window.at - 1))
        if lines > limits.NOTE_LINES:
            message = f"one puzzle's notes are past the limit of {limits.NOTE_LINES:,} lines"
            raise window.locate(Fault("limit", message, window.at - 1))
