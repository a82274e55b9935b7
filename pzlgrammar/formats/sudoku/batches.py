"""The fast path for bulk files: lines that have the shape of the one that was just read.

What a cell is comes from the grammar, and the first line of another shape goes back to the parser.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from pzlgrammar.engine import Batch, Window
from pzlgrammar.engine.parsing import END, parse
from pzlgrammar.formats.sudoku.drafts import VALUES
from pzlgrammar.formats.sudoku.layouts import LayoutTransformer
from pzlgrammar.formats.sudoku.merging import SLIPS
from pzlgrammar.puzzles import Sudoku, flat_grid, trusted

_VALUES = VALUES[:10] + b"\n" + VALUES[11:]


def take_lines(window: Window) -> Batch | None:
    """Take the one-line puzzles that follow, as long as none could be another's solution.

    The last is left to the parser: a note or solution may follow it.
    """
    layouts = LayoutTransformer.of(window.grammars)
    if window.trees is not None or not _line_is_81_cells(layouts):
        return None
    cells = _same_shape(window, layouts).translate(_VALUES)
    starts = range(0, len(cells), 82)
    size = next((at for at in starts if cells.count(0, at, at + 81) <= SLIPS), len(cells))
    if not (count := max(0, size // 82 - 1)):
        return None
    givens, line = cells[: 82 * count].replace(b"\n", b""), window.line
    window.advance(82 * count)

    def puzzles() -> Iterator[Sudoku]:
        for index in range(count):
            grid = flat_grid(givens[81 * index : 81 * index + 81], 9)
            yield trusted(Sudoku, givens=grid, line=line + index)

    return Batch(count, puzzles, {"givens": givens})


def _same_shape(window: Window, layouts: LayoutTransformer) -> bytes:
    cells = re.escape(layouts.grammar.characters("CELL"))
    run = re.compile(f"(?:[{cells}]{{81}}\n)*").match(window.text, window.at)
    return run[0].encode() if run else b""


@lru_cache(maxsize=8)
def _line_is_81_cells(layouts: LayoutTransformer) -> bool:
    """Whether the grammar still says that 81 cells and a line feed are always a whole puzzle."""
    grammar, cell = layouts.grammar, layouts.grammar.regex("CELL")
    _, stop = parse(grammar, "." * 81 + "\n\0", 2, whole=True)
    return (
        grammar.regex("LINE") == f"(?:{cell}){{81}}\\\n"
        and not any(lookaround in cell for lookaround in ("(?=", "(?!", "(?<"))
        and stop.expected == {END}
        and not any(terminal.priority for terminal in grammar.terminals.values())
    )
