"""Sokoban as text: pzl's level sets, and the dialects of other programs."""

from pzlgrammar.engine import Format, Sign
from pzlgrammar.formats import notes
from pzlgrammar.formats.sokoban import boards, transformers
from pzlgrammar.formats.sokoban.reader import read
from pzlgrammar.formats.sokoban.run_lengths import RunLengthTransformer
from pzlgrammar.formats.sokoban.symbols import PLAIN_SQUARE, SCENERY
from pzlgrammar.formats.sokoban.writer import layouts_like, write

_QUOTED = r"[<ANY_FLOOR>\t>]*+"
_OTHER_WALLS = "XW█▓■"
_sign = Sign.of_lines(
    f"<WALL PLAYER>{_OTHER_WALLS}",
    # A row with a box or a player in it.
    rf"[<ANY_FLOOR>\t>0-9(]*+[<WALL BOX_ON_GOAL>][{SCENERY}<PACKING>]*+"
    r"[<ANY_SQUARE>][<ANY_SQUARE PACKING>]*+\n",
    # The top of a board.
    rf"{_QUOTED}[<WALL>]{{2}}.*+\n{_QUOTED}[<WALL>].*[<WALL>]\n{_QUOTED}[<WALL>]",
    rf" *+[<WALL>]{{3,}}+\n[{SCENERY}]*+[<PLAYER BOX>]",
    # A board in other symbols, with numbered rows, or with its rows joined by bars.
    rf" *+[{_OTHER_WALLS}]{{3}}[{_OTHER_WALLS} ]*+\n *+[{_OTHER_WALLS}].*[{_OTHER_WALLS}]\n"
    rf" *+[{_OTHER_WALLS}]",
    r" *+[0-9]++[:.)|]?[ \t]*+[<WALL>]{3}",
    rf"[0-9(]++[<WALL>][{PLAIN_SQUARE}0-9()]*+\|",
    grammar="xsb",
)

FORMAT = Format(
    name="sokoban",
    summary="pzl's level sets, and other programs' text files",
    read=read,
    write=write,
    sign=_sign,
    needs_sign=True,
    order=transformers.ORDER,
    strict_order=[transformers.LevelTransformer, transformers.CaptionTransformer],
    helpers=[RunLengthTransformer],
    hidden_data=boards.hidden_data,
    layouts=["pzl", "sok"],
    layouts_like=layouts_like,
    extensions={"sok": "sok", "xsb": "sok"},
    shared_errors="unexpected-character hidden-data",
    errors=boards.ERRORS
    | {
        "bad-row": "A line is meant as a row, and does not start and end as one.",
        "no-board": "In strict mode: a level's header has no board under it.",
        "bad-run-length": "A count is 0 or repeats nothing, or a bracket is not matched.",
        "numbered-rows": "A board has a number before each row.",
        "mail-quoted": "A board's lines start with `>`.",
        "other-symbols": "A board is drawn with other symbols than Sokoban's usual ones.",
        "uneven-tabs": "Different tabs indent a board's rows, and it does not show their width.",
        "doubtful-run-lengths": "A board with no player has digits, which would be counts.",
        "board-parts": "Two boards are parts of one, one is two, or some walls are no board.",
    },
    warnings=notes.WARNINGS
    | {"board-parts": "In strict mode: boards that the default mode refuses with this code."},
)
