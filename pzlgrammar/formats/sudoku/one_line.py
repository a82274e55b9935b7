"""The transformer of `one_line.lark`."""

import re

from pzlgrammar.engine import Fault, Token, Transformer, rule
from pzlgrammar.formats.notes import without_marker
from pzlgrammar.formats.sudoku.drafts import Draft, values
from pzlgrammar.formats.sudoku.spreadsheets import spreadsheet_number
from pzlgrammar.words import count


class OneLineTransformer(Transformer):
    grammar_name, parts = "one_line", "ANY_CELL"

    @rule("ID GRID RATING REMARK")
    def line(self, *fields: Token) -> Draft:
        # Beside a larger grid, a 4x4 is only a long number.
        size = max(len(field) for field in fields if field.type == "GRID")
        puzzle, *others = (field for field in fields if field.type == "GRID" and len(field) == size)
        draft = Draft(values(puzzle))
        for field in fields:
            is_before = field.start_pos < puzzle.start_pos
            if field.type != "GRID" or len(field) == 16 < size:
                self._refuse_lost_grid(field, draft, is_before)
                key = "id" if is_before else "rating" if field.type == "RATING" else "comment"
                text = str(field) if is_before else without_marker(field)
                draft.notes += [(key, text)] if text else []
            elif len(field) != size:
                message = f"this grid has {count(len(field), 'cell')}, expected {size}"
                raise Fault("cell-count", message, field)
        for index, grid in enumerate(others):
            draft.solution = _solution(grid, is_third=index > 0)
        return draft

    def _refuse_lost_grid(self, field: Token, draft: Draft, is_id: bool) -> None:
        """What is left of a puzzle must not pass for an id, or its solution becomes the puzzle."""
        if fault := spreadsheet_number(field, field):
            raise fault
        least = 17 if is_id and 0 not in draft.givens and not field.strip("0123456789.") else 40
        cell = self.grammar.regex("ANY_CELL") if is_id else "[0-9.]"
        if not field.startswith(("#", "//")) and (
            run := re.search(f"(?:{cell}){{{least},}}", field)
        ):
            what, at = ("puzzle", run.end()) if is_id else ("second grid", run.start())
            message = f"this {what} has {len(run[0])} cells, expected {len(draft.givens)}"
            raise Fault("cell-count", message, field.start_pos + at)


def _solution(grid: Token, is_third: bool) -> bytes:
    hint = "put each puzzle on its own line"
    if is_third:
        raise Fault("bad-solution", "found a third grid", grid, hint)
    if (gap := values(grid).find(0)) >= 0:
        message = f"a second grid on a line is its solution, and cannot hold {grid[gap]!r}"
        raise Fault("bad-solution", message, grid.start_pos + gap, hint)
    return values(grid)
