"""Runs of like records: Lark parses one, and the patterns of its tokens take those that follow.

The last of a run is always left to Lark, since what comes after it may belong to it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import ceil
from typing import Any, NamedTuple

from pzlgrammar.engine.events import Batch
from pzlgrammar.engine.fixed_lines import FixedLines, size_of
from pzlgrammar.engine.records import MARGIN
from pzlgrammar.engine.token_patterns import NoPattern
from pzlgrammar.engine.unit_patterns import UnitPattern
from pzlgrammar.engine.window import Window

FIRST_WAIT = 3  # records
LEAST_TEXT = 1 << 12  # less is parsed sooner than a pattern is compiled
_LARGEST_BLOCK = 1 << 17


class RecordRun(NamedTuple):
    """A unit is the records that repeat, such as a blank line and a grid."""

    line: int
    texts: Sequence[str]
    #: Each with the name that its pieces of the pattern were given.
    columns: Sequence[tuple[Any, Sequence[str]]]

    @property
    def whole_text(self) -> str:
        return self.texts.text if isinstance(self.texts, FixedLines) else "".join(self.texts)

    def lines(self) -> Iterator[int]:
        """The line of each unit, without the blank lines at its start."""
        texts = self.texts
        is_a_line_each = isinstance(texts, FixedLines) or "".join(texts).count("\n") == len(texts)
        return count(self.line) if is_a_line_each else self._counted_lines()

    def _counted_lines(self) -> Iterator[int]:
        line = self.line
        for text in self.texts:
            yield line + len(text) - len(text.lstrip("\n")) if text[0] == "\n" else line
            line += text.count("\n")


#: Gives the puzzles of a run's first units. It stops one short of the first that needs a closer
#: look, or of the end, and gives None if that leaves none.
Converter = Callable[[RecordRun], Batch | None]


class Backoff:
    """Says when to try something costly: after a few calls, and then ever more seldom."""

    def __init__(self, first_wait: int) -> None:
        self._wait = self._calls_left = first_wait

    def is_due(self) -> bool:
        self._calls_left -= 1
        if self._calls_left > 0:
            return False
        # An odd wait comes to each record in turn, where two make a unit.
        self._wait = self._calls_left = 2 * self._wait + 1
        return True


class Runner:
    """Tries for a run after a few records, and ever more seldom while none comes."""

    def __init__(self, window: Window) -> None:
        self._window, self._backoff = window, Backoff(FIRST_WAIT)

    def is_due(self) -> bool:
        """Call this after each record that could be part of a run."""
        if self._window.trees is not None or not self._backoff.is_due():
            return False
        return len(self._window.ahead(LEAST_TEXT)) == LEAST_TEXT

    def batches(self, plan: Callable[[], tuple[UnitPattern, Converter]]) -> Iterator[Batch]:
        """The run at the window's place, in ever larger blocks. `plan` may raise `NoPattern`."""
        try:
            pattern, convert = plan()
        except NoPattern:
            return
        window, size = self._window, 2 * MARGIN
        while True:
            text = window.peek(size)
            texts, *columns = pattern.units(text)
            end = size_of(texts)
            # As for any record, what a terminal looks ahead at must be in the text.
            safe_end = len(text) if window.is_the_rest(text) else len(text) - MARGIN
            if (units := len(texts) - _units_in_the_last(end - safe_end, texts)) < 2:
                return
            named = zip(pattern.names, (column[:units] for column in columns), strict=True)
            if not (batch := convert(RecordRun(window.line, texts[:units], list(named)))):
                return
            window.advance(end - size_of(texts[batch.size :]))
            if batch.size > FIRST_WAIT:
                self._backoff = Backoff(1)
            yield batch
            has_met_something_else = batch.size + 1 < units or len(text) - end > MARGIN
            if has_met_something_else:
                return
            size = min(4 * size, _LARGEST_BLOCK)


def _units_in_the_last(characters: int, texts: Sequence[str]) -> int:
    if characters > 0 and isinstance(texts, FixedLines):
        return ceil(characters / len(texts[0]))
    units = 0
    while characters > 0 and units < len(texts):
        units += 1
        characters -= len(texts[-units])
    return units


def leading(flags: Iterator[object]) -> int:
    """How many are true before the first that is not."""
    return [*map(bool, flags), False].index(False)
