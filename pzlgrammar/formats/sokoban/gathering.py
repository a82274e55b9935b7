"""Gathers boards and the notes between them into levels."""

from pzlgrammar.engine import Event, Fault, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban import annotations
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Rows, problems_of
from pzlgrammar.formats.sokoban.gaps import Gap, Habits, decide_labels
from pzlgrammar.puzzles import Sokoban, trusted


class Gatherer:
    """Works two boards behind the reader. `ready` collects the events.

    A level is settled once the gap after it is complete. It is held for one more, since a line
    of text before the next board is this level's note if that board has a better title.
    """

    def __init__(self, window: Window) -> None:
        self.ready: list[Event] = []
        self.notes: list[Note] = []
        self._window = window
        self._habits = Habits()
        self._ordinal = 0
        self._board: Rows | ParseError | None = None
        self._line = 0
        self._gap_before = Gap([], follows_board=False, precedes_board=True)
        self._head: list[Note] = []
        self._held: tuple[dict[str, object], annotations.Annotation] | None = None
        self._reported_line = 0

    @property
    def has_only_notes(self) -> bool:
        return self._board is None and any(note is not BLANK for note in self.notes)

    def add_board(self, board: Rows | ParseError, line: int) -> None:
        self._close_gap(precedes_board=True)
        self._board, self._line = board, line

    def add_damaged_row(self, error: ParseError) -> None:
        """It is part of the board that it touches, or else starts one."""
        if self.notes or self._board is None:
            self.add_board(error, error.line)
        elif not isinstance(self._board, ParseError):
            self._board = error

    def spoil_level(self, error: ParseError) -> None:
        """Something among a level's notes is damaged."""
        if isinstance(self._board, tuple):
            self._board = error
        else:
            self.ready.append(error)

    def finish(self, *, is_cut_short: bool) -> None:
        if is_cut_short and not self.notes and isinstance(self._board, tuple):
            self._board = None  # it may lack its last rows
        if self._board is not None:
            self._close_gap(precedes_board=False)
        self._release()

    def _close_gap(self, *, precedes_board: bool) -> None:
        gap = Gap(self.notes, follows_board=self._board is not None, precedes_board=precedes_board)
        self.notes = []
        if self._board is not None:
            self._ordinal += 1
            self._settle(self._board, gap)
        self._gap_before = gap

    def _settle(self, board: Rows | ParseError, gap: Gap) -> None:
        before, habits = self._gap_before, self._habits
        if habits.labels_follow is None:
            habits = self._habits = habits._replace(labels_follow=decide_labels(before, gap))
        front: list[Note] = []
        if self._ordinal == 1:
            lead = bool(before.leading_keys() & gap.leading_keys())
            habits = self._habits = habits._replace(properties_lead=lead)
            start = before.head_start(habits, titles_are_text=True)
            front, self._head = before.notes[:start], before.notes[start:]
        head = self._head
        start = gap.head_start(habits, any(note.kind is Kind.TEXT for note in head))
        tail, self._head = gap.notes[:start], gap.notes[start:]
        notes, solutions = annotations.split_solutions(tail)
        own, disowned = annotations.level_annotation(
            head, notes, self._ordinal, bool(habits.labels_follow)
        )
        if self._ordinal == 1:
            self.ready.append(annotations.heading(front + disowned))
        elif self._held:
            self._held[1].add(disowned)
        self._release()
        if isinstance(board, ParseError):
            self.ready.append(board)
        elif not self._has_lost_a_row(board, before, gap):
            line = next((n.line for n in head if n.line and n not in disowned), self._line)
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
            if suspect and {"open-board", "player-count"} & problems_of(rows):
                if line != self._reported_line:
                    self._reported_line = line
                    message = "this line is no row, and the board beside it is incomplete"
                    fault = Fault("bad-row", message, hint=SYMBOLS_HINT)
                    self.ready.append(self._window.error(fault, line, text))
                return True
        return False
