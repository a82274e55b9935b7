"""Keeps the grids of a file in step, so that no puzzle is made of the rows of two.

Where grids touch, a lost row shifts all that follow. Those before the damage are in step with the
start of their stack of rows, and those after it with the end. Which is which shows in the rules
that a shifted grid breaks.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pzlgrammar.engine import Fault
from pzlgrammar.formats.sudoku.drafts import values
from pzlgrammar.formats.sudoku.lines import Line, Lines, occurrences
from pzlgrammar.puzzles.sudoku import no_repeats
from pzlgrammar.words import count

#: A grid is trusted if so many in a row are sound, itself included.
SOUND_IN_A_ROW = 3
#: Enough text for the most rows that are looked at.
LOOK_AHEAD = 1 << 15
#: Up to so many rows are one damaged grid, and not one grid and a piece of another.
MOST_ROWS_OF_ONE_GRID = 13
_MOST_ROWS = 190
_MOST_ROWS_OF_A_BAND = 4  # with one doubled
_LIKELY_SHIFTS = (0, 8, 1, 7, 2, 6, 3, 5, 4)  # none, a row lost, a row doubled, and so on
_SLIP = 10  # how far into a stack a damaged line still belongs to its first grid


class CandidateRow(NamedTuple):
    line: Line
    #: None if the line is damaged.
    cells: str | None


class Stack:
    """Rows with nothing but rules between them."""

    def __init__(self, rows: list[CandidateRow], *, has_known_end: bool) -> None:
        self.rows, self._has_known_end = rows, has_known_end

    @classmethod
    def after_damage(cls, lines: Lines) -> "Stack":
        """It ends before a damaged line, unless that is in its first grid."""
        rows = list(islice(_rows(lines), _MOST_ROWS))
        damaged = [index for index, row in enumerate(rows) if not row.cells and index >= _SLIP]
        end = min(damaged, default=len(rows))
        return cls(rows[:end], has_known_end=end == len(rows) < _MOST_ROWS)

    def is_sound(self, start: int) -> bool:
        cells = "".join(row.cells or "" for row in self.rows[start : start + 9])
        return len(cells) == 81 and no_repeats(values(cells), 3, 3)

    @property
    def rows_left_over(self) -> int:
        """With no end in sight, it is the shift that makes the most grids sound."""
        if self._has_known_end:
            return len(self.rows) % 9
        # The grids in front of the damage speak for no shift, so only the later half votes.
        half = len(self.rows) // 18 * 9
        later = [sum(map(self.is_sound, range(half + s, len(self.rows), 9))) for s in range(9)]
        return max(_LIKELY_SHIFTS, key=later.__getitem__)

    def doubtful_rows(self) -> range:
        """From the first grid that may be the damaged one to the end of the last that may."""
        if not (extra := self.rows_left_over):
            return range(0)
        starts = range(0, len(self.rows) - extra - 8, 9)
        front = [self.is_sound(start) for start in starts]
        back = [self.is_sound(start + extra) for start in starts]
        scores = [sum(front[:place]) + sum(back[place:]) for place in range(len(starts) + 1)]
        places = [place for place, score in enumerate(scores) if score == max(scores)]
        return range(9 * places[0], 9 * places[-1] + extra)

    def first_grid(self) -> list[Line]:
        """The rows of a first grid that no grammar reads."""
        damaged = [index for index, row in enumerate(self.rows) if not row.cells]
        end = self.rows_left_over
        if end < 5 and not (end and self.is_sound(end)):
            end += 9
        if end <= max(damaged, default=-1):
            end += 9
        return [row.line for row in self.rows[:end]]


def goes_on(lines: Lines, start: int) -> bool:
    """A quick test of whether a stack may go on at this place, and not a title."""
    has_bands = "\n\n" in lines.text[:start]
    if has_bands and lines.text.startswith("\n", start):
        start += 1
    line = next(lines.starting_at(start), None)
    return bool(line and line.text and (lines.row(line) or lines.is_rule(line)))


def shifted(lines: Lines) -> tuple[Fault, int] | None:
    """The fault and its size, if the first grid may have a row of another that it touches."""
    rows = _rows(lines)
    near = list(islice(rows, 9 * SOUND_IN_A_ROW))
    # A tenth row alone is met as a record of its own, which then spoils the grid above it.
    if len(near) <= 10 or not all(row.cells for row in near[:_SLIP]):
        return None
    if all(map(Stack(near, has_known_end=True).is_sound, range(0, len(near), 9))):
        return None
    stack = Stack.after_damage(lines)
    if 0 not in (doubtful := stack.doubtful_rows()):
        return None
    if len(doubtful) <= MOST_ROWS_OF_ONE_GRID:
        message = f"this grid seems to have {count(len(doubtful), 'row')}, and runs into the next"
    else:
        message = f"these {len(doubtful)} rows are no whole grids, and any may be the damaged one"
    fault = Fault("row-count", message, 0, "put a blank line between grids")
    return fault, stack.rows[doubtful[-1]].line.end


def takes_rows_of_another(lines: Lines, size: int) -> bool:
    """Whether the 81 cells in the first `size` characters were gathered from more than one grid."""
    inside = [line for line in islice(lines, _MOST_ROWS) if line.start < size]
    if sum(bool(lines.row(line)) for line in inside if not lines.is_rule(line)) > 9:
        return True
    return any(is_a_whole_grid(lines, line.end) for line in inside[:-1] if not line.text)


def is_a_whole_grid(lines: Lines, start: int) -> bool:
    """Whether the rows from here to the next blank line are enough for one."""
    rows = islice(_paragraph(lines, start), 9)
    return sum(len(row.cells) if row.cells else lines.size(row.line) for row in rows) >= 81


def _rows(lines: Lines) -> Iterator[CandidateRow]:
    """Where one blank line parts the bands of a grid, it does not show where the grid ends."""
    start, most = 0, _MOST_ROWS_OF_A_BAND
    while True:
        paragraph = []
        for row in _paragraph(lines, start):
            paragraph.append(row)
            yield row
        if len(paragraph) > most or not any(row.cells for row in paragraph):
            return
        end = paragraph[-1].line.end
        if not lines.text.startswith("\n", end) or is_a_whole_grid(lines, end + 1):
            return
        start, most = end + 1, 2 * _MOST_ROWS_OF_A_BAND  # a later blank line may be lost


def _paragraph(lines: Lines, start: int) -> Iterator[CandidateRow]:
    for line in islice(lines.starting_at(start), 2 * _MOST_ROWS):
        if line.text and lines.is_rule(line):
            continue
        if cells := lines.row(line):
            yield CandidateRow(line, cells)
        elif not line.text or line.is_box_shape or lines.is_note(line) or lines.size(line) >= 30:
            return
        elif "---" not in line.text or occurrences(line.text, lines.cells) > 1:  # no damaged rule
            yield CandidateRow(line, None)
