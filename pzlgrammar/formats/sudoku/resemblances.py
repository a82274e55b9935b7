"""What text looks like where no grammar reads it as a sudoku. Nothing here accepts a puzzle."""

import re
from collections.abc import Iterator
from typing import Any

from lark import Tree

from pzlgrammar.engine import Fault, FromGrammar, Grammars, Token, line_like
from pzlgrammar.words import character

# The symbols of an unknown cell, but for 0.
_DOT = "<CELL except 0-9>"
# Cells in any symbols are digits, dots and one other character.
_MOST_OF_A_GRID = FromGrammar(
    "sudoku",
    rf"(?=[\d{_DOT}]{{0,40}}+([^\s\d{_DOT}])?)(?=(?:\D{{0,30}}\d){{3}}|[{_DOT}]{{70}})"
    rf"(?:(?:[\d{_DOT}]|\1){{41,}}|(?:(?:[\d{_DOT}]|\1)[ ,]{{1,2}}){{41,}})"
    r"|[<CELL>A-P]{130,}"
    rf"|(?<![\w{_DOT}])(?=[1-9{_DOT}]{{20}})(?=(?:[{_DOT}]*+[1-9]){{4}})"
    rf"(?=[1-9{_DOT}]*?[1-9][{_DOT}]{{2}})[1-9{_DOT}]++"
    rf"|(?<![\w{_DOT}])(?=(?:[0{_DOT}]*[1-4]){{4}})(?=(?:[1-4]*[0{_DOT}]){{4}})"
    rf"[0-4{_DOT}]{{15,17}}(?![\w{_DOT}])"
    r"|^(?=.{0,30}\d)(?:\d{0,2}[,;\t]){3,}\d{0,2}$",
)
_LINK_TO_A_PUZZLE = re.compile(r"\?[a-z_]+/\d+/\d+/\S+")
#: Under these keys, a link says where the puzzle beside it is from.
SOURCE_KEYS = ("source", "url", "link")
#: So many rows are most of a grid.
MOST_ROWS = 5
_ROW = FromGrammar(
    "sudoku",
    r"(?<![\w<CELL>])(?:[\d<CELL>]{9}|(?:[\d<CELL>][ ,|]{1,3}){8}[\d<CELL>])(?![\w<CELL>])",
)
_ROWS_WITH_A_SYMBOL = FromGrammar(
    "symbols", r"(?=[1-9 \n]{0,40}+([^\s<CELL MARKER>]))(?:(?:(?:[1-9]|\1) ?){9}\n){9}"
)
_LINK = r"(?:https?://|(?:[-\w]{1,63}\.){1,6}[a-z]{2,}[/?])"
_NEGATIVE_FIELD = re.compile(r"-(?<![^\s,;|(\[{]-)[1-9](?![^\s,;|)\]}])")
_WORDS = re.compile(r"(?=[^\W\d_]*?[^\W\d_xX]{2})[^\W\d_]+(?:[ ,'-]+[^\W\d_]+)*")
_UNLIKE_A_NOTE = FromGrammar("notes", r"(?![<MARKER TITLE_MARKER>\n]|[^\W\d_]{2}|\Z)")
_CELLS, _KNOWN = FromGrammar("sudoku", "<CELL>"), FromGrammar("symbols", "<ANY_CELL>")
_SCANNED = 1 << 16
_XML = r"(?s)(?:.*?\n)??\s*<(?:\?xml|!DOCTYPE|/[A-Za-z]|[A-Za-z][^<>\n]*(?:/>|>[^\n]*?</))"
_JSON = r'[\s\[]*\{\s*"[^"\n]*"\s*:|\s*\[\s*\[\s*\['
_TRIPLE = r"[ \t(\[]*(?:[0-9][ ,;\t]+[0-9][ ,;\t=]+[1-9]|[1-9]{3} +0)[)\],]*\n"
NO_GRID_IN_LINK = "this is a link, and it holds no run of exactly 81 cells"
_DOCUMENTS = {
    _XML: "this is XML, but neither OpenSudoku's nor a Sokoban collection",
    _JSON: "this is JSON, whose digits are not all cells",
    r"SAVEFILE:": "this is a save file of one of Simon Tatham's games",
}
_LINES = {
    FromGrammar(
        "sudoku", rf"(?:{_TRIPLE}){{8,}}"
    ): "this is a list of row, column and digit, not a grid",
    FromGrammar("sudoku", r".{0,80}?(?<![<CELL>])(?:[<CELL>] ?){729}(?![<CELL>]).*\n"): (
        "these are 729 pencil marks, nine for each cell, not a grid"
    ),
    FromGrammar("sudoku", rf"[^\n0-9]{{0,200}}?{_LINK}.*\n?"): NO_GRID_IN_LINK,
}


