"""Sokoban: push every box onto a goal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid, Position, flat_grid
from pzlgrammar.puzzles.moves import IllegalMove, Warehouse
from pzlgrammar.puzzles.regions import flood, neighbours
from pzlgrammar.words import cell_name, count, quoted

SQUARES = "#@+$*. "
# Besides steps and pushes, saved games mark jumps, changes of player and the current move.
MOVES = "udlrUDLR[]{}*"


class Solution(NamedTuple):
    """A solution or saved game: `udlr` are steps, `UDLR` pushes."""

    moves: str
    title: str | None = None
    metadata: Mapping[str, str] = fields.NO_METADATA


class Sokoban(Puzzle):
    """A level. Its rows are ragged, without their common indent or trailing floor."""

    kind = "sokoban"
    _compared = ("rows",)
    _not_compared = ("solutions",)
    _extras = ("title", "solutions")
    _rules: ClassVar = {
        "player-count": "There is not exactly one player.",
        "no-box": "There is no box.",
        "boxes-and-goals-differ": "Boxes and goals differ in number.",
        "open-board": "The player can walk off the board.",
        "illegal-move": "A solution has a move that cannot be made.",
        "wrong-solution": "Moves that are called a solution leave a box off its goal.",
    }

    rows: tuple[str, ...]
    solutions: tuple[Solution, ...] = ()

    def __init__(
        self,
        rows: Iterable[Iterable[str]],
        *,
        solutions: Iterable[Solution | Mapping[str, Any]] = (),
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        board = cropped(fields.lines("rows", rows, SQUARES))
        if not any("#" in row for row in board):
            raise PuzzleError("a Sokoban board needs at least one wall")
        fields.within_side_limit(len(board), max(map(len, board)))
        kept = tuple(map(_solution, fields.sequence("solutions", solutions)))
        super().__init__(title, metadata, line, rows=board, solutions=kept)

    @property
    def grid(self) -> Grid[str]:
        """The rows, filled out with floor to a rectangle."""
        width = max(map(len, self.rows))
        return flat_grid("".join(row.ljust(width) for row in self.rows), width)

    @property
    def walls(self) -> frozenset[Position]:
        return self._holding("#")

    @property
    def boxes(self) -> frozenset[Position]:
        return self._holding("$*")

    @property
    def goals(self) -> frozenset[Position]:
        return self._holding(".*+")

    @property
    def player(self) -> Position | None:
        """Where the player stands, or None unless there is exactly one."""
        players = self._holding("@+")
        return min(players) if len(players) == 1 else None

    @property
    def is_solved(self) -> bool:
        """Whether every box is on a goal."""
        return not self._holding("$")

    def replay(self, moves: str | Solution) -> "Sokoban":
        """The level after these moves, with no solutions. Case, spaces and `*` mean nothing."""
        if (player := self.player) is None:
            raise PuzzleError("moves can be replayed only with exactly one player")
        steps = moves.moves if isinstance(moves, Solution) else fields.text("moves", moves)
        warehouse = Warehouse(self.grid, player)
        return self.replace(rows=warehouse.rows(warehouse.after(steps)), solutions=())

    def _holding(self, symbols: str) -> frozenset[Position]:
        return frozenset(
            (row, column)
            for row, squares in enumerate(self.rows)
            for column, square in enumerate(squares)
            if square in symbols
        )

    def _plain_fields(self) -> dict[str, Any]:
        solutions = [s._asdict() | {"metadata": dict(s.metadata)} for s in self.solutions]
        return {"rows": list(self.rows), "solutions": solutions}

    def _problems(self) -> Iterator[Problem]:
        players, boxes, goals = self._holding("@+"), self.boxes, self.goals
        if len(players) != 1:
            message = f"the level has {count(len(players), 'player')}; it needs exactly one"
            yield Problem("player-count", message, tuple(sorted(players)))
        if not boxes:
            yield Problem("no-box", "the level has no box")
        if len(boxes) != len(goals):
            message = f"the level has {count(len(boxes), 'box', 'boxes')}"
            message += f" and {count(len(goals), 'goal')}"
            yield Problem("boxes-and-goals-differ", message, tuple(sorted(boxes | goals)))
        if way_out := self._way_out(players):
            message = f"the player can walk off the board at {cell_name(way_out)}"
            yield Problem("open-board", message, (way_out,))

    def _solution_problems(self) -> Iterator[Problem]:
        if not self.solutions or (player := self.player) is None:
            return
        warehouse = Warehouse(self.grid, player)
        for number, (moves, title, _) in enumerate(self.solutions, 1):
            if not set(moves).isdisjoint("[]{}"):  # jumps and changes of player are not judged
                continue
            name = quoted(title) if title else f"solution {number}"
            try:
                ending = warehouse.after(moves)
            except IllegalMove as error:
                yield Problem("illegal-move", f"in {name}, {error}", (error.cell,))
                continue
            if "solution" in (title or "").lower() and (box := warehouse.box_off_its_goal(ending)):
                message = f"{name} leaves a box at {cell_name(box)}, which is no goal"
                yield Problem("wrong-solution", message, (box,))

    def _answer_problems(self, moves: str) -> Iterator[Problem]:
        """Unlike a stored game, an answer must solve the level, and only by steps and pushes."""
        if (player := self.player) is None:
            yield next(self._problems())
            return
        warehouse = Warehouse(self.grid, player)
        try:
            if box := warehouse.box_off_its_goal(warehouse.after(moves)):
                message = f"the moves leave a box at {cell_name(box)}, which is no goal"
                yield Problem("wrong-solution", message, (box,))
        except IllegalMove as error:
            yield Problem("illegal-move", str(error), (error.cell,))

    def _way_out(self, players: Iterable[Position]) -> Position | None:
        squares = dict(self.grid.items())
        rim = {at for at in squares if any(near not in squares for near in neighbours(at))}
        barred = set("#*")
        outside = flood(
            (at for at in rim if squares[at] not in barred),
            lambda at: squares.get(at, "#") not in barred,
        )

        def may_enter(position: Position) -> bool:
            if squares.get(position) == "*":  # some authors build the outer wall from these
                return position not in rim and outside.isdisjoint(neighbours(position))
            return squares.get(position, "#") != "#"

        return min(flood(players, may_enter) & rim, default=None)


def cropped(rows: Sequence[str]) -> tuple[str, ...]:
    """Drop the floor around a board that says nothing: indent, row ends and empty outer rows."""
    rows = "\n".join([row.rstrip(" ") for row in rows]).strip("\n").split("\n")
    indent = min([len(row) - len(row.lstrip(" ")) for row in rows if row], default=0)
    return tuple([row[indent:] for row in rows] if indent else rows)


def _solution(value: object) -> Solution:
    if isinstance(value, Solution):
        value = value._asdict()
    parts = fields.record("a solution", value, {"moves"}, {"title", "metadata"})
    return Solution(
        fields.text("moves", parts["moves"], MOVES),
        fields.title(parts.get("title")),
        fields.metadata(parts.get("metadata")),
    )
