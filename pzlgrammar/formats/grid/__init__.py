"""The plain grids of solvers and data sets."""

from pzlgrammar.engine import Format, FromGrammar, Grammars, Sign
from pzlgrammar.formats import notes
from pzlgrammar.formats.grid import answers, pieces, reader, transformers
from pzlgrammar.formats.grid.symbols import ANY_CELL, CELL
from pzlgrammar.formats.grid.writer import write
from pzlgrammar.formats.standard import game_choice, sheets

_ROW = rf"[{ANY_CELL} \t,]{{2,}}+\n"
_BACKSLASH = "[<grid_kakuro._BACKSLASH>]"
_BETWEEN_SUMS = "[<puzzlekit._BETWEEN_SUMS>]"
_is_sized_or_kakuro = Sign.of_lines(
    "<NUMBER>",
    rf" *+[1-9][0-9]{{0,2}}(?:[ \t,]++[1-9][0-9]*+){{1,2}}\n++"
    rf"(?:[-0-9]\n|{_ROW})(?:{_ROW}|[-0-9]?\n|\Z)",
    rf" *+[0-9]*+{_BACKSLASH}[0-9]*+[ \t,]++"
    rf"(?:[0-9]*+{_BACKSLASH}[0-9]*+|[<grid_kakuro.OPEN>]++)[ \t,\n]",
    rf"(?:[<puzzlekit.BLANK puzzlekit.OPEN>] |[0-9]*+{_BETWEEN_SUMS}[0-9]*+ )*?"
    rf"{_BETWEEN_SUMS}[0-9]++ [<puzzlekit.OPEN>][ \n]",
    grammar="grid",
)
_ROWS = FromGrammar(
    "grid", rf"(?m)^(?=[^1-9]{{0,400}}+[1-9])(?:{_ROW}){{2}}|^[{CELL}]++[ \t,][{CELL} \t,]++\n\Z"
)
_MORE_THAN_DIGITS = FromGrammar("grid", "[<EMPTY PACKED_EMPTY except 0-9> \t,#A-Za-z]")


def sign(head: str, grammars: Grammars) -> Sign:
    if not _MORE_THAN_DIGITS.pattern(grammars).search(head):  # then a size must be above them
        first, _, rest = head.partition("\n")
        return Sign.LIKE if 0 < len(first) < min(4, rest.find("\n")) else Sign.NONE
    if _is_sized_or_kakuro(head, grammars):
        return Sign.CLEAR
    return Sign.LIKE if _ROWS.pattern(grammars).search(head) else Sign.NONE


FORMAT = Format(
    name="grid",
    summary="plain grids of numbers, as solvers and data sets have them",
    holds="sudoku kakuro bridges shikaku",
    read=reader.read,
    write=write,
    sign=sign,
    needs_sign=True,
    order=transformers.ORDER,
    helpers=[answers.AnswerTransformer],
    hidden_data=pieces.hidden_data,
    shared_errors=f"{sheets.ERRORS} hidden-data",
    errors=game_choice.ERRORS
    | {
        "bare-digits": "Rows of digits with nothing above them are pzl's form.",
        "split-grid": "Neighbours are unsound apart and sound as one: a stray line has cut them.",
    },
    warnings=notes.WARNINGS,
)
