"""Draws each game in lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch

from pzlgrammar.drawing.style import Style
from pzlgrammar.puzzles import Bridges, Position, Puzzle, Shikaku, Sokoban, Sudoku, SumPuzzle
from pzlgrammar.puzzles.kakuro import Clue, Kakuro, KakuroCell
from pzlgrammar.puzzles.scrabbler import CENTRE, Scrabbler

SYMBOLS = "┌┬┐├┼┤└┴┘─│·╲░×÷★═║"
TO_ASCII = str.maketrans(SYMBOLS, "+++++++++-|.\\#x/*=H")
# By the walls that meet in a corner: 1 above it, 2 to its right, 4 below it and 8 to its left.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
# For each Sokoban square: its two characters, and its colour.
_SQUARES = {
    "#": ("██", "dim"),
    "@": ("@@", "cyan"),
    "+": ("@·", "cyan"),
    "$": ("[]", "yellow"),
    "*": ("**", "green"),
    ".": ("··", "red"),
    " ": ("  ", ""),
}


@singledispatch
def lines(puzzle: Puzzle, style: Style) -> Iterator[str]:
    raise NotImplementedError(puzzle.kind)


def _boxed(
    bands: Iterable[Iterable[Sequence[str]]], widths: list[int], style: Style
) -> Iterator[str]:
    """Frame bands of lines, each line cut into pieces of these widths."""

    def rule(left: str, middle: str, right: str) -> str:
        return style.paint(left + middle.join("─" * width for width in widths) + right, "dim")

    bar = style.paint("│", "dim")
    for number, band in enumerate(bands):
        yield rule(*"├┼┤") if number else rule(*"┌┬┐")
        yield from (bar + bar.join(pieces) + bar for pieces in band)
    yield rule(*"└┴┘")


def _chunks(items: Sequence[str], size: int) -> list[str]:
    return ["".join(items[start : start + size]) for start in range(0, len(items), size)]


@lines.register
def _sudoku(puzzle: Sudoku, style: Style) -> Iterator[str]:
    side, solution = puzzle.givens.width, style.solution_of(puzzle)
    entries, candidates = (None, None) if solution else (puzzle.entries, puzzle.candidates)

    def cell(row: int, column: int) -> tuple[str, str]:
        if digit := (solution or puzzle.givens)[row, column]:
            return f" {digit} ", "bold" if digit == puzzle.givens[row, column] else "cyan"
        if entries and (entry := entries[row, column]):
            return f"({entry})", "cyan"
        if candidates and (group := candidates[row, column]):
            return " {" + ("," if side > 9 else "").join(map(str, group)) + "} ", "yellow"
        return " · ", "dim"

    cells = [[cell(row, column) for column in range(side)] for row in range(side)]
    least = len(str(side)) + 2
    widths = [max(least, *(len(row[column][0]) for row in cells)) for column in range(side)]
    fit = str.center if candidates else str.rjust
    painted = [
        [style.cell((r, c), fit(text, widths[c]), colour) for c, (text, colour) in enumerate(row)]
        for r, row in enumerate(cells)
    ]
    rows = [_chunks(row, puzzle.box_width) for row in painted]
    bands = (rows[start : start + puzzle.box_height] for start in range(0, side, puzzle.box_height))
    boxes = [
        sum(widths[start : start + puzzle.box_width]) for start in range(0, side, puzzle.box_width)
    ]
    yield from _boxed(bands, boxes, style)
    keys = {"(1) the player's entry": entries, "{12} candidates": candidates}
    if legend := "   ".join(key for key, layer in keys.items() if layer):
        yield style.paint(legend, "dim")


@lines.register
def _kakuro(puzzle: Kakuro, style: Style) -> Iterator[str]:
    solution = style.solution_of(puzzle)

    def halves(at: Position, cell: Clue | KakuroCell) -> tuple[str, str]:
        if cell is KakuroCell.OPEN:
            return style.cell(at, f"{(solution and solution[at]) or '':^5}", "cyan"), " " * 5
        if not isinstance(cell, Clue):
            return style.cell(at, "░" * 5, "dim"), style.paint("░" * 5, "dim")
        across, down = (style.paint(f"{s or '':>2}", "yellow") for s in (cell.across, cell.down))
        return f" ╲ {across}", f"{down} ╲{style.cell(at, ' ')}"

    bands = (
        zip(*(halves((r, c), cell) for c, cell in enumerate(row)), strict=True)
        for r, row in enumerate(puzzle.cells)
    )
    return _boxed(bands, [5] * puzzle.cells.width, style)


@lines.register
def _sumpuzzle(puzzle: SumPuzzle, style: Style) -> Iterator[str]:
    signs = str.maketrans("x/", "×÷")

    def columns(texts: Iterable[object]) -> str:
        return " ".join(str(text).translate(signs).center(7) for text in texts)[1:]

    def box(at: Position) -> str:
        digit = (style.solution_of(puzzle) or puzzle.cells)[at]
        colour = "bold" if digit == puzzle.cells[at] else "cyan"
        return f"│ {style.paint(str(digit or ' '), colour)}{style.cell(at, ' ')}│"

    for row, across in enumerate(puzzle.across):
        first, second, third = map(box, across.cells)
        left, right = (operator.translate(signs) for operator in across.operators)
        yield "   ".join(["┌───┐"] * 3)
        total = style.paint(str(across.total), "yellow")
        yield f"{first} {left} {second} {right} {third} = {total}"
        yield "   ".join(["└───┘"] * 3)
        yield columns(down.operators[row] if row < 2 else "=" for down in puzzle.down)
    yield style.paint(columns(down.total for down in puzzle.down), "yellow")


@lines.register
def _sokoban(level: Sokoban, style: Style) -> Iterator[str]:
    # Players know the file's own symbols, so ASCII keeps them.
    wide = {
        s: w if style.unicode else s + (" " if style.marked else "")
        for s, (w, _) in _SQUARES.items()
    }
    looks = {symbol: style.paint(wide[symbol], colour) for symbol, (_, colour) in _SQUARES.items()}
    for r, row in enumerate(level.grid if style.marked else level.rows):
        yield "".join(style.cell((r, c), wide[s], _SQUARES[s][1]) for c, s in enumerate(row))
    names = {"@": "player", "+": "player on a goal", "$": "box", "*": "box on a goal", ".": "goal"}
    used = "".join(level.rows)
    if style.unicode:
        yield "  ".join(
            f"{looks[symbol]} {name}" for symbol, name in names.items() if symbol in used
        )


@lines.register
def _scrabbler(game: Scrabbler, style: Style) -> Iterator[str]:
    def square(at: Position) -> str:
        if (letter := game.board[at]) == ".":
            text = style.paint("★" if at == CENTRE else "·", "dim")
        else:
            text = style.paint(letter, "cyan" if letter.islower() else "yellow")
        return text + style.cell(at, " ")

    rows = [[" " + "".join(square((row, c)) for c in range(15))] for row in range(15)]
    yield "     " + " ".join("ABCDEFGHIJKLMNO")
    for number, line in enumerate(_boxed([rows], [31], style)):
        yield f"{number if 1 <= number <= 15 else '':>2} {line}"
    for name, rack, score in zip(("first", "second"), game.racks, game.scores, strict=True):
        tiles = style.paint("".join(f"[{tile}]" for tile in rack).ljust(21), "yellow")
        yield f"   {name:<7}{tiles} {score:>4}"


@lines.register
def _bridges(puzzle: Bridges, style: Style) -> Iterator[str]:
    """With a solution, a line between two rows gives the bridges down their room."""
    solution, spans = style.solution_of(puzzle), dict[tuple[int, int], str]()
    for (top, left), (bottom, right), number in solution or ():  # in half cells
        if top == bottom:
            spans |= {(2 * top, x): "─═"[number > 1] for x in range(2 * left + 1, 2 * right)}
        elif left == right:
            spans |= {(y, 2 * left): "│║"[number > 1] for y in range(2 * top + 1, 2 * bottom)}

    def point(y: int, x: int) -> str:
        at, span = (y // 2, x // 2), spans.get((y, x), "")
        if x % 2:
            return (
                style.paint(span, "cyan")
                if y % 2
                else style.cell(at, span or " ", "cyan" if span else "")
            )
        if not y % 2 and puzzle.cells[at]:
            return style.paint(f"({puzzle.cells[at]})", "yellow")
        if span:
            return style.paint(span * 3 if span in "─═" else f" {span} ", "cyan")
        return "   " if y % 2 else style.paint(" · ", "dim")

    for y in range(0, 2 * puzzle.cells.height - 1, 2 if solution is None else 1):
        yield "".join(point(y, x) or " " for x in range(2 * puzzle.cells.width))


@lines.register
def _shikaku(puzzle: Shikaku, style: Style) -> Iterator[str]:
    grid, digits = puzzle.cells, len(str(max(puzzle.cells.flat)))

    def cell(at: Position) -> str:
        text = style.paint(f"{grid[at] or '·':>{digits}}", "yellow" if grid[at] else "dim")
        return text + style.cell(at, " ")

    cells = [[cell((row, column)) for column in range(grid.width)] for row in range(grid.height)]
    if (solution := style.solution_of(puzzle)) is None:
        rows = ([" " + "".join(row)] for row in cells)
        return _boxed([rows], [(digits + 1) * grid.width + 1], style)
    owners = dict.fromkeys((at for at, _ in grid.items()), -1)
    owners |= {at: n for n, piece in enumerate(solution[: len(owners)]) for at in piece.cells}
    return _walled(cells, digits + 2, owners, style)


def _walled(
    cells: list[list[str]], width: int, owners: dict[Position, int], style: Style
) -> Iterator[str]:
    """Cells with a wall wherever two neighbours have different owners."""

    def above(row: int, column: int) -> bool:
        return owners.get((row - 1, column)) != owners.get((row, column))

    def before(row: int, column: int) -> bool:
        return owners.get((row, column - 1)) != owners.get((row, column))

    for r, row in enumerate([*cells, []]):
        rule = (
            _CORNERS[before(r - 1, c) + 2 * above(r, c) + 4 * before(r, c) + 8 * above(r, c - 1)]
            + " ─"[above(r, c)] * width
            for c in range(len(cells[0]) + 1)
        )
        yield style.paint("".join(rule).rstrip(), "cyan")
        if row:
            bar = style.paint("│", "cyan")
            yield (
                "".join(f"{bar if before(r, c) else ' '} {text}" for c, text in enumerate(row))
                + bar
            )
