"""The notes between two puzzles, and where each form of line stands among them."""

import re
from typing import NamedTuple

from pzlgrammar.formats.notes.lines import BLANK, Form, Note, Side

_cut_at_numbers = re.compile(r"([0-9]{1,9})").split
_LONGEST_NUMBERED_TITLE = 200


class Sighting(NamedTuple):
    """Where one form of line stands in one gap."""

    #: The line that counts, which is the last as a rule.
    note: Note
    lines: int
    #: The gap's number. The one above the first puzzle is 0.
    gap: int
    blanks_above: int
    blanks_below: int
    #: Whether its paragraph has a line that always stands above its puzzle.
    is_in_company: bool

    @property
    def lean(self) -> Side | None:
        """The side that it stands on, if it is about the nearer puzzle."""
        if self.blanks_above == self.blanks_below:
            return None
        return Side.UNDER if self.blanks_above < self.blanks_below else Side.ABOVE

    @property
    def touches_one_puzzle(self) -> bool:
        return (self.blanks_above == 0) != (self.blanks_below == 0)

    @property
    def number(self) -> int | None:
        """The last number in its text."""
        pieces = self._pieces()
        return int(pieces[-2]) if len(pieces) > 1 else None

    def counts_on_from(self, earlier: "Sighting") -> bool:
        """As "Level 3" does from "Level 2" one gap earlier, or "3. Yard" from "1. Hall" two."""
        pairs = enumerate(zip(earlier._pieces(), self._pieces(), strict=False))
        for index, (old, new) in pairs:
            if old != new:
                is_a_number = index % 2 == 1
                return is_a_number and int(new) - int(old) == self.gap - earlier.gap
        return False

    def _pieces(self) -> list[str]:
        return _cut_at_numbers(self.note.text[:_LONGEST_NUMBERED_TITLE])


class Gap:
    """The notes between two puzzles, or at either end of the file. `BLANK` parts paragraphs."""

    def __init__(self, notes: list[Note], number: int, *, is_last: bool = False) -> None:
        self.notes, self.number = notes, number
        end = _end_of_paragraph(notes, len(notes))
        start = end if is_last else _start_of_own_notes(notes, end, is_first=number == 0)
        #: The indexes of the notes that could be the next puzzle's.
        self.last_paragraph = range(start, end)
        #: The forms in the last paragraph.
        self.sightings = self._sightings(self.last_paragraph)
        #: The forms above it, which can only be about the puzzle above. Between two puzzles the
        #: first line of each counts, since the later ones may head a file that was joined on.
        self.settled = self._sightings(range(start) if is_last else range(start)[::-1])

    @property
    def is_first(self) -> bool:
        return self.number == 0

    @property
    def touches_the_puzzle_above(self) -> bool:
        return BLANK not in self.notes[: self.last_paragraph.start]

    @property
    def paragraph_before(self) -> list[Note]:
        """The one before the last, if it does not touch the puzzle above."""
        end = _end_of_paragraph(self.notes, self.last_paragraph.start)
        start = _start_of_paragraph(self.notes, end)
        return self.notes[start:end] if start and self.notes[start - 1] is BLANK else []

    def _sightings(self, indexes: range) -> dict[Form, Sighting]:
        found: dict[Form, Sighting] = {}
        totals, stretches = _blanks_above(self.notes) if indexes else ([], [])
        last_blanks = len(self.notes) - self.last_paragraph.stop
        in_company = any(self.notes[index].side is Side.ABOVE for index in indexes)
        for index in indexes:
            note = self.notes[index]
            if note is BLANK or note.side:
                continue
            form = note.form
            # Keys often come in several paragraphs, which brings none of them nearer to the next.
            above = stretches[index] if isinstance(form, str) else totals[index]
            # A title that heads a paragraph of keys is as near as they are, but does not touch.
            below = max(last_blanks, min(1, totals[-1] - totals[index]))
            lines = found[form].lines + 1 if form in found else 1
            found[form] = Sighting(note, lines, self.number, above, below, in_company)
        return found


def _start_of_own_notes(notes: list[Note], end: int, *, is_first: bool) -> int:
    """The last paragraph's start. If it has only keys, a `Title:` just above it may head them."""
    start = _start_of_paragraph(notes, end)
    earlier = _start_of_paragraph(notes, _end_of_paragraph(notes, start))
    forms = [note.form for note in notes[start:end]]
    has_only_other_keys = all(isinstance(form, str) and form != "title" for form in forms)
    has_a_title = any(note.form == "title" for note in notes[earlier:start])
    stands_apart = notes[earlier - 1] is BLANK if earlier else is_first
    return earlier if has_only_other_keys and has_a_title and stands_apart else start


def _start_of_paragraph(notes: list[Note], end: int) -> int:
    """Nothing can be the next puzzle's that stands before a line about the last."""
    while end and notes[end - 1] is not BLANK and notes[end - 1].side is not Side.UNDER:
        end -= 1
    return end


def _end_of_paragraph(notes: list[Note], end: int) -> int:
    while end and notes[end - 1] is BLANK:
        end -= 1
    return end


def _blanks_above(notes: list[Note]) -> tuple[list[int], list[int]]:
    """For each note, all the blank lines above it, and those right above its paragraph."""
    totals, stretches = [], []
    total = stretch = 0
    previous = None
    for note in notes:
        if note is BLANK:
            total += 1
            stretch = stretch + 1 if previous is BLANK else 1
        totals.append(total)
        stretches.append(stretch)
        previous = note
    return totals, stretches
