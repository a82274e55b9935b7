"""pzl's scrabbler format."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pzlgrammar.parsing.faults import Fault, Stop, Word, number
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.puzzles.base import trusted
from pzlgrammar.puzzles.grid import Grid
from pzlgrammar.puzzles.scrabbler import RACK_SIZE, SIDE, Scrabbler
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.records import read_one
from pzlgrammar.reading.window import Window
from pzlgrammar.words import count
from pzlgrammar.writing.job import Job


class ScrabblerTransformer(Transformer):
    grammar_name = "scrabbler"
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

    def board(self, rows: list[Word]) -> Grid[str]:
        return Grid(rows)

    def rack(self, tiles: list[Word]) -> str:
        return "".join(tiles).replace(".", "?")

    def racks(self, racks: list[str]) -> tuple[str, ...]:
        return tuple(racks)

    def scores(self, scores: list[Word]) -> tuple[int, ...]:
        return tuple(map(number, scores))

    def start(self, parts: list[Any]) -> Scrabbler:
        board, racks, scores = parts
        return trusted(Scrabbler, board=board, racks=racks, scores=scores)

    def explain(self, stop: Stop) -> Fault:
        start = stop.line_start
        row = stop.text.count("\n", stop.start, start) + 1
        line = stop.text[start : stop.text.find("\n", start)]
        if line and row <= SIDE:
            if rest := line.lstrip(self.grammar.characters("SQUARE")):
                return self.unexpected(rest[0], start + len(line) - len(rest), "a letter or a dot")
            message = f"row {row} has {count(len(line), 'square')}, expected {SIDE}"
            hint = "is a row missing above this rack?" if len(line) <= RACK_SIZE else None
            return Fault("row-length", message, start + min(len(line), SIDE), hint)
        tiles = self.grammar.characters("TILE")
        if (
            stop.found
            and stop.found in tiles
            and stop.at > start
            and stop.text[stop.at - 1] in tiles
        ):
            hint = f"the board has only {SIDE} rows" if len(line) == SIDE else None
            return Fault("rack-too-long", f"a rack holds at most {RACK_SIZE} tiles", stop.at, hint)
        if not stop.found and "SCORE" not in stop.expected and row > SIDE:
            return Fault("unexpected-end", "the file ends before the racks and scores do", stop.at)
        if stop.found.strip() and row <= SIDE + 2 and "SCORE" not in stop.expected:
            return self.unexpected(stop.found, stop.at, "a rack's tile: a capital letter or a dot")
        return super().explain(stop)


def read(window: Window) -> Iterator[Event]:
    return read_one(window, ScrabblerTransformer)


def write(job: Job) -> Iterator[str]:
    game = job.only(Scrabbler)
    for line in (*game.board, *(rack.replace("?", ".") for rack in game.racks), *game.scores):
        yield f"{line}\n"
