"""Draws each game in text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from typing import NamedTuple

from pzlgrammar.puzzles import Bridges, Puzzle, Shikaku, Sokoban, Sudoku, SumPuzzle
from pzlgrammar.puzzles.kakuro import Clue, Kakuro, KakuroCell
from pzlgrammar.puzzles.scrabbler import CENTRE, Scrabbler
from pzlgrammar.words import printable

_COLOURS = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}
_FRAME = "┌┬┐├┼┤└┴┘─│·╲░×÷★"
_TO_ASCII = str.maketrans(_FRAME, "+++++++++-|.\\#x/*")
#: Every character that a drawing may use beyond ASCII.
UNICODE_SAMPLE = _FRAME + "█"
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


class Style(NamedTuple):
    """What the terminal can do."""

    unicode: bool = False
    colour: bool = False

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self.colour and colour else text


PLAIN = Style()


def draw(puzzle: Puzzle, style: Style = PLAIN) -> str:
    """The title, if there is one, and the drawing. Without `unicode` the drawing is ASCII."""
    drawing = "\n".join(line.rstrip() for line in _lines(puzzle, style))
    if not style.unicode:
        drawing = drawing.translate(_TO_ASCII)
    if not puzzle.title:
        return drawing
    return f"{style.paint(printable(puzzle.title), 'bold')}\n{drawing}"


@singledispatch
def _lines(puzzle: Puzzle, style: Style) -> Iterator[str]:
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


@_lines.register
def _sudoku(puzzle: Sudoku, style: Style) -> Iterator[str]:
    side = puzzle.givens.width

    def cell(row: int, column: int) -> tuple[str, str]:
        if given := puzzle.givens[row, column]:
            return f" {given} ", "bold"
        if puzzle.entries and (entry := puzzle.entries[row, column]):
            return f"({entry})", "cyan"
        if puzzle.candidates and (group := puzzle.candidates[row, column]):
            return " {" + ("," * (side > 9)).join(map(str, group)) + "} ", "yellow"
        return " · ", "dim"

    cells = [[cell(row, column) for column in range(side)] for row in range(side)]
    least = len(str(side)) + 2
    widths = [max(least, *(len(row[column][0]) for row in cells)) for column in range(side)]
    fit = str.center if puzzle.candidates else str.rjust
    rows = [
        _chunks(
            [style.paint(fit(t, w), c) for (t, c), w in zip(row, widths, strict=True)],
            puzzle.box_width,
        )
        for row in cells
    ]
    bands = (rows[start : start + puzzle.box_height] for start in range(0, side, puzzle.box_height))
    boxes = [
        sum(widths[start : start + puzzle.box_width]) for start in range(0, side, puzzle.box_width)
    ]
    yield from _boxed(bands, boxes, style)
    keys = {"(1) the player's entry": puzzle.entries, "{12} candidates": puzzle.candidates}
    if legend := "   ".join(key for key, layer in keys.items() if layer):
        yield style.paint(legend, "dim")


@_lines.register
def _kakuro(puzzle: Kakuro, style: Style) -> Iterator[str]:
    def halves(cell: Clue | KakuroCell) -> tuple[str, str]:
        if not isinstance(cell, Clue):
            half = "     " if cell is KakuroCell.OPEN else style.paint("░░░░░", "dim")
            return half, half
        across, down = (style.paint(f"{s or '':>2}", "yellow") for s in (cell.across, cell.down))
        return f" ╲ {across}", f"{down} ╲ "

    bands = (zip(*map(halves, row), strict=True) for row in puzzle.cells)
    return _boxed(bands, [5] * puzzle.cells.width, style)


@_lines.register
def _sumpuzzle(puzzle: SumPuzzle, style: Style) -> Iterator[str]:
    signs = str.maketrans("x/", "×÷")

    def columns(texts: Iterable[object]) -> str:
        return " ".join(str(text).translate(signs).center(7) for text in texts)[1:]

    for row, (digits, across) in enumerate(zip(puzzle.cells, puzzle.across, strict=True)):
        first, second, third = (f"│ {style.paint(str(d or ' '), 'bold')} │" for d in digits)
        left, right = (operator.translate(signs) for operator in across.operators)
        yield "   ".join(["┌───┐"] * 3)
        total = style.paint(str(across.total), "yellow")
        yield f"{first} {left} {second} {right} {third} = {total}"
        yield "   ".join(["└───┘"] * 3)
        yield columns(down.operators[row] if row < 2 else "=" for down in puzzle.down)
    yield style.paint(columns(down.total for down in puzzle.down), "yellow")


@_lines.register
def _sokoban(level: Sokoban, style: Style) -> Iterator[str]:
    # Players know the file's own symbols, so ASCII keeps them.
    looks = {
        symbol: style.paint(wide if style.unicode else symbol, colour)
        for symbol, (wide, colour) in _SQUARES.items()
    }
    yield from ("".join(looks[symbol] for symbol in row) for row in level.rows)
    names = {"@": "player", "+": "player on a goal", "$": "box", "*": "box on a goal", ".": "goal"}
    used = "".join(level.rows)
    if style.unicode:
        yield "  ".join(
            f"{looks[symbol]} {name}" for symbol, name in names.items() if symbol in used
        )


@_lines.register
def _scrabbler(game: Scrabbler, style: Style) -> Iterator[str]:
    def square(position: tuple[int, int]) -> str:
        if (letter := game.board[position]) == ".":
            return style.paint("★" if position == CENTRE else "·", "dim")
        return style.paint(letter, "cyan" if letter.islower() else "yellow")

    rows = [[f" {' '.join(square((row, c)) for c in range(15))} "] for row in range(15)]
    yield "     " + " ".join("ABCDEFGHIJKLMNO")
    for number, line in enumerate(_boxed([rows], [31], style)):
        yield f"{number if 1 <= number <= 15 else '':>2} {line}"
    for name, rack, score in zip(("first", "second"), game.racks, game.scores, strict=True):
        tiles = style.paint("".join(f"[{tile}]" for tile in rack).ljust(21), "yellow")
        yield f"   {name:<7}{tiles} {score:>4}"


@_lines.register
def _bridges(puzzle: Bridges, style: Style) -> Iterator[str]:
    for row in puzzle.cells:
        yield " ".join(
            style.paint(f"({n})", "yellow") if n else style.paint(" · ", "dim") for n in row
        )


@_lines.register
def _shikaku(puzzle: Shikaku, style: Style) -> Iterator[str]:
    width = len(str(max(puzzle.cells.flat))) + 1
    rows = (
        ["".join(style.paint(f"{n or '·':>{width}}", "yellow" if n else "dim") for n in row) + " "]
        for row in puzzle.cells
    )
    return _boxed([rows], [width * puzzle.cells.width + 1], style)
