"""From the standard parts of one puzzle to that puzzle."""

import re
from collections.abc import Sequence
from functools import partial
from math import isqrt
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Plan
from pzlgrammar.formats.rectangles import common_width
from pzlgrammar.formats.sokoban.boards import board_of
from pzlgrammar.formats.standard.names import HEADERS, SQUARES, SUMS
from pzlgrammar.formats.standard.parts import NOTHING, TEXT, Misplaced, Part
from pzlgrammar.puzzles import GAMES, Kakuro, Sokoban, flat_grid
from pzlgrammar.puzzles.bridges import MOST_BRIDGES
from pzlgrammar.puzzles.kakuro import LARGEST_SUM, Clue, KakuroCell
from pzlgrammar.puzzles.sudoku import usual_box
from pzlgrammar.words import cell_name, count, quoted

ERRORS = "unexpected-character row-length row-count cell-count bad-cell bad-size"
_DECIMAL = re.compile("[0-9]+").fullmatch
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Sheet:
    """One puzzle's rows and headers, before it is known that they fit a game."""

    def __init__(self, parts: Sequence[Part], start: int = 0) -> None:
        self.start = start
        self.headers: dict[str, Part] = {}
        self.rows: list[Part] = []
        #: The rules that stood in a row and gave no cell.
        self.unnamed: dict[str, Part] = {}
        self._loose: list[Part] = []
        for part in parts:
            if part.name == "row":
                self.rows.append(part._replace(value=self._cells(part.value, "row")))
            else:
                self._loose += self._cells([part], "puzzle")
        if self.rows and self._loose:
            raise Misplaced(self._loose[0], "puzzle")

    @property
    def has_cells(self) -> bool:
        return bool(self._loose) or any(row.value for row in self.rows)

    def plan(self, game: str) -> Plan:
        if not self.has_cells:
            raise Fault("cell-count", "this puzzle has no cell", self.start)
        rows = self.rows or self._cut()
        return self._plan(game, rows).placed(partial(_places, rows, game))

    def _plan(self, game: str, rows: Sequence[Part]) -> Plan:
        title = self.headers["title"].value.strip() or None if "title" in self.headers else None
        if game == "sokoban":
            self._require_size(rows, max(len(row.value) for row in rows))
            board = "\n".join("".join([SQUARES[cell.name] for cell in row.value]) for row in rows)
            return Plan(Sokoban, rows=board_of(board, self.start), title=title)
        width = self._common_width(rows)
        self._require_size(rows, width)
        cells = [cell for row in rows for cell in row.value]
        if game == "kakuro":
            return Plan(Kakuro, cells=flat_grid(list(map(_kakuro_cell, cells)), width), title=title)
        numbers = [_clue(cell) if cell.name == "clue" else 0 for cell in cells]
        return number_plan(game, numbers, width, cells, title=title)

    def _cells(self, parts: Sequence[Part], within: str) -> list[Part]:
        cells = []
        for part in parts:
            if part.name in HEADERS:
                self._add_header(part)
            elif part.name is NOTHING:
                self.unnamed |= {part.value: part} if within == "row" else {}
            elif part.name in (TEXT, "puzzle", "row", *SUMS):
                raise Misplaced(part, within)
            else:
                cells.append(part)
        return cells

    def _add_header(self, part: Part) -> None:
        if (earlier := self.headers.setdefault(part.name, part)) is part:
            return
        if part.name == "title":
            self.headers["title"] = earlier._replace(value=f"{earlier.value.strip()} {part.value}")
        elif _number(part) != _number(earlier):
            message = f"the {part.name} is stated as {_number(earlier)} and as {_number(part)}"
            raise Fault("bad-size", message, part.start)

    def _cut(self) -> list[Part]:
        cells, stated = (
            self._loose,
            {n: _number(p) for n, p in self.headers.items() if n != "title"},
        )
        height, width = stated.get("height"), stated.get("width")
        if max(stated.values(), default=0) > limits.SIDE:
            raise Fault.too_wide("this size", self.start)
        width = width or (len(cells) // height if height else isqrt(len(cells))) or 1
        height = height or (-(-len(cells) // width) if stated else width)
        if len(cells) != height * width:
            wanted = f"expected {height * width:,} for {count(height, 'row')} of {width}"
            message = f"found {count(len(cells), 'cell')}, "
            message += wanted if stated else "which make no square"
            hint = None if stated else "give the grammar a rule `row`, or a `width`"
            raise Fault("cell-count", message, cells[-1].start, hint)
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return [Part("row", row, row[0].start, row[-1].end) for row in rows]

    def _common_width(self, rows: Sequence[Part]) -> int:
        try:
            return common_width([(r.value, r.value[-1].end if r.value else r.start) for r in rows])
        except Fault as fault:
            for name in list(self.unnamed)[:1]:
                fault.hint = f"the rule `{name}` has no standard name, so its text gives no cell"
            raise

    def _require_size(self, rows: Sequence[Part], width: int) -> None:
        for name, size, noun in (("height", len(rows), "row"), ("width", width, "column")):
            if (part := self.headers.get(name)) and _number(part) != size:
                message = f"the {name} is stated as {_number(part)}, "
                message += f"but the grid has {count(size, noun)}"
                raise Fault("row-count" if name == "height" else "row-length", message, part.start)


def number_plan(
    game: str, numbers: Sequence[int], width: int, cells: Sequence[Part] = (), **fields: Any
) -> Plan:
    """A sudoku, bridges or shikaku of these numbers, of which 0 is an empty cell."""
    most, height = {"sudoku": width, "bridges": MOST_BRIDGES}.get(game), len(numbers) // width
    if game == "sudoku":
        if height != width or not (box := usual_box(width)):
            message = f"no sudoku has {count(height, 'row')} of {count(width, 'cell')}"
            raise Fault("bad-size", message, cells[0].start if cells else 0)
        fields["box_width"], fields["box_height"] = box
    if most and max(numbers) > most:
        index = next(index for index, number in enumerate(numbers) if number > most)
        message = f"found {numbers[index]} at {cell_name(divmod(index, width))}, "
        message += f"expected a number up to {most}"
        raise Fault("bad-cell", message, cells[index].start if cells else 0)
    fields["givens" if game == "sudoku" else "cells"] = flat_grid(numbers, width)
    return Plan(GAMES[game], **fields)


def _places(rows: Sequence[Part], game: str) -> list[list[int]]:
    table = [row.value for row in rows]
    if game == "sokoban":  # a level does not keep the floor above it or to its left
        starts = [[i for i, cell in enumerate(row) if cell.name != "floor"][:1] for row in table]
        top = next(index for index, start in enumerate(starts) if start)
        table = [row[min(filter(None, starts))[0] :] for row in table[top:]]
    return [[cell.start for cell in row] for row in table]


def _clue(part: Part) -> int:
    letter = part.value.strip().upper()
    return _LETTERS.index(letter) + 10 if len(letter) == 1 and letter in _LETTERS else _number(part)


def _number(part: Part) -> int:
    if not _DECIMAL(text := part.value.strip()):
        wanted = "a number or a letter" if part.name == "clue" else "a number"
        message = f"found {quoted(text)} as `{part.name}`, expected {wanted}"
        hint = f"if the rest is punctuation, put it outside the rule `{part.name}`"
        code = "bad-size" if part.name in HEADERS else "bad-cell"
        raise Fault(code, message, part.start, hint if re.search("[0-9]", text) else None)
    if len(text) > limits.DIGITS:
        raise Fault.limit("a number", f"{limits.DIGITS} digits", part.start)
    return int(text)


def _kakuro_cell(cell: Part) -> Clue | KakuroCell:
    if cell.name != "sums":
        return KakuroCell.OPEN if cell.name == "open" else KakuroCell.BLANK
    sums: dict[str, int | None] = {}
    for part in cell.value:
        if part.name is NOTHING:
            continue
        if part.name not in SUMS:
            raise Misplaced(part, "sums")
        if part.name in sums:
            raise Fault("bad-cell", f"this cell has two {part.name} sums", part.start)
        # Many programs write 0 for a sum that is not there.
        sums[part.name] = total = (_number(part) if part.value.strip() else 0) or None
        if total and total > LARGEST_SUM:
            raise Fault("bad-cell", f"{total} is not a sum from 1 to {LARGEST_SUM}", part.start)
    return Clue(**sums) if any(sums.values()) else KakuroCell.BLANK
