"""From a data set's grid or record to a puzzle."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from math import isqrt
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Batch, Event, Fault, Heading, Omission, Window
from pzlgrammar.errors import Diagnostic, ParseError, PuzzleError
from pzlgrammar.formats import json_text
from pzlgrammar.formats.grid.answers import solution_in, solution_in_text
from pzlgrammar.formats.json import roles, sizes
from pzlgrammar.formats.json.groups import Group
from pzlgrammar.formats.rectangles import common_width
from pzlgrammar.formats.standard.game_choice import (
    NUMBER_GAMES,
    game_of,
    refuse_a_list_of_positions,
)
from pzlgrammar.formats.standard.games import number_plan
from pzlgrammar.formats.sudoku.drafts import DIGITS
from pzlgrammar.formats.sudoku.runs import lone_line
from pzlgrammar.puzzles import Metadata, Puzzle, Sokoban, Sudoku, trusted
from pzlgrammar.puzzles.sokoban import MOVES, Solution
from pzlgrammar.words import count, quoted

_VALUES: dict[object, int] = {None: 0, "": 0, ".": 0, "-": 0, "_": 0, " ": 0}
_VALUES |= {letter: number for number, letter in enumerate(DIGITS, 1)}
# A string's errors with these codes are about text that has two readings.
_DOUBTS = """
    board-parts doubtful-run-lengths empty-field hidden-data lone-solution missing-rows
    mixed-numbering nearly-a-solution position-list split-grid uneven-rows uneven-tabs
