"""Puzzles that differ only in their cells and their title from one that Lark has read.

A token a cell is slow, so a `CellPattern` cuts out the cells. What is left is the puzzle's outline:
its size, its gaps and whatever else the text says. The first puzzle with each outline is left to
Lark, and the others get what Lark found there.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from pzlgrammar.engine import Fault, Plan
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.runs import Backoff
from pzlgrammar.engine.token_patterns import NoPattern
from pzlgrammar.formats.standard.cell_patterns import CellPattern, Cut, Parse
from pzlgrammar.formats.standard.games import kakuro_cell, number_plan
from pzlgrammar.formats.standard.parts import Misplaced, Part, clue_in
from pzlgrammar.puzzles import Kakuro, flat_grid

FIRST_WAIT = 7  # puzzles. To make a pattern takes about as long as to parse so many
_MOST_OUTLINES = 512
_MOST_SPELLINGS = 1 << 14

#: What a reader keeps of the first puzzle with an outline.
Model = TypeVar("Model")


class Lookalike(NamedTuple, Generic[Model]):
    cut: Cut
    values: list[Any]
    width: int
    model: Model

    def plan(self, game: str, box: tuple[int, int] | None = None) -> Plan:
        """Its places count from the start of the text that was cut."""
        if game == "kakuro":
            plan = Plan(Kakuro, cells=flat_grid(self.values, self.width))
        else:
            plan = number_plan(game, self.values, self.width, self._start_of, box)
        return plan.placed(self._places)

    def _start_of(self, index: int) -> int:
        return self.cut.starts()[index]

    def _places(self) -> list[list[int]]:
        starts = self.cut.starts()
        return [starts[at : at + self.width] for at in range(0, len(starts), self.width)]


class Lookalikes(Generic[Model]):
    """What one reading has learnt about the puzzles of one grammar."""

    def __init__(self, grammar: Grammar, *, is_kakuro: bool) -> None:
        self._grammar = grammar
        self._value_of: Callable[[Part], Any] = kakuro_cell if is_kakuro else clue_in
        self._backoff = Backoff(FIRST_WAIT)
        self._pattern: CellPattern | None = None
        #: By a cell's text, its value and its sort.
        self._values: dict[str, Any] = {}
        self._sorts: dict[str, tuple[str, str]] = {}
        #: By outline, the width and the model.
        self._models: dict[object, tuple[int, Model]] = {}

    def cut(self, text: str, start: int = 0) -> Cut | None:
        return self._pattern.cut(text, start) if self._pattern else None

    def find(self, cut: Cut) -> Lookalike[Model] | None:
        if known := self._models.get(self._key(cut)):
            return Lookalike(cut, list(map(self._values.__getitem__, cut.cells)), *known)
        return None

    def learn(self, cut: Cut, table: Sequence[Sequence[Part]], model: Model) -> None:
        """Lark has read the text of this cut as these rows, with no fault."""
        if len(self._models) == _MOST_OUTLINES or (key := self._key(cut)) is None:
            return
        with suppress(Fault, Misplaced):
            values = [self._value_of(cell) for row in table for cell in row]
            if values == list(map(self._values.__getitem__, cut.cells)):
                self._models[key] = len(table[0]), model

    def count_a_miss(self, text: str, parse: Parse) -> None:
        """Lark has read a puzzle that could not be cut. Now and then one becomes the sample."""
        if self._backoff.is_due():
            with suppress(NoPattern):
                self._pattern = CellPattern(self._grammar, text, parse)
                self._values, self._sorts, self._models = {}, {}, {}

    def _key(self, cut: Cut) -> object:
        """The outline, with the sorts of cell that it holds. None if a cell needs Lark.

        Some faults and doubts depend on those sorts, such as two spellings of an empty cell.
        """
        spellings = set(cut.cells)
        if not all(map(self._learn_cell, spellings.difference(self._values))):
            return None
        return cut.outline, frozenset(map(self._sorts.__getitem__, spellings))

    def _learn_cell(self, text: str) -> bool:
        assert self._pattern is not None
        # A space in a cell may be a gap that the grammar has missed, which is an error.
        if len(self._values) == _MOST_SPELLINGS or any(map(str.isspace, text)):
            return False
        if not (part := self._pattern.part_for(text)):
            return False
        try:
            self._values[text] = value = self._value_of(part)
        except (Fault, Misplaced):
            return False
        self._sorts[text] = part.name, text if not value or part.name == "open" else ""
        return True
