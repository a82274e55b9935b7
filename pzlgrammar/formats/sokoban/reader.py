"""Reads a Sokoban text file, in either mode."""

from collections.abc import Iterator

from pzlgrammar.engine import (
    Event,
    Fault,
    FromGrammar,
    NoteLimit,
    Omission,
    Record,
    Stop,
    Window,
    line_like,
    next_record,
)
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Kind, Note, blanks
from pzlgrammar.formats.sokoban.boards import Board
from pzlgrammar.formats.sokoban.gathering import LevelGatherer
from pzlgrammar.formats.sokoban.runs import LevelRuns
from pzlgrammar.formats.sokoban.transformers import DamagedRow

_START_OF_A_BOARD = FromGrammar("xsb", r"[<ANY_FLOOR ANY_BOX_ON_GOAL>\t0-9(]*+[<WALL>]")


def read(window: Window) -> Iterator[Event]:
    return _Reader(window).events()


class _Reader:
    """Hands each record's boards, notes and faults to the gatherer."""

    def __init__(self, window: Window) -> None:
        self._window, self._gatherer = window, LevelGatherer(window)
        self._note_limit = NoteLimit(window, line_like(_START_OF_A_BOARD.regex(window.grammars)))
        #: After a damaged row, the rest of its board is passed over.
        self._is_in_a_damaged_board = False

    def events(self) -> Iterator[Event]:
        window, gatherer, runs = self._window, self._gatherer, LevelRuns(self._window)
        try:
            while window.has_more():
                runs.recent.append(record := next_record(window))
                self._add(record)
                window.advance(record.size)
                yield from self._take_ready()
                if gatherer.may_start_a_run and not self._is_in_a_damaged_board:
                    for batch in runs.following():
                        gatherer.skip(batch.size)
                        yield from (*self._take_ready(), batch)
        except ParseError:
            gatherer.finish(is_cut_short=True)
            yield from gatherer.ready
            raise
        gatherer.finish(is_cut_short=False)
        yield from gatherer.ready

    def _take_ready(self) -> list[Event]:
        ready, self._gatherer.ready = self._gatherer.ready, []
        return ready

    def _add(self, record: Record) -> None:
        window, value = self._window, record.value
        if isinstance(value, Stop):
            value = window.order[-1].of(window.grammars).explain(value)
        if isinstance(value, Fault):
            self._add_fault(value)
        for piece in value if isinstance(value, list) else ():
            if isinstance(piece, Note):
                self._add_note(piece, record.size)
            else:
                self._add_board(piece)

    def _add_fault(self, fault: Fault) -> None:
        window, gatherer = self._window, self._gatherer
        if isinstance(fault, DamagedRow):
            if not self._is_in_a_damaged_board:
                gatherer.add_damaged_row(window.error(fault))
            self._is_in_a_damaged_board = True
        elif window.strict:  # there, a record is a whole level
            gatherer.add_damaged_board(window.error(fault))
        else:
            gatherer.spoil_level(window.error(fault))

    def _add_board(self, board: Board | Fault) -> None:
        if self._is_in_a_damaged_board:
            return
        if isinstance(board, Fault):
            self._gatherer.add_damaged_board(self._window.error(board))
        else:
            self._gatherer.add_board(board, self._window.line + board.offset)
        self._note_limit.reset()

    def _add_note(self, note: Note, size: int) -> None:
        window, gatherer = self._window, self._gatherer
        self._is_in_a_damaged_board = False
        if note is BLANK:
            gatherer.notes += blanks(window.text[window.at : window.at + size])
        elif note.kind is not Kind.RULE:
            gatherer.notes.append(note._replace(line=window.line + note.line))
        elif note.text:
            gatherer.ready.append(Omission("its :: comments"))
        self._note_limit.count(max(size, len(note.text)))
