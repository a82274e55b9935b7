"""From a board's rows to a level, for every Sokoban format."""

from collections.abc import Sequence

from pzlgrammar import limits
from pzlgrammar.parsing.faults import Fault, too_wide
from pzlgrammar.puzzles.base import trusted
from pzlgrammar.puzzles.sokoban import SQUARES, Sokoban, cropped
from pzlgrammar.words import character

OTHER_SPELLINGS = "-_pPbB"
SYMBOLS_HINT = "a board has # wall, @ player, $ box, . goal, * box on a goal, + player on a goal"
_USUAL_SPELLING = str.maketrans(OTHER_SPELLINGS, "  @+$*")


def level_of(text: str, at: int | None = None) -> Sokoban:
    """A level of rows that hold only squares, a line each."""
    rows = cropped(text.translate(_USUAL_SPELLING).split("\n"))
    if len(rows) > limits.SIDE or max(map(len, rows)) > limits.SIDE:
        raise too_wide(f"a board of {max(map(len, rows)):,} by {len(rows):,}", at)
    if "#" not in text:
        raise Fault("no-wall", "this board has no wall", at)
    level = trusted(Sokoban, rows=rows)
    if (
        "##" not in text
        and _is_hexoban(rows)
        and any(p.code == "open-board" for p in level.check())
    ):
        message = "this looks like a Hexoban board, whose squares are hexagons"
        raise Fault("hexoban", message, at, "only Sokoban on a square grid can be read")
    return level


def stray_character(row: str, at: int, also_allowed: str = "") -> Fault | None:
    """The fault for the first character of a row that is no square."""
    if not (rest := row.lstrip(SQUARES + OTHER_SPELLINGS + also_allowed)):
        return None
    message = f"found {character(rest[0])} in a board, expected a square"
    return Fault("unexpected-character", message, at + len(row) - len(rest), SYMBOLS_HINT)


def _is_hexoban(rows: Sequence[str]) -> bool:
    """Hexoban leaves every second place empty, offset by one from row to row."""
    places = [(r + c) % 2 for r, row in enumerate(rows) for c, s in enumerate(row) if s != " "]
    return len(rows) > 2 and len(places) > 8 and len(set(places)) == 1
