"""pzl's bridges format."""

from collections.abc import Iterator
from typing import ClassVar

from pzlgrammar.formats.rectangles import Row, common_width
from pzlgrammar.parsing.faults import Word
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.puzzles.base import trusted
from pzlgrammar.puzzles.bridges import Bridges
from pzlgrammar.puzzles.grid import flat_grid
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.records import read_one
from pzlgrammar.reading.window import Window
from pzlgrammar.writing.job import Job

_VALUES = bytes(int(chr(code)) if chr(code) in "123456789" else 0 for code in range(256))


class BridgesTransformer(Transformer):
    grammar_name = "bridges"
    names: ClassVar = {"POINTS": "a digit {POINT}", "_NL": "a digit {POINT}"}
    hints: ClassVar = {
        ".-_*xXoO": "write 0 for an empty point",
        "9": "an island has at most 8 bridges, two on each side",
        " \t,": "write the digits with no space or comma between them, and 0 for an empty point",
    }

    def row(self, children: list[Word]) -> Row:
        [points] = children
        return points, points.start_pos + len(points)

    def start(self, rows: list[tuple[str, int]]) -> Bridges:
        width = common_width(rows)
        digits = "".join([points for points, _ in rows]).encode("ascii", "replace")
        if digits.lower() != digits.upper():  # only an edited grammar lets letters in
            raise ValueError("a letter is neither a number of bridges nor plainly an empty point")
        return trusted(Bridges, cells=flat_grid(digits.translate(_VALUES), width))


def read(window: Window) -> Iterator[Event]:
    return read_one(window, BridgesTransformer, rigid=True)


def write(job: Job) -> Iterator[str]:
    for row in job.only(Bridges).cells:
        yield "".join(map(str, row)) + "\n"
