"""The plain grids of solvers and data sets."""

import re

from pzlgrammar.engine import Format, Sign
from pzlgrammar.formats import notes
from pzlgrammar.formats.grid import answers, pieces, reader, transformers
from pzlgrammar.formats.grid.writer import write
from pzlgrammar.formats.standard import game_choice, sheets

_ROW = r"[-0-9.*_ \t,\\]{2,}+\n"
_is_sized_or_kakuro = Sign.of_lines(
    "0123456789",
    rf" *+[1-9][0-9]{{0,2}}(?:[ \t,]++[1-9][0-9]*+){{1,2}}\n++"
    rf"(?:[-0-9]\n|{_ROW})(?:{_ROW}|[-0-9]?\n|\Z)",
    r" *+[0-9]*+\\[0-9]*+[ \t,]++(?:[0-9]*+\\[0-9]*+|\.|_++)[ \t,\n]",
    r"(?:[-0] |[0-9]*+,[0-9]*+ )*?,[0-9]++ 0[ \n]",
)
_has_rows = rf"(?m)^(?=[^1-9]{{0,400}}+[1-9])(?:{_ROW}){{2}}|^[-.*_0-9]++[ \t,][-.*_0-9 \t,]++\n\Z"


def sign(head: str) -> Sign:
    if not re.search("[-.*_ \t,#A-Za-z]", head):  # bare digits, unless a size is above them
        first, _, rest = head.partition("\n")
        return Sign.LIKE if 0 < len(first) < min(4, rest.find("\n")) else Sign.NONE
    return _is_sized_or_kakuro(head) or (Sign.LIKE if re.search(_has_rows, head) else Sign.NONE)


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
