"""pzl's scrabbler format."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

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
from pzlgrammar.puzzles import Grid
from pzlgrammar.puzzles.scrabbler import RACK_SIZE, SIDE, Scrabbler
from pzlgrammar.words import count

RACK_TOO_LONG = {"rack-too-long": "A rack has more than seven tiles."}


def _with_usual_gaps(letters: str, gap: str) -> str:
    """Whatever a grammar takes beside letters is an empty square, or in a rack a blank tile."""
    usual = re.sub(r"[\W\d_]", gap, letters)
    if not usual.isascii():  # only an edited grammar lets such a one in
        raise ValueError("a letter is none of the tiles A to Z")
    return usual


class GameTransformer(Transformer):
    """The rules that a word game has in any format."""

    @rule("TILES")
    def rack(self, tiles: str = "") -> str:
        return _with_usual_gaps(tiles, "?")

    @rule()
    def racks(self, first: str, second: str) -> tuple[str, str]:
        return first, second

    @rule("SCORE")
    def scores(self, first: Token, second: Token) -> tuple[int, int]:
        return number(first), number(second)


class ScrabblerTransformer(GameTransformer):
    """A dot in a rack becomes `?`, which is how the object spells a blank tile."""

    grammar_name, start_rule, parts = "scrabbler", "start", "SQUARE TILE"
    names: ClassVar = {
        "ROW": f"another of the {SIDE} rows",
        "TILES": "a rack of capital letters",
        "SCORE": "a score",
        "_SPACE": "",
    }
    hints: ClassVar = {
        "?_*-": "write a dot for an empty square, and for a blank tile in a rack",
        " ": "an empty square is a dot, not a space",
        "0123456789": "an empty rack needs an empty line of its own",
    }

    @rule("ROW")
    def board(self, *rows: Token) -> Sequence[Token]:
        return rows

    @rule()
    def start(self, rows: Sequence[Token], racks: tuple[str, str], scores: tuple[int, int]) -> Plan:
        board = Grid(_with_usual_gaps(row, ".") for row in rows)
        plan = Plan(Scrabbler, board=board, racks=racks, scores=scores)
        return plan.placed(lambda: (range(row.start_pos, row.end_pos) for row in rows))

    def explain(self, stop: Stop) -> Fault:
        start, line = stop.line_start, stop.line
        row = stop.text.count("\n", 0, start) + 1
        if line and row <= SIDE:
            if rest := line.lstrip(self.grammar.characters("SQUARE")):
                return self.unexpected(rest[0], start + len(line) - len(rest), "a letter or a dot")
            message = f"row {row} has {count(len(line), 'square')}, expected {SIDE}"
            hint = "is a row missing above this rack?" if len(line) <= RACK_SIZE else None
            return Fault("row-length", message, start + min(len(line), SIDE), hint)
        tiles = self.grammar.characters("TILE")
        if stop.at > start and stop.found in tiles and stop.text[stop.at - 1] in tiles:
            hint = f"the board has only {SIDE} rows" if len(line) == SIDE else None
            return Fault("rack-too-long", f"a rack holds at most {RACK_SIZE} tiles", stop.at, hint)
        if not stop.found and "SCORE" not in stop.expected and row > SIDE:
            return Fault("unexpected-end", "the file ends before the racks and scores do", stop.at)
        if stop.found.strip() and row <= SIDE + 2 and "SCORE" not in stop.expected:
            return self.unexpected(stop.found, stop.at, "a rack's tile: a capital letter or a dot")
        return super().explain(stop)


def write(export: Export) -> Iterator[str]:
    game = export.only(Scrabbler)
    for line in (*game.board, *(rack.replace("?", ".") for rack in game.racks), *game.scores):
        yield f"{line}\n"


FORMAT = Format(
    name="scrabbler",
    summary="pzl's saved word games",
    write=write,
    sign=Sign.of_lines("<SQUARE except A-Za-z>", r"(?:[<SQUARE>]{15}\n){3}", grammar="scrabbler"),
    order=[ScrabblerTransformer],
    strict_order=[ScrabblerTransformer],
    single=True,
    shared_errors="unexpected-character unexpected-end blank-line extra-line row-length",
    errors=RACK_TOO_LONG,
)
