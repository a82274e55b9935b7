"""Sokoban as text: pzl's level sets, and the dialects of other programs."""

from pzlgrammar.engine import Format, Sign
from pzlgrammar.formats import notes
from pzlgrammar.formats.sokoban import boards, transformers
from pzlgrammar.formats.sokoban.reader import read
from pzlgrammar.formats.sokoban.run_lengths import RunLengthTransformer
from pzlgrammar.formats.sokoban.writer import layouts_like, write

FORMAT = Format(
    name="sokoban",
    summary="pzl's level sets, and other programs' text files",
    read=read,
    write=write,
    sign=Sign.of_lines(
        "#@XW█▓■",
        r"[-_ \t>0-9(]*+[#*][-_ #*.0-9()|]*+[@$+pPbB][-_ #@$+*.0-9()|pPbB]*+\n",
        r"[-_ \t>]*+##.*+\n[-_ \t>]*+#.*#\n[-_ \t>]*+#",
        r" *+#{3,}+\n[-_ #*.]*+[@$]",
        r" *+[XW█▓■]{3}[XW█▓■ ]*+\n *+[XW█▓■].*[XW█▓■]\n *+[XW█▓■]",
        r" *+[0-9]++[:.)|]?[ \t]*+###",
        r"[0-9(]++#[-_ #@$+*.0-9()]*+\|",
    ),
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
