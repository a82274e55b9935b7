"""Game IDs of Simon Tatham's Portable Puzzle Collection."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar

from pzlgrammar import limits
from pzlgrammar.engine import (
    Export,
    Fault,
    Format,
    Plan,
    Sign,
    Stop,
    Token,
    Transformer,
    number,
    rule,
)
from pzlgrammar.engine.codes import NOT_KEPT
from pzlgrammar.engine.parsing import parse
from pzlgrammar.errors import WriteError
from pzlgrammar.formats import sparse
from pzlgrammar.puzzles import Bridges, Metadata, Shikaku, Sudoku
from pzlgrammar.words import cell_name, count, quoted

_NO_LOOPS = ("loops", "forbidden")
_LARGEST_SOLO_SIDE = 31
# What Solo's options can ask for that the puzzle objects cannot hold.
_VARIANTS = {"j": "jigsaw", "k": "killer", "x": "diagonal"}
_TWO_BRIDGES = "only puzzles with at most two bridges a pair can be read"
_GAMES = {"Solo": "sudoku", "Rectangles": "shikaku", "Bridges": "bridges"}


class TathamTransformer(Transformer):
    """The runs are expanded, and the number of cells tells Solo from the other games.

    A save file's `CPARAMS` and `DESC` are parsed again, as an ID.
    """

    grammar_name = "tatham"
    most_tokens = limits.CELL_TOKENS
    longest_line = 5 * limits.SIDE**2
    names: ClassVar = {
        "SIZE": "a game ID, such as 3x3m2:2a3e1",
        "DIGITS": "a clue",
        "EMPTIES": "a letter for empty cells",
        "_GENERATION": "a colon",
        "KEY": "a key",
        "LENGTH": "the length of a value",
        **dict.fromkeys(("_APART", "_BLANK", "BRIDGE_OPTIONS", "_SAVEFILE"), ""),
    }

    @rule("SIZE DIGITS EMPTIES")
    def solo_or_rectangles(self, size: Token, *body: Token) -> Plan:
        first, second = _size(size)
        area, cells = first * second, _cells(body, lambda digits: [_clue(digits)])
        if len(cells) == area:
            return sparse.number_puzzle("shikaku", cells, first)
        if len(cells) != area * area or min(first, second) < 2:
            wanted = f"{area:,} for Rectangles" + (
                f" or {area * area:,} for Solo" if area < 64 else ""
            )
            message = f"this ID has {count(len(cells), 'cell')}, expected {wanted}"
            raise Fault("cell-count", message, [size, *body][-1].end_pos)
        for word in body:
            if word.type == "DIGITS" and int(word) > area:
                raise Fault("bad-cell", f"a clue of this sudoku is 1 to {area}, not {word}", word)
        return sparse.number_puzzle("sudoku", cells, area, box_height=first, box_width=second)

    @rule("SIZE BRIDGE_OPTIONS DIGITS EMPTIES")
    def bridges(self, size: Token, options: Token, *body: Token) -> Plan:
        width, height = _size(size)
        cells = _cells(body, lambda digits: list(map(int, digits[: limits.SIDE**2 + 1])))
        if options in ("m2:", "m4:") and len(cells) >= (width * height) ** 2 > 1:
            solo: Plan = self.solo_or_rectangles([size, *body])
            return solo
        if re.search("m[134]", options):
            raise Fault("unsupported", _TWO_BRIDGES, options)
        for word in body:
            if word.type == "DIGITS" and (rest := word.lstrip("12345678")):
                raise self.unexpected(rest[0], word.end_pos - len(rest), "an island 1-8")
        if len(cells) != width * height:
            message = f"this ID has {count(len(cells), 'cell')}, expected {width * height:,}"
            raise Fault("cell-count", message, [options, *body][-1].end_pos)
        notes = Metadata([_NO_LOOPS] if "L" in options else [])
        return sparse.number_puzzle("bridges", cells, width, metadata=notes)

    @rule("KEY LENGTH VALUE")
    def field(self, key: Token, length: Token, value: str = "") -> tuple[str, str, int]:
        if length[:-1] != str(len(value.encode("utf-8", "replace"))):
            message = f"this value has {count(len(value), 'character')}, not the stated number"
            raise Fault("bad-save-file", message, length)
        return key[:-1].strip(), value, length.end_pos

    @rule()
    def save_file(self, *fields: tuple[str, str, int]) -> Plan:
        values = {key: (value, at) for key, value, at in fields}
        keys = [key for key, _, _ in fields]
        if any(keys.count(key) != 1 for key in ("GAME", "CPARAMS", "DESC")):
            raise Fault("bad-save-file", "a save file needs one each of GAME, CPARAMS and DESC")
        (game, game_at), (parameters, _), (cells, at) = map(
            values.__getitem__, ("GAME", "CPARAMS", "DESC")
        )
        if game not in _GAMES:
            message = f"this is a game of {quoted(game)}, not of Solo, Rectangles or Bridges"
            raise Fault("unsupported", message, game_at)
        tree, stop = parse(self.grammar, f"{parameters}:{cells}\n", self.most_tokens, whole=True)
        puzzle: Plan | Fault = self.explain(stop) if tree is None else self.value_of(tree)
        if isinstance(puzzle, Fault):
            raise Fault(puzzle.code, puzzle.message, at + max(0, puzzle.at - len(parameters) - 1))
        if puzzle.kind != _GAMES[game]:
            raise Fault("cell-count", f"these cells do not fit {game} {parameters}", at)
        puzzle.omission = "the other fields of its save file"
        if moves := [at for key, _, at in fields if key in ("MOVE", "SOLVE", "RESTART")]:
            puzzle.warning = Fault(
                "not-kept", "the moves of this saved game are left out", moves[0]
            )
        return puzzle

    def explain(self, stop: Stop) -> Fault:
        found = re.match(r"[ \t]*([0-9]+(?:x[0-9]+)?([^:#\s]*))([:#])", stop.text[:200])
        if found and re.fullmatch("[ie0-9]*m[013-9]L?(d[0-9])?", found[2]):
            return Fault("unsupported", _TWO_BRIDGES, found.start(2))
        if not found or stop.at > found.start(3):
            return super().explain(stop)
        if found[3] == "#":
            message = "this is a random seed, not a puzzle: only the game can make it into one"
            hint = "copy the game's descriptive ID, which has a colon"
            return Fault("unsupported", message, stop.at, hint)
        message = f"{quoted(found[1])} is another game than Solo, Rectangles or Bridges"
        if variant := next((name for key, name in _VARIANTS.items() if key in found[2]), None):
            message = f"this is a {variant} sudoku, which cannot be read"
        return Fault("unsupported", message, stop.at)


def _size(word: Token) -> tuple[int, int]:
    sides = [sparse.side(digits, word) for digits in word.strip().split("x")]
    return sides[0], sides[-1]


def _clue(digits: Token) -> int:
    if digits[0] == "0":
        raise Fault("unexpected-character", "found '0', expected a clue", digits)
    return number(digits)


def _cells(body: Sequence[Token], clues: Callable[[Token], list[int]]) -> list[int]:
    cells: list[int] = []
    for word in body:
        cells += [0] * sparse.run_length(word, "a") if word.type == "EMPTIES" else clues(word)
        if len(cells) > limits.SIDE**2:
            raise Fault.too_wide("this grid", word)
    return cells


def write(export: Export) -> Iterator[str]:
    export.keep_heading()
    for puzzle in export.puzzles:
        no_loops = isinstance(puzzle, Bridges) and _NO_LOOPS in puzzle.metadata.items()
        export.keep(puzzle, keys=_NO_LOOPS[:no_loops])
        if isinstance(puzzle, Sudoku):
            if puzzle.givens.width > _LARGEST_SOLO_SIDE:
                raise WriteError(
                    f"Solo stops at a side of {_LARGEST_SOLO_SIDE}; json can hold this"
                )
            yield f"{puzzle.box_height}x{puzzle.box_width}:{_clues(puzzle.givens.flat, '_')}\n"
        elif isinstance(puzzle, Shikaku):
            if len(puzzle.cells.flat) < 2:
                export.remark("Tatham's Rectangles opens no grid of one cell")
            yield f"{puzzle.cells.width}x{puzzle.cells.height}:{_clues(puzzle.cells.flat, '_')}\n"
        elif isinstance(puzzle, Bridges):
            _refuse_touching_islands(puzzle)
            if min(puzzle.cells.width, puzzle.cells.height) < 3 or len(puzzle.islands) < 2:
                export.remark("Tatham's Bridges opens nothing under 3 by 3, or under two islands")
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
    summary="game IDs and save files of Simon Tatham's puzzles",
    holds="sudoku bridges shikaku",
    write=write,
    sign=Sign.of_lines(
        ":#",
        r" *+[0-9]++(?:x[0-9][a-zA-Z0-9.]*+|[jkx][a-z0-9]*+)[:#]",
        r" *+[0-9]{1,3}(?:[a-zL][a-zL0-9.]*+)?:[0-9_]*+[a-z][a-z0-9_]*+\n",
        "SAVEFILE:",
    ),
    order=[TathamTransformer],
    shared_errors="unexpected-character cell-count bad-cell bad-size unsupported",
    errors={"bad-save-file": "A save file lacks a field, or a value is not of its stated length."},
    warnings=NOT_KEPT,
)
