"""The quick way through a file of many plain grids."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, cast

from lark import UnexpectedInput

from pzlgrammar.engine import Plan, Record, Transformer, Window, value_of_text
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.events import Offsets
from pzlgrammar.engine.records import MARGIN
from pzlgrammar.formats.grid.transformers import PlainGrid
from pzlgrammar.formats.standard.cell_patterns import Sample
from pzlgrammar.formats.standard.lookalikes import Lookalike, Lookalikes


class _Model(NamedTuple):
    is_kakuro: bool
    stated_size: list[int]


class LookalikeGrid:
    """Stands in for the `PlainGrid` that Lark would have given, which `parse` still can."""

    is_bare_digits = False

    def __init__(self, lookalike: Lookalike[_Model], parse: Callable[[], PlainGrid]) -> None:
        self._lookalike, self._parse, self.width = lookalike, parse, lookalike.width
        self.is_kakuro, self.stated_size = lookalike.model

    def plan(self, game: str) -> Plan:
        plan = self._lookalike.plan(game)
        if self.is_kakuro:  # a cell such as ",3" is placed at its number, not where it is cut
            plan.places = lambda: cast(Offsets, self._parse().plan(game).places)()
        return plan


class GridLookalikes:
    def __init__(self) -> None:
        self._by_grammar: dict[type[Transformer], Lookalikes[_Model]] = {}

    def next_grid(self, window: Window) -> tuple[LookalikeGrid, int] | None:
        """The grid at the window's place and the size of its text, if Lark is not needed."""
        for kind, lookalikes in self._by_grammar.items():
            text = window.peek(2 * MARGIN)
            if not (cut := lookalikes.cut(text)) or not (found := lookalikes.find(cut)):
                continue
            if cut.end + MARGIN > len(text) and not window.is_the_rest(text):
                return None
            earlier = window.order[: window.order.index(kind)]
            if earlier and value_of_text(earlier, window.grammars, text, whole=False) is not None:
                return None
            parse = partial(value_of_text, [kind], window.grammars, text[: cut.end])
            return LookalikeGrid(found, parse), cut.end
        return None

    def learn(self, record: Record, window: Window) -> None:
        grid, transformer = record.value, record.transformer
        if window.trees is not None or not _is_a_model(grid):
            return
        if (kind := type(transformer)) not in self._by_grammar:
            self._by_grammar[kind] = Lookalikes(transformer.grammar, is_kakuro=grid.is_kakuro)
        lookalikes = self._by_grammar[kind]
        if (cut := lookalikes.cut(record.text)) and cut.end == record.size:
            table = [row.value for row in grid.rows]
            lookalikes.learn(cut, table, _Model(grid.is_kakuro, grid.stated_size))
        else:
            lookalikes.count_a_miss(record.text[: record.size], partial(_sample, transformer))


def _is_a_model(grid: object) -> bool:
    """Whether a grid with other cells in the same outline would have the same size and rows."""
    if not isinstance(grid, PlainGrid) or grid.width <= 3:  # so narrow a row could be a size
        return False
    height, width = len(grid.rows), grid.width
    if not grid.stated_size:
        return not grid.is_packed  # or some would be bare digits
    # Any further number is that of the clues.
    return grid.stated_size in ([height], [height, width], [width, height])


def _sample(transformer: Transformer, text: str) -> Sample | None:
    try:
        tree = _with_positions(transformer).lark.parse(text, transformer.start_rule)
    except UnexpectedInput:
        return None
    if not isinstance(grid := transformer.value_of(tree), PlainGrid):
        return None
    return Sample(text, 0, len(text), [cell for row in grid.rows for cell in row.value])


@lru_cache(maxsize=8)
def _with_positions(transformer: Transformer) -> Grammar:
    """Only this slower parser says that the cell "4," goes on after its number."""
    name, start_rule = transformer.grammar_name, transformer.start_rule
    return Grammar(name, transformer.grammars, start_rule, propagate_positions=True)
