"""The transformer of `sudoku.lark`: pzl's ten layouts."""

import re
from collections.abc import Sequence

from pzlgrammar.formats.sudoku.drafts import VALUES, Draft, with_candidates, with_entries
from pzlgrammar.parsing.faults import Fault, Word
from pzlgrammar.parsing.grammar import Grammar
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.words import count


class CellReader(Transformer):
    """What both sudoku transformers do with a row: pick out what the grammar calls a cell."""

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._others = self._all_but("CELL")

    def _all_but(self, terminal: str) -> bytes:
        return bytes(set(range(256)) - set(self.grammar.characters(terminal).encode()))

    def _cells(self, text: str, others: bytes | None = None) -> bytes:
        return text.encode("ascii", "ignore").translate(VALUES, others or self._others)

    def _grid(self, rows: Sequence[str], others: bytes | None = None) -> Draft:
        cells = self._cells("".join(rows), others)
        if len(cells) != 81:
            raise Fault("cell-count", f"found {count(len(cells), 'cell')}, expected 81")
        return Draft(cells)

    def _groups(self, rows: Sequence[str], words: Sequence[Word], entry: str = "") -> Draft:
        groups = re.findall(f"{entry}(?:{self.grammar.regex('GROUP')})", "".join(rows))
        if len(groups) != 81:
            raise Fault("cell-count", f"found {count(len(groups), 'group')}, expected 81")
        return with_candidates(groups, words)

    def _loose(self, lines: Sequence[str], text: Word, others: bytes | None = None) -> Draft:
        """81 cells over any lines. Text that was merely wrapped has lines of even length."""
        draft = self._grid(lines, others)
        rows = [(line, size) for line in lines if (size := len(self._cells(line, others)))]
        sizes = [size for _, size in rows]
        usual = 9 if len(rows) == 9 else sizes[0]
        if set(sizes[:-1]) - {usual} or sizes[-1] > usual:
            line, size = next(row for row in rows if row[1] != usual)
            at = text.start_pos + f"\n{text}".find(f"\n{line}")
            message = f"this line has {count(size, 'cell')}, not {usual}, though all add up to 81"
            hint = "they are read in order, as pzl would; check the lines for a typo"
            draft.warning = Fault("uneven-rows", message, at, hint)
        return draft


class LayoutTransformer(CellReader):
    grammar_name = "sudoku"
    # The dialects have last resorts of their own, which set titles aside.
    strict_only = frozenset({"_OTHER_TEXT", "LOOSE_CELLS", "LOOSE_GROUPS"})

    def rows(self, rows: list[Word]) -> Draft:
        return self._grid(rows)

    sdk = bars = spaced = rows

    def line(self, words: list[Word]) -> Draft:
        draft = self._grid(words)
        draft.one_line = words[0].type == "LINE"
        return draft

    def framed(self, rows: list[Word]) -> Draft:
        draft = self._grid(rows)
        draft.framed = True
        return draft

    def marked(self, rows: list[Word]) -> Draft:
        self._grid(rows)
        cells = re.findall(rf"\*?(?:{self.grammar.regex('CELL')})", "".join(rows))
        return with_entries(cells, "*")

    def candidates(self, rows: list[Word]) -> Draft:
        return self._groups(rows, rows)

    candidates_line = candidates_boxed = loose_candidates = candidates

    def blank(self, _: list[Word]) -> None:
        return None

    other_text = blank

    def loose(self, words: list[Word]) -> Draft:
        [text] = words
        draft = self._loose(text.split("\n"), text)
        titled = re.search(r"(?m)^[ \t]*+(?:[#;%]|//|[^\W\d_xX]{2})[^0-9.\n]*+[0-9.]", text)
        if titled and len(self._cells(text[titled.start() :].partition("\n")[0])) < 40:
            message = "pzl counts the digits and dots of this title as cells"
            at = text.start_pos + titled.end() - 1
            draft.warning = Fault("title-counted", message, at, "check the grid for lost cells")
        return draft
