"""Reads a Sokoban text file, in either mode."""

from collections.abc import Iterator

from pzlgrammar.engine import Event, Fault, NoteLimit, Omission, Record, Stop, Window, next_record
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Board
from pzlgrammar.formats.sokoban.gathering import LevelGatherer
from pzlgrammar.formats.sokoban.runs import LevelRuns
from pzlgrammar.formats.sokoban.transformers import DamagedRow

_MAY_START_A_BOARD = r"\n[-_ \t0-9(*B]*+#"
_BLANKS_COUNTED = 3  # enough to tell which board a label is nearer to


def read(window: Window) -> Iterator[Event]:
    return _Reader(window).events()


class _Reader:
    """Hands each record's boards, notes and faults to the gatherer."""

    def __init__(self, window: Window) -> None:
        self._window, self._gatherer = window, LevelGatherer(window)
        self._note_limit = NoteLimit(window, _MAY_START_A_BOARD)
        #: After a damaged row, the rest of its board is passed over.
        self._is_in_a_damaged_board = False

    def events(self) -> Iterator[Event]:
        window, gatherer, runs = self._window, self._gatherer, LevelRuns(self._window)
        try:
            while window.has_more():
                runs.recent.append(record := next_record(window))
                self._add(record)
                window.advance(record.size)
                yield from gatherer.ready
                gatherer.ready.clear()
                if gatherer.may_start_a_run and not self._is_in_a_damaged_board:
                    yield from gatherer.add_run(runs.following())
        except ParseError:
            gatherer.finish(is_cut_short=True)
            yield from gatherer.ready
            raise
        if gatherer.has_only_notes:
            raise window.error(Fault("empty", "the file holds no level", hint=SYMBOLS_HINT), 1)
        gatherer.finish(is_cut_short=False)
        yield from gatherer.ready

    def _add(self, record: Record) -> None:
        window, value = self._window, record.value
        if isinstance(value, Stop):
            value = window.order[-1].of(window.grammars).explain(value)
        if isinstance(value, Fault):
            self._add_fault(value)
        for piece in value if isinstance(value, list) else ():
            if isinstance(piece, Board):
                self._add_board(piece)
            else:
                self._add_note(piece, record.size)

    def _add_fault(self, fault: Fault) -> None:
        window, gatherer = self._window, self._gatherer
        if isinstance(fault, DamagedRow):
            if not self._is_in_a_damaged_board:
                gatherer.add_damaged_row(window.error(fault))
            self._is_in_a_damaged_board = True
        elif window.strict:  # there, a record is a whole level
            gatherer.add_board(window.error(fault), window.line)
        else:
            gatherer.spoil_level(window.error(fault))

    def _add_board(self, board: Board) -> None:
        if self._is_in_a_damaged_board:
            return
        window = self._window
        rows = window.error(board.rows) if isinstance(board.rows, Fault) else board.rows
        self._gatherer.add_board(rows, window.line + board.offset)
        if board.warning:
            self._gatherer.ready.append(window.warning(board.warning))
        self._note_limit.reset()

    def _add_note(self, note: Note, size: int) -> None:
        window, gatherer = self._window, self._gatherer
        self._is_in_a_damaged_board = False
        if note is BLANK:
            lines = window.text.count("\n", window.at, window.at + size)
            gatherer.notes += [BLANK] * min(lines, _BLANKS_COUNTED)
        elif note.kind is not Kind.RULE:
            gatherer.notes.append(note._replace(line=window.line + note.line))
        elif note.text:
            gatherer.ready.append(Omission("its :: comments"))
        self._note_limit.count(max(size, len(note.text)))