""".split()
_FEWEST_CELLS = 16


class Entry:
    """A grid or a record, at the place where the window is when it is made."""

    def __init__(
        self, value: Any, title: str | None, group: Group, window: Window, said: set[str]
    ) -> None:
        self._value, self._title, self._window, self._said = value, title, window, said
        self._line, self._start = window.line, window.position
        self._notes = group.notes
        self._stated = {**group.stated} | (
            sizes.stated_in(value) if isinstance(value, dict) else {}
        )

    def read(self, game: str | None) -> list[Event]:
        record = self._value if isinstance(self._value, dict) else {"puzzle": self._value}
        json_text.refuse_repeated_keys(record)
        if not (key := roles.puzzle_key(record)):
            hint = "a record has its grid under a key such as puzzle, and an object of ours a kind"
            raise Fault("bad-puzzle", "this holds no puzzle", hint=hint)
        has_boxes = "box_width" in self._stated or "box_height" in self._stated
        events = self._grid(record[key], game or ("sudoku" if has_boxes else None))
        puzzles = [event for event in events if isinstance(event, Puzzle)]
        if len(puzzles) > 1 and record is self._value:
            raise Fault("bad-puzzle", f"{quoted(key)} holds {count(len(puzzles), 'puzzle')}")
        events = [event for event in events if not isinstance(event, Puzzle)]
        for puzzle in puzzles:
            if start := self._start_solved_by(puzzle, record, key):
                record, (key, puzzle) = _as_a_solution(record, key), start
            puzzle = sizes.with_boxes(puzzle, self._stated)
            if message := sizes.contradiction(puzzle, self._stated):
                if any(puzzle._problems()):
                    raise Fault("stated-size", message, hint="check it for lost cells or rows")
                events.append(self._warning("stated-size", message, is_about_all=False))
            fields = self._fields(record, key, puzzle, events)
            events.append(trusted(type(puzzle), **vars(puzzle) | fields))
        return events

    def _start_solved_by(
        self, full: Puzzle, record: Mapping[str, Any], key: str
    ) -> tuple[str, Sudoku] | None:
        """A full grid that solves another grid of its record is not the puzzle. That one is."""
        if not isinstance(full, Sudoku) or 0 in full.givens.flat:
            return None
        starts = []
        for name in (name for name in record if name != key and roles.is_grid(record[name])):
            with suppress(Fault):
                for other in self._grid(record[name], "sudoku"):
                    if isinstance(other, Sudoku) and _is_a_start_of(full, other):
                        starts.append((name, other))
        # Of a start and a game in progress, the start is the emptier.
        return max(starts, key=lambda start: start[1].givens.flat.count(0), default=None)

    def _fields(
        self, record: Mapping[str, Any], key: str, puzzle: Puzzle, events: list[Event]
    ) -> dict[str, Any]:
        """What the record adds to its grid."""
        fields: dict[str, Any] = {"line": self._line}
        notes = [*self._notes, *puzzle.metadata.items()]
        titles = [self._title, puzzle.title]
        for name, value in record.items():
            if name == key or value is None:
                continue
            if name.lower() in roles.SOLUTION_KEYS and not _is_a_count(value):
                if value and fields.keys() & {"solution", "solutions"}:
                    events += self._second_solution(name, value, puzzle, fields)
                elif value:
                    fields |= self._solution(name, value, puzzle, events)
            elif name.lower() == "title" and isinstance(value, str):
                titles.insert(0, value)
            else:
                notes.append((name, json_text.as_a_note(value)))
        named = [title for title in titles if title]
        notes += [("id", title) for title in named[1:]]
        return fields | {"title": next(iter(named), None), "metadata": Metadata(notes)}

    def _second_solution(
        self, key: str, value: Any, puzzle: Puzzle, first: Mapping[str, Any]
    ) -> list[Event]:
        second = self._solution(key, value, puzzle, [])
        if all(first.get(field) == solution for field, solution in second.items()):
            return []
        return [self._warning("not-kept", f"the {quoted(key)} is left out, as a second solution")]

    def _solution(
        self, key: str, value: Any, puzzle: Puzzle, events: list[Event]
    ) -> dict[str, Any]:
        if isinstance(puzzle, Sokoban):
            return {"solutions": (*puzzle.solutions, *_moves(key, value))}
        if getattr(puzzle, "solution", True) is not None:
            events.append(self._warning("not-kept", f"the {quoted(key)} is left out"))
            return {}
        if not isinstance(puzzle, Sudoku):
            try:
                return {"solution": self._answer(value, puzzle)}
            except PuzzleError as error:
                raise _no_answer(key, puzzle.kind, str(error)) from None
        value = str(value) if isinstance(value, int | float) else value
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
            return solution_in_text(value, puzzle.kind, puzzle.cells, self._window.grammars)
        if isinstance(value, list) and all(isinstance(row, list) for row in value):
            rows = [[str(mark or "-") for mark in row] for row in value]
            return solution_in(rows, puzzle.kind, puzzle.cells)
        return puzzle.replace(solution=value).solution

    def _grid(self, value: Any, game: str | None) -> list[Event]:
        if isinstance(value, str) and game == "sudoku" and (sudoku := lone_line(value)):
            return [sudoku]
        if isinstance(value, str):
            return self._text(value, game)
        if not isinstance(value, list) or not value:
            raise Fault("bad-puzzle", "this holds no puzzle")
        if all(isinstance(row, str) for row in value) and max(map(len, value)) > 2:
            return self._text("\n".join(value), game)
        cells, width = _cells_in(value, self._stated)
        numbers = [c if type(c) is int and 0 <= c < 1000 else _number(c) for c in cells]
        if game not in (None, *NUMBER_GAMES):
            raise Fault("other-game", f"this is a grid of plain numbers, not {game}")
        plan = partial(number_plan, numbers=numbers, width=width)
        puzzle = plan(game or game_of(plan)).build()
        if None in cells and (0 in cells or "0" in cells) and not _counts_from_1(puzzle):
            message = "this grid has both null and 0, so it may count from 0"
            hint = "write the values from 1, and one of the two for every empty cell"
            raise Fault("null-and-zero", message, hint=hint)
        if width == 3 and all(str(cell).isdigit() for cell in cells):
            refuse_a_list_of_positions(puzzle, is_announced=self._states_another_size(puzzle))
        return [puzzle]

    def _states_another_size(self, puzzle: Puzzle) -> bool:
        """Whether the stated size is not that of three columns, and could hold their positions."""
        sides = [side for numbers in self._stated.values() for side in numbers]
        positions = [number for row in vars(puzzle).get("cells", ()) for number in row[:2]]
        fits = max(positions, default=0) <= max(sides, default=0)
        return fits and sizes.contradiction(puzzle, self._stated) is not None

    def _text(self, text: str, game: str | None) -> list[Event]:
        assert self._window.options.read_inner is not None
        events: list[Event] = []
        for event in self._window.options.read_inner(text, game):
            if isinstance(event, Diagnostic):
                where = f"in line {event.line} of its text: " if "\n" in text.strip() else ""
                if event.code == "empty":
                    raise Fault("bad-puzzle", f"{quoted(text)} is no puzzle")
                if isinstance(event, ParseError):
                    raise Fault(_outer_code(event.code), where + event.message, hint=event.hint)
                message = where + event.message
                events.append(self._warning("doubtful-grid", message, is_about_all=False))
            elif isinstance(event, Batch):
                events += event.puzzles()
            elif isinstance(event, Puzzle | Omission):
                events.append(event)
            elif isinstance(event, Heading) and any(event):
                events.append(self._warning("not-kept", "a heading in a grid's text is left out"))
        return events

    def _warning(self, code: str, message: str, *, is_about_all: bool = True) -> Event:
        """Most are given once a file, since a data set's records are all alike."""
        if message in self._said:
            return Omission("more of the same")
        if is_about_all:
            self._said.add(message)
        return self._window.warning(Fault(code, message, self._start - self._window.position))


