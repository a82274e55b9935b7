"""One blank line more cuts a board in two, and one less joins two boards."""

from pzlgrammar.engine import Fault
from pzlgrammar.formats.sokoban.boards import Board, Rows, is_broken, players_in
from pzlgrammar.puzzles import Sokoban, trusted
from pzlgrammar.puzzles.regions import flood
from pzlgrammar.puzzles.sokoban import cropped

_CODE = "board-parts"
_HINT = "a board has no blank line inside it, and an ornament needs ; before each line"
_FEWEST_ROWS_OF_A_ROOM = 3


def cut_in_two() -> Fault:
    return Fault(_CODE, "this board and the one above it are two parts of one", hint=_HINT)


def scrap() -> Fault:
    message = "these walls enclose nothing, so they are an ornament or part of a board"
    return Fault(_CODE, message, hint=_HINT)


def are_halves(above: Board, below: Board) -> bool:
    """Whether neither is a closed room with one player, and both together are."""
    if players_in(above.rows) + players_in(below.rows) != 1:
        return False
    joined = cropped(above.text.splitlines() + below.text.splitlines())
    return is_broken(above.rows) and is_broken(below.rows) and not is_broken(joined)


def is_a_scrap(rows: Rows) -> bool:
    """Whether it has no player, and every square can be reached from outside."""
    if players_in(rows):
        return False
    squares = {at for at, square in _squares(rows).items() if square != "#"}
    height, width = len(rows), max(map(len, rows))
    rim = (at for at in squares if at[0] in (0, height - 1) or at[1] in (0, width - 1))
    return flood(rim, squares.__contains__) >= squares


def is_an_ornament(rows: Rows) -> bool:
    """Such as a line of # signs between the levels."""
    return len(rows) < _FEWEST_ROWS_OF_A_ROOM and not players_in(rows)


def joined_boards(rows: Rows) -> Fault | None:
    if players_in(rows) < 2:
        return None
    squares = _squares(rows)
    first, *_, last = (at for at, square in squares.items() if square in "@+")
    lowest_row, _ = max(flood([first], lambda at: squares.get(at, "#") != "#"))
    if last[0] - lowest_row < _FEWEST_ROWS_OF_A_ROOM:
        return None
    message = "this board seems to be two: its players stand in rooms one above the other"
    return Fault(_CODE, message, hint="put a blank line between two boards")


def _squares(rows: Rows) -> dict[tuple[int, int], str]:
    return dict(trusted(Sokoban, rows=rows).grid.items())
