"""puzz.link URLs."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import ClassVar
from urllib.parse import unquote

from pzlgrammar import limits
from pzlgrammar.engine import Export, Fault, Format, Plan, Sign, Stop, Token, Transformer, rule
from pzlgrammar.engine.parsing import parse
from pzlgrammar.errors import WriteError
from pzlgrammar.formats import pzprv3, sparse
from pzlgrammar.formats.pzprv3.reader import PzprTransformer
from pzlgrammar.formats.sudoku.pzl_lines import require_usual_box
from pzlgrammar.puzzles import Grid, Metadata, Position, Shikaku
from pzlgrammar.puzzles.bridges import MOST_BRIDGES, Bridges
from pzlgrammar.puzzles.kakuro import Clue, Kakuro, KakuroCell
from pzlgrammar.puzzles.sudoku import Sudoku, usual_box
from pzlgrammar.words import cell_name, quoted

SITE = "https://puzz.link/p?"
OPEN, BLANK = KakuroCell.OPEN, KakuroCell.BLANK
_SUMS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LARGEST_CLUE = 0x1FFF
Size = tuple[int, int, Token]


class PuzzlinkTransformer(Transformer):
    """The runs are expanded and cut into rows by the size.

    A kakuro gets back its top row and left column. The options and what follows
    the cells become the note `parameters`.
    """

    grammar_name = "puzzlink"
    most_tokens = limits.CELL_TOKENS
    longest_line = 5 * limits.SIDE**2
    names: ClassVar = {
        "_SITE": "a link",
        "SIDE": "the grid's size",
        "NUMBER": "a clue",
        "EMPTIES": "a run of empty cells",
        "VALUE": "a sum",
        "OPEN_CELLS": "a run of cells to solve",
        "BLANK": "a blank",
        "_SLASH": "a slash",
        "_MODE": "",
        "OPTION": "",
        "FILE": "",
        "_FLAGS": "",
        "TAIL": "",
        "_BLANK": "",
    }

    @rule("OPTION TAIL")
    def link(self, *parts: Plan | Token) -> Plan:
        [plan] = (part for part in parts if isinstance(part, Plan))
        texts = (part.strip("/&") for part in parts if isinstance(part, Token))
        if parameters := "&".join(filter(None, texts)):
            notes = plan.fields.get("metadata", {})
            plan.fields["metadata"] = Metadata([*notes.items(), ("parameters", parameters)])
        return plan

    @rule("FILE")
    def file(self, encoded: Token) -> Plan:
        """An error can only be placed at the start of the encoded text."""
        inner, text = PzprTransformer.of(self.grammars), unquote(encoded).rstrip() + "\n"
        tree, stop = parse(inner.grammar, text, inner.most_tokens, whole=True)
        plan: Plan | Fault = inner.explain(stop) if tree is None else inner.value_of(tree)
        if isinstance(plan, Fault):
            raise Fault(plan.code, f"in this link's file, {plan.message}", encoded, plan.hint)
        plan.places = None
        if plan.warning:
            plan.warning.at = encoded.start_pos
        return plan

    @rule("SIDE")
    def size(self, columns: Token, rows: Token) -> Size:
        return sparse.side(columns, columns), sparse.side(rows, rows), columns

    @rule("NUMBER_GAME NUMBER EMPTIES")
    def number_grid(self, game: Token, size: Size, *body: Token) -> Plan:
        width, height, size_word = size
        kind = str(game) if game in ("sudoku", "shikaku") else "bridges"
        own: dict[str, object] = {}
        if kind == "sudoku":
            if width != height or width not in sparse.SUDOKU_SIDES or not (box := usual_box(width)):
                raise Fault("bad-size", f"a sudoku cannot be {width} by {height}", size_word)
            own = {"box_width": box[0], "box_height": box[1]}
        largest = {"sudoku": width, "bridges": MOST_BRIDGES}.get(kind, _LARGEST_CLUE)
        cells: list[int] = []
        for word in body:
            if word.type == "EMPTIES":
                cells += [0] * sparse.run_length(word, "g")
            elif 1 <= (clue := _clue_in(word)) <= largest:
                cells.append(clue)
            else:
                raise Fault("bad-cell", f"a {kind} clue here is 1 to {largest}, not {clue}", word)
            if len(cells) > width * height:
                raise sparse.too_many_cells(width * height, word)
        return sparse.number_puzzle(kind, cells + [0] * (width * height - len(cells)), width, **own)

    @rule("OPEN_CELLS BLANK VALUE")
    def kakuro(self, size: Size, *body: Token) -> Plan:
        width, height, size_word = size
        sparse.side(str(max(width, height) + 1), size_word)
        words = iter(body)

        def take(*types: str) -> Token:
            word: Token | None = next(words, None)
            if word is None:
                message = "this link ends before the kakuro's cells and sums do"
                raise Fault("cell-count", message, body[-1].start_pos + 1, "was it cut short?")
            if types and word.type not in types:
                raise Fault("bad-cell", f"found {quoted(word)}, expected a sum", word)
            return word

        inner: list[Clue | KakuroCell] = []
        while len(inner) < width * height:
            if (word := take()).type == "OPEN_CELLS":
                inner += [OPEN] * sparse.run_length(word, "k")
            else:
                inner.append(BLANK if word.type == "BLANK" else _clue(word, take("VALUE")))
        if len(inner) > width * height:
            raise sparse.too_many_cells(width * height, word)
        rows = [inner[start : start + width] for start in range(0, len(inner), width)]
        top = [_clue(take("VALUE"), "-") if cell is OPEN else BLANK for cell in rows[0]]
        left = [_clue("-", take("VALUE")) if row[0] is OPEN else BLANK for row in rows]
        for word in words:
            raise sparse.too_many_cells(width * height, word)
        framed = [[BLANK, *top], *([first, *row] for first, row in zip(left, rows, strict=True))]
        return Plan(Kakuro, cells=Grid(framed))

    def explain(self, stop: Stop) -> Fault:
        word = re.compile(r"[^/\s]*").match(stop.text, stop.at)
        assert word is not None
        if "NUMBER_GAME" in stop.expected:
            message = (
                f"this is a link to {quoted(word[0])}, not to sudoku, kakuro, shikaku or hashi"
            )
            return Fault("unsupported", message, stop.at)
        if "SIDE" in stop.expected and word[0].startswith("v:"):
            return Fault("unsupported", "this link is to a variant with rules of its own", stop.at)
        if stop.expected == {"_SLASH"} and stop.found in "/\n":
            return Fault(
                "cell-count", "this link ends before its cells", stop.at, "was it cut short?"
            )
        if stop.found == "." and "NUMBER" in stop.expected:
            message = "this puzzle has a ? clue, an unknown number, which cannot be read"
            return Fault("unsupported", message, stop.at)
        return super().explain(stop)


def _clue(down: str, across: str) -> Clue | KakuroCell:
    sums = [_SUMS.index(value) or None if value != "-" else None for value in (down, across)]
    return Clue(*sums) if any(sums) else BLANK


def write(export: Export) -> Iterator[str]:
    export.keep_heading()
    for puzzle in export.puzzles:
        export.keep(puzzle)
        if isinstance(puzzle, Kakuro):
            yield f"{SITE}kakuro/{_kakuro(puzzle.cells)}\n"
        elif isinstance(puzzle, Sudoku):
            require_usual_box(puzzle, "puzzlink", sparse.SUDOKU_SIDES)
            yield f"{SITE}sudoku/{_numbers(puzzle.givens)}\n"
        elif isinstance(puzzle, Bridges | Shikaku):
            game = "hashi" if isinstance(puzzle, Bridges) else "shikaku"
            yield f"{SITE}{game}/{_numbers(puzzle.cells)}\n"


def _numbers(grid: Grid[int]) -> str:
    def clue(n: int) -> str:
        if n >= 0x1000:
            return f"={n - 0x1000:03x}"
        return f"{n:x}" if n < 16 else f"-{n:x}" if n < 256 else f"+{n:x}"

    def clues(numbers: Iterable[int]) -> str:
        return "".join(map(clue, numbers))

    if (largest := max(grid.flat)) > _LARGEST_CLUE:
        raise WriteError(f"the clue {largest} does not fit a link, which stops at {_LARGEST_CLUE}")
    return f"{grid.width}/{grid.height}/{sparse.packed(grid.flat, 'g', clues)}"


def _kakuro(grid: Grid[Clue | KakuroCell]) -> str:
    if min(grid.width, grid.height) < 2:
        raise WriteError("a link needs a kakuro with cells inside its top row and left column")
    body = ""
    inner = (cell for row in list(grid)[1:] for cell in row[1:])
    for is_open, cells in groupby(inner, lambda cell: cell is OPEN):
        if is_open:
            body += sparse.letters(len(list(cells)), "k")
        else:
            body += "".join(_sums(cell) if isinstance(cell, Clue) else "." for cell in cells)
    _outer_sum(grid, (0, 0), None)
    body += "".join(_outer_sum(grid, (0, column), "down") for column in range(1, grid.width))
    body += "".join(_outer_sum(grid, (row, 0), "across") for row in range(1, grid.height))
    return f"{grid.width - 1}/{grid.height - 1}/{body}"


def _sums(sums: Iterable[int | None]) -> str:
    return "".join(_SUMS[total or 0] for total in sums)


def _outer_sum(grid: Grid[Clue | KakuroCell], position: Position, way: str | None) -> str:
    """The top row and left column hold only the sums of the runs that start beside them."""
    cell = grid[position]
    has_run = way is not None and grid[position[0] or 1, position[1] or 1] is OPEN
    total: int | None = getattr(cell, way, None) if way and has_run else None
    if cell != (BLANK if total is None else Clue(**{str(way): total})):
        raise WriteError(
            f"a link cannot hold {cell_name(position)}: a kakuro's top row and left column must "
            "have only blanks, and the sums of the runs that start beside them"
        )
    return _sums([total]) if has_run else ""


FORMAT = Format(
    name="puzzlink",
    summary="puzz.link and pzv.jp URLs",
    holds="sudoku kakuro bridges shikaku",
    write=write,
    sign=Sign.of_lines("?", r" *+[^\s?]*+\?(?:\w++=[^\s&/]*+&)*(?:\w++/|pzprv3)"),
    order=[PuzzlinkTransformer],
    shared_errors=f"cell-count {pzprv3.FORMAT.shared_errors}",
    errors=pzprv3.FORMAT.errors,
    warnings=pzprv3.FORMAT.warnings,
)


def _clue_in(word: str) -> int:
    """Hexadecimal digits after a sign of their length. After `=`, they count on from 4,096."""
    number = int(word.lstrip("-+="), 16)
    return number + 0x1000 if word.startswith("=") else number
