"""The puzzle objects and the rules of their games. Nothing here knows of text or of Lark."""

from collections.abc import Mapping
from typing import Any

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Puzzle, trusted
from pzlgrammar.puzzles.bridges import Bridges
from pzlgrammar.puzzles.fields import Metadata
from pzlgrammar.puzzles.grid import Grid, Position, flat_grid
from pzlgrammar.puzzles.kakuro import Kakuro
from pzlgrammar.puzzles.scrabbler import Scrabbler
from pzlgrammar.puzzles.shikaku import Shikaku
from pzlgrammar.puzzles.sokoban import Sokoban
from pzlgrammar.puzzles.sudoku import Sudoku
from pzlgrammar.puzzles.sumpuzzle import SumPuzzle
from pzlgrammar.words import listed

GAMES: dict[str, type[Puzzle]] = {
    game.kind: game for game in (Sudoku, Kakuro, SumPuzzle, Sokoban, Scrabbler, Bridges, Shikaku)
}
_OPTIONAL = {"box_width", "box_height", "entries", "candidates"}


def from_dict(data: Mapping[str, Any]) -> Puzzle:
    """Build the puzzle that `to_dict()` described."""
    return described(data, None)


def described(data: Mapping[str, Any], line: int | None) -> Puzzle:
    kind = data.get("kind") if isinstance(data, Mapping) else None
    if not isinstance(kind, str) or kind not in GAMES:
        raise PuzzleError(f"a puzzle is an object whose 'kind' is {listed(GAMES, 'or')}")
    game = GAMES[kind]
    fields.record(f"a {kind} puzzle", data, set(game._compared) - _OPTIONAL, field_names(game))
    return game(**{name: value for name, value in data.items() if name != "kind"}, line=line)


def field_names(game: type[Puzzle]) -> set[str]:
    """The keys that `to_dict()` can give."""
    return {*game._compared, *game._not_compared, "kind", "title", "metadata"}
