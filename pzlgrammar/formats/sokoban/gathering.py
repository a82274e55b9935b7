"""Gathers boards and the notes between them into levels."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from pzlgrammar.engine import Batch, Event, Fault, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban import annotations, boards
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Rows
from pzlgrammar.formats.sokoban.gaps import Gap
from pzlgrammar.formats.sokoban.habits import Habits
from pzlgrammar.puzzles import Sokoban, trusted

_MOST_WAITING = 1 << 17  # characters of the file, while its habits are not yet clear


class _FoundBoard(NamedTuple):
    board: Rows | ParseError
    line: int
    before: Gap


class LevelGatherer:
    """Works some boards behind the reader. `ready` collects the events.

    A level is settled once the gap after it is complete and the file's habits are clear. It is held
    for one more, since text before the next board is its note if that board has a better title.
    """

    def __init__(self, window: Window) -> None:
        self.ready: list[Event] = []
        self.notes: list[Note] = []
        self._window = window
        self._habits = Habits()
        self._waiting: deque[_FoundBoard] = deque()
        self._waiting_since = self._ordinal = self._reported_line = 0
        self._head: list[Note] = []
        self._is_settled = False  # whether the first board that waits has been given already
        self._above: Rows | None = None
        self._held: tuple[dict[str, object], annotations.Annotation] | None = None

    @property
    def has_only_notes(self) -> bool:
        return not self._waiting and any(note is not BLANK for note in self.notes)

    @property
    def is_steady(self) -> bool:
        """Whether a board has just ended, and a label after it would be the next one's."""
        habits = self._habits
        is_level = len(self._waiting) == 1 and not (self.notes or self._window.strict)
        return is_level and not habits.are_open and not habits.labels.follows

    def before(self, batches: Iterator[Batch]) -> Iterator[Event]:
        """Settle the last level, since these follow it with only their own labels between."""
        for batch in batches:
            if not self._is_settled:
                self._settle(self._waiting[0], Gap([], follows_board=True, precedes_board=True))
                self._release()
            self._is_settled, self._waiting_since = True, self._window.position
            self._ordinal += batch.size
            yield from (*self.ready, batch)
            self.ready.clear()

    def add_board(self, board: Rows | ParseError, line: int) -> None:
        gap = self._close_gap(precedes_board=True)
        self._waiting.append(_FoundBoard(board, line, gap))
        if self._window.position - self._waiting_since > _MOST_WAITING:
            self._habits.force()
        while len(self._waiting) > 1 and not self._habits.are_open:
            self._settle(self._waiting.popleft(), self._waiting[0].before)
            self._waiting_since = self._window.position

    def add_damaged_row(self, error: ParseError) -> None:
        """It is part of the board that it touches, or else starts one."""
        if self.notes or not self._waiting:
            self.add_board(error, error.line)
        elif isinstance(self._waiting[-1].board, tuple):
            self.spoil_level(error)

    def spoil_level(self, error: ParseError) -> None:
        """Something among a level's notes is damaged."""
        if self._waiting and isinstance(self._waiting[-1].board, tuple):
            self._waiting[-1] = self._waiting[-1]._replace(board=error)
        else:
            self.ready.append(error)

    def finish(self, *, is_cut_short: bool) -> None:
        if is_cut_short:
            self._habits.force()
            if not self.notes and self._waiting and isinstance(self._waiting[-1].board, tuple):
                self.notes = self._waiting.pop().before.notes  # it may lack its last rows
        last = self._close_gap(precedes_board=False)
        while self._waiting:
            found = self._waiting.popleft()
            self._settle(found, self._waiting[0].before if self._waiting else last)
        self._release()

    def _close_gap(self, *, precedes_board: bool) -> Gap:
        gap = Gap(self.notes, follows_board=bool(self._waiting), precedes_board=precedes_board)
        self.notes = []
        if doubt := self._habits.see(gap):
            message = f"this {doubt[0]} could belong to the board above it or to the one below"
            hint = (
                "the titles may be off by one; put each right above its board, after a blank line"
            )
            self.ready.append(
                self._window.warning(Fault("title-side", message, hint=hint), doubt[1].line)
            )
        return gap

    def _settle(self, found: _FoundBoard, after: Gap) -> None:
        board, line, before = found
        habits, front = self._habits, list[Note]()
        if self._is_settled:
            self._is_settled, self._head = False, after.notes[habits.head_start(after, False) :]
            return
        self._ordinal += 1
        if self._ordinal == 1:
            start = habits.head_start(before, titles_are_text=True)
            front, self._head = before.notes[:start], before.notes[start:]
        head = self._head
        start = habits.head_start(after, any(note.kind is Kind.TEXT for note in head))
        tail, self._head = after.notes[:start], after.notes[start:]
        notes, solutions = annotations.split_solutions(tail)
        labels_follow = bool(habits.labels.follows)
        own, disowned = annotations.level_annotation(head, notes, self._ordinal, labels_follow)
        if self._ordinal == 1:
            self.ready.append(annotations.heading(front + disowned))
        elif self._held:
            self._held[1].add(disowned)
        self._release()
        above, self._above = self._above, board if isinstance(board, tuple) else None
        if isinstance(board, ParseError):
            self.ready.append(board)
        elif not self._has_lost_a_row(board, before, after):
            is_near = len(before.notes) in (1, before.notes.count(BLANK))
            if doubt := boards.doubt(board, above, is_near):
                self.ready.append(self._window.warning(doubt, line))
            line = next((note.line for note in head if note.line and note not in disowned), line)
            self._held = {"rows": board, "solutions": tuple(solutions), "line": line}, own

    def _release(self) -> None:
        if self._held:
            fields, own = self._held
            self.ready.append(trusted(Sokoban, title=own.title, metadata=own.metadata, **fields))
            self._held = None

    def _has_lost_a_row(self, rows: Rows, before: Gap, after: Gap) -> bool:
        """A row damaged past looking like one shows as text that touches a broken level."""
        for gap, note in ((before, before.notes[-1:]), (after, after.notes[:1])):
            if not note or note[0].kind is not Kind.TEXT:
                continue
            text, line = note[0].raw, note[0].line
            between = len(gap.notes) == 1 and gap.follows_board and gap.precedes_board
            suspect = text.count("#") > 1 or (between and any(symbol in text for symbol in "#*"))
            if suspect and {"open-board", "player-count"} & boards.problems_of(rows):
                if line != self._reported_line:
                    self._reported_line = line
                    message = "this line is no row, and the board beside it is incomplete"
                    fault = Fault("bad-row", message, hint=SYMBOLS_HINT)
                    self.ready.append(self._window.error(fault, line, text))
                return True
        return False
