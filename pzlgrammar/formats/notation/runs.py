"""Runs in a notation: grids of numbers, all of one size, with a character for each cell.

Their cells differ, so their tokens do too. Lark is asked about every character in every cell,
and about every two kinds of cell side by side, to see that it reads them all alike.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, permutations
from typing import Any, NamedTuple

from lark import UnexpectedInput

from pzlgrammar.engine import Batch, Fault, Places, Plan, Window
from pzlgrammar.engine.runs import Converter, RecordRun, leading
from pzlgrammar.engine.shapes import NoShape, Piece, Shape, Step, guard, pattern_of, steps_of
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.standard.games import plan_of
from pzlgrammar.formats.standard.names import SIZES
from pzlgrammar.formats.standard.parts import Misplaced, clue_in
from pzlgrammar.formats.standard.sheets import Sheet
from pzlgrammar.formats.standard.telling import NUMBER_GAMES
from pzlgrammar.puzzles import Puzzle, flat_grid

_MOST_CELLS = 2500


class _Reading(NamedTuple):
    """What Lark makes of a unit that stands between two others."""

    sheet: Sheet
    plan: Plan
    steps: list[Step]

    @property
    def outline(self) -> object:
        """Where its cells and its tokens are."""
        tokens = [step.token and step.token.start_pos for step in self.steps]
        return self.plan.places and self.plan.places(), tokens


class Sample:
    """The text from the start of one puzzle to the start of the next."""

    def __init__(self, declaration: Declaration, front: str, window: Window, unit: str) -> None:
        self._declaration, self._front, self._window, self._unit = declaration, front, window, unit
        self._grammar, self._game = declaration.grammar, declaration.game
        self._field = "givens" if self._game == "sudoku" else "cells"
        self._start = len(front) + len(unit)

    def plan(self) -> tuple[Shape, Converter]:
        meanings = self._declaration.meanings
        if (
            self._game not in NUMBER_GAMES
            or meanings.has_positions
            or "short_row" in meanings.names
        ):
            raise NoShape
        if self._unit[0] == "\n" or self._unit[-1] != "\n" or self._declaration.looks_far_ahead:
            raise NoShape
        if not (own := self._read(self._unit)) or not own.plan.places:
            raise NoShape
        self._own, self._cells = own, [at for row in own.plan.places() for at in row]
        if len(self._cells) > _MOST_CELLS or "count" in meanings.names:
            raise NoShape
        if own.plan.fields.keys() & {"metadata", "solution"}:
            raise NoShape
        self._values, terminals, readings = self._alphabet()
        for pair in permutations(terminals.values(), 2):
            if not (reading := self._filled_with("".join(pair))):
                raise NoShape
            readings.append(reading)
        return Shape(self._pieces(set(terminals), readings)), self._batch

    def _alphabet(self) -> tuple[dict[str, int], dict[str, str], list[_Reading]]:
        """Each character's value, a character of each terminal, and what Lark made of them."""
        values, terminals, readings = {}, {}, [self._own]
        first = next(
            (s for s in self._own.steps if s.token and s.token.start_pos in self._cells), None
        )
        names = [name for name in first.choices if name in self._grammar.terminals] if first else []
        for char in map(chr, range(32, 127)):
            takers = [name for name in names if self._grammar.pattern(name).match(char)]
            if len(takers) == 1 and self._is_one_character(takers[0]):
                if (reading := self._filled_with(char)) and self._is_beyond_doubt(reading):
                    if len(numbers := set(reading.plan.fields[self._field].flat)) == 1:
                        values[char], terminals[takers[0]] = numbers.pop(), char
                        readings.append(reading)
        if not values:
            raise NoShape
        return values, terminals, readings

    def _is_beyond_doubt(self, reading: _Reading) -> bool:
        """A puzzle with both `empty` and a `clue` of 0 gets a warning, so a run has one of them."""
        allowed = _kinds_of_empty(self._own.sheet) or {"empty"}
        return len(allowed | _kinds_of_empty(reading.sheet)) == 1

    def _is_one_character(self, name: str) -> bool:
        looks_around = re.search(r"\(\?<?[=!]|\\[bB]", self._grammar.regex(name))
        return self._grammar.terminals[name].pattern.max_width == 1 and not looks_around

    def _filled_with(self, characters: str) -> _Reading | None:
        """The sample with these characters in its cells by turns, if it is read as the sample."""
        unit = list(self._unit)
        for index, at in enumerate(self._cells):
            unit[at - self._start] = characters[index % len(characters)]
        reading = self._read("".join(unit))
        return reading if reading and reading.outline == self._own.outline else None

    def _read(self, unit: str) -> _Reading | None:
        text = self._front + self._unit + unit + self._unit
        try:
            parts = self._declaration.parts_of(self._grammar.lark.parse(text, "start"), text)
            puzzles = [part for part in parts if part.name == "puzzle"]
            if [puzzle.start for puzzle in puzzles[1:]] != [self._start, self._start + len(unit)]:
                return None
            sizes = [p for p in parts if p.start < puzzles[0].start and p.name in SIZES]
            plan = plan_of(sheet := Sheet(sizes + puzzles[1].value, self._start), self._game)
        except (UnexpectedInput, Fault, Misplaced):
            return None
        inside = range(self._start, self._start + len(unit))
        steps = [
            s for s in steps_of(self._grammar, text) if s.token and s.token.start_pos in inside
        ]
        return _Reading(sheet, plan, steps)

    def _pieces(self, terminals: set[str], readings: list[_Reading]) -> Iterator[Piece]:
        text, cells = self._front + 3 * self._unit, set(self._cells)
        headers = self._own.sheet.headers.values()
        title = self._own.sheet.headers.get("title")
        self._sizes: list[str] = []
        for steps in zip(*(reading.steps for reading in readings), strict=True):
            token: Any = steps[0].token
            choices = {name for step in steps for name in step.choices}
            if token.start_pos in cells:
                rivals = guard(self._grammar, choices - terminals)
                yield f"{rivals}[{re.escape(''.join(self._values))}]", "cells"
                continue
            name = None
            for part in (part for part in headers if part.start <= token.start_pos < part.end):
                if part.value != token:
                    raise NoShape
                name = "title" if part is title else f"size {len(self._sizes)}"
                if part is not title:
                    self._sizes.append(token)
            yield pattern_of(Step(token, list(choices)), self._grammar, text), name

    def _batch(self, run: RecordRun) -> Batch | None:
        count, sizes = len(run.texts), [c for name, c in run.columns if name.startswith("size")]
        for stated, column in zip(self._sizes, sizes, strict=True):
            count = min(count, leading(text == stated for text in column))
        if (count := count - 1) < 1:
            return None
        stretches = [column[:count] for name, column in run.columns if name == "cells"]
        text = "".join(map("".join, zip(*stretches, strict=True)))
        table = bytes.maketrans("".join(self._values).encode(), bytes(self._values.values()))
        cells, titles = text.encode().translate(table), dict(run.columns).get("title")
        plan, size, position = self._own.plan, len(self._cells), self._window.position

        def puzzles() -> Iterator[Puzzle]:
            for index, line in zip(range(count), run.lines(), strict=False):
                grid = flat_grid(
                    cells[index * size : (index + 1) * size], plan.fields[self._field].width
                )
                title = titles[index].strip() or None if titles else None
                yield plan.build(**{self._field: grid}, title=title, line=line)

        def places() -> Iterator[Places]:
            starts = accumulate(map(len, run.texts), initial=position - self._start)
            for start, unit in zip(starts, run.texts, strict=False):
                yield Places(start, partial(self._offsets, unit))

        return Batch(count, puzzles, {self._field: cells}.get, places)

    def _offsets(self, unit: str) -> Any:
        reading = self._read(unit)
        return reading.plan.places() if reading and reading.plan.places else ()


def _kinds_of_empty(sheet: Sheet) -> set[str]:
    cells = [*sheet.loose, *(cell for row in sheet.rows for cell in row.value)]
    return {cell.name for cell in cells if not clue_in(cell)}
