"""Making a Sokoban player's moves."""

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles.grid import Grid, Position
from pzlgrammar.words import cell_name, quoted

_OUTSIDE = "~"
_EMPTIED = str.maketrans("$@*+", "  ..")


class IllegalMove(PuzzleError):
    #: Where the player stands, unable to make it.
    cell: Position


def replayed(board: Grid[str], player: Position, moves: str) -> list[str]:
    """The board's rows after the moves."""
    width = board.width + 1  # each row ends outside, and so do the rows above and below
    squares = _OUTSIDE * width + _OUTSIDE.join(map("".join, board)) + _OUTSIDE * (width + 1)
    ground = list(squares.translate(_EMPTIED))
    boxes = {index for index, square in enumerate(squares) if square in "$*"}
    steps = dict(zip("udlrUDLR", (-width, width, -1, 1) * 2, strict=True))
    at = (player[0] + 1) * width + player[1]
    for number, move in enumerate("".join(moves.replace("*", "").split()), 1):
        step = steps.get(move, 0)
        pushes = at + step in boxes
        target = at + step + step * pushes
        if not step or target in boxes or ground[target] not in " .":
            cell = divmod(at - width, width)
            way = {"#": "into a wall", _OUTSIDE: "off the board"}.get(
                ground[target], "into another"
            )
            why = f"{'pushes a box' if pushes else 'walks'} {way}" if step else "is no step"
            error = IllegalMove(f"move {number:,} ({quoted(move)} from {cell_name(cell)}) {why}")
            error.cell = cell
            raise error
        at += step
        if pushes:
            boxes ^= {at, target}
    for index in boxes:
        ground[index] = "*" if ground[index] == "." else "$"
    ground[at] = "+" if ground[at] == "." else "@"
    return "".join(ground).strip(_OUTSIDE).split(_OUTSIDE)
