"""What each format looks like from afar. A sign only decides which readers are tried first."""

import re
from collections.abc import Callable

Sign = Callable[[str], object]

_DIGIT_VALUES = bytes.maketrans(b"\n0123456789", b"\0" + bytes(range(10)))


def _sign(needs: str, regex: str) -> Sign:
    """Look for a regex at the start of any line, but only if one of a few characters is there."""
    pattern: re.Pattern[str] | None = None

    def search(head: str) -> object:
        nonlocal pattern
        for char in needs:
            if char in head:
                break
        else:
            if needs:
                return None
        # A search for a line feed is far faster than one for "^".
        pattern = pattern or re.compile(f"\n(?:{regex})")
        return pattern.search("\n" + head)

    return search


_CELL = "[-0-9._xX*]"
sudoku = _sign(
    "",
    rf"(?=[-0-9._xX* \t|,]{{9,40}}\n)(?=.*?[0-9])[ \t|]*+(?:{_CELL}[ \t|,]*+){{9}}\n"
    r"|[0-4.]{16}\n|[0-9.A-G]{256}|\[Puzzle\]"
    rf"|(?=.{{60}}).{{0,80}}?(?<!{_CELL})(?=.{{0,80}}?[1-9]){_CELL}{{60,170}}(?!{_CELL})",
)
kakuro = _sign("*", r"[0-9.,/\\ \t]*[0-9][, \t]*+\*|\.[., \t]*+[0-9].*\n[0-9.,/\\ \t]*+\*")
sumpuzzle = _sign("#=", r" *[0-9.] *[-+x/*X] *[0-9.] *[-+x/*X] *[0-9.] *=|[-+x/]#[-+x/]#[-+x/]")
scrabbler = _sign(".", r"(?:[.A-Za-z]{15}\n){3}")
sokoban = _sign(
    "#@",
    r"[-_ \t>0-9(]*+[#*][-_ #*.0-9()|]*+[@$+pPbB][-_ #@$+*.0-9()|pPbB]*+\n"
    r"|[-_ \t>]*+##.*\n[-_ \t>]*+#.*#\n[-_ \t>]*+#"
    r"| *+[XW]{3}[XW ]*+\n *+[XW].*[XW]\n *+[XW]",
)
_digit_rows = re.compile(r"(?:.*\n)?[0-9]{2,}+\n(?:.*\n)?[0-9]{2,}+\n").match
_backslash_clue = _sign("\\", r"[0-9.]*+\\[0-9]++[0-9\\.]*+\n")

json = _sign("{[", r'\s*+(?:\[\s*+)?\{\s*+"|\[{4}|\{\n')
slc = _sign("<", r".*<(?:!DOCTYPE +)?SokobanLevels")
opensudoku = _sign("<", r".*<(?:!DOCTYPE +)?opensudoku")
puzzlink = _sign("?", r"\S*\?\w+/")
tatham = _sign(":#", r" *[0-9]+(?:x[0-9]+[a-zA-Z0-9.]*|[jkx][a-z0-9]*)[:#]")
cgp = _sign("/", r" *(?:[^\s/]+/){9}")
csv = _sign(
    ",;\t",
    r'(?: *+"?+[0-9.]?+[0-9]?+"?+ *+[,;\t]){3}(?: *+"?+[0-9.]?+[0-9]?+"?+ *+(?:[,;\t]|\n))++(?<=\n)'
    r'|(?i:(?:[^\n,;\t]*+[,;\t])*"?(?:puzzle|quiz|question|sudoku)[a-z]*"?[,;\t\n](?<!\n))'
    r'|.{0,80}[,;\t](?i:"?(?:puzzle|quiz|question|sudoku)[a-z]*"?)\n'
    r'|[^\n,;\t]*+[,;\t].*+\n(?:[^\n,;\t]*+[,;\t])*"?(?:[0-9.]{60}|[0-9]\.[0-9]+E\+)'
    r'|"[0-9.]{60}',
)


def ipuz(head: str) -> bool:
    return "ipuz" in head and head.lstrip().startswith(("{", "ipuz("))


def bridges(head: str) -> bool:
    """Rows of digits. Lines of exactly 81 digits are sudoku."""
    return bool(_digit_rows(head)) and "\\" not in head and head.find("\n") != 81


def shikaku(head: str) -> bool:
    """A backslash clue, or rows of digits that add up to their own number."""
    if _backslash_clue(head):
        return True
    cells = head.encode("ascii", "ignore").translate(_DIGIT_VALUES, b"\n")
    return sum(cells) == len(cells) and bridges(head)


def mostly_sudoku_cells(head: str) -> bool:
    """Enough digits and dots that the text may be a sudoku in a layout of its own."""
    cells = sum(map(head.count, "0123456789."))
    return cells >= 16 and cells * 3 >= sum(map(str.isalpha, head))
