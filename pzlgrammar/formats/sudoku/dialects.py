"""The transformers of the small sudoku dialects, one for each grammar."""

import re
from typing import Any, NamedTuple

from pzlgrammar.engine import Fault, FromGrammar, Grammars, Token, Transformer, rule
from pzlgrammar.formats.notes import RULE, Kind, Note, Side, known_note, property_note
from pzlgrammar.formats.sudoku.cells import CellReader
from pzlgrammar.formats.sudoku.drafts import Cell, Draft, Progress, candidates, values, with_entries
from pzlgrammar.formats.symbols import Symbols
from pzlgrammar.words import count, quoted

HEADER_KEYS = dict(
    zip("ADCBSLU", "author description comment date source level url".split(), strict=True)
)
HODOKU_KEYS = ("technique", "digits", "deleted candidates", "eliminations", "placements", "extra")


# A cell, with the mark that makes it an entry if it has one.
_SKU_CELLS = FromGrammar("sku", r"([^<CELL _BAR>\s]?)([<CELL>]+)")
_HODOKU_CELL = FromGrammar("hodoku", "([^<CELL>]?)([<CELL>])")


def title_in(words: str, grammars: Grammars) -> str:
    text = words.strip()
    marker = NoteTransformer.of(grammars).grammar.pattern("TITLE_MARKER").match(text)
    return text[marker.end() :].strip() if marker else text


class NoteTransformer(Transformer):
    """A comment loses its marker, and is a named note if it starts with a well-known key such as
    `Author:`. A line of words loses its `%`. Of several right above a grid, the last is the title
    and the others are comments. A size must be that of the grid under it.
    """

    grammar_name, parts = "notes", "TITLE_MARKER"

    @rule("COMMENT SENTENCE")
    def comment(self, line: Token) -> Note:
        words = Symbols.of(self.grammars).without_marker(line)
        key, text = known_note(words) or ("comment", words)
        return Note(Kind.LABEL, text, key)

    @rule("PROPERTY")
    def property(self, line: Token) -> Note:
        return property_note(line, self.grammar.lead_of("PROPERTY", line))

    @rule("WORDS")
    def words(self, line: Token) -> Note:
        return Note(Kind.TEXT, title_in(line, self.grammars), raw=line.strip())

    @rule("SIZE")
    def size(self, line: Token) -> int:
        return int(line)

    @rule()
    def decoration(self) -> Note:
        return RULE


class SdkTransformer(NoteTransformer):
    """A header becomes a note of the next grid, under a key such as `author`.

    What a state has beyond the givens of the grid above are its entries.
    """

    grammar_name, parts = "sdk", ""

    @rule("HEADER")
    def header(self, line: Token) -> Note:
        lead = self.grammar.lead_of("HEADER", line)
        key = HEADER_KEYS.get(lead[-1:], "comment")
        return Note(Kind.LABEL, line.strip().removeprefix(lead).strip(), key, side=Side.ABOVE)

    @rule("ROW")
    def state(self, *rows: Token) -> Progress:
        digits = values("".join(row.strip() for row in rows))
        return Progress(dict(zip(range(81), digits, strict=True)))

    @rule("PENCIL_ROW")
    def pencil_marks(self, *rows: Token) -> Progress:
        groups = ((group, row) for row in rows for group in re.split("[^0-9]", row.strip()))
        return Progress(
            candidates=[candidates(g, row.start_pos + row.index(g)) for g, row in groups]
        )

    @rule("COLOUR_ROW")
    def colours(self, *rows: Token) -> Progress:
        return Progress(note=("colours", "".join(rows).strip()))


class FramedTransformer(CellReader):
    """Each `CELL` is picked out of the rows, and the comments become the note `comment`."""

    grammar_name = "framed"

    @rule("ROW ROW_AND_MARKER COMMENT")
    def grid(self, *lines: Token) -> Draft:
        draft = self._grid([line for line in lines if line.type != "COMMENT"])
        draft.notes = [("comment", line.strip()) for line in lines if line.type == "COMMENT"]
        draft.framed = "" in [line.lstrip()[0].translate(self.only_cells) for line in lines[:2]]
        draft.may_be_framed, draft.is_plain = True, not draft.notes
        return draft


class SdxTransformer(CellReader):
    """Each `CELL` is picked out of the rows. A group may not hold a digit twice."""

    grammar_name = "sdx"

    @rule("ROW")
    def candidates(self, *rows: Token) -> Draft:
        return self._groups(rows, "CELL")


