"""One record of a file of plain grids: a grid, a note, or the fault that spoils a grid."""

import re

from pzlgrammar import limits
from pzlgrammar.engine import Fault, FromGrammar, Stop, Window, next_record
from pzlgrammar.formats.grid.found import AnyGrid
from pzlgrammar.formats.grid.lookalikes import GridLookalikes
from pzlgrammar.formats.grid.symbols import ANY_CELL, CELL, PACKED_CELL
from pzlgrammar.formats.grid.transformers import GridTransformer
from pzlgrammar.formats.notes import Note

_TOO_WIDE = FromGrammar(
    "grid",
    rf"[ \t]*+(?:(?:[{ANY_CELL},]++[ \t]++|[{CELL}]++,){{{limits.SIDE}}}[{ANY_CELL}]"
    rf"|[{PACKED_CELL}]{{{limits.SIDE + 1}}})",
)
_ROWS = FromGrammar("grid", rf"(?:[{ANY_CELL}, \t]++\n|[{PACKED_CELL}]++\n){{0,{limits.SIDE + 3}}}")
# A side, or rows and columns, above a row that is too long to be another such line.
_STATED_SIDES = re.compile(
    r"[ \t]*+([0-9]{1,9})(?:[ \t,\n]++([0-9]{1,9}))?(?:[ \t,]++[0-9]++)?\n++.{40}"
).match
_EMPTY_FIELD = re.compile(r"[^\s,] *\t *(\t)|(?m:^) *\t *(\t)[^\n]*\S *\t")


def next_value(window: Window) -> tuple[AnyGrid | Note | Fault, int]:
    """The record at the window's place, and the size of its text."""
    if _is_past_the_side(window):
        raise window.error(Fault.too_wide("this grid"))
    if GridLookalikes not in window.learnt:
        window.learnt[GridLookalikes] = GridLookalikes()
    lookalikes: GridLookalikes = window.learnt[GridLookalikes]
    if found := lookalikes.next_grid(window):
        return found
    value, size, text, *_ = record = next_record(window)
    if isinstance(value, Stop):
        size = text.find("\n\n", max(0, value.at - 1)) + 1 or len(text)
        return GridTransformer.of(window.grammars).explain(value), size
    if not isinstance(value, Note) and "\t" in text[:size] and (fault := _empty_field(text[:size])):
        return fault, size
    lookalikes.learn(record, window)
    return value, size


def _is_past_the_side(window: Window) -> bool:
    """To count the rows is far quicker than to parse them up to the limit."""
    is_too_wide = _TOO_WIDE.pattern(window.grammars).match
    if is_too_wide(window.peek(0)):
        return True
    size = 1024
    sides = _STATED_SIDES(window.peek(size))
    if sides and max(int(side or 0) for side in sides.groups()) > limits.SIDE:
        return True
    while True:
        text = window.peek(size)
        rows = _ROWS.pattern(window.grammars).match(text)
        assert rows is not None
        if rows[0].count("\n") > limits.SIDE + 2:  # a size may take two lines
            return True
        if rows.end() < len(text) or window.is_the_rest(text) or size > limits.PUZZLE_TEXT:
            lines = rows[0].split("\n")
            return any(is_too_wide(line) for line in lines if len(line) > limits.SIDE)
        size *= 8


def _empty_field(text: str) -> Fault | None:
    """To the grammar, two tabs are one gap. To a spreadsheet, a cell stands between them."""
    rows = [row for row in text.split("\n") if "\t" in row.strip()]
    at = text.find("\n\t") + 1 if len({row[0] == "\t" for row in rows}) > 1 else None
    if empty := _EMPTY_FIELD.search(text):
        at = empty.start(empty.lastindex or 0)
    if at is None:
        return None
    message = "found an empty field beside this tab, which may be a cell"
    return Fault(
        "bad-cell", message, at, "write - for an empty cell, and one tab between two cells"
    )
