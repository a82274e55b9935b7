"""Sudoku as text: pzl's ten layouts, and the dialects of other programs."""

from pzlgrammar.engine import Format, FromGrammar, Grammars, Sign
from pzlgrammar.formats import notes
from pzlgrammar.formats.sudoku import dialects, last_resorts, merging, resemblances, spreadsheets
from pzlgrammar.formats.sudoku.layouts import LayoutTransformer
from pzlgrammar.formats.sudoku.one_line import LinkTransformer, OneLineTransformer
from pzlgrammar.formats.sudoku.reader import read
from pzlgrammar.formats.sudoku.runs import lone_line
from pzlgrammar.formats.sudoku.writer import LAYOUTS, layouts_like, write
from pzlgrammar.formats.symbols import Symbols

# A row or a long run is cells and at most one other symbol, which may be a stand-in.
_SUDOKU_LINES = (
    r"(?=.{9,40}\n)(?=.*?[0-9])(?=[<CELL> \t|,]*+([^\n#/\\])?)"
    r"[ \t|]*+(?:(?:[<CELL>]|\1)[ \t|,]*+){9}\n",
    r"[<CELL except 5-9>]{16}\n",
    r"\[Puzzle\]",
    r"[0-9][.,][0-9]++[eE]\+[0-9]{2}\n",
    r"(?=.{60}).{0,80}?(?<![<CELL>])(?=.{0,80}?[1-9])[<CELL>]{60,170}(?![<CELL>])",
    r"(?=.{60}).{0,100}?([^\s<CELL>,;:])(?=.{0,50}?[1-9])(?=.{0,30}?\2)(?:[<CELL>]|\2){59}",
    r"[<CELL>A-P]{256}",
)
# The lookahead only saves time, on the rows of other games.
_has_cells = Sign.of_lines(
    "<CELL>", rf"(?![0-9]{{17,59}}+\n)(?:{'|'.join(_SUDOKU_LINES)})", grammar="sudoku"
)
_CELLS = FromGrammar("sudoku", "<CELL>")


def sign(head: str, grammars: Grammars) -> Sign:
    if _has_cells(head, grammars):
        return Sign.CLEAR
    # Enough cells may be a sudoku in a layout of its own.
    cells = sum(map(head.count, _CELLS.text(grammars)))
    is_dense = cells >= 16 and cells * 3 >= sum(map(str.isalpha, head))
    return Sign.FAINT if is_dense or resemblances.other_lines(head, grammars) else Sign.NONE


FORMAT = Format(
    name="sudoku",
    summary="pzl's ten layouts, and other programs' text files",
    read=read,
    write=write,
    shortcut=lone_line,
    sign=sign,
    order=[
        LayoutTransformer,
        OneLineTransformer,
        dialects.SdkTransformer,
        dialects.FramedTransformer,
        dialects.SdxTransformer,
        dialects.StandInTransformer,
        dialects.DashTransformer,
        dialects.SimpleSudokuTransformer,
        dialects.SkuTransformer,
        dialects.HodokuTransformer,
        LinkTransformer,
        dialects.NoteTransformer,
        last_resorts.LooseCandidateTransformer,
        last_resorts.LooseTransformer,
        last_resorts.LooseStandInTransformer,
    ],
    strict_order=[LayoutTransformer, last_resorts.AnyTextTransformer],
    helpers=[Symbols],
    layouts=LAYOUTS,
    layouts_like=layouts_like,
    extensions={"sdk": "sdk-full", "ss": "ss", "sdm": "line", "sdx": "sdx", "sku": "marked"},
    shared_errors=(
        "unexpected-character row-length row-count cell-count bad-cell bad-size unsupported "
        "hidden-data"
    ),
    errors=spreadsheets.ERRORS
    | merging.ERRORS
    | {
        "space-for-unknown": "The grid uses spaces for its unknown cells.",
        "mixed-layout": "Nine rows of nine do not follow one layout, and run into the next grid.",
        "uneven-rows": "Lines of uneven length add up to 81 cells, which is likely a typo.",
        "bad-solution": "A further grid on a puzzle's line is not a full grid.",
        "bad-section": "A `[State]`, `[PencilMarks]` or `[Colours]` section is damaged.",
        "bad-entry": "A player's entry is outside the grid, or contradicts a given.",
        "no-evidence": "With the format detected: 81 digits and dots that break too many rules.",
        "no-grid": "A player's progress stands before any grid.",
        "several-grids": "In strict mode: several puzzles that are not all in the `line` layout.",
    },
    warnings=notes.WARNINGS
    | {
        "uneven-rows": "In strict mode: lines of uneven length add up to 81 cells.",
        "title-counted": "In strict mode: a title's digits make up the 81 cells.",
    },
)