class StandInTransformer(CellReader):
    """Each `CELL` is picked out of the rows, and a stand-in is an unknown one."""

    grammar_name = "stand_ins"

    @rule("ROW")
    def stand_in_grid(self, *rows: Token) -> Draft:
        return self._grid(rows)


class DashTransformer(StandInTransformer):
    """Each `CELL` is picked out of the rows, and a dash is an unknown one."""

    grammar_name = "dashes"


class SimpleSudokuTransformer(Transformer):
    """A step goes to the grid above it. An entry may not contradict a given."""

    grammar_name = "simple_sudoku"

    @rule("INDEX DIGIT")
    def entry(self, index: Token, digit: Token) -> Progress:
        if int(index) > 80:
            raise Fault("bad-entry", f"there is no cell {int(index)}: they go from 00 to 80")
        return Progress({int(index): int(digit)})

    @rule("ELIMINATION")
    def elimination(self, step: Token) -> Progress:
        return Progress(note=("eliminations", step))


class _Cells(NamedTuple):
    """Cells of a `.sku` row that touch. The first may be an entry."""

    text: str
    at: int
    is_entry: bool = False


class SkuTransformer(Transformer):
    """Cells that touch are cut apart, one or two characters each, and the rows must fit the box's
    shape.
    """

    grammar_name = "sku"

    @rule("SIDE END")
    def shape(self, width: Token, height: Token, end: Token) -> tuple[int, int]:
        if not (2 <= int(width) <= 5 and 2 <= int(height) <= 5):
            raise Fault("bad-size", "a box's width and height must each be from 2 to 5")
        return int(width), int(height)

    @rule("VALUE")
    def given(self, value: Token) -> _Cells:
        return _Cells(value, value.start_pos)

    @rule("VALUE")
    def entry(self, value: Token) -> _Cells:
        return _Cells(value, value.start_pos, is_entry=True)

    @rule("PLAIN_ROW END")
    def row(self, *parts: Any) -> tuple[list[_Cells], int]:
        """The row's cells, and where its line ends."""
        *cells, last = parts
        if last.type == "PLAIN_ROW":
            found = _SKU_CELLS.pattern(self.grammars).finditer(last)
            cells += [_Cells(m[2], last.start_pos + m.start(2), bool(m[1])) for m in found]
        return cells, last.end_pos - 1

    @rule()
    def marked(self, box: tuple[int, int], *rows: tuple[list[_Cells], int]) -> Draft:
        side, end = box[0] * box[1], 0
        for number, (row, end) in enumerate(rows, 1):
            size = sum(len(part.text[:: len(str(side))]) for part in row)
            if size != (side if len(rows) > 1 else side * side):
                message = f"row {number} has {count(size, 'cell')}, expected {side}"
                raise Fault("row-length", message, end)
        cells = [cell for row, _ in rows for part in row for cell in _cut(part, side)]
        if len(cells) != side * side:
            message = f"this grid has {count(len(rows), 'row')}, expected {side}"
            raise Fault("row-count", message, end + 1 if len(rows) < side else end)
        draft = with_entries(cells)
        draft.box = box
        return draft


def _cut(part: _Cells, side: int) -> list[Cell]:
    width = len(str(side))
    cells = [part.text[start : start + width] for start in range(0, len(part.text), width)]
    for index, cell in enumerate(cells):
        if re.search("[0-9][^0-9]", cell) or int("0" + "".join(filter(str.isdigit, cell))) > side:
            message = f"{quoted(cell)} is not a number from 1 to {side}"
            raise Fault("bad-cell", message, part.at + index * width)
    return [(part.is_entry and index == 0, cell) for index, cell in enumerate(cells)]


class HodokuTransformer(Transformer):
    """The fields become the notes `technique`, `digits`, `deleted candidates`, `eliminations`,
    `placements` and `extra`.
    """

    grammar_name = "hodoku"

    @rule("TEXT")
    def field(self, text: str = "") -> str:
        return str(text)

    @rule("GRID")
    def hodoku(self, technique: str, digits: str, grid: Token, *further: str) -> Draft:
        draft = with_entries(_HODOKU_CELL.pattern(self.grammars).findall(grid))
        fields = [technique, digits, *further[:3], ":".join(further[3:])]
        draft.notes = [(key, text) for key, text in zip(HODOKU_KEYS, fields, strict=False) if text]
        return draft
