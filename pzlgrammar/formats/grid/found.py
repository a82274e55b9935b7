"""A grid as the file has it, before its game and its notes are known."""

import re
from functools import cached_property
from typing import Any

from pzlgrammar.engine import Event, Fault, Window
from pzlgrammar.formats.grid.lookalikes import LookalikeGrid
from pzlgrammar.formats.grid.transformers import PlainGrid
from pzlgrammar.formats.notes import Note, title_and_notes
from pzlgrammar.formats.standard.game_choice import game_of, refuse_a_list_of_positions
from pzlgrammar.puzzles import Grid, Metadata

AnyGrid = PlainGrid | LookalikeGrid

_NAMES_POSITIONS = re.compile(r"(?i)(?:(?:[xyrcij]|row|col|column)[ \t,]+){2}\w+").fullmatch


class FoundGrid:
    """A grid, or the fault that spoils it, with the notes between it and the one before."""

    def __init__(self, grid: AnyGrid | Fault, gap: list[Note], window: Window, size: int) -> None:
        self.grid, self.gap, self.size = grid, gap, size
        self.start, self.line = window.position, window.line

    @property
    def states_its_size(self) -> bool:
        return not isinstance(self.grid, Fault) and bool(self.grid.stated_size)

    @cached_property
    def cells(self) -> Grid[Any] | None:
        """None if it has a fault in any game. A shikaku takes any number, in any shape."""
        if isinstance(self.grid, Fault):
            return None
        try:
            plan = self.grid.plan("kakuro" if self.grid.is_kakuro else "shikaku")
        except Fault:
            return None
        cells: Grid[Any] = plan.fields["cells"]
        return cells

    def spoil(self, fault: Fault, position: int) -> None:
        """The fault counts from this position in the file."""
        self.grid = fault.moved(position - self.start)

    def read(self, above: list[Note], under: list[Note], game: str | None) -> list[Event]:
        if isinstance(grid := self.grid, Fault):
            raise grid
        shown = "kakuro" if grid.is_kakuro else game or game_of(grid.plan)
        if shown == "kakuro" and not grid.is_kakuro:
            hint = "a kakuro has down\\across in each cell with sums, and . in each cell to solve"
            raise Fault("other-game", "this is a grid of plain numbers, not kakuro", hint=hint)
        if game not in (None, shown):
            raise Fault.other_game(shown, game)
        plan = grid.plan(shown)
        title, notes = title_and_notes(above, under)
        if isinstance(grid, PlainGrid) and grid.may_be_a_list:
            side = max(grid.stated_size, default=None)
            has_a_header = not side and bool(_NAMES_POSITIONS(title or ""))
            refuse_a_list_of_positions(plan.build(), side, is_announced=has_a_header)
        return plan.events(self.start, title=title, metadata=Metadata(notes), line=self.line)
