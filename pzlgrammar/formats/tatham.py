"""Game IDs of Simon Tatham's Portable Puzzle Collection."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Format, Job, Plan, Sign, Stop, Token, Transformer, number, rule
from pzlgrammar.errors import WriteError
from pzlgrammar.formats import sparse
from pzlgrammar.puzzles import Bridges, Metadata, Shikaku, Sudoku
from pzlgrammar.words import cell_name, count, quoted

_NO_LOOPS = ("loops", "forbidden")
_LARGEST_SOLO_SIDE = 31
# What an ID's parameters can ask for that the puzzle objects cannot hold.
_UNSUPPORTED = {
    r"[^:\n]*#": "this is a random seed, not a puzzle: only the game can make it into one",
    r"[0-9x]+[a-z0-9]*j": "this is a jigsaw sudoku, which cannot be read",
    r"[0-9x]+[a-z0-9]*k": "this is a killer sudoku, which cannot be read",
    r"[0-9]+x[0-9]+x": "this is a diagonal sudoku, which cannot be read",
    r"[0-9]+x[0-9]+[ie0-9]*m[013-9]": "only puzzles with at most two bridges a pair can be read",
}


class TathamTransformer(Transformer):
    grammar_name = "tatham"
    most_tokens = limits.CELL_TOKENS
    longest_line = 5 * limits.SIDE**2
    names: ClassVar = {
        "SIZE": "a game ID, such as 3x3m2:2a3e1",
        "CLUE": "a clue",
        "ISLAND": "an island {ISLAND}",
        "EMPTIES": "a letter for empty cells",
        "_COLON": "a colon",
        **dict.fromkeys(
            ("_BETWEEN_CLUES", "_BLANK", "_GENERATION", "_BRIDGE_LIMIT", "_DIFFICULTY", "NO_LOOPS"),
            "",
        ),
    }

    @rule("SIZE CLUE EMPTIES")
    def solo_or_rectangles(self, size: Token, *body: Token) -> Plan:
        first, second = _size(size)
        area, cells = first * second, _cells(body)
        if len(cells) == area:
            return sparse.number_puzzle("shikaku", cells, first)
        if len(cells) != area * area or min(first, second) < 2:
            wanted = f"{area:,} for Rectangles" + f" or {area * area:,} for Solo" * (area < 64)
            message = f"this ID has {count(len(cells), 'cell')}, expected {wanted}"
            raise Fault("cell-count", message, [size, *body][-1].end_pos)
        for word in body:
            if word.type == "CLUE" and int(word) > area:
                raise Fault("bad-cell", f"a clue of this sudoku is 1 to {area}, not {word}", word)
        return sparse.number_puzzle("sudoku", cells, area, box_height=first, box_width=second)

    @rule("SIZE NO_LOOPS ISLAND EMPTIES")
    def bridges(self, size: Token, *body: Token) -> Plan:
        width, height = _size(size)
        notes = [_NO_LOOPS] if body[0].type == "NO_LOOPS" else []
        cells = _cells(body[len(notes) :])
        if len(cells) != width * height:
            message = f"this ID has {count(len(cells), 'cell')}, expected {width * height:,}"
            raise Fault("cell-count", message, body[-1].start_pos + 1)
        return sparse.number_puzzle("bridges", cells, width, metadata=Metadata(notes))

    def explain(self, stop: Stop) -> Fault:
        start = stop.text[:200].lstrip(" \t")
        if ":" not in stop.text[: stop.at]:
            for pattern, message in _UNSUPPORTED.items():
                if re.match(pattern, start):
                    hint = "copy the game's descriptive ID, which has a colon" * ("seed" in message)
                    return Fault("unsupported", message, stop.at, hint or None)
            if parameters := re.match(r"([0-9][^:\s]*):", start):
                message = (
                    f"{quoted(parameters[1])} is another game than Solo, Rectangles or Bridges"
                )
                return Fault("unsupported", message, stop.at)
        return super().explain(stop)


def _size(word: Token) -> tuple[int, int]:
    first, second = (sparse.side(digits, word) for digits in word.strip().split("x"))
    return first, second


def _cells(body: Sequence[Token]) -> list[int]:
    cells: list[int] = []
    for word in body:
        cells += [0] * sparse.run_length(word, "a") if word.type == "EMPTIES" else [number(word)]
        if len(cells) > limits.SIDE**2:
            raise Fault.limit("this grid", f"{limits.SIDE} cells a side", word)
    return cells


def write(job: Job) -> Iterator[str]:
    job.keep_heading()
    for puzzle in job.puzzles:
        no_loops = isinstance(puzzle, Bridges) and _NO_LOOPS in puzzle.metadata.items()
        job.keep(puzzle, keys=_NO_LOOPS[:no_loops])
        if isinstance(puzzle, Sudoku):
            if puzzle.givens.width > _LARGEST_SOLO_SIDE:
                raise WriteError(
                    f"Solo stops at a side of {_LARGEST_SOLO_SIDE}; json can hold this"
                )
            yield f"{puzzle.box_height}x{puzzle.box_width}:{_clues(puzzle.givens.flat, '_')}\n"
        elif isinstance(puzzle, Shikaku):
            if len(puzzle.cells.flat) < 2:
                job.remark("Tatham's Rectangles opens no grid of one cell")
            yield f"{puzzle.cells.width}x{puzzle.cells.height}:{_clues(puzzle.cells.flat, '_')}\n"
        elif isinstance(puzzle, Bridges):
            _refuse_touching_islands(puzzle)
            if min(puzzle.cells.width, puzzle.cells.height) < 3 or len(puzzle.islands) < 2:
                job.remark("Tatham's Bridges opens nothing under 3 by 3, or under two islands")
            size = f"{puzzle.cells.width}x{puzzle.cells.height}"
            yield f"{size}m2{'L' * no_loops}:{_clues(puzzle.cells.flat, '')}\n"


def _clues(cells: Iterable[int], between: str) -> str:
    return sparse.packed(cells, "a", lambda clues: between.join(map(str, clues)))


def _refuse_touching_islands(puzzle: Bridges) -> None:
    islands = puzzle.islands
    for row, column in islands:
        for other in ((row, column + 1), (row + 1, column)):
            if other in islands:
                raise WriteError(
                    f"the islands at {cell_name((row, column))} and {cell_name(other)} touch, "
                    "which Tatham's Bridges refuses; puzzlink can hold them"
                )


FORMAT = Format(
    name="tatham",
    summary="game IDs of Simon Tatham's puzzles",
    holds="sudoku bridges shikaku",
    write=write,
    sign=Sign.of_lines(":#", r" *+[0-9]++(?:x[0-9][a-zA-Z0-9.]*+|[jkx][a-z0-9]*+)[:#]"),
    order=[TathamTransformer],
    shared_errors="unexpected-character cell-count bad-cell bad-size unsupported",
)
