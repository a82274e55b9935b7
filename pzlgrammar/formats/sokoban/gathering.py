"""Gathers boards and the notes between them into levels. A title finds its level in four steps:

1. The notes between two boards make a gap (`gaps`).
2. All gaps together show on which side of its boards the file puts each kind of note (`habits`).
3. Each gap is then divided into the tail of one level and the head of the next (`dividing`).
4. Of a level's head and tail, the strongest kind of title wins (`annotations`).
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from pzlgrammar.engine import Batch, Event, Fault, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban import annotations, boards
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Rows
from pzlgrammar.formats.sokoban.dividing import divide
from pzlgrammar.formats.sokoban.gaps import Gap, Side
from pzlgrammar.formats.sokoban.habits import Habits
from pzlgrammar.puzzles import Sokoban, trusted

_MOST_WAITING = 1 << 17  # characters of the file, while its habits are not yet clear
_TITLE_HINT = "the titles may be off by one; put each right above its board, after a blank line"


class _FoundBoard(NamedTuple):
    board: Rows | ParseError
    line: int
    before: Gap


class _HeldLevel(NamedTuple):
    fields: dict[str, object]
    annotation: annotations.Annotation


class LevelGatherer:
    """Works some boards behind the reader. `ready` collects the events.

    A board waits until the gap after it is complete and the file's habits are clear, and is then
    settled as a level. That is held for one more, since a line of text above the next board falls
    back to it if that board has a better title.
    """

    def __init__(self, window: Window) -> None:
        self.ready: list[Event] = []
        #: The notes since the last board.
        self.notes: list[Note] = []
        self._window = window
        self._habits = Habits()
        self._waiting: deque[_FoundBoard] = deque()
        self._waiting_since = 0  # a position in the file
        self._levels = 0  # how many are settled
        self._next_head: list[Note] = []
        #: Whether the first board that waits was settled already, ahead of a run.
        self._first_is_settled = False
        self._rows_above: Rows | None = None
        self._held: _HeldLevel | None = None
        self._line_of_the_last_lost_row = 0

    @property
    def has_only_notes(self) -> bool:
        return not self._waiting and any(note is not BLANK for note in self.notes)

    @property
    def may_start_a_run(self) -> bool:
        """Whether a board has just ended, and a label after it would be the next one's."""
        if len(self._waiting) != 1 or self.notes or self._window.strict:
            return False
        return not self._habits.are_awaited and self._habits.labels.side is not Side.UNDER

    def add_run(self, batches: Iterator[Batch]) -> Iterator[Event]:
        """The last level is given first, since these follow with only their own labels between."""
        for batch in batches:
            if not self._first_is_settled:
                self._settle(self._waiting[0], Gap([], follows_board=True, precedes_board=True))
                self._release()
            self._first_is_settled, self._waiting_since = True, self._window.position
            self._levels += batch.size
            yield from (*self.ready, batch)
            self.ready.clear()

    def add_board(self, board: Rows | ParseError, line: int) -> None:
        gap = self._close_gap(precedes_board=True)
        self._waiting.append(_FoundBoard(board, line, gap))
        if self._window.position - self._waiting_since > _MOST_WAITING:
            self._habits.decide_now()
        while len(self._waiting) > 1 and not self._habits.are_awaited:
            self._settle(self._waiting.popleft(), self._waiting[0].before)
            self._waiting_since = self._window.position

    def add_damaged_row(self, error: ParseError) -> None:
        """It is part of the board that it touches, or else starts one."""
        if self.notes or not self._waiting:
            self.add_board(error, error.line)
        elif self._last_board_is_sound:
            self.spoil_level(error)

    def spoil_level(self, error: ParseError) -> None:
        """Something among a level's notes is damaged."""
        if self._last_board_is_sound:
            self._waiting[-1] = self._waiting[-1]._replace(board=error)
        else:
            self.ready.append(error)

    def finish(self, *, is_cut_short: bool) -> None:
        if is_cut_short:
            self._habits.decide_now()
            if not self.notes and self._last_board_is_sound:  # but it may lack its last rows
                self.notes = self._waiting.pop().before.notes
        last = self._close_gap(precedes_board=False)
        while self._waiting:
            found = self._waiting.popleft()
            self._settle(found, self._waiting[0].before if self._waiting else last)
        self._release()

    @property
    def _last_board_is_sound(self) -> bool:
        return bool(self._waiting) and not isinstance(self._waiting[-1].board, ParseError)

    def _close_gap(self, *, precedes_board: bool) -> Gap:
        gap = Gap(self.notes, follows_board=bool(self._waiting), precedes_board=precedes_board)
        self.notes = []
        if doubt := self._habits.see(gap):
            message = f"this {doubt.what} could belong to the board above it or to the one below"
            fault = Fault("title-side", message, hint=_TITLE_HINT)
            self.ready.append(self._window.warning(fault, doubt.line))
        return gap

    def _settle(self, found: _FoundBoard, after: Gap) -> None:
        """Give a board its notes, now that the gaps on both sides of it can be divided."""
        habits = self._habits
        if self._first_is_settled:
            self._first_is_settled = False
            _, self._next_head = divide(after, habits, expects_text=False)
            return
        self._levels += 1
        is_first = self._levels == 1
        if is_first:
            preamble, head = divide(found.before, habits, expects_text=True)
        else:
            preamble, head = [], self._next_head
        has_text = any(note.kind is Kind.TEXT for note in head)
        tail, self._next_head = divide(after, habits, expects_text=has_text)
        notes, solutions = annotations.split_solutions(tail)
        annotation, passed_over = annotations.level_annotation(
            head, notes, self._levels, habits.labels.side
        )
        if is_first:
            self.ready.append(annotations.heading(preamble + passed_over))
        elif self._held:
            self._held.annotation.add(passed_over)
        self._release()
        if rows := self._checked_rows(found, after):
            lines = (note.line for note in head if note.line and note not in passed_over)
            fields = {"rows": rows, "solutions": tuple(solutions), "line": next(lines, found.line)}
            self._held = _HeldLevel(fields, annotation)

    def _checked_rows(self, found: _FoundBoard, after: Gap) -> Rows | None:
        """Report what is wrong or doubtful about a board. Gives None if that costs its level."""
        board, line, before = found
        if isinstance(board, ParseError):
            self._rows_above = None
            self.ready.append(board)
            return None
        above, self._rows_above = self._rows_above, board
        if self._has_lost_a_row(board, before, after):
            return None
        is_near = len(before.notes) == 1 or all(note is BLANK for note in before.notes)
        if doubt := boards.doubt(board, above, is_near):
            self.ready.append(self._window.warning(doubt, line))
        return board

    def _release(self) -> None:
        if self._held:
            fields, own = self._held
            self.ready.append(trusted(Sokoban, title=own.title, metadata=own.metadata, **fields))
            self._held = None

    def _has_lost_a_row(self, rows: Rows, before: Gap, after: Gap) -> bool:
        """A row damaged past looking like one shows as text that touches a broken level."""
        touching = [(note, before) for note in before.notes[-1:]]
        touching += [(note, after) for note in after.notes[:1]]
        row = next((note for note, gap in touching if _may_be_a_row(note, gap)), None)
        if not row or not {"open-board", "player-count"} & boards.problems_of(rows):
            return False
        if row.line != self._line_of_the_last_lost_row:  # both halves of a board touch it
            self._line_of_the_last_lost_row = row.line
            message = "this line is no row, and the board beside it is incomplete"
            fault = Fault("bad-row", message, hint=SYMBOLS_HINT)
            self.ready.append(self._window.error(fault, row.line, row.raw))
        return True


def _may_be_a_row(note: Note, gap: Gap) -> bool:
    if note.kind is not Kind.TEXT:
        return False
    joins_two_boards = len(gap.notes) == 1 and gap.follows_board and gap.precedes_board
    return note.raw.count("#") > 1 or (joins_two_boards and any(c in note.raw for c in "#*"))
