"""A stray blank line or a damaged row cuts a grid in pieces, each of which looks like a grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Fault, FromGrammar, Grammars, Plan, Window
from pzlgrammar.formats.grid.found import FoundGrid
from pzlgrammar.formats.grid.symbols import ANY_CELL, CELL
from pzlgrammar.formats.grid.transformers import WrongSize
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.standard.game_choice import NUMBER_GAMES
from pzlgrammar.formats.standard.games import number_plan
from pzlgrammar.puzzles import Grid, Kakuro, flat_grid

_MOSTLY_CELLS = FromGrammar("grid", rf"(?:[ \t,]*+[{ANY_CELL}]++(?![^\s,])){{3}}|[{CELL}]{{7}}")
_DIGITS_AND_ONE_LETTER = re.compile(r"(?=.*[1-9])(?=[0-9]*+([^\W\d_]))(?:[0-9]|\1){6,}").fullmatch
_SIZE_OVER_A_ROW = re.compile(r"[ \t]*+[1-9][0-9]{0,2}(?:[ \t,]++[1-9][0-9]*+){0,2}\n++.").match
_ENOUGH_FOR_A_SIZE = 64


def hidden_data(key: str, text: str, grammars: Grammars) -> Iterator[str]:
    """A title that is mostly cells may be a damaged row."""
    if key != "title":
        return
    has_few_letters = 3 * sum(map(str.isalpha, text)) < len(text)
    if has_few_letters and (cells := _MOSTLY_CELLS.pattern(grammars).search(text)):
        yield cells[0]
    elif _DIGITS_AND_ONE_LETTER(text):
        yield text


def is_like_a_row(note: Note, grammars: Grammars) -> bool:
    return note.kind is Kind.TEXT and any(hidden_data("title", note.text, grammars))


def starts_with_a_size(window: Window, start: int) -> bool:
    """Whether a grid with its size stands so many characters after the window's place."""
    text = window.peek(start + _ENOUGH_FOR_A_SIZE)[start:]
    return bool(_SIZE_OVER_A_ROW(text))


def damaged_row() -> Fault:
    message = "this looks like a row of a grid, but cannot be read as one"
    hint = "mend its cells; if it is a title, put the grid's size on the line under it"
    return Fault("hidden-data", message, hint=hint)


class Pieces:
    """Holds neighbours that are unsound alone, to see whether they are sound together."""

    def __init__(self, game: Callable[[], str | None]) -> None:
        """`game` gives the file's game, once that is known."""
        self._game = game
        self._stack: list[FoundGrid] = []
        self._rows = 0
        self._last_is_sound: bool | None = None

    def add(self, found: FoundGrid) -> list[FoundGrid]:
        """Gives the grids that are settled. Of one that was in pieces, the first has the fault."""
        last = self._stack[-1] if self._stack else None
        if not last or not _may_go_on(last, found):
            return self._start_again(found, is_sound=None)
        if isinstance(last.grid, WrongSize):
            last.grid.missing_rows -= _cells(found).height
            return [] if last.grid.missing_rows >= 0 else self._start_again(found, is_sound=None)
        if self._last_is_sound is None:
            self._last_is_sound = self._are_sound([last])
        if self._last_is_sound:
            return self._start_again(found, is_sound=None)
        if self._are_sound([found]):
            return self._start_again(found, is_sound=True)
        self._rows += _cells(found).height
        if self._rows > limits.SIDE:
            return self._start_again(found, is_sound=False)
        self._stack.append(found)
        return []

    def finish(self) -> list[FoundGrid]:
        stack, self._stack = self._stack, []
        settled: list[FoundGrid] = []
        while stack:
            # A grid may be in two or three bands, or have a blank line under every row.
            counts = dict.fromkeys([2, 3] if settled else [len(stack), 2, 3])
            joined = (n for n in counts if 2 <= n <= len(stack) and self._are_sound(stack[:n]))
            if (pieces := next(joined, 1)) > 1:
                message = "this grid and the one above are unsound apart, and sound as one"
                hint = "remove the line between them; if they are two, put its size above each"
                stack[0].spoil(Fault("split-grid", message, hint=hint), stack[1].start)
            settled.append(stack[0])
            del stack[:pieces]
        return settled

    def _start_again(self, found: FoundGrid, *, is_sound: bool | None) -> list[FoundGrid]:
        settled = self.finish()
        self._stack, self._rows, self._last_is_sound = [found], 0, is_sound
        return settled

    def _are_sound(self, pieces: Sequence[FoundGrid]) -> bool:
        first = pieces[0].grid
        assert not isinstance(first, Fault)
        cells = list(chain.from_iterable(_cells(piece).flat for piece in pieces))
        if first.is_kakuro:
            return _is_sound(Plan(Kakuro, cells=flat_grid(cells, first.width)))
        game = self._game()
        for choice in [game] if game in NUMBER_GAMES else NUMBER_GAMES:
            try:
                if _is_sound(number_plan(choice, cells, first.width)):
                    return True
            except Fault:
                continue
        return False


def _may_go_on(above: FoundGrid, below: FoundGrid) -> bool:
    """Whether no size, title or other width shows that a new grid starts."""
    is_titled = BLANK in below.gap and any(note.kind is Kind.TEXT for note in below.gap)
    if is_titled or isinstance(below.grid, Fault) or below.states_its_size:
        return False
    if above.states_its_size or not below.cells:
        return False
    if isinstance(above.grid, Fault):
        return isinstance(above.grid, WrongSize) and above.grid.width == below.grid.width
    is_alike = (above.grid.width, above.grid.is_kakuro) == (below.grid.width, below.grid.is_kakuro)
    return is_alike and above.cells is not None


def _cells(found: FoundGrid) -> Grid[Any]:
    assert found.cells is not None
    return found.cells


def _is_sound(plan: Plan) -> bool:
    return next(plan.build()._problems(), None) is None
