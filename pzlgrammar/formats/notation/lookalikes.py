"""The quick way through a long list of puzzles in a notation.

A unit is the text from the start of one puzzle to the start of the next.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lark import UnexpectedInput

from pzlgrammar.engine import Event, Fault, Plan, Window
from pzlgrammar.engine.records import MARGIN
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.feeding import without_blank_end
from pzlgrammar.formats.standard.cell_patterns import Sample
from pzlgrammar.formats.standard.game_choice import NUMBER_GAMES
from pzlgrammar.formats.standard.lookalikes import Lookalike, Lookalikes
from pzlgrammar.formats.standard.parts import Misplaced
from pzlgrammar.formats.standard.sheets import Sheet

_BLOCK = 1 << 16


def may_have_lookalikes(declaration: Declaration) -> bool:
    meanings = declaration.meanings
    is_a_grid = declaration.game in (*NUMBER_GAMES, "kakuro") and not meanings.has_positions
    is_a_grid = is_a_grid and "digit" not in meanings.names
    return is_a_grid and meanings.is_a_plain_list and not declaration.looks_far_ahead


class NotationLookalikes:
    """`front` is the text before the first puzzle."""

    def __init__(self, declaration: Declaration, front: str) -> None:
        self._declaration, self._front, self._game = declaration, front, declaration.game
        #: A model is the fields of the first puzzle with an outline.
        self._lookalikes: Lookalikes[dict[str, Any]] = Lookalikes(
            declaration.grammar, is_kakuro=self._game == "kakuro"
        )

    def learn(self, text: str, start: int, end: int, sheet: Sheet, plan: Plan) -> None:
        """Lark has read the unit between these places of a text."""
        if (cut := self._lookalikes.cut(text, start)) and cut.end == end:
            if cut.title is None or sheet.title == (cut.title.strip() or None):
                self._lookalikes.learn(cut, sheet.table(self._game), plan.fields)
        elif (unit := text[start:end]).endswith("\n"):
            # In the middle of three, it is neither the first puzzle nor the last.
            parse = partial(self._sample, len(self._front + unit), len(unit))
            self._lookalikes.count_a_miss(self._front + 3 * unit, parse)

    def events(self, window: Window) -> Iterator[Event]:
        """Read on from the window's place, up to the first puzzle that needs Lark."""
        while True:
            text, origin = window.peek(_BLOCK), window.position
            # As for any record, what a terminal looks ahead at must be in the text.
            safe = len(without_blank_end(text)) if window.is_the_rest(text) else len(text) - MARGIN
            cut = self._lookalikes.cut(text)
            # Only the next puzzle shows that nothing more belongs to this one.
            while cut and (after := self._lookalikes.cut(text, cut.end)) and after.end <= safe:
                if not (found := self._lookalikes.find(cut)) or not (plan := self._plan(found)):
                    return
                yield from plan.events(origin, line=window.line)
                window.advance(origin + cut.end - window.position)
                cut = after
            if window.position == origin:
                return

    def _plan(self, lookalike: Lookalike[dict[str, Any]]) -> Plan | None:
        model = lookalike.model
        box = (model["box_width"], model["box_height"]) if self._game == "sudoku" else None
        try:
            plan = lookalike.plan(self._game, box)
        except Fault:
            return None
        plan.fields = model | plan.fields
        if (title := lookalike.cut.title) is not None:
            plan.fields["title"] = title.strip() or None
        return plan

    def _sample(self, start: int, size_of_the_last: int, text: str) -> Sample | None:
        end = len(text) - size_of_the_last
        try:
            parts = self._declaration.parts_of(self._declaration.grammar.lark.parse(text), text)
            puzzles = [part for part in parts if part.name == "puzzle"]
            if [puzzle.start for puzzle in puzzles[1:]] != [start, end]:
                return None
            sheet = Sheet(puzzles[1].value, start)
        except (UnexpectedInput, Fault, Misplaced):
            return None
        cells = sheet.loose or [cell for row in sheet.rows for cell in row.value]
        return Sample(text, start, end, cells, sheet.headers.get("title"))
