"""Draws each game as a puzzle magazine would print it."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import Any

from pzlgrammar.drawing.canvas import FAINT, INK, PAPER, Canvas, ring, square
from pzlgrammar.puzzles import Bridges, Grid, Position, Puzzle, Shikaku, Sokoban, Sudoku, SumPuzzle
from pzlgrammar.puzzles.bridges import Bridge
from pzlgrammar.puzzles.kakuro import Clue, Kakuro, KakuroCell
from pzlgrammar.puzzles.regions import flood
from pzlgrammar.puzzles.scrabbler import CENTRE, SIDE, Scrabbler
from pzlgrammar.puzzles.shikaku import Rectangle

PEN = "#1d5bbf"
PENCIL = "#666"
DARK = "#3a3f47"
RED = "#c8372d"
ALARM = "#ff3b4a45"
WOOD, DARK_WOOD = "#f2d9a0", "#8a6420"
_SIGNS = {"+": "+", "-": "−", "x": "×", "/": "÷"}


@singledispatch
def picture(puzzle: Puzzle, solution: Any) -> Canvas:
    """The puzzle in ink, and the solution, if one is given, in pen."""
    raise NotImplementedError(puzzle.kind)


def mark_problems(puzzle: Puzzle, canvas: Canvas) -> None:
    """Tint the cells of a picture that break a rule."""
    pitch = 2 if isinstance(puzzle, SumPuzzle) else 1
    cells = {(pitch * y, pitch * x) for problem in puzzle.check() for y, x in problem.cells}
    canvas.stamp(square(0.04), sorted(cells), ALARM, RED, 2.5)


@picture.register
def _sudoku(puzzle: Sudoku, solution: Grid[int] | None) -> Canvas:
    side, across, down = puzzle.givens.width, puzzle.box_width, puzzle.box_height
    canvas = Canvas(side, side)
    canvas.lattice(side, side, FAINT)
    canvas.lattice(side, side, INK, 2.5, step=(across, down))
    canvas.frame(side, side)
    size = 0.62 if side < 10 else 0.52
    for (y, x), digit in (solution or puzzle.filled).items():
        if digit:
            fill, style = (INK, "bold") if puzzle.givens[y, x] == digit else (PEN, "italic")
            canvas.text(x + 0.5, y + 0.5, digit, size, fill, style=style)
        for candidate in puzzle.candidates[y, x] if puzzle.candidates and not solution else ():
            row, column = divmod(candidate - 1, across)
            place = x + 0.06 + (column + 0.5) * 0.88 / across, y + 0.06 + (row + 0.5) * 0.88 / down
            canvas.text(*place, candidate, (0.8 if side < 10 else 0.66) / max(across, down), PENCIL)
    return canvas


@picture.register
def _kakuro(puzzle: Kakuro, solution: Grid[int] | None) -> Canvas:
    grid = puzzle.cells
    canvas = Canvas(grid.width, grid.height)
    dark = (position for position, cell in grid.items() if cell is not KakuroCell.OPEN)
    canvas.stamp(square(), dark, DARK, "none")
    for (y, x), cell in grid.items():
        if isinstance(cell, Clue):
            canvas.line(x, y, x + 1, y + 1, PAPER)
            for total, (dx, dy) in ((cell.across, (0.71, 0.28)), (cell.down, (0.29, 0.73))):
                if total:
                    canvas.text(x + dx, y + dy, total, 0.33, PAPER, style="bold")
        elif solution and solution[y, x]:
            canvas.text(x + 0.5, y + 0.5, solution[y, x], 0.62, PEN, style="italic")
    canvas.lattice(grid.width, grid.height, FAINT)
    canvas.frame(grid.width, grid.height)
    return canvas


@picture.register
def _sumpuzzle(puzzle: SumPuzzle, solution: Grid[int] | None) -> Canvas:
    longest = max(len(str(equation.total)) for equation in puzzle.across)
    canvas = Canvas(6.2 + 0.4 * longest, 7)
    for (row, column), digit in (solution or puzzle.cells).items():
        canvas.box(2 * column - 0.1, 2 * row - 0.1, 1.2, 1.2, stroke=INK, weight=2.5)
        if digit:
            fill, style = (INK, "bold") if puzzle.cells[row, column] == digit else (PEN, "italic")
            canvas.text(2 * column + 0.5, 2 * row + 0.5, digit, 0.7, fill, style=style)
    for number, (across, down) in enumerate(zip(puzzle.across, puzzle.down, strict=True)):
        middle = 2 * number + 0.5
        for step in range(3):
            signs = [_SIGNS[e.operators[step]] if step < 2 else "=" for e in (across, down)]
            canvas.text(2 * step + 1.5, middle, signs[0])
            canvas.text(middle, 2 * step + 1.5, signs[1])
        totals = [str(equation.total).replace("-", "−") for equation in (across, down)]
        canvas.text(6.05, middle, totals[0], style="bold", anchor="start")
        canvas.text(middle, 6.4, totals[1], style="bold")
    return canvas


@picture.register
def _sokoban(level: Sokoban, solution: None) -> Canvas:
    grid = level.grid
    canvas = Canvas(grid.width, grid.height)

    def holding(symbols: str) -> Iterator[Position]:
        return (position for position, symbol in grid.items() if symbol in symbols)

    inside = flood(
        holding("@+"),
        lambda at: 0 <= at[0] < grid.height and 0 <= at[1] < grid.width and grid[at] != "#",
    )
    canvas.stamp(square(), sorted(inside), "#f6f2e8", "#e2dccb")
    canvas.stamp(square(), holding("#"), "#6b7280", DARK)
    canvas.stamp(ring(0.17), holding("."), "none", RED, 3)
    canvas.stamp(ring(0.42), holding("+"), "none", RED, 3)
    for symbol, fill, edge in (("$", "#e8b35a", DARK_WOOD), ("*", "#8fce8a", "#2d6a2f")):
        canvas.stamp(square(0.12), holding(symbol), fill, edge, 2)
        canvas.stamp("m5 5l26 26m0-26l-26 26", holding(symbol), "none", edge, 1.5)
    canvas.stamp(ring(0.15), holding("*"), PAPER, RED, 3)  # so that it shows without colour too
    canvas.stamp(ring(0.15, 0.3), holding("@+"), PEN, "none")
    canvas.stamp("m10 30v-8q0-5 5-5h6q5 0 5 5v8z", holding("@+"), PEN, "none")
    return canvas


@picture.register
def _scrabbler(game: Scrabbler, solution: None) -> Canvas:
    canvas = Canvas(SIDE, SIDE + 2.7)
    canvas.box(0, 0, SIDE, SIDE, fill="#e9efe6")
    canvas.lattice(SIDE, SIDE, PAPER, 1.5)
    canvas.circle(CENTRE[1] + 0.5, CENTRE[0] + 0.5, 0.2, RED)
    for (y, x), letter in game.board.items():
        if letter != ".":
            _tile(canvas, x, y, letter)
    canvas.frame(SIDE, SIDE)
    for player, name in enumerate(("First", "Second")):
        top = SIDE + 0.45 + 1.2 * player
        canvas.text(0, top + 0.5, name, 0.5, anchor="start")
        for index, tile in enumerate(game.racks[player]):
            _tile(canvas, 2.6 + 1.05 * index, top, tile)
        score = str(game.scores[player]).replace("-", "−")
        canvas.text(SIDE, top + 0.5, score, style="bold", anchor="end")
    return canvas


def _tile(canvas: Canvas, x: float, y: float, letter: str) -> None:
    canvas.box(x + 0.05, y + 0.05, 0.9, 0.9, fill=WOOD, stroke=DARK_WOOD, radius=0.1)
    if letter != "?":
        fill, style = (RED, "italic") if letter.islower() else (INK, "bold")
        canvas.text(x + 0.5, y + 0.5, letter.upper(), 0.58, fill, style=style)


@picture.register
def _bridges(puzzle: Bridges, solution: Sequence[Bridge] | None) -> Canvas:
    width, height = puzzle.cells.width, puzzle.cells.height
    canvas = Canvas(width, height)
    for x in range(width):
        canvas.line(x + 0.5, 0.5, x + 0.5, height - 0.5, "#dcdcdc")
    for y in range(height):
        canvas.line(0.5, y + 0.5, width - 0.5, y + 0.5, "#dcdcdc")
    for (top, left), (bottom, right), number in solution or ():
        for shift in {1: [0.0], 2: [-0.12, 0.12]}.get(number, [-0.2, 0, 0.2]):
            dx, dy = (0.5, 0.5 + shift) if top == bottom else (0.5 + shift, 0.5)
            canvas.line(left + dx, top + dy, right + dx, bottom + dy, PEN, 2.5)
    for (y, x), number in puzzle.islands.items():
        canvas.circle(x + 0.5, y + 0.5, 0.42, PAPER, INK, 2)
        canvas.text(x + 0.5, y + 0.5, number, 0.52, style="bold")
    return canvas


@picture.register
def _shikaku(puzzle: Shikaku, solution: Sequence[Rectangle] | None) -> Canvas:
    width, height = puzzle.cells.width, puzzle.cells.height
    canvas = Canvas(width, height)
    canvas.lattice(width, height, "#c4c4c4")
    for piece in solution or ():
        canvas.box(piece.left, piece.top, piece.width, piece.height, stroke=PEN, weight=3)
    canvas.frame(width, height)
    for (y, x), area in puzzle.clues.items():
        canvas.text(x + 0.5, y + 0.5, area, min(0.56, 1.2 / len(str(area))), style="bold")
    return canvas
