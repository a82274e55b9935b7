"""Making a Sokoban player's moves."""

from typing import NamedTuple

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name, quoted

_OUTSIDE = "~"
_EMPTIED = str.maketrans("$@*+", "  ..")
_OBSTACLES = {"#": "into a wall", _OUTSIDE: "off the board"}


class IllegalMove(PuzzleError):
    #: Where the player stands, unable to make it.
    cell: Position


class Ending(NamedTuple):
    """Where some moves leave the player, and the squares that have gained or lost a box."""

    player: int
    changed: set[int]


class Warehouse:
    """A level, laid out once, so that each of its solutions costs only its own moves.

    A square is its index in one long row of all the rows.
    """

    def __init__(self, board: Grid[str], player: Position) -> None:
        self._width = width = board.width + 1  # each row ends outside
        squares = _OUTSIDE * width + _OUTSIDE.join(map("".join, board)) + _OUTSIDE * (width + 1)
        self._ground = squares.translate(_EMPTIED)
        self._boxes = {index for index, square in enumerate(squares) if square in "$*"}
        self._off_goal = [index for index, square in enumerate(squares) if square == "$"]
        self._steps = dict(zip("udlrUDLR", (-width, width, -1, 1) * 2, strict=True))
        self._player = (player[0] + 1) * width + player[1]

    def after(self, moves: str) -> Ending:
        at, changed = self._player, set[int]()

        def has_box(square: int) -> bool:
            return (square in self._boxes) != (square in changed)

        for number, move in enumerate("".join(moves.replace("*", "").split()), 1):
            if not (step := self._steps.get(move, 0)):
                raise self._illegal(number, move, at, "is no step")
            pushes = has_box(at + step)
            target = at + 2 * step if pushes else at + step
            if has_box(target) or self._ground[target] not in " .":
                way = _OBSTACLES.get(self._ground[target], "into another")
                raise self._illegal(
                    number, move, at, f"{'pushes a box' if pushes else 'walks'} {way}"
                )
            at += step
            if pushes:
                changed ^= {at, target}
        return Ending(at, changed)

    def box_off_its_goal(self, ending: Ending) -> Position | None:
        unmoved = (square for square in self._off_goal if square not in ending.changed)
        moved = (
            s for s in sorted(ending.changed) if s not in self._boxes and self._ground[s] != "."
        )
        square = next(unmoved, None) or next(moved, None)
        return None if square is None else self._position(square)

    def rows(self, ending: Ending) -> list[str]:
        squares = list(self._ground)
        for index in self._boxes ^ ending.changed:
            squares[index] = "*" if squares[index] == "." else "$"
        squares[ending.player] = "+" if squares[ending.player] == "." else "@"
        return "".join(squares).strip(_OUTSIDE).split(_OUTSIDE)

    def _position(self, square: int) -> Position:
        return divmod(square - self._width, self._width)

    def _illegal(self, number: int, move: str, at: int, why: str) -> IllegalMove:
        cell = self._position(at)
        error = IllegalMove(f"move {number:,} ({quoted(move)} from {cell_name(cell)}) {why}")
        error.cell = cell
        return error