def start_of_a_grid(grammars: Grammars, text: str, start: int) -> int:
    """A rough test, which only saves time: a line unlike a note, or a long run of cells."""
    line = line_like(_UNLIKE_A_NOTE.regex(grammars))(text, start)
    # A regular expression would take ten times as long to find the run.
    cells = _CELLS.text(grammars).encode("ascii", "replace")
    notes = text[start : line if line >= 0 else None].encode("ascii", "replace")
    run = notes.translate(bytes.maketrans(cells, b"0" * len(cells))).find(b"0" * 40)
    return start + run if run >= 0 else line


def may_hide_data(text: str, longest_note: int) -> bool:
    """A quick test of one note or many. Only a table's row or a link can be short."""
    return longest_note >= 15 or any(sign in text for sign in ",;\t?")


def hidden_data(key: str, text: str, grammars: Grammars) -> Iterator[str]:
    """The pieces of a note that look like most of a grid."""
    if len(text) >= 9 and may_hide_data(text, len(text)) and key not in ("colours", "eliminations"):
        for line in text[:_SCANNED].split("\n"):
            yield from (match[0] for match in _MOST_OF_A_GRID.pattern(grammars).finditer(line))
        if "?" in text and key not in SOURCE_KEYS:
            yield from _LINK_TO_A_PUZZLE.findall(text[:_SCANNED])
        if "\n" in text and len(rows := rows_in(text, grammars)) >= MOST_ROWS:
            yield from rows


def rows_in(text: str, grammars: Grammars) -> list[str]:
    return _ROW.pattern(grammars).findall(text[:_SCANNED]) if len(text) >= 9 else []


def has_a_link(text: str) -> bool:
    return bool(re.search(_LINK, text[:1000]))


def rows_in_another_symbol(text: str, grammars: Grammars) -> tuple[Fault, int] | None:
    """A grid whose unknown cells are none of the known symbols, and where it ends."""
    rows = _ROWS_WITH_A_SYMBOL.pattern(grammars).match(text)
    if not rows or rows[1] in _KNOWN.text(grammars) or not re.search("[1-9]", rows[0]):
        return None
    message = f"found {character(rows[1])} in a grid, expected a digit or a dot"
    hint = "write 0 or a dot for each unknown cell"
    return Fault("unexpected-character", message, rows.start(1), hint), rows.end()


def negative_field(text: str) -> re.Match[str] | None:
    """Such as -1 for an unknown cell, whose sign must not pass for a frame."""
    return _NEGATIVE_FIELD.search(text) if "-" in text else None


def words_outside(tree: Tree[Any], text: str) -> list[str]:
    """The words of a text that are in none of its tree's tokens."""
    characters = list(text)
    for token in tree.scan_values(lambda value: isinstance(value, Token)):
        characters[token.start_pos : token.end_pos] = "\n" * len(token)
    return _WORDS.findall("".join(characters))


def other_document(head: str) -> Fault | None:
    """Name the kind of a file to which the 81-symbol rule must not apply."""
    kinds = (message for pattern, message in _DOCUMENTS.items() if re.match(pattern, head))
    return next((Fault("unsupported", message) for message in kinds), None)


def other_lines(text: str, grammars: Grammars) -> tuple[Fault, int] | None:
    """Name what the first lines really are, and say where they end."""
    for lines, message in _LINES.items():
        if match := lines.pattern(grammars).match(text):
            return Fault("unsupported", message), match.end()
    return None
