"""What stands between two boards: how much of it is about the next one."""

import re
from itertools import groupby
from typing import NamedTuple

from pzlgrammar.formats.notes import BLANK, Kind, Note

_TITLES = (Kind.NAME, Kind.LABEL, Kind.TEXT)
_NUMBER = re.compile(r"(?i)(?:level *)?#?([0-9]{1,9})\.?").fullmatch


class Habits(NamedTuple):
    """What a file does with all of its levels. It is decided once, or titles would shift."""

    labels_follow: bool | None = None
    properties_lead: bool = False


class Gap:
    """The notes between two boards. `BLANK` stands for each blank line, up to a few."""

    def __init__(self, notes: list[Note], *, follows_board: bool, precedes_board: bool) -> None:
        self.notes = notes
        self.follows_board = follows_board
        self.precedes_board = precedes_board
        end = len(notes)
        while end and notes[end - 1] is BLANK:
            end -= 1
        start = end
        while start and notes[start - 1] is not BLANK:
            start -= 1
        #: Where the last paragraph lies.
        self.last = range(start, end)
        self.touches_previous = follows_board and start == 0
        self.touches_next = precedes_board and end == len(notes)

    def blanks_around_labels(self) -> tuple[int, int] | None:
        """How many blank lines stand before the first label, and after the last."""
        kinds = [note.kind for note in self.notes if note is BLANK or note.kind is Kind.LABEL]
        if Kind.LABEL not in kinds:
            return None
        return kinds.index(Kind.LABEL), kinds[::-1].index(Kind.LABEL)

    def label_paragraphs(self) -> int:
        paragraphs = groupby(self.notes, lambda note: note is BLANK)
        return sum(any(note.kind is Kind.LABEL for note in notes) for _, notes in paragraphs)

    def leading_keys(self) -> set[str]:
        """The keys that stand right above the next board, and apart from the one before."""
        if self.touches_previous or not self.touches_next:
            return set()
        return {self.notes[i].key for i in self.last if self.notes[i].kind is Kind.PROPERTY}

    def head_start(self, habits: Habits, titles_are_text: bool) -> int:
        """The index from which the notes are about the next board."""
        notes, last = self.notes, self.last
        if not self.precedes_board or not last:
            return len(notes)
        if habits.properties_lead and self.leading_keys():
            return last.start
        if len(last) == 1 and _may_be_a_title(notes[last.start]):
            if self.touches_next or titles_are_text or not self.follows_board:
                note = notes[last.start]
                notes[last.start] = note._replace(kind=Kind.TEXT, text=note.raw)
        moves = [index for index in last if notes[index].kind is Kind.MOVES]
        free = range(moves[-1] + 1 if moves else last.start, last.stop)
        leans_back = self.touches_previous and not self.touches_next
        places = {kind: [i for i in free if notes[i].kind is kind] for kind in _TITLES}
        labels = [] if habits.labels_follow else places[Kind.LABEL]
        starts = labels[:1] if self.follows_board and not self.touches_previous else labels[-1:]
        if not leans_back or starts:
            starts += places[Kind.NAME][-1:]
        if not leans_back and (texts := places[Kind.TEXT]) and self._is_title(texts, free):
            starts += texts[-1:]
        return min(starts, default=len(notes))

    def _is_title(self, texts: list[int], free: range) -> bool:
        """The line right before a board is. So is one that opens a paragraph of no other text."""
        rest = self.notes[texts[-1] + 1 : free.stop]
        if all(note.kind in _TITLES for note in rest):
            return self.touches_next or texts == [free.start]
        return (
            texts == [self.last.start]
            and self.follows_board
            and not self.touches_previous
            and (self.touches_next or is_number(self.notes[texts[0]].text))
        )


def decide_labels(before: Gap, after: Gap) -> bool | None:
    """Whether labels follow their boards, from the gaps on both sides of one. None if unclear."""
    above, below = before.blanks_around_labels(), after.blanks_around_labels()
    if below is None:
        return None if above is None or above[1] else False
    if not after.precedes_board:
        return above is None or below[0] < above[1]
    if after.label_paragraphs() > 1 and above is not None and above[1] == below[1]:
        return False  # a remark under one board, and a label placed as the first one was
    if below[0] != below[1]:
        return below[0] < below[1]
    return below[0] == 0 and (above is None or above[1] > 0)


def is_number(title: str, ordinal: int | None = None) -> bool:
    """Whether a title is only a number, such as "Level 3", or only this number."""
    match = _NUMBER(title)
    return match is not None and ordinal in (None, int(match[1]))


def _may_be_a_title(note: Note) -> bool:
    """A level may be called Lulu."""
    return note.kind is Kind.MOVES and len(note.raw) <= 20 and "\n" not in note.raw
