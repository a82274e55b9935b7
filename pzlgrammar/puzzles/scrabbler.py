"""Scrabbler: a word game in progress."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from pzlgrammar.errors import PuzzleError
from pzlgrammar.puzzles import fields
from pzlgrammar.puzzles.base import Problem, Puzzle
from pzlgrammar.puzzles.grid import Grid
from pzlgrammar.puzzles.regions import flood
from pzlgrammar.words import cell_name

SIDE = 15
RACK_SIZE = 7
CENTRE = (7, 7)
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TILES_BY_COUNT = {12: "E", 9: "AI", 8: "O", 6: "NRT", 4: "DLSU", 3: "G", 2: "BCFHMPVWY?"}
_ENGLISH_SET = dict.fromkeys("JKQXZ", 1) | {
    tile: number for number, tiles in _TILES_BY_COUNT.items() for tile in tiles
}
# How the names of the English word lists start, such as CSW21 and NWL2023.
_ENGLISH_LEXICONS = tuple(
    "csw collins sowpods osw nwl nswl twl owl otcwl ospd wow cel ecwl enable english".split()
)


class Scrabbler(Puzzle):
    """A saved game. On the board `.` is empty and lower case a blank; in a rack `?` is one."""

    kind = "scrabbler"
    _compared = ("board", "racks", "scores")
    _rules: ClassVar = {
        "too-many-tiles": "There are more of a tile than the English set of 100 has.",
        "centre-empty": "The tiles miss the centre square.",
        "tiles-apart": "The tiles are not all connected.",
    }

    board: Grid[str]
    racks: tuple[str, str]
    scores: tuple[int, int]

    def __init__(
        self,
        board: Iterable[Iterable[str]],
        racks: Iterable[str],
        scores: Iterable[int],
        *,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        line: int | None = None,
    ) -> None:
        squares = Grid(fields.lines("board", board, "." + _LETTERS + _LETTERS.lower()))
        fields.square("board", squares, SIDE)
        held = [
            fields.text("a rack", r, _LETTERS + "?") for r in fields.sequence("racks", racks, 2)
        ]
        if any(len(rack) > RACK_SIZE for rack in held):
            raise PuzzleError(f"a rack holds at most {RACK_SIZE} tiles")
        points = [fields.integer("a score", s) for s in fields.sequence("scores", scores, 2)]
        super().__init__(
            title, metadata, line, board=squares, racks=tuple(held), scores=tuple(points)
        )

    def _plain_fields(self) -> dict[str, Any]:
        return {"board": list(self.board), "racks": list(self.racks), "scores": list(self.scores)}

    def _has_english_tiles(self) -> bool:
        """The notes may name another set of tiles, or a lexicon of another language."""
        notes = {key: text.strip().lower() for key, text in self.metadata.items()}
        if "ld" in notes:
            return notes["ld"] == "english"
        lexicon = notes.get("lex") or notes.get("lexicon")
        return not lexicon or lexicon.startswith(_ENGLISH_LEXICONS)

    def _problems(self) -> Iterator[Problem]:
        played = {
            position: "?" if letter.islower() else letter
            for position, letter in self.board.items()
            if letter != "."
        }
        is_english = self._has_english_tiles()
        for tile, number in sorted(Counter([*played.values(), *"".join(self.racks)]).items()):
            if is_english and number > (most := _ENGLISH_SET.get(tile, 0)):
                name = "blank" if tile == "?" else tile
                cells = tuple(position for position in played if played[position] == tile)
                message = f"there are {number} {name} tiles; the English set has {most}"
                yield Problem("too-many-tiles", message, cells)
        if not played:
            return
        if CENTRE not in played:
            yield Problem("centre-empty", "no tile is on the centre square", (CENTRE,))
        joined = flood([CENTRE if CENTRE in played else min(played)], played.__contains__)
        if apart := tuple(sorted(played.keys() - joined)):
            message = f"the tile at {cell_name(apart[0])} is not connected to the others"
            yield Problem("tiles-apart", message, apart)
