"""Runs of Sokoban levels. A unit is a board with the label and the blank lines above it."""

from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import repeat
from operator import contains

from pzlgrammar import limits
from pzlgrammar.engine import Batch, FromGrammar, Record, Window
from pzlgrammar.engine.runs import Converter, RecordRun, Runner, leading
from pzlgrammar.engine.token_patterns import NoPattern
from pzlgrammar.engine.unit_patterns import Piece, UnitPattern, pieces_of
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sokoban.boards import Board
from pzlgrammar.formats.sokoban.transformers import XsbTransformer, without_marker
from pzlgrammar.puzzles import Sokoban, trusted
from pzlgrammar.puzzles.origin import Origin
from pzlgrammar.puzzles.sokoban import cropped


class _Sort(Enum):
    """Of a record."""

    BOARD = auto()
    LABEL = auto()
    BLANK_LINES = auto()
    OTHER = auto()


# What may stand between the boards of a run.
_GAPS = (
    [_Sort.BLANK_LINES],
    [_Sort.LABEL],
    [_Sort.BLANK_LINES, _Sort.LABEL],
    [_Sort.LABEL, _Sort.BLANK_LINES],
    [_Sort.BLANK_LINES, _Sort.LABEL, _Sort.BLANK_LINES],
)
_MOST_ROWS = 32
# These two are about boards in the usual symbols.
_AS_PLAYER, _NO_PLAYER = bytes.maketrans(b"+", b"@"), b"# .$*\t\n"
_NEEDS_A_LOOK = ("\t", "*****\n")
# A title with one of these may be a property, a name or a row, or is empty.
_ODD_TITLE = FromGrammar("xsb", r"(?m)[:'<WALL>]|^$")


class LevelRuns:
    def __init__(self, window: Window) -> None:
        #: The last records, which are the sample.
        self.recent: deque[Record] = deque(maxlen=9)
        self._window, self._runner = window, Runner(window)

    def following(self) -> Iterator[Batch]:
        """What follows the board that was just read."""
        return self._runner.batches(self._plan) if self._runner.is_due() else iter(())

    def _plan(self) -> tuple[UnitPattern, Converter]:
        *notes, board = self._last_unit()
        pieces = [piece for record in notes for piece in self._pieces_of_a_note(record)]
        pattern = UnitPattern([*pieces, *pieces_of(board, self._window, most_repeats=_MOST_ROWS)])
        if pattern.names not in (["ROW"], ["LABEL", "ROW"]):
            raise NoPattern
        return pattern, partial(_batch, XsbTransformer.of(self._window.grammars))

    def _last_unit(self) -> list[Record]:
        """The gatherer must have seen its gap twice, so that a third would teach it nothing."""
        sorts = [_sort_of(record) for record in self.recent]
        for gap in _GAPS:
            three_boards = [_Sort.BOARD, *gap, _Sort.BOARD, *gap, _Sort.BOARD]
            if sorts[-len(three_boards) :] == three_boards:
                return list(self.recent)[-len(gap) - 1 :]
        raise NoPattern

    def _pieces_of_a_note(self, record: Record) -> Iterator[Piece]:
        """Blank lines must be just as many, since their number tells whose the label is."""
        if _sort_of(record) is _Sort.BLANK_LINES:
            yield f"(?=\n{{{record.size}}}(?!\n))", None
        yield from pieces_of(record, self._window)


def _sort_of(record: Record) -> _Sort:
    is_ours = type(record.transformer) is XsbTransformer and isinstance(record.value, list)
    piece = record.value[0] if is_ours and len(record.value) == 1 else None
    if type(piece) is Board and _plain_boards(["".join(piece.rows)]):
        return _Sort.BOARD
    if piece is BLANK and record.text[0] == "\n":
        return _Sort.BLANK_LINES
    return _Sort.LABEL if type(piece) is Note and piece.kind is Kind.LABEL else _Sort.OTHER


def _plain_boards(boards: Sequence[str]) -> int:
    """How many of the first have one player and walls side by side, and so raise no doubt."""
    players = ";".join([*boards, ""]).encode("ascii", "ignore").translate(_AS_PLAYER, _NO_PLAYER)
    if players == b"@;" * len(boards) and all(map(contains, boards, repeat("##"))):
        return len(boards)
    pairs = zip(players.split(b";"), boards, strict=False)
    return leading(found == b"@" and "##" in board for found, board in pairs)


def _batch(transformer: XsbTransformer, run: RecordRun) -> Batch | None:
    columns, count = dict(run.columns), len(run.texts)
    boards = _in_the_usual_symbols(columns["ROW"], transformer)
    if not boards:
        return None
    joined = "".join(boards)
    for sign in (sign for sign in _NEEDS_A_LOOK if sign[0] in joined and sign in joined):
        count = min(count, leading(sign not in board for board in boards))
    if max(map(len, boards)) > limits.SIDE:
        sides = ((len(rows), *map(len, rows)) for rows in map(str.splitlines, boards))
        count = min(count, leading(max(lengths) <= limits.SIDE for lengths in sides))
    titles = _plain_titles(columns["LABEL"], transformer) if "LABEL" in columns else [None] * count
    if (count := min(count, len(titles), _plain_boards(boards)) - 1) < 1:
        return None

    def puzzles(origin: Origin | None) -> Iterator[Sokoban]:
        for board, line, title in zip(boards[:count], run.lines(), titles, strict=False):
            rows = board[:-1].split("\n")
            is_cropped = board[0] != " " and " \n" not in board
            squares = tuple(rows) if is_cropped else cropped(rows)
            yield trusted(Sokoban, rows=squares, line=line, title=title, _origin=origin)

    return Batch(count, puzzles, lambda field: _squares(boards[:count]))


def _in_the_usual_symbols(boards: Sequence[str], transformer: XsbTransformer) -> Sequence[str]:
    """None are given if a symbol is no square, since the transformer is to name that."""
    if not "".join(boards).encode().translate(None, transformer.usual_symbols):
        return boards
    try:
        return [board.translate(transformer.spelling) for board in boards]
    except ValueError:
        return ()


def _plain_titles(labels: Sequence[str], transformer: XsbTransformer) -> Sequence[str | None]:
    """Those of the first labels that have one marker, and are nothing but a title."""
    marker = transformer.grammar.lead_of("LABEL", labels[0])
    if ("\n" + "".join(labels)).count("\n" + marker) != len(labels):
        labels = labels[: leading(label.lstrip().startswith(marker) for label in labels)]
    titles = [without_marker(label, marker) for label in labels]
    is_odd = _ODD_TITLE.pattern(transformer.grammars).search
    if is_odd("\n".join(titles)):
        return titles[: leading(not is_odd(title) for title in titles)]
    return titles


def _squares(boards: Sequence[str]) -> bytes | None:
    """The squares of all the boards, if they are rectangles of one size."""
    if len(set(map(len, boards))) > 1:
        return None
    text, width = "".join(boards), boards[0].index("\n")
    lines = text.count("\n")
    is_even = len(text) == lines * (width + 1) and text[width :: width + 1] == "\n" * lines
    has_margin = " " in text[:: width + 1] or " " in text[width - 1 :: width + 1]
    return text.encode().translate(None, b"\n") if is_even and not has_margin else None
