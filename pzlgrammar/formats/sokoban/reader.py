"""Reads a Sokoban text file, in either mode."""

from collections.abc import Iterator

from pzlgrammar.engine import Event, Fault, NoteLimit, Omission, Stop, Window, next_record
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Board
from pzlgrammar.formats.sokoban.gathering import LevelGatherer
from pzlgrammar.formats.sokoban.runs import LevelRuns
from pzlgrammar.formats.sokoban.transformers import DamagedRow

_MAY_START_A_BOARD = r"\n[-_ \t0-9(*B]*+#"
_BLANKS_COUNTED = 3  # enough to tell which board a label is nearer to


def read(window: Window) -> Iterator[Event]:
    gatherer, note_limit = LevelGatherer(window), NoteLimit(window, _MAY_START_A_BOARD)
    in_damage, runs = False, LevelRuns(window)
    try:
        while window.has_more():
            runs.recent.append(record := next_record(window))
            value, size, *_ = record
            if isinstance(value, Stop):
                value = window.order[-1].of(window.grammars).explain(value)
            if isinstance(value, DamagedRow):
                if not in_damage:
                    gatherer.add_damaged_row(window.error(value))
                in_damage = True
            elif isinstance(value, Fault) and window.strict:
                gatherer.add_board(window.error(value), window.line)
            elif isinstance(value, Fault):
                gatherer.spoil_level(window.error(value))
            for piece in value if isinstance(value, list) else ():
                if type(piece) is not Board:
                    in_damage = False
                    _add_note(piece, window, size, gatherer)
                    note_limit.count(max(size, len(piece.text)))
                elif not in_damage:
                    _add_board(piece, window, gatherer)
                    note_limit.reset()
            window.advance(size)
            yield from gatherer.ready
            gatherer.ready.clear()
            if not in_damage and gatherer.is_steady:
                yield from gatherer.before(runs.following())
    except ParseError:
        gatherer.finish(is_cut_short=True)
        yield from gatherer.ready
        raise
    if gatherer.has_only_notes:
        raise window.error(Fault("empty", "the file holds no level", hint=SYMBOLS_HINT), 1)
    gatherer.finish(is_cut_short=False)
    yield from gatherer.ready


def _add_note(note: Note, window: Window, size: int, gatherer: LevelGatherer) -> None:
    if note is BLANK:
        lines = window.text.count("\n", window.at, window.at + size)
        gatherer.notes += [BLANK] * min(lines, _BLANKS_COUNTED)
    elif note.kind is not Kind.RULE:
        gatherer.notes.append(note._replace(line=window.line + note.line))
    elif note.text:
        gatherer.ready.append(Omission("its :: comments"))


def _add_board(board: Board, window: Window, gatherer: LevelGatherer) -> None:
    rows = window.error(board.rows) if isinstance(board.rows, Fault) else board.rows
    gatherer.add_board(rows, window.line + board.offset)
    if board.warning:
        gatherer.ready.append(window.warning(board.warning))
