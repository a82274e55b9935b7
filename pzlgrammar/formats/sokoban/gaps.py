"""The notes between two boards, and where they stand."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from pzlgrammar.formats.notes import BLANK, Kind, Note

_NUMBER = re.compile(r"(?i)(?:level *)?#?([0-9]{1,9})\.?").fullmatch


class Side(Enum):
    """Where a note stands, seen from the board that it is about."""

    ABOVE = auto()
    UNDER = auto()


class Placement(NamedTuple):
    """Where the notes of one kind, such as labels, stand in a gap."""

    first: Note
    last: Note
    blanks_above: int
    blanks_below: int
    is_one_paragraph: bool
    is_in_last_paragraph: bool

    @property
    def suggested_side(self) -> Side | None:
        """Notes are likely to be about the nearer board."""
        if not self.is_one_paragraph or self.blanks_above == self.blanks_below:
            return None
        return Side.UNDER if self.blanks_above < self.blanks_below else Side.ABOVE

    @property
    def touches_only_the_board_above(self) -> bool:
        return self.blanks_above == 0 and self.blanks_below > 0

    def is_like(self, other: "Placement") -> bool:
        """Whether both are numbers, as "Level 3" is, or neither is."""
        return (number_in(self.last.text) is None) == (number_in(other.first.text) is None)


class Gap:
    """The notes between two boards, or at either end of the file.

    `BLANK` stands for each blank line, up to a few. Blank lines part the notes into paragraphs.
    """

    def __init__(self, notes: list[Note], *, follows_board: bool, precedes_board: bool) -> None:
        self.notes = notes
        self.follows_board = follows_board
        self.precedes_board = precedes_board
        end = len(notes)
        while end and notes[end - 1] is BLANK:
            end -= 1
        self.last_paragraph = range(self.start_of_paragraph(end), end)
        #: Whether no blank line parts the last paragraph from the board above, or from the next.
        self.touches_board_above = follows_board and self.last_paragraph.start == 0
        self.touches_board_below = precedes_board and end == len(notes)

    def placement_of(self, is_kind: Callable[[Note], bool]) -> Placement | None:
        if not (found := self.indexes_of(is_kind)):
            return None
        notes, first, last = self.notes, found[0], found[-1]
        return Placement(
            notes[first],
            notes[last],
            blanks_above=notes[:first].count(BLANK),
            blanks_below=notes[last:].count(BLANK),
            is_one_paragraph=BLANK not in notes[first:last],
            is_in_last_paragraph=last in self.last_paragraph,
        )

    def indexes_of(self, is_kind: Callable[[Note], bool]) -> list[int]:
        """A `Key: value` line right under moves is about that solution, so it does not count."""
        found, is_under_moves = [], False
        for index, note in enumerate(self.notes):
            if note is BLANK:
                is_under_moves = False
            elif note.kind is Kind.MOVES:
                is_under_moves = True
            elif is_kind(note) and not (is_under_moves and note.kind is Kind.PROPERTY):
                found.append(index)
        return found

    def start_of_paragraph(self, index: int) -> int:
        while index and self.notes[index - 1] is not BLANK:
            index -= 1
        return index


def number_in(title: str) -> int | None:
    """The number of a title that is nothing else, such as "Level 3"."""
    return int(match[1]) if (match := _NUMBER(title)) else None
