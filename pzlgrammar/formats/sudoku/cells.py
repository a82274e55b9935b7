"""Picking the cells out of a row. What a cell is, the grammar says."""

from collections.abc import Sequence
from functools import cached_property

from pzlgrammar.engine import Alphabet, Fault, Token, Transformer
from pzlgrammar.formats.sudoku.drafts import Draft, values, with_candidates
from pzlgrammar.words import count


class CellReader(Transformer):
    """The base of the transformers whose grammars have a terminal `CELL` inside their rows."""

    parts = "CELL"

    @cached_property
    def only_cells(self) -> Alphabet:
        is_cell = self.grammar.pattern("CELL").fullmatch
        return Alphabet(lambda char: char if is_cell(char) else None)

    def _grid(self, rows: Sequence[str]) -> Draft:
        cells = values("".join(rows).translate(self.only_cells))
        if len(cells) != 81:
            raise Fault("cell-count", f"found {count(len(cells), 'cell')}, expected 81")
        draft = Draft(cells)
        draft.is_plain = True
        return draft

    def _groups(self, rows: Sequence[Token], terminal: str) -> Draft:
        find = self.grammar.pattern(terminal).finditer
        return with_candidates(
            [(m[0], row.start_pos + m.start()) for row in rows for m in find(row)]
        )
