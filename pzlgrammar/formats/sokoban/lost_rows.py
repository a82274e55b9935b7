"""Rows and boards that are damaged past looking like any, and so were taken for notes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pzlgrammar.engine import Fault, FromGrammar, Grammars, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import Kind, Note, Side
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Rows, hidden_data, is_broken, walls_in
from pzlgrammar.formats.symbols import Symbols

_MOST_SYMBOLS = 8  # the seven squares, and one for the floor outside
_MOST_LINES_ABOVE = 3
_EDGE = FromGrammar("sokoban", "[<EDGE>]")
_COMMENT_HINT = "mend it if it is part of a board, or else put ; at its start"


def lost_row(
    rows: Rows, note: Note, side: Side, window: Window, *, joins_two_boards: bool
) -> ParseError | None:
    """The error for a note that touches a board, if it explains why the board is broken."""
    # The writers put any text into a name above a board, and under a key below it.
    is_written = note.kind is (Kind.NAME if side is Side.ABOVE else Kind.PROPERTY)
    if _may_be_a_row(note, window.grammars, joins_two_boards=joins_two_boards):
        message = "this line is no row, and the board beside it is incomplete"
        fault = Fault("bad-row", message, hint=SYMBOLS_HINT)
    elif not is_written and _hides_a_row(note, window):
        message = "this line holds what looks like a row, and the board beside it is incomplete"
        fault = Fault("hidden-data", message, hint=_COMMENT_HINT)
    else:
        return None
    return window.error(fault, note.line) if is_broken(rows) else None


def lost_board(
    notes: Sequence[Note], window: Window, *, is_all_there_is: bool
) -> tuple[range, ParseError] | None:
    """The first lines of text that are a board of their own, by their indexes."""
    for indexes in _stretches_of_text(notes):
        lines = [notes[index] for index in indexes]
        hiding = [note for note in lines if _hides_a_row(note, window)]
        if len(hiding) > 1:
            message = "these lines hold what look like a board's rows, among other characters"
            fault = Fault("hidden-data", message, hint=_COMMENT_HINT)
            return indexes, window.error(fault, hiding[0].line)
        if _is_in_other_symbols([note.raw for note in lines], is_all_there_is=is_all_there_is):
            message = "this looks like a board in another set of symbols"
            fault = Fault("other-symbols", message, hint=SYMBOLS_HINT)
            return indexes, window.error(fault, lines[0].line)
    return None


def _may_be_a_row(note: Note, grammars: Grammars, *, joins_two_boards: bool) -> bool:
    if note.kind not in (Kind.TEXT, Kind.PROSE):
        return False
    has_an_edge = bool(_EDGE.pattern(grammars).search(note.raw))
    return walls_in(note.raw, grammars) > 1 or (joins_two_boards and has_an_edge)


def _hides_a_row(note: Note, window: Window) -> bool:
    """A comment block, which has no `raw`, may draw a board. So may a line behind a marker."""
    if not any(hidden_data("title", note.raw, window.grammars)):
        return False
    return not Symbols.of(window.grammars).is_a_comment(window.line_text(note.line) or note.raw)


def _stretches_of_text(notes: Sequence[Note]) -> Iterator[range]:
    start = 0
    for kind, group in groupby(note.kind for note in notes):
        end = start + len(list(group))
        if kind is Kind.TEXT and end - start > 1:
            yield range(start, end)
        start = end


def _is_in_other_symbols(lines: Sequence[str], *, is_all_there_is: bool) -> bool:
    """Whether some lines have few symbols, between two that are only wall and floor."""
    symbols = [set(line) - set(" \t,") for line in lines]
    rims = [index for index, used in enumerate(symbols) if len(used) <= 2 and len(lines[index]) > 2]
    # A size or a title may stand above the board, so each rim is tried as its top.
    for top in rims[:_MOST_LINES_ABOVE]:
        board = symbols[top : rims[-1] + 1]
        # Among levels, a frame of signs is more likely to be an ornament around a word.
        has_a_wall = any(is_all_there_is or wall.isalnum() for wall in set.intersection(*board))
        if len(board) >= 3 and has_a_wall and 3 <= len(set.union(*board)) <= _MOST_SYMBOLS:
            return True
    return False
