"""The transformer of `sudoku.lark`: pzl's ten layouts."""

from pzlgrammar.engine import FromGrammar, Token, rule
from pzlgrammar.formats.sudoku.cells import CellReader
from pzlgrammar.formats.sudoku.drafts import Draft, with_entries

# A space stands before a given, and a mark before an entry.
_MARKED_CELL = FromGrammar("sudoku", r"(?: |([^<CELL>]))([<CELL>])")


class LayoutTransformer(CellReader):
    """Each `CELL` or `GROUP` is picked out of the rows, and the frame is dropped.

    A group may not hold a digit twice.
    """

    grammar_name, parts = "sudoku", "CELL GROUP"

    @rule("ROW BARS_ROW SPACED_ROW")
    def rows(self, *rows: Token) -> Draft:
        return self._grid(rows)

    sdk = bars = spaced = rows

    @rule("LINE")
    def line(self, line: Token) -> Draft:
        draft = self._grid([line])
        draft.one_line = True
        return draft

    @rule("FRAMED_ROW")
    def framed(self, *rows: Token) -> Draft:
        draft = self._grid(rows)
        draft.framed = draft.may_be_framed = True
        return draft

    @rule("MARKED_ROW")
    def marked(self, *rows: Token) -> Draft:
        self._grid(rows)
        return with_entries(_MARKED_CELL.pattern(self.grammars).findall("".join(rows)))

    @rule("GROUP_ROW GROUP_LINE BOXED_ROW")
    def candidates(self, *rows: Token) -> Draft:
        draft = self._groups(rows, "GROUP")
        draft.is_plain = not any(draft.candidates or ())
        return draft

    candidates_line = candidates_boxed = candidates
