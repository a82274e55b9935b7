"""pzl's shikaku format."""

from collections.abc import Iterator
from typing import ClassVar

from pzlgrammar import limits
from pzlgrammar.errors import WriteError
from pzlgrammar.formats.rectangles import Row, common_width
from pzlgrammar.parsing.faults import Fault, Stop, Word, too_wide
from pzlgrammar.parsing.transformer import Transformer
from pzlgrammar.puzzles.base import trusted
from pzlgrammar.puzzles.grid import flat_grid
from pzlgrammar.puzzles.shikaku import Shikaku
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.records import read_one
from pzlgrammar.reading.window import Window
from pzlgrammar.words import cell_name
from pzlgrammar.writing.job import Job

_BACKSLASH_HINT = "a clue from 10 to 99 is a backslash and two digits, such as \\12"


class ShikakuTransformer(Transformer):
    grammar_name = "shikaku"
    most_tokens = limits.CELL_TOKENS
    longest_line = 20 * limits.SIDE
    names: ClassVar = {
        "UNKNOWNS": "a digit",
        "CLUE": "a digit",
        "LARGE_CLUE": "a backslash clue",
        "_NL": "",
    }
    hints: ClassVar = {
        ".-_*xXoO": "write 0 for a cell without a clue",
        " \t,": "write the cells with no space or comma between them, and 0 for an unknown one",
        "/": _BACKSLASH_HINT,
    }

    def row(self, words: list[Word]) -> Row:
        cells: list[int] = []
        for word in words:
            if word.type == "UNKNOWNS":
                cells += bytes(len(word))
            else:
                cells.append(int(word[1:] if word.type == "LARGE_CLUE" else word))
        if len(cells) > limits.SIDE:
            raise too_wide(f"a row of {len(cells):,} cells", words[-1])
        return cells, words[-1].start_pos + len(words[-1])

    def start(self, rows: list[Row]) -> Shikaku:
        width = common_width(rows, hint=_BACKSLASH_HINT)
        cells: list[int] = []
        for row, _ in rows:
            cells += row
        return trusted(Shikaku, cells=flat_grid(cells, width))

    def explain(self, stop: Stop) -> Fault:
        if stop.found == "\\":
            message = "this backslash is not followed by a clue from 10 to 99"
            return Fault("bad-clue", message, stop.at, _BACKSLASH_HINT)
        return super().explain(stop)


def read(window: Window) -> Iterator[Event]:
    return read_one(window, ShikakuTransformer, rigid=True)


def write(job: Job) -> Iterator[str]:
    puzzle = job.only(Shikaku)
    for position, area in puzzle.clues.items():
        if area > 99:
            raise WriteError(
                f"the clue {area} at {cell_name(position)} does not fit pzl's shikaku format, "
                "which stops at 99; json, puzzlink and tatham can hold it"
            )
    for row in puzzle.cells:
        yield "".join(f"\\{area}" if area > 9 else str(area) for area in row) + "\n"
