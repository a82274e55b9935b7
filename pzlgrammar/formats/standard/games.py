"""From a sheet to a puzzle of each game."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Plan
from pzlgrammar.formats.sokoban.boards import board_of
from pzlgrammar.formats.standard.names import SQUARES, SUMS
from pzlgrammar.formats.standard.parts import NOTHING, Misplaced, Part, clue_in, number_in
from pzlgrammar.formats.standard.sheets import Sheet
from pzlgrammar.puzzles import (
    GAMES,
    Grid,
    Kakuro,
    Metadata,
    Scrabbler,
    Sokoban,
    flat_grid,
    scrabbler,
)
from pzlgrammar.puzzles.bridges import MOST_BRIDGES
from pzlgrammar.puzzles.kakuro import LARGEST_SUM, Clue, KakuroCell
from pzlgrammar.puzzles.regions import flood
from pzlgrammar.puzzles.sokoban import MOVES, Solution
from pzlgrammar.puzzles.sudoku import usual_box
from pzlgrammar.words import cell_name, character, count, quoted

Table = list[list[Part]]

_TO_SOLVE = ("open", "digit")


def plan_of(sheet: Sheet, game: str, *, is_a_list: bool = False) -> Plan:
    for solution in sheet.repeated["solution"]:
        holds_moves = isinstance(solution.value, str)
        if game != ("sokoban" if holds_moves else "sudoku"):
            raise Misplaced(solution, game)
    table = sheet.table(game, is_a_list=is_a_list)
    build = {"sudoku": _sudoku, "kakuro": _kakuro, "sokoban": _sokoban, "scrabbler": _scrabbler}
    plan = build[game](sheet, table) if game in build else _numbers(game, table)
    plan.fields["title"] = sheet.title
    if sheet.notes:
        plan.fields["metadata"] = Metadata(sheet.notes)
    return plan.placed(partial(_places, table, game))


def number_plan(
    game: str,
    numbers: Sequence[int],
    width: int,
    start_of: Callable[[int], int] = lambda index: 0,
    box: tuple[int, int] | None = None,
) -> Plan:
    """A sudoku, bridges or shikaku of these numbers, of which 0 is an empty cell.

    `start_of` gives the place of the cell with an index, for an error.
    """
    most, height = {"sudoku": width, "bridges": MOST_BRIDGES}.get(game), len(numbers) // width
    fields: dict[str, Any] = {}
    if game == "sudoku":
        if height != width or not (box := box or usual_box(width)):
            message = f"no sudoku has {count(height, 'row')} of {count(width, 'cell')}"
            raise Fault("bad-size", message, start_of(0))
        fields["box_width"], fields["box_height"] = box
    if most and max(numbers) > most:
        index = next(index for index, number in enumerate(numbers) if number > most)
        message = f"found {numbers[index]} at {cell_name(divmod(index, width))}, "
        message += f"expected a number up to {most}"
        raise Fault("bad-cell", message, start_of(index))
    fields["givens" if game == "sudoku" else "cells"] = flat_grid(numbers, width)
    return Plan(GAMES[game], **fields)


def _numbers(game: str, table: Table, box: tuple[int, int] | None = None) -> Plan:
    cells = [cell for row in table for cell in row]
    numbers = list(map(clue_in, cells))
    return number_plan(game, numbers, len(table[0]), lambda index: cells[index].start, box)


def _sudoku(sheet: Sheet, table: Table) -> Plan:
    box = _box(sheet, len(table))
    plan = _numbers("sudoku", table, box)
    for part in sheet.repeated["solution"]:
        if "solution" in plan.fields:
            raise Fault("bad-size", "this puzzle has a second solution", part.start)
        inner = Sheet(part.value, part.start)
        for stray in [inner.headers.get("title"), *inner.repeated["solution"]]:
            if stray:
                raise Misplaced(stray, "solution")
        side = Part("width", str(len(table)), part.start, part.start)
        inner.headers.setdefault("width", side)
        sheet.notes += inner.notes
        solved = _numbers("sudoku", inner.table("sudoku"), box).fields["givens"]
        if solved.width != len(table):
            raise Fault("bad-size", "this solution has another size than its puzzle", part.start)
        plan.fields["solution"] = solved
    return plan


def _box(sheet: Sheet, side: int) -> tuple[int, int] | None:
    """One of the two numbers is enough."""
    width, height = sheet.size("box_width"), sheet.size("box_height")
    if width is None and height is None:
        return None
    width = side // max(1, height or 1) if width is None else width
    height = side // max(1, width) if height is None else height
    if width * height != side or min(width, height) < 2:
        at = sheet.headers.get("box_width") or sheet.headers["box_height"]
        raise Fault("bad-size", f"these boxes do not fit a sudoku of side {side}", at.start)
    return width, height


def _kakuro(sheet: Sheet, table: Table) -> Plan:
    cells = [kakuro_cell(cell) for row in table for cell in row]
    plan = Plan(Kakuro, cells=flat_grid(cells, len(table[0])))
    if any(digits := [_digit(cell) for row in table for cell in row]):
        _refuse_givens(table, digits)
        plan.fields["solution"] = flat_grid(digits, len(table[0]))
    return plan


def _digit(cell: Part) -> int:
    """0 for a cell that has none."""
    digit = number_in(cell) if cell.name == "digit" and cell.value.strip() else 0
    if digit > 9:
        raise Fault("bad-cell", f"{digit} is not a digit from 1 to 9", cell.start)
    return digit


def _refuse_givens(table: Table, digits: list[int]) -> None:
    pairs = list(zip((cell for row in table for cell in row), digits, strict=True))
    if any(cell.name in _TO_SOLVE and not digit for cell, digit in pairs):
        message = "only some cells have a `digit`, and a kakuro with givens cannot be held"
        hint = "to drop the digits, call their rule `open`, and add the line // meant: lost-digits"
        raise Fault("unsupported", message, next(c.start for c, digit in pairs if digit), hint)


def kakuro_cell(cell: Part) -> Clue | KakuroCell:
    if cell.name != "sums":
        return KakuroCell.OPEN if cell.name in _TO_SOLVE else KakuroCell.BLANK
    sums: dict[str, int | None] = {}
    for part in cell.value:
        if part.name is NOTHING:
            continue
        if part.name not in SUMS:
            raise Misplaced(part, "sums")
        if part.name in sums:
            raise Fault("bad-cell", f"this cell has two {part.name} sums", part.start)
        # Many programs write 0 for a sum that is not there.
        sums[part.name] = total = (number_in(part) if part.value.strip() else 0) or None
        if total and total > LARGEST_SUM:
            raise Fault("bad-cell", f"{total} is not a sum from 1 to {LARGEST_SUM}", part.start)
    return Clue(**sums) if any(sums.values()) else KakuroCell.BLANK


def _sokoban(sheet: Sheet, table: Table) -> Plan:
    board = "\n".join("".join([SQUARES[cell.name] for cell in row]) for row in table)
    solutions = [_moves(part) for part in sheet.repeated["solution"] if part.value.strip()]
    rows = board_of(board, sheet.start)
    if cell := _reached_floor_outside(table):
        message = "the player can reach this floor outside the walls, which a level cannot hold"
        raise Fault("unsupported", message, cell.start, "close the gap, or put a wall around it")
    return Plan(Sokoban, rows=rows, solutions=tuple(solutions))


def _reached_floor_outside(table: Table) -> Part | None:
    """A level keeps no floor beyond its outermost other squares."""
    cells = {(r, c): cell for r, row in enumerate(table) for c, cell in enumerate(row)}
    rows, columns = zip(*(at for at, cell in cells.items() if cell.name != "floor"), strict=True)
    kept_rows, kept_columns = range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)
    if not (lost := {(r, c) for r, c in cells if r not in kept_rows or c not in kept_columns}):
        return None
    players = (at for at, cell in cells.items() if cell.name.startswith("player"))
    # Some authors build the outer wall from boxes on goals.
    passable = {at for at, cell in cells.items() if cell.name not in ("wall", "box_on_goal")}
    reached = flood(players, passable.__contains__) & lost
    return cells[min(reached)] if reached else None


def _moves(part: Part) -> Solution:
    moves = "".join(part.value.split())
    if rest := moves.lstrip(MOVES):
        message = f"found {character(rest[0])} in a solution, expected a move: u, d, l or r"
        raise Fault("unexpected-character", message, part.start)
    return Solution(moves)


def _scrabbler(sheet: Sheet, table: Table) -> Plan:
    if (len(table), len(table[0])) != (scrabbler.SIDE, scrabbler.SIDE):
        size = f"{count(len(table), 'row')} of {count(len(table[0]), 'square')}"
        raise Fault("bad-size", f"this board has {size}, expected 15 of 15", sheet.start)
    board = Grid("".join(map(_square, row)) for row in table)
    racks, scores = (
        tuple(map(_rack, _twice(sheet, "rack"))),
        tuple(map(_score, _twice(sheet, "score"))),
    )
    return Plan(Scrabbler, board=board, racks=racks or ("", ""), scores=scores or (0, 0))


def _twice(sheet: Sheet, name: str) -> list[Part]:
    if len(parts := sheet.repeated[name]) not in (0, 2):
        message = f"found {count(len(parts), name)}, expected one for each of two players"
        raise Fault("unsupported", message, parts[-1].start)
    return parts


def _square(cell: Part) -> str:
    if cell.name == "empty":
        return "."
    if not re.fullmatch("[A-Za-z]", letter := str(cell.value).strip()):
        raise Fault("bad-cell", f"found {quoted(letter)} as `tile`, expected a letter", cell.start)
    return letter


def _rack(part: Part) -> str:
    if not re.fullmatch("[A-Z?]{0,7}", tiles := "".join(part.value.split()).upper()):
        message = f"found {quoted(part.value)} as `rack`, expected up to seven letters or ?"
        raise Fault("bad-cell", message, part.start)
    return tiles


def _score(part: Part) -> int:
    if not re.fullmatch(rf"[-+]?[0-9]{{1,{limits.DIGITS}}}", text := part.value.strip()):
        raise Fault("bad-cell", f"found {quoted(text)} as `score`, expected a number", part.start)
    return int(text)


def _places(table: Table, game: str) -> list[list[int]]:
    places = [[cell.start for cell in row] for row in table]
    if game != "sokoban":
        return places
    # A level has floor after the end of a short row, and none above it or to its left.
    width, end = max(map(len, table)), 0
    for row, own in zip(table, places, strict=True):
        end = row[-1].end if row else end
        own += [end] * (width - len(row))
    starts = [[i for i, cell in enumerate(row) if cell.name != "floor"][:1] for row in table]
    top, [left] = next(i for i, start in enumerate(starts) if start), min(filter(None, starts))
    return [row[left:] for row in places[top:]]
