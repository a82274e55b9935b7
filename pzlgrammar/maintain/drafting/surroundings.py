"""The lines that are no rows, sorted into those above a puzzle, below it, and in front of all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from pzlgrammar.maintain.drafting.layouts import Layout, is_a_rule

_KEY = re.compile(r"[ \t]*[A-Za-z][A-Za-z_ ]{0,24}[:=]")
_MARKER = re.compile(r"[ \t]*(?://|--|[#;%>!'])")
_ONLY_NUMBERS = re.compile(r"[^\w]*+[0-9][^A-WYZa-wyz]*")
_TERMINATOR = re.compile("0( 0)*|-1")
_MOST_SLOTS = 24


class Kind(NamedTuple):
    #: "rule", "brackets", "numbers", "key", "marker" or "text".
    name: str
    #: The key with its colon, the marker, or the brackets.
    lead: str = ""

    @property
    def has_text(self) -> bool:
        return self.name not in ("rule", "brackets")


class Line(NamedTuple):
    #: Its index in the file, and that of the puzzle that it belongs to.
    at: int
    puzzle: int
    text: str
    blank_lines_below: int

    @property
    def kind(self) -> Kind:
        if is_a_rule(self.text):
            return Kind("rule")
        if not self.text.strip("[]{}();,. "):
            return Kind("brackets", self.text)
        if key := _KEY.match(self.text):
            return Kind("key", key[0])
        if marker := _MARKER.match(self.text):
            return Kind("marker", marker[0])
        return Kind("numbers" if _ONLY_NUMBERS.fullmatch(self.text) else "text")


@dataclass
class Slot:
    """The lines that have the same place beside each puzzle, such as their titles."""

    kind: Kind
    lines: list[Line] = field(default_factory=list)
    is_optional: bool = False
    #: Whether several such lines may follow each other.
    repeats: bool = False


class TooIrregular(Exception):
    """The lines around the puzzles follow no pattern that a short grammar could give."""


class Surroundings:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        #: The lines between the rows of one puzzle, which are blank or rules.
        self.bands = [
            layout.lines[at]
            for block in layout.blocks
            for above, below in pairwise(block)
            for at in range(above + 1, below)
        ]
        #: For each puzzle, how many blank lines follow its rows.
        self.blank_lines_below: list[int] = []
        first, *gaps = self._gaps()
        #: A last line such as "0 0", which only says that the file ends.
        self.terminator = ""
        if gaps[-1] and _TERMINATOR.fullmatch(gaps[-1][-1].text):
            self.terminator = gaps[-1].pop().text
        heads, feet = [first], []
        for index, gap in enumerate(gaps[:-1]):
            size = _size_of_a_head(
                gap, first, gaps[-1], is_touching=not self.blank_lines_below[index]
            )
            feet.append(gap[: len(gap) - size])
            heads.append([line._replace(puzzle=index + 1) for line in gap[len(gap) - size :]])
        front: list[Line] = []
        if feet:
            start = _start_of_the_head(first, max(heads[1:], key=len))
            front, heads[0] = first[:start], first[start:]
        self.front, self.head, self.foot = _slots([front]), _slots(heads), _slots([*feet, gaps[-1]])
        if len(self.front) + len(self.head) + len(self.foot) > _MOST_SLOTS:
            raise TooIrregular
        #: For each puzzle but the last, how many blank lines stand between it and the next.
        self.partings = [
            foot[-1].blank_lines_below if foot else below
            for foot, below in zip(feet, self.blank_lines_below, strict=False)
        ]

    @property
    def slots(self) -> list[Slot]:
        return [*self.front, *self.head, *self.foot]

    def _gaps(self) -> Iterator[list[Line]]:
        """The lines above the first puzzle, and those below each."""
        lines, blocks = self._layout.lines, self._layout.blocks
        yield self._lines(range(blocks[0][0]), 0)
        starts = [*(block[0] for block in blocks[1:]), len(lines)]
        for index, (block, end) in enumerate(zip(blocks, starts, strict=True)):
            start = block[-1] + 1
            # The grammar takes what parts the bands after any row, and so after the last too.
            while start < end and self._is_like_a_band(lines[start]):
                start += 1
            self.blank_lines_below.append(self._blank_lines_from(start))
            yield self._lines(range(start, end), index)

    def _is_like_a_band(self, line: str) -> bool:
        return any(map(is_a_rule, self.bands)) if is_a_rule(line) else not line and "" in self.bands

    def _lines(self, indices: range, puzzle: int) -> list[Line]:
        lines = self._layout.lines
        return [
            Line(at, puzzle, lines[at], self._blank_lines_from(at + 1))
            for at in indices
            if lines[at]
        ]

    def _blank_lines_from(self, start: int) -> int:
        lines = self._layout.lines
        return next((at for at in range(start, len(lines)) if lines[at]), start) - start


def _size_of_a_head(
    gap: Sequence[Line], first: Sequence[Line], last: Sequence[Line], *, is_touching: bool
) -> int:
    """How many of the lines between two puzzles belong to the lower one.

    `first` and `last` are the lines at the file's ends. `is_touching` is about the upper puzzle.
    """
    ends = [size for size, line in enumerate(gap, 1) if line.blank_lines_below]
    if ends and first:
        has_a_foot = is_touching and (last or ends[0] < len(gap))
        return len(gap) - ends[0] if has_a_foot else len(gap)
    kinds = {line.kind for line in first}
    size = next((size for size, line in enumerate(gap[::-1]) if line.kind not in kinds), len(gap))
    return min(size, len(first))


def _start_of_the_head(first: Sequence[Line], head: Sequence[Line]) -> int:
    """Where, among the lines above the first puzzle, those start that the others have too."""
    start = len(first)
    for line in reversed(head):
        start = max((at for at in range(start) if first[at].kind == line.kind), default=start)
    return start


def _slots(groups: Sequence[Sequence[Line]]) -> list[Slot]:
    """The longest group gives the pattern, and each of the others may lack some of it."""
    runs = [list(_runs(group)) for group in groups]
    slots = [Slot(run[0].kind) for run in max(runs, key=len)]
    for own in runs:
        waiting = list(own)
        for slot in slots:
            if waiting and waiting[0][0].kind == slot.kind:
                slot.repeats |= len(waiting[0]) > 1
                slot.lines += waiting.pop(0)
            else:
                slot.is_optional = True
        if waiting:
            raise TooIrregular
    return slots


def _runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each line alone, but comments with one marker together."""
    for kind, run in groupby(lines, lambda line: line.kind):
        if kind.name == "marker":
            yield list(run)
        else:
            yield from ([line] for line in run)
