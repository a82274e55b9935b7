"""The fast path for bulk files: lines that have the shape of the one that was just read.

A line's shape is its text with every cell symbol replaced by one mark. Whole blocks of lines are
compared with it at once. What a cell is comes from the grammar, and the first line of another
shape goes back to the parser.
"""

from functools import lru_cache

from pzlgrammar.formats.sudoku.drafts import VALUES, Draft
from pzlgrammar.formats.sudoku.layouts import LayoutTransformer
from pzlgrammar.parsing.grammar import Grammar
from pzlgrammar.reading.events import Batch
from pzlgrammar.reading.window import Window

GRID = b"\0" * 81
_IS_KNOWN = bytes(0 < value <= 9 for value in range(256))
_FULL_GRID = b"\1" * 81


def take_lines(window: Window, after: Draft | None) -> Batch | None:
    """Take the one-line puzzles that follow, as long as none could be another's solution.

    Unless the file ends there, the last is left to the parser: a note or solution may follow it.
    """
    layouts = LayoutTransformer.of(window.grammars)
    if not _line_is_81_cells(layouts):
        return None
    cells = _same_shape(window, layouts.grammar, GRID + b"\n").translate(VALUES)
    known = cells.translate(_IS_KNOWN)
    if 0 not in (after.givens if after else cells[:81]):
        size = 0
        while known.startswith(_FULL_GRID, size):
            size += 82
    elif (size := known.find(_FULL_GRID)) < 0:
        size = len(cells)
    ends_file = window.ended and window.at + size == len(window.text)
    return _taken(window, cells[: size if ends_file else max(0, size - 82)], 82)


def take_rows(window: Window, separator: str, with_solution: bool) -> Batch | None:
    """Take the rows of a table that are just a puzzle, or a puzzle and its solution."""
    shape = separator.encode().join([GRID] * (1 + with_solution)) + b"\n"
    cells = _same_shape(window, window.grammars["sudoku"], shape).translate(VALUES)
    return _taken(window, cells, len(shape), 82 if with_solution else None)


def _same_shape(window: Window, grammar: Grammar, shape: bytes) -> bytes:
    """The lines ahead that have this shape. Steps double, so a short stretch costs little."""
    if window.trees is not None:
        return b""
    text, at, table = window.text, window.at, _shape_table(grammar)
    pieces, lines, growing = [], 1, True
    while lines and at < len(text):
        piece = text[at : at + lines * len(shape)].encode("ascii", "replace")
        whole = len(piece) // len(shape)
        if whole and piece.translate(table) == shape * whole:
            pieces.append(piece)
            at += len(piece)
        else:
            growing = False
        lines = lines * 8 if growing else lines // 2
    return b"".join(pieces)


def _taken(window: Window, cells: bytes, stride: int, offset: int | None = None) -> Batch | None:
    if not cells:
        return None
    batch = Batch(cells, stride, window.line, offset)
    window.at += len(cells)
    window.line += len(cells) // stride
    return batch


@lru_cache(maxsize=8)
def _shape_table(grammar: Grammar) -> bytes:
    cells = set(grammar.characters("CELL")) & set("0123456789.")
    return bytes(0 if chr(code) in cells else code or 1 for code in range(256))


@lru_cache(maxsize=8)
def _line_is_81_cells(layouts: LayoutTransformer) -> bool:
    """Whether the grammar still says that 81 cells and a line feed are always a whole puzzle."""
    grammar = layouts.grammar
    cell = grammar.regex("CELL")
    return (
        grammar.regex("LINE") == f"(?:{cell}){{81}}\\\n"
        and not any(lookaround in cell for lookaround in ("(?=", "(?!", "(?<"))
        and layouts.parser().is_a_whole_record("LINE")
    )
