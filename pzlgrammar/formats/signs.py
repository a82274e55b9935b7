"""What each format looks like from afar. A sign only decides which readers are tried first."""

import re
from collections.abc import Callable

_DIGITS = "0123456789"
_DIGIT_VALUES = bytes.maketrans(_DIGITS.encode(), bytes(range(10)))


class Sign:
    """A test of a file's first lines, made only if they hold one of a few characters.

    By default it looks for a line that starts with one of some patterns. The lines come after a
    line feed, since a search for one is far faster than a search for "^".
    """

    def __init__(
        self,
        needs: str,
        *patterns: str,
        test: Callable[[str], object] | None = None,
        decides: Callable[[str], object] = lambda lines: False,
    ) -> None:
        self.needs = frozenset(needs)
        self.shows = test or self._compile_and_search
        #: Whether the file names its own format, so that no other reader should try it.
        self.decides = decides
        self._regex = f"\n(?:{'|'.join(patterns)})"

    def _compile_and_search(self, lines: str) -> object:
        self.shows = re.compile(self._regex).search
        return self.shows(lines)


def _document(openers: str, mark: str) -> Sign:
    """JSON or XML that opens the file, and says what it is."""

    def test(lines: str) -> object:
        return lines.lstrip().startswith(tuple(openers.split())) and re.search(mark, lines)

    return Sign("{[<", test=test, decides=test)


_CELL = "[-0-9._xX*]"
_SUDOKU_LINES = (
    rf"(?=.{{9,40}}\n)(?=.*?[0-9])[ \t|]*+(?:{_CELL}[ \t|,]*+){{9}}\n",
    r"[0-4.]{16}\n",
    r"\[Puzzle\]",
    r"[0-9][.,][0-9]++[eE]\+[0-9]{2}\n",
    # A long run of cells, perhaps after an id.
    rf"(?=.{{60}}).{{0,80}}?(?<!{_CELL})(?=.{{0,80}}?[1-9]){_CELL}{{60,170}}(?!{_CELL})",
    r"[0-9.A-G]{256}",
)
# The lookahead only saves time, on the rows of other games.
sudoku = Sign(_DIGITS + ".", rf"(?![0-9]{{17,59}}+\n)(?:{'|'.join(_SUDOKU_LINES)})")
kakuro = Sign("*", r"[0-9.,/\\ \t]*[0-9][, \t]*+\*", r"\.[., \t]*+[0-9].*\n[0-9.,/\\ \t]*+\*")
sumpuzzle = Sign("#=", r" *+(?:[0-9.] *+[-+x/*X] *+){2}[0-9.] *+=", r"[-+x/]#[-+x/]#[-+x/]")
scrabbler = Sign(".", r"(?:[.A-Za-z]{15}\n){3}")
sokoban = Sign(
    "#@",
    r"[-_ \t>0-9(]*+[#*][-_ #*.0-9()|]*+[@$+pPbB][-_ #@$+*.0-9()|pPbB]*+\n",
    r"[-_ \t>]*+##.*+\n[-_ \t>]*+#.*#\n[-_ \t>]*+#",
    r" *+#{3,}+\n[-_ #*.]*+[@$]",
    r" *+[XW]{3}[XW ]*+\n *+[XW].*[XW]\n *+[XW]",
    r"[0-9(]++#[-_ #@$+*.0-9()]*+\|",
)

_digit_rows = re.compile(r"\n(?:.*+\n)??[0-9]{2,}+\n(?:.*+\n)??[0-9]{2,}+\n|\n[0-9]{300}").match
_backslash_clue = Sign("", r"[0-9.]*+\\[0-9][0-9\\.]*+\n")


def _is_rows_of_digits(lines: str) -> bool:
    """Lines of exactly 81 digits are sudoku."""
    return "\\" not in lines and lines.find("\n", 1) != 82 and bool(_digit_rows(lines))


def _is_shikaku(lines: str) -> object:
    """A backslash clue, or rows of digits that add up to their own number."""
    if "\\" in lines:
        return _backslash_clue.shows(lines)
    cells = lines.encode("ascii", "ignore").translate(_DIGIT_VALUES, b"\n")
    return sum(cells) == len(cells) and _is_rows_of_digits(lines)


bridges = Sign(_DIGITS, test=_is_rows_of_digits)
shikaku = Sign(_DIGITS, test=_is_shikaku)

_FIELD = r"[^\n,;\t]*+[,;\t]"
_CELL_FIELD = r' *+"?+[0-9]{0,2}+\.?+0?+"?+ *+'
_NAMES_OVER_GRIDS = (
    rf'"?[\w ]{{0,30}}+"?[,;\t](?:(?![0-9.]{{9}}).){{0,2000}}\n'
    rf'(?=.*?[,;\t])(?:{_FIELD})*[ "\'=]*+(?:[0-9.]{{60}}|[0-9][.,][0-9]++E\+)'
)
csv = Sign(
    ",;\t",
    rf"(?:[A-Za-z][0-9]?[,;\t])?(?:{_CELL_FIELD}[,;\t]){{3,}}{_CELL_FIELD}\n",
    rf'(?=.*?[,;\t])(?:{_FIELD})*"?(?i:puzzle|quiz|question|sudoku)[a-z]*+"?[,;\t\n].*+\n?.*?[,;\t]',
    _NAMES_OVER_GRIDS,
    r'"[0-9.]{60}',
    r"[0-9][.,][0-9]++[eE]\+[0-9]{2}[,;\t]",
    decides=lambda lines: re.match(f"\n{_NAMES_OVER_GRIDS}", lines),
)
ipuz = _document("{ ipuz(", r'"(?:version|kind)"\s*+:[\s\[]*+"https?:[^"]*ipuz')
json = _document("{ [", r'"(?:kind|metadata)"\s*+:|\[{4}|(?:\{"\w*+": *+){4}')
slc = _document("<", r"<(?:!DOCTYPE +)?SokobanLevels")
opensudoku = _document("<", r"<(?:!DOCTYPE +)?opensudoku")
puzzlink = Sign("?", r" *+[^\s?]*+\?\w++/")
tatham = Sign(":#", r" *+[0-9]++(?:x[0-9][a-zA-Z0-9.]*+|[jkx][a-z0-9]*+)[:#]")
cgp = Sign("/", r" *+(?:[^\s/]++/){9}")


def mostly_sudoku_cells(head: str) -> bool:
    """Enough digits and dots that the text may be a sudoku in a layout of its own."""
    cells = sum(map(head.count, _DIGITS + "."))
    return cells >= 16 and cells * 3 >= sum(map(str.isalpha, head))
