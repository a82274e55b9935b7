"""From lines of squares to a level's rows, for every Sokoban format."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Fault, FromGrammar, Grammars
from pzlgrammar.formats.sokoban.symbols import NO_WALL, PLAIN_SQUARE
from pzlgrammar.puzzles import trusted
from pzlgrammar.puzzles.sokoban import Sokoban, cropped

ERRORS = {"no-wall": "A board has no wall.", "hexoban": "A board is for Hexoban."}
SYMBOLS_HINT = "a board has # wall, @ player, $ box, . goal, * box on a goal, + player on a goal"
EDGE_MESSAGE = "a row starts and ends with a wall, or with a box on a goal"
Rows = tuple[str, ...]

_HEADING = re.compile(r"#+ [^#]*\w[^#]*(?: #+)?")
_WALLS = FromGrammar("xsb", "[<WALL>]")
_PLAIN_ROW = FromGrammar("xsb", rf"[{PLAIN_SQUARE}\t]+")
_ROW = FromGrammar(
    "xsb",
    rf"[<WALL>][{NO_WALL}]*+[<WALL>][{PLAIN_SQUARE}]*[<WALL>]|[<WALL>][{NO_WALL}]++[<WALL>]"
    rf"|^[{NO_WALL}(|0-9]++[<WALL>][{PLAIN_SQUARE}<PACKING>]*(?<![0-9)])$",
)


class Board(NamedTuple):
    rows: Rows
    #: The squares with their indent, which says how they stand to those of a neighbour.
    text: str
    #: How many lines into its record it starts.
    offset: int = 0


def board_of(text: str, at: int = 0) -> Rows:
    """Rows that hold only squares, a line each."""
    rows = cropped(text.split("\n"))
    if len(rows) > limits.SIDE or max(map(len, rows)) > limits.SIDE:
        raise Fault.too_wide(f"a board of {max(map(len, rows)):,} by {len(rows):,}", at)
    if "#" not in text:
        raise Fault("no-wall", "this board has no wall", at)
    if "##" not in text and _is_hexoban(rows) and "open-board" in problems_of(rows):
        message = "this looks like a Hexoban board, whose squares are hexagons"
        raise Fault("hexoban", message, at, "only Sokoban on a square grid can be read")
    return rows


def problems_of(rows: Rows) -> set[str]:
    return {problem.code for problem in trusted(Sokoban, rows=rows).check()}


def is_broken(rows: Rows) -> bool:
    """Whether it is no closed room with one player, as a board that has lost a row is not."""
    return not problems_of(rows).isdisjoint({"open-board", "player-count"})


def players_in(rows: Rows) -> int:
    squares = "".join(rows)
    return squares.count("@") + squares.count("+")


def walls_in(text: str, grammars: Grammars) -> int:
    """For a text as the file has it. A board's rows always have the usual symbols."""
    return len(_WALLS.pattern(grammars).findall(text))


def hidden_data(key: str, text: str, grammars: Grammars) -> Iterator[str]:
    """The lines of a note that hold a board's row."""
    if not walls_in(text, grammars):
        return
    # A comment block may draw a board, but one with a level's own notes has lost its end.
    may_draw = key == "comment" and not re.search("(?im)^(?:title|comment):", text)
    for line in text.split("\n"):
        if _ROW.pattern(grammars).search(line[:1000]) and not _HEADING.fullmatch(line):
            if not (may_draw and _PLAIN_ROW.pattern(grammars).fullmatch(line)):
                yield line


def _is_hexoban(rows: Sequence[str]) -> bool:
    """Hexoban leaves every second place empty, offset by one from row to row."""
    places = [(r + c) % 2 for r, row in enumerate(rows) for c, s in enumerate(row) if s != " "]
    return len(rows) > 2 and len(places) > 8 and len(set(places)) == 1


def cut_at_rules(lines: Sequence[str], may_be_rules: Sequence[bool]) -> Iterator[range]:
    """The lines of each board, and an empty range wherever a rule stands outside them."""
    groups = groupby(range(len(lines)), may_be_rules.__getitem__)
    stretches = [list(indexes) for _, indexes in groups]
    players = [any("@" in lines[i] or "+" in lines[i] for i in stretch) for stretch in stretches]
    last_player = max((index for index, has in enumerate(players) if has), default=-1)
    start, has_player = 0, False
    for index, stretch in enumerate(stretches):
        is_long = any(len(lines[i]) > 2 for i in stretch)
        separates = (is_long and has_player and index < last_player) or index in (
            0,
            len(stretches) - 1,
        )
        if may_be_rules[stretch[0]] and separates:
            if start < stretch[0]:
                yield range(start, stretch[0])
            yield range(0)
            start, has_player = stretch[-1] + 1, False
        has_player = has_player or players[index]
    if start < len(lines):
        yield range(start, len(lines))


def without_tabs(text: str, at: int) -> str:
    """Tabs that only some rows have are 8 columns wide, if the board itself shows that they are."""
    lines = text.split("\n")
    indent = commonprefix([line[: len(line) - len(line.lstrip())] for line in lines if line])  # noqa: RUF071
    if "\t" not in (bare := "\n".join([line.removeprefix(indent) for line in lines])):
        return bare
    usual, narrow = (board_of(text.expandtabs(width), at) for width in (8, 4))
    if is_broken(usual) or (narrow != usual and not is_broken(narrow)):
        message = "this board's rows are indented with different tabs, whose width is not known"
        raise Fault("uneven-tabs", message, at, "indent it with spaces")
    return text.expandtabs(8)
