"""What stands between two boards, and how much of it is about the next one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pzlgrammar.formats.notes import BLANK, Kind, Note

_TITLES = (Kind.NAME, Kind.LABEL, Kind.TEXT)
_NUMBER = re.compile(r"(?i)(?:level *)?#?([0-9]{1,9})\.?").fullmatch


class Spot(NamedTuple):
    """Where the notes of one kind stand in a gap."""

    first: Note
    last: Note
    #: The blank lines above the first, and below the last.
    above: int
    below: int
    paragraphs: int
    is_in_last_paragraph: bool

    @property
    def lean(self) -> int:
        """1 if they are nearer to the board above, -1 if to the one below."""
        return 0 if self.paragraphs > 1 else (self.above < self.below) - (self.above > self.below)

    def is_like(self, other: "Spot") -> bool:
        return (number_in(self.last.text) is None) == (number_in(other.first.text) is None)


class Gap:
    """The notes between two boards. `BLANK` stands for each blank line, up to a few."""

    def __init__(self, notes: list[Note], *, follows_board: bool, precedes_board: bool) -> None:
        self.notes = notes
        self.follows_board = follows_board
        self.precedes_board = precedes_board
        end = len(notes)
        while end and notes[end - 1] is BLANK:
            end -= 1
        #: Where the last paragraph lies.
        self.last = range(self._start_of_paragraph(end), end)
        self.touches_previous = follows_board and self.last.start == 0
        self.touches_next = precedes_board and end == len(notes)

    def spot(self, is_kind: Callable[[Note], bool]) -> Spot | None:
        if not (found := self._indexes(is_kind)):
            return None
        notes, first, last = self.notes, found[0], found[-1]
        above, below = notes[:first].count(BLANK), notes[last:].count(BLANK)
        paragraphs = 1 + (BLANK in notes[first:last])
        return Spot(notes[first], notes[last], above, below, paragraphs, last in self.last)

    def paragraph_start(self, is_kind: Callable[[Note], bool]) -> int:
        """Where the last paragraph with such a note starts, if it can be about the next board."""
        if not self.precedes_board or not (found := self._indexes(is_kind)):
            return len(self.notes)
        if any(note.kind is Kind.MOVES for note in self.notes[found[-1] :]):
            return len(self.notes)
        start = self._start_of_paragraph(found[-1])
        return found[0] if self.follows_board and start == 0 else start

    def title_start(self, labels_follow: bool, text_follows: bool, titles_are_text: bool) -> int:
        """Where the lines start that could be the next board's title."""
        notes, last = self.notes, self.last
        if not self.precedes_board or not last:
            return len(notes)
        if len(last) == 1 and _may_be_a_title(note := notes[last.start]):
            if self.touches_next or titles_are_text or not self.follows_board:
                notes[last.start] = note._replace(kind=Kind.TEXT, text=note.raw)
        moves = [index for index in last if notes[index].kind is Kind.MOVES]
        free = range(moves[-1] + 1 if moves else last.start, last.stop)
        names, labels, texts = ([i for i in free if notes[i].kind is kind] for kind in _TITLES)
        labels = [] if labels_follow else labels
        starts = labels[:1] if self.follows_board and not self.touches_previous else labels[-1:]
        is_lone = len(last) == 1 and self.follows_board
        if is_lone and texts and text_follows and not titles_are_text:
            is_note = self.touches_previous or (not self.touches_next and last.start == 1)
            return len(notes) if is_note else last.start
        if self.touches_previous and not self.touches_next and not starts and not is_lone:
            return len(notes)
        if (
            texts
            and self._is_title(texts, free)
            and not (is_lone and text_follows and last.start == 0)
        ):
            starts += texts[-1:]
        return min(starts + names[-1:], default=len(notes))

    def _is_title(self, texts: list[int], free: range) -> bool:
        """The last line of text is, unless it ends a longer note. So is one above notes."""
        notes, index = self.notes, texts[-1]
        if all(note.kind in _TITLES for note in notes[index + 1 : free.stop]):
            stands_apart = index - 1 not in texts or number_in(notes[index].text) is not None
            return texts == [free.start] or (self.touches_next and stands_apart)
        return (
            texts == [self.last.start]
            and self.follows_board
            and not self.touches_previous
            and (self.touches_next or number_in(notes[index].text) is not None)
        )

    def _indexes(self, is_kind: Callable[[Note], bool]) -> list[int]:
        """Of the notes of this kind, but for those in a paragraph of moves, which are theirs."""
        found, is_moves = [], False
        for index, note in enumerate(self.notes):
            if note is BLANK or note.kind is Kind.MOVES:
                is_moves = note is not BLANK
            elif is_kind(note) and not (is_moves and note.kind is Kind.PROPERTY):
                found.append(index)
        return found

    def _start_of_paragraph(self, index: int) -> int:
        while index and self.notes[index - 1] is not BLANK:
            index -= 1
        return index


def number_in(title: str) -> int | None:
    """The number of a title that is nothing else, such as "Level 3"."""
    return int(match[1]) if (match := _NUMBER(title)) else None


def _may_be_a_title(note: Note) -> bool:
    """A level may be called Lulu."""
    return note.kind is Kind.MOVES and len(note.raw) <= 20 and "\n" not in note.raw
