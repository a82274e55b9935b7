"""Every code that an error, a warning or a broken rule can have. Tests hold this to the cases."""
# ruff: noqa: E501

from typing import NamedTuple

ERROR, WARNING, RULE = "error", "warning", "rule"


class Code(NamedTuple):
    code: str
    kind: str
    #: Formats, or for a rule its game. Empty where any format can give the code.
    formats: list[str]
    meaning: str


def _codes(kind: str, *rows: tuple[str, str, str]) -> list[Code]:
    return [Code(code, kind, formats.split(), meaning) for code, formats, meaning in rows]


# fmt: off
CODES = _codes(
    ERROR,
    ("empty", "", "The file holds no puzzle."),
    ("binary", "", "The file is not text."),
    ("encoding", "", "The bytes are not valid in the encoding that was named or marked."),
    ("compression", "", "A gzip file is damaged or cut short."),
    ("limit", "", "Something is past one of the limits. The message names it."),
    ("unknown-format", "", "No format was named, and the text resembles none."),
    ("ambiguous-format", "", "No format was named, and `check()` does not single one out."),
    ("several-puzzles", "", "`load` or `loads` found a second puzzle."),
    ("not-pzl", "", "In strict mode: a format, or a line of a Sokoban file, that pzl does not load."),
    ("editor-mark", "sumpuzzle bridges shikaku", "In strict mode: a byte-order mark, a lone carriage return or a Ctrl-Z."),
    ("unexpected-character", "sudoku kakuro sumpuzzle sokoban scrabbler bridges shikaku csv slc opensudoku puzzlink tatham cgp", "A character that cannot stand where it does."),
    ("unexpected-end", "sumpuzzle scrabbler", "The file ends before the puzzle does."),
    ("blank-line", "kakuro sumpuzzle scrabbler bridges shikaku", "A blank line inside the puzzle, or in strict mode around it."),
    ("extra-line", "sumpuzzle scrabbler", "A line after the end of the puzzle."),
    ("row-length", "sudoku scrabbler bridges shikaku csv cgp", "A row has too many or too few cells."),
    ("row-count", "sudoku csv cgp", "A grid has too many or too few rows."),
    ("cell-count", "sudoku csv opensudoku puzzlink tatham", "A grid has too many or too few cells."),
    ("bad-cell", "sudoku csv puzzlink tatham", "A cell holds what its game or size does not allow."),
    ("bad-size", "sudoku csv puzzlink tatham", "No such puzzle can have the stated size."),
    ("space-for-unknown", "sudoku", "The grid uses spaces for its unknown cells."),
    ("mixed-layout", "sudoku", "Nine rows of nine that do not follow one layout, and run into the next grid."),
    ("bad-solution", "sudoku", "A further grid on a puzzle's line is not a full grid."),
    ("bad-section", "sudoku", "A `[State]`, `[PencilMarks]` or `[Colours]` section is damaged."),
    ("bad-entry", "sudoku", "A player's entry is outside the grid, or contradicts a given."),
    ("no-grid", "sudoku", "A player's progress stands before any grid."),
    ("several-grids", "sudoku", "In strict mode: several puzzles that are not all in the `line` layout."),
    ("bad-sum", "kakuro", "A sum is not from 1 to 45, or a slash lacks one."),
    ("lone-sum", "kakuro", "A lone sum's neighbours do not show which way it runs."),
    ("bad-clue", "shikaku", "A backslash is not followed by a clue from 10 to 99."),
    ("rack-too-long", "scrabbler cgp", "A rack has more than seven tiles."),
    ("bad-row", "sokoban", "A line is meant as a row, and does not start and end as one."),
    ("no-board", "sokoban", "In strict mode: a level's header has no board under it."),
    ("no-wall", "sokoban slc", "A board has no wall."),
    ("bad-run-length", "sokoban", "A count is 0 or repeats nothing, or a bracket is not matched."),
    ("mail-quoted", "sokoban", "A board's lines start with `>`."),
    ("other-symbols", "sokoban", "A board is drawn with other symbols than Sokoban's usual ones."),
    ("hexoban", "sokoban slc", "A board is for Hexoban."),
    ("unsupported", "puzzlink tatham ipuz opensudoku", "The puzzle has something that the objects cannot hold. The message names it."),
    ("spreadsheet", "sudoku csv", "A spreadsheet has read a grid as a number, and lost cells."),
    ("bad-csv", "csv", "A quote is not closed, or two rows have run together."),
    ("bad-json", "json ipuz", "The text is not JSON."),
    ("bad-puzzle", "json ipuz", "The JSON does not describe a puzzle."),
    ("bad-xml", "slc opensudoku", "The text is not XML, or has the wrong elements."),
) + _codes(
    WARNING,
    ("guessed-encoding", "", "A line is not UTF-8, and was read as Windows-1252. Given once a file."),
    ("left-out", "", "A writer left out what its format cannot hold. The message names it."),
    ("uneven-rows", "sudoku", "Lines of uneven length add up to 81 cells."),
    ("title-counted", "sudoku", "In strict mode: a title's digits make up the 81 cells."),
    ("nearly-a-solution", "sudoku csv", "A grid nearly solves the one before it."),
    ("uneven-tabs", "sokoban", "A board's rows are indented with different tabs."),
    ("late-note", "slc opensudoku", "A note on the collection comes after its first puzzle, and is not kept."),
    ("second-collection", "json", "A second collection's title and notes are not kept."),
) + _codes(
    RULE,
    ("repeated-digit", "sudoku sumpuzzle", "A digit stands twice where it may stand once."),
    ("wrong-solution", "sudoku", "The solution has an open cell or a repeated digit."),
    ("solution-contradicts-given", "sudoku", "The solution has another digit than a given."),
    ("run-without-sum", "kakuro", "A run has no sum, or a cell is in no run."),
    ("sum-without-run", "kakuro", "A sum has no cell to solve beside it."),
    ("run-too-long", "kakuro", "A run has more than nine cells."),
    ("impossible-sum", "kakuro", "A run's length cannot make its sum with distinct digits."),
    ("sums-differ", "kakuro", "The across sums do not add up to the down sums."),
    ("impossible-total", "sumpuzzle", "No three distinct digits reach a total with its operators and givens."),
    ("player-count", "sokoban", "There is not exactly one player."),
    ("no-box", "sokoban", "There is no box."),
    ("boxes-and-goals-differ", "sokoban", "Boxes and goals differ in number."),
    ("open-board", "sokoban", "The player can walk off the board."),
    ("too-many-tiles", "scrabbler", "There are more of a tile than the English set of 100 has."),
    ("centre-empty", "scrabbler", "The tiles miss the centre square."),
    ("tiles-apart", "scrabbler", "The tiles are not all connected."),
    ("no-island", "bridges", "There is no island."),
    ("odd-total", "bridges", "The islands add up to an odd number."),
    ("too-few-neighbours", "bridges", "An island needs more bridges than its neighbours can take."),
    ("islands-apart", "bridges", "The islands cannot all be joined."),
    ("area-differs", "shikaku", "The clues do not add up to the grid's area."),
    ("no-rectangle-fits", "shikaku", "No rectangle fits a clue without covering another."),
)
# fmt: on
