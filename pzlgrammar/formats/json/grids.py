"""From a data set's grid or record to a puzzle."""

import json
import re
from collections.abc import Mapping
from functools import partial
from math import isqrt
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Batch, Event, Fault, Omission, Places, Window, value_of_text
from pzlgrammar.errors import Diagnostic, ParseError, PuzzleError
from pzlgrammar.formats.grid.answers import AnswerTransformer, solution_in
from pzlgrammar.formats.json import shapes
from pzlgrammar.formats.rectangles import common_width
from pzlgrammar.formats.standard.sheets import number_plan
from pzlgrammar.formats.standard.telling import NUMBER_GAMES, game_of
from pzlgrammar.formats.sudoku.drafts import DIGITS, values
from pzlgrammar.puzzles import Metadata, Puzzle, Sudoku, trusted
from pzlgrammar.words import count, quoted

_VALUES: dict[object, int] = {None: 0, "": 0, ".": 0, "-": 0, "_": 0, " ": 0}
_VALUES |= {letter: number for number, letter in enumerate(DIGITS, 1)}
_PLAIN_SUDOKU = re.compile(r"[0-9.]{81}").fullmatch


class Entry:
    """A grid or a record, at the place where the window is when it is made."""

    def __init__(self, value: Any, title: str | None, window: Window, said: set[str]) -> None:
        self._value, self._title, self._window, self._said = value, title, window, said
        self._line, self._start = window.line, window.position

    def read(self, game: str | None) -> list[Event]:
        record = self._value if isinstance(self._value, dict) else {"puzzle": self._value}
        if not (key := shapes.puzzle_key(record)):
            hint = "a record has its grid under a key such as puzzle, and an object of ours a kind"
            raise Fault("bad-puzzle", "this holds no puzzle", hint=hint)
        events = self._grid(record[key], game)
        puzzles = [event for event in events if isinstance(event, Puzzle)]
        if len(puzzles) > 1 and record is self._value:
            raise Fault("bad-puzzle", f"{quoted(key)} holds {count(len(puzzles), 'puzzle')}")
        events = [event for event in events if not isinstance(event, Puzzle)]
        for puzzle in puzzles:
            fields = self._fields(record, key, puzzle, events)
            events.append(trusted(type(puzzle), **vars(puzzle) | fields))
        return events

    def _fields(
        self, record: Mapping[str, Any], key: str, puzzle: Puzzle, events: list[Event]
    ) -> dict[str, Any]:
        """What the record adds to its grid."""
        fields: dict[str, Any] = {"line": self._line}
        notes = list(puzzle.metadata.items())
        titles = [self._title, puzzle.title]
        for name, value in record.items():
            if name == key or value is None:
                continue
            if name.lower() in shapes.SOLUTION_KEYS and not isinstance(value, int | float):
                fields |= self._solution(name, value, puzzle, events) if value else {}
            elif name.lower() == "title" and isinstance(value, str):
                titles.insert(0, value)
            elif shapes.is_plain(value) or name.lower() in ("source", "url", "link"):
                notes.append((name, value if isinstance(value, str) else json.dumps(value)))
            elif isinstance(value, str):
                notes.append((name, value))
                message = f"{quoted(name)} looks like a grid, but is read as a note"
                events.append(self._warning("hidden-data", message))
            elif shapes.holds_grids(value):
                events.append(self._warning("not-kept", f"the grid in {quoted(name)} is left out"))
            else:
                events.append(Omission(f"its records' {quoted(name)}"))
        named = [title for title in titles if title]
        notes += [("id", title) for title in named[1:]]
        return fields | {"title": next(iter(named), None), "metadata": Metadata(notes)}

    def _solution(
        self, key: str, value: Any, puzzle: Puzzle, events: list[Event]
    ) -> dict[str, Any]:
        if getattr(puzzle, "solution", True) is not None:
            events.append(self._warning("not-kept", f"the {quoted(key)} is left out"))
            return {}
        if not isinstance(puzzle, Sudoku):
            try:
                return {"solution": self._answer(value, puzzle)}
            except PuzzleError as error:
                message = f"the {quoted(key)} is left out: {error}"
                events.append(self._warning("not-kept", message, is_about_all=False))
                return {}
        try:
            grids = [e.givens for e in self._grid(value, "sudoku") if isinstance(e, Sudoku)]
        except Fault as fault:
            raise Fault(fault.code, f"in {quoted(key)}: {fault.message}", hint=fault.hint) from None
        if [grid.width for grid in grids] != [puzzle.givens.width]:
            raise Fault("bad-puzzle", f"{quoted(key)} is not one grid of the puzzle's size")
        return {"solution": grids[0]}

    def _answer(self, value: Any, puzzle: Any) -> Any:
        """A solution as marks in a text or in nested rows, or as our own JSON has it."""
        if isinstance(value, str):
            text = "\n".join(value.strip().splitlines()) + "\n"
            value = value_of_text([AnswerTransformer], self._window.grammars, text) or []
        if isinstance(value, list) and all(isinstance(row, list) for row in value):
            rows = [[str(mark or "-") for mark in row] for row in value]
            value = solution_in(rows, puzzle.kind, puzzle.cells)
        return puzzle.replace(solution=value).solution

    def _grid(self, value: Any, game: str | None) -> list[Event]:
        if isinstance(value, str) and game == "sudoku" and _PLAIN_SUDOKU(value):
            return [number_plan(game, values(value), 9).build()]
        if isinstance(value, str):
            return self._text(value, game)
        if not isinstance(value, list) or not value:
            raise Fault("bad-puzzle", "this holds no puzzle")
        if all(isinstance(row, str) for row in value) and max(map(len, value)) > 2:
            return self._text("\n".join(value), game)
        numbers, width = numbers_in(value)
        if game not in (None, *NUMBER_GAMES):
            raise Fault("other-game", f"this is a grid of plain numbers, not {game}")
        plan = partial(number_plan, numbers=numbers, width=width)
        return [plan(game or game_of(plan)).build()]

    def _text(self, text: str, game: str | None) -> list[Event]:
        assert self._window.read_inner is not None
        events: list[Event] = []
        for event in self._window.read_inner(text, game):
            if isinstance(event, Diagnostic):
                where = f"in line {event.line} of its text: " * ("\n" in text.strip())
                if isinstance(event, ParseError):
                    is_ours = event.code in ("limit", "ambiguous-format", "other-game")
                    code = event.code if is_ours else "bad-puzzle"
                    raise Fault(code, where + event.message, hint=event.hint)
                message = where + event.message
                events.append(self._warning("doubtful-grid", message, is_about_all=False))
            elif isinstance(event, Batch):
                events += event.puzzles()
            elif not isinstance(event, Places):
                events.append(event if isinstance(event, Puzzle) else Omission("notes in a grid"))
        return events

    def _warning(self, code: str, message: str, *, is_about_all: bool = True) -> Event:
        """Most are given once a file, since a data set's records are all alike."""
        if message in self._said:
            return Omission("more of the same")
        self._said.update([message] * is_about_all)
        return self._window.warning(Fault(code, message, self._start - self._window.position))


def numbers_in(value: list[Any]) -> tuple[list[int], int]:
    """The cells of nested rows, or of a flat square, and the width."""
    if all(isinstance(row, list) and row for row in value):
        width = common_width([(row, 0) for row in value])
        value = [cell for row in value for cell in row]
    elif (width := isqrt(len(value))) > limits.SIDE:
        raise Fault.too_wide("this grid")
    elif width * width != len(value):
        raise Fault("cell-count", f"found {count(len(value), 'cell')}, which make no square")
    return [
        cell if type(cell) is int and 0 <= cell < 1000 else _number(cell) for cell in value
    ], width


def _number(cell: Any) -> int:
    if isinstance(cell, str | None) and cell in _VALUES:
        return _VALUES[cell]
    text = cell if isinstance(cell, str) else json.dumps(cell)
    if not re.fullmatch(rf"[0-9]{{1,{limits.DIGITS}}}(?:\.0)?", text):
        raise Fault(
            "bad-cell", f"found {quoted(text)} in a grid, expected a number or an empty cell"
        )
    return int(text.removesuffix(".0"))
