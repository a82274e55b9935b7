"""pzl's sum puzzle format."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pzlgrammar.parsing.faults import Fault, Stop, Word, number
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.puzzles.base import trusted
from pzlgrammar.puzzles.grid import Grid
from pzlgrammar.puzzles.sumpuzzle import SumPuzzle, equation
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.records import read_one
from pzlgrammar.reading.window import Window
from pzlgrammar.writing.job import Job

_LINES = ("an equation", "the down operators") * 2 + ("an equation", "the three down totals")


class SumPuzzleTransformer(Transformer):
    grammar_name = "sumpuzzle"
    names: ClassVar = {
        "GIVEN": "a digit {GIVEN}",
        "UNKNOWN": "a dot",
        "OPERATOR": "an operator ({OPERATOR})",
        "TOTAL": "a total",
        "_EQUALS": "=",
        "_FILLER": "the filler #",
    }
    hints: ClassVar = {
        "*X×": "write x for multiplication",
        ":÷": "write / for division",
        "−–": "write a plain - for minus",
        "0?_": "write a dot for an unknown value",
        " \t": "the format has no spaces; # keeps the columns",
    }

    def equation(self, words: list[Word]) -> tuple[list[int], list[Word], int]:
        digits = [int(word) if word.type == "GIVEN" else 0 for word in words[0:5:2]]
        return digits, words[1:4:2], number(words[5])

    def down_operators(self, operators: list[Word]) -> list[Word]:
        return operators

    def down_totals(self, totals: list[Word]) -> list[int]:
        return [number(total) for total in totals]

    def start(self, lines: list[Any]) -> SumPuzzle:
        top, upper, middle, lower, bottom, totals = lines
        rows = (top, middle, bottom)
        return trusted(
            SumPuzzle,
            cells=Grid(digits for digits, _, _ in rows),
            across=tuple(equation("across", n, row[1], row[2]) for n, row in enumerate(rows)),
            down=tuple(equation("down", n, (upper[n], lower[n]), totals[n]) for n in range(3)),
        )

    def explain(self, stop: Stop) -> Fault:
        lines = stop.text.count("\n", stop.start, stop.at)
        if not stop.found and lines < len(_LINES):
            message = f"the file ends after {lines} of the six lines, expected {_LINES[lines]}"
            return Fault("unexpected-end", message, stop.at - 1)
        return super().explain(stop)


def read(window: Window) -> Iterator[Event]:
    return read_one(window, SumPuzzleTransformer, rigid=True)


def write(job: Job) -> Iterator[str]:
    puzzle = job.only(SumPuzzle)
    for row, (digits, across) in enumerate(zip(puzzle.cells, puzzle.across, strict=True)):
        first, second, third = (digit or "." for digit in digits)
        yield f"{first}{across.operators[0]}{second}{across.operators[1]}{third}={across.total}\n"
        below = (down.operators[row] if row < 2 else str(down.total) for down in puzzle.down)
        yield "#".join(below) + "\n"
