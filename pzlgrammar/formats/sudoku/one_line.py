"""The transformers of `one_line.lark` and `link.lark`."""

import re
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from pzlgrammar.engine import Fault, FromGrammar, Grammars, Token, Transformer, rule
from pzlgrammar.formats.sudoku.drafts import Draft, Numbering, values
from pzlgrammar.formats.sudoku.spreadsheets import spreadsheet_number
from pzlgrammar.formats.symbols import text_after
from pzlgrammar.words import count

_SEPARATORS = " \t,;:"
_CELL, _ANY_CELL = FromGrammar("symbols", "[<CELL>]"), FromGrammar("symbols", "[<ANY_CELL>]")
_OWN_LINE = "put each puzzle on its own line"


class GridLine(NamedTuple):
    """A line's grids are still text, since the rest of the file may say how to read them."""

    grids: list[Token]
    notes: list[tuple[str, str]]

    def draft(self, numbering: Numbering) -> Draft:
        if len(self.grids) > 2:
            raise Fault("bad-solution", "found a third grid", self.grids[2], _OWN_LINE)
        givens, *others = numbering.values(*self.grids)
        draft = Draft(givens)
        draft.notes = self.notes
        if others:
            [draft.solution] = others
            if (gap := others[0].find(0)) >= 0:
                grid = self.grids[1]
                message = f"a second grid on a line is its solution, and cannot hold {grid[gap]!r}"
                raise Fault("bad-solution", message, grid.start_pos + gap, _OWN_LINE)
        return draft


def notes_in(
    columns: Sequence[tuple[str, Sequence[str]]], grammars: Grammars
) -> list[tuple[str, Sequence[str]]]:
    """The key and the notes of each column that is no grid."""
    return [_notes(name, fields, grammars) for name, fields in columns if name != "GRID"]


def _notes(terminal: str, fields: Sequence[str], grammars: Grammars) -> tuple[str, Sequence[str]]:
    if terminal == "ID":
        return "id", list(map(str.strip, fields, repeat(_SEPARATORS)))
    if terminal == "RATING":
        return "rating", fields
    marker = OneLineTransformer.of(grammars).grammar.pattern("MARKER")
    return "comment", list(map(text_after, repeat(marker), fields))


class OneLineTransformer(Transformer):
    """The fields become the notes `id`, `rating` and `comment`.

    An id loses its separator, and a remark its `#` or `//`. A second grid must be full, and a field
    that looks like what is left of a grid is an error.
    """

    grammar_name, parts = "one_line", "MARKER"

    @rule("ID GRID RATING REMARK")
    def line(self, *fields: Token) -> GridLine:
        size = max([len(field) for field in fields if field.type == "GRID"])
        line = GridLine(
            [field for field in fields if field.type == "GRID" and len(field) == size], []
        )
        for field in fields:
            # Beside a larger grid, a 4x4 is only a long number.
            if field.type != "GRID" or len(field) == 16 < size:
                is_id = field.start_pos < line.grids[0].start_pos
                self._refuse_lost_grid(field, line.grids[0], is_id)
                key, [text] = _notes("ID" if is_id else field.type, [field], self.grammars)
                line.notes.extend([(key, text)] if text else [])
            elif len(field) != size:
                message = f"this grid has {count(len(field), 'cell')}, expected {size}"
                raise Fault("cell-count", message, field)
        return line

    def _refuse_lost_grid(self, field: Token, puzzle: Token, is_id: bool) -> None:
        """What is left of a puzzle must not pass for an id, or its solution becomes the puzzle."""
        if fault := spreadsheet_number(field.strip(_SEPARATORS), field):
            raise fault
        is_full = is_id and 0 not in values(puzzle)
        if is_full and (empty := re.search(r"([,;:])[ \t]*\1[ \t]*$", field)):
            message = "the field before this full grid is empty, so the puzzle seems to be lost"
            raise Fault("cell-count", message, field.start_pos + empty.start() + 1)
        cell = (_ANY_CELL if is_id else _CELL).regex(self.grammars)
        run = re.search(f"(?:{cell}){{{17 if is_full else 40},}}", field)
        if run and not self.grammar.pattern("MARKER").match(field):
            what, at = ("puzzle", run.end()) if is_id else ("second grid", run.start())
            message = f"this {what} has {len(run[0])} cells, expected {len(puzzle)}"
            raise Fault("cell-count", message, field.start_pos + at)


class LinkTransformer(Transformer):
    """The words become the note `comment`, and the link without its cells the note `site`."""

    grammar_name = "link"

    @rule("WORD ADDRESS GRID TAIL")
    def link(self, *parts: Token) -> Draft:
        [grid] = [part for part in parts if part.type == "GRID"]
        if "0" in grid and grid.find(".") == 80:  # the dot of an ending such as .html
            raise Fault(
                "unsupported", "this is a link, and it holds a run of 80 cells, not 81", grid
            )
        draft = Draft(values(grid))
        words = "".join(part for part in parts if part.type == "WORD").strip()
        site = "".join(part for part in parts if part.type in ("ADDRESS", "TAIL"))
        draft.notes = ([("comment", words)] if words else []) + [("site", site)]
        return draft
