"""Reads a Sokoban text file, in either mode."""

from collections.abc import Iterator

from pzlgrammar.errors import ParseError, PuzzleWarning
from pzlgrammar.formats.notes import BLANK, Kind
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT
from pzlgrammar.formats.sokoban.gaps import is_number
from pzlgrammar.formats.sokoban.gathering import Gatherer
from pzlgrammar.formats.sokoban.transformers import (
    Board,
    DialectTransformer,
    LevelTransformer,
    PzlLevel,
)
from pzlgrammar.parsing.faults import Fault, Stop
from pzlgrammar.puzzles.base import placed
from pzlgrammar.puzzles.fields import Metadata
from pzlgrammar.reading.allowance import Allowance
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.records import records
from pzlgrammar.reading.window import Window

_MAY_START_A_BOARD = r"\n[-_ \t0-9(*B]*+#"
_BLANKS_COUNTED = 3  # enough to tell which board a label is nearer to


def read(window: Window) -> Iterator[Event]:
    return _read_as_pzl(window) if window.strict else _read_any(window)


def _read_any(window: Window) -> Iterator[Event]:
    gatherer, allowance = Gatherer(window), Allowance(window, _MAY_START_A_BOARD)
    found_board = False
    try:
        for line, record in records(window, [DialectTransformer]):
            if isinstance(record, ParseError):
                gatherer.spoil_level(record)
                continue
            for piece in record if type(record) is list else [record]:
                if type(piece) is Board:
                    _add_board(piece, line, window, gatherer)
                    found_board = True
                    allowance.renew()
                    continue
                if piece is BLANK:
                    gatherer.notes += [BLANK] * min(window.line - line, _BLANKS_COUNTED)
                elif piece.kind is not Kind.RULE:
                    gatherer.notes.append(piece._replace(line=line))
                elif piece.text:
                    window.source.passed_over = "its :: comments"
                allowance.spend(max(0, len(piece.text) - len(piece.raw or piece.text)))
            if gatherer.ready:
                yield from gatherer.ready
                gatherer.ready.clear()
    except ParseError:
        gatherer.notes.clear()
        gatherer.finish(is_cut_short=True)
        yield from gatherer.ready
        raise
    if not found_board and not window.cut_short and any(n is not BLANK for n in gatherer.notes):
        fault = Fault("empty", "the file holds no level", hint=SYMBOLS_HINT)
        raise window.report(ParseError, fault, 1)
    gatherer.finish(is_cut_short=window.cut_short)
    yield from gatherer.ready


def _add_board(board: Board, line: int, window: Window, gatherer: Gatherer) -> None:
    if isinstance(board.level, Fault):
        gatherer.add_board(window.locate(board.level))
        return
    gatherer.add_board(placed(board.level, line + board.offset))
    if board.warning:
        gatherer.ready.append(window.locate_as(PuzzleWarning, board.warning))


def _read_as_pzl(window: Window) -> Iterator[Event]:
    transformer = LevelTransformer.of(window.grammars)

    def recover(stop: Stop) -> tuple[Fault, int]:
        end = stop.text.find("\n\n", stop.at - 1, stop.at + 2**18) + 1
        return transformer.explain(stop), max(end, stop.at + 1) if end else len(stop.text)

    held: list[Event] = []  # a board is whole only if no damaged row follows it directly
    ordinal = 0
    for line, record in records(window, [LevelTransformer], recover):
        if isinstance(record, ParseError):
            held = [record] if record.code != "not-pzl" else [*held, record]
            ordinal += 1
        yield from held
        held = []
        if type(record) is PzlLevel:
            ordinal += 1
            level, number, name = record
            vars(level).update(title=number if name is None else name, line=line)
            if name is not None and number and not is_number(number, ordinal):
                vars(level)["metadata"] = Metadata([("label", number)])
            held = [level]
    if not window.cut_short:
        yield from held