def _outer_code(code: str) -> str:
    if code in ("limit", "ambiguous-format", "other-game"):
        return code
    return "doubtful-grid" if code in _DOUBTS else "bad-puzzle"


def _is_a_count(value: Any) -> bool:
    """Such as "solutions": 1. A longer number is a grid that has lost its quotes."""
    return isinstance(value, int | float) and abs(value) < 10 ** (_FEWEST_CELLS - 1)


def _is_a_start_of(full: Sudoku, other: Sudoku) -> bool:
    givens, digits = other.givens.flat, full.givens.flat
    if len(givens) != len(digits) or not 0 < givens.count(0) < len(givens):
        return False
    return all(given in (0, digit) for given, digit in zip(givens, digits, strict=True))


def _as_a_solution(record: Mapping[str, Any], key: str) -> dict[str, Any]:
    """If the record has a solution already, this grid becomes a note."""
    if any(name.lower() in roles.SOLUTION_KEYS for name in record):
        return dict(record)
    return {"solution" if name == key else name: value for name, value in record.items()}


def _moves(key: str, value: Any) -> list[Solution]:
    """One string of moves, or a list of such strings. A list of single moves is one solution."""
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) and not "".join(text.split()).strip(MOVES) for text in texts):
        raise _no_answer(key, "sokoban", "it is not all moves: u, d, l or r")
    if all(len(text) == 1 for text in texts):
        texts = ["".join(texts)]
    return [Solution("".join(text.split()), "Solution") for text in texts]


def _no_answer(key: str, game: str, reason: str) -> Fault:
    hint = "mend it, or else put it under another key to keep it as a note"
    return Fault("not-kept", f"the {quoted(key)} is no answer in {game}: {reason}", hint=hint)


def _counts_from_1(puzzle: Puzzle) -> bool:
    """A sudoku shows it by its largest value, and any other game by being sound."""
    if isinstance(puzzle, Sudoku):
        return puzzle.givens.width in puzzle.givens.flat
    return not any(puzzle._problems())


def _cells_in(value: list[Any], stated: sizes.Stated) -> tuple[list[Any], int]:
    """The cells of nested rows or of a flat list, and the width."""
    if all(isinstance(row, list) and row for row in value):
        return [cell for row in value for cell in row], common_width([(row, 0) for row in value])
    side = isqrt(len(value))
    width = sizes.width_of(len(value), stated)
    if max(width or side, len(value) // (width or side)) > limits.SIDE:
        raise Fault.too_wide("this grid")
    if not width and side * side != len(value):
        raise Fault("cell-count", f"found {count(len(value), 'cell')}, which make no square")
    return value, width or side


def _number(cell: Any) -> int:
    if isinstance(cell, str | None) and cell in _VALUES:
        return _VALUES[cell]
    if (text := json_text.as_a_note(cell)) in ("-1", "-1.0"):
        return 0
    if not re.fullmatch(rf"[0-9]{{1,{limits.DIGITS}}}(?:\.0)?", text):
        raise Fault(
            "bad-cell", f"found {quoted(text)} in a grid, expected a number or an empty cell"
        )
    return int(text.removesuffix(".0"))
