"""Runs of like records: Lark parses one, and the patterns of its tokens take those that follow.

The last of a run is always left to Lark, since what comes after it may belong to it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from pzlgrammar.engine.events import Batch
from pzlgrammar.engine.records import MARGIN
from pzlgrammar.engine.shapes import NoShape, Shape
from pzlgrammar.engine.stripes import Stripes, size_of
from pzlgrammar.engine.window import Window

FIRST_WAIT = 3  # records
LEAST_TEXT = 1 << 12  # less is parsed sooner than a pattern is compiled
_LARGEST_BLOCK = 1 << 17


class RecordRun(NamedTuple):
    """Units of one shape. A unit is the records that repeat, such as a blank line and a grid."""

    line: int
    texts: Sequence[str]
    columns: Sequence[tuple[str, Sequence[str]]]

    @property
    def whole_text(self) -> str:
        return self.texts.text if isinstance(self.texts, Stripes) else "".join(self.texts)

    def lines(self) -> Iterator[int]:
        """The line of each unit, without the blank lines at its start."""
        texts = self.texts
        is_a_line_each = isinstance(texts, Stripes) or "".join(texts).count("\n") == len(texts)
        return count(self.line) if is_a_line_each else self._counted_lines()

    def _counted_lines(self) -> Iterator[int]:
        line = self.line
        for text in self.texts:
            yield line + len(text) - len(text.lstrip("\n")) if text[0] == "\n" else line
            line += text.count("\n")


#: Gives the puzzles of a run's first units. It stops one short of the first that needs a closer
#: look, or of the end, and gives None if that leaves none.
Converter = Callable[[RecordRun], Batch | None]


class Runner:
    """Tries for a run after a few records, and ever more seldom while none comes."""

    def __init__(self, window: Window, *, is_eager: bool = False) -> None:
        self._window = window
        self._wait = self._due = 1 if is_eager else FIRST_WAIT

    def is_due(self) -> bool:
        """Call this after each record that could be part of a run."""
        self._due -= 1
        if self._due > 0 or self._window.trees is not None:
            return False
        # An odd wait comes to each record in turn, where two make a unit.
        self._wait = self._due = 2 * self._wait + 1
        return len(self._window.ahead(LEAST_TEXT)) == LEAST_TEXT

    def batches(self, plan: Callable[[], tuple[Shape, Converter]]) -> Iterator[Batch]:
        try:
            shape, convert = plan()
        except NoShape:
            return
        names = shape.names
        yield from self.blocks(shape.units, lambda line, found: convert(_run(line, found, names)))

    def blocks(
        self,
        cut: Callable[[str], list[Sequence[str]]],
        convert: Callable[[int, list[Sequence[str]]], Batch | None],
    ) -> Iterator[Batch]:
        """`cut` cuts a text into its first units and their columns, as a `Shape` does."""
        window, size = self._window, 2 * MARGIN
        while True:
            text = window.peek(size)
            found = cut(text)
            # As for any record, what a terminal looks ahead at must be in the text.
            texts, end = found[0], size_of(found[0])
            units, spare = (
                len(texts),
                (0 if window.is_the_rest(text) else MARGIN) - len(text) + end,
            )
            if isinstance(texts, Stripes):
                units, spare = units - ceil(max(spare, 0) / len(texts[0])), 0
            while units and spare > 0:
                units -= 1
                spare -= len(texts[units])
            if units < 2 or not (batch := convert(window.line, [part[:units] for part in found])):
                return
            window.advance(end - size_of(texts[batch.size :]))
            if batch.size > FIRST_WAIT:
                self._wait = self._due = 1
            yield batch
            if batch.size + 1 < units or len(text) - end > MARGIN:
                return
            size = min(4 * size, _LARGEST_BLOCK)


def _run(line: int, found: list[Sequence[str]], names: Sequence[str]) -> RecordRun:
    return RecordRun(line, found[0], list(zip(names, found[1:], strict=True)))


def leading(flags: Iterator[object]) -> int:
    """How many are true before the first that is not."""
    return [*map(bool, flags), False].index(False)
