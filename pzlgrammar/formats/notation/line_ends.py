"""The doubt that `%ignore` has taken the line end which should have ended a row or a puzzle."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pzlgrammar.engine import Fault
from pzlgrammar.formats.notation.terminals import Terminals
from pzlgrammar.formats.standard.names import ROWS
from pzlgrammar.formats.standard.parts import Part
from pzlgrammar.formats.standard.sheets import Sheet

#: Gives the file's text from one position to another.
Between = Callable[[int, int], str]


def ignored_line_ends(terminals: Terminals, sheet: Sheet, between: Between) -> Iterator[Fault]:
    if not (terminals.ignores_line_ends or terminals.ignored_line_ends):
        return
    if any(map(terminals.waits_in_vain, ROWS)) or _is_one_open_row(sheet.rows, between):
        for row in sheet.rows:
            yield from (_fault("row", at) for at in _gaps_with("\n", row.value, between))
    if terminals.waits_in_vain("puzzle"):
        # Between rows or positions a line end is no sign, but a blank line is.
        parting = "\n" if sheet.loose else "\n\n"
        parts = sheet.loose or sheet.rows or sheet.placed
        yield from (_fault("puzzle", at) for at in _gaps_with(parting, parts, between))


def _is_one_open_row(rows: Sequence[Part], between: Between) -> bool:
    """Whether all of the cells are one row, which no bracket or other mark ends."""
    if len(rows) != 1 or not rows[0].value:
        return False
    return not between(rows[0].value[-1].end, rows[0].end).strip(" \t\n,")


def _gaps_with(text: str, parts: Sequence[Part], between: Between) -> Iterator[int]:
    """Where this text stands between two of the parts. A row may hold its own line end."""
    for one, other in pairwise(parts):
        if (at := between(one.end - 1, other.start).find(text)) >= 0:
            yield one.end - 1 + at


def _fault(rule: str, at: int) -> Fault:
    message = f"%ignore takes this line end, so one `{rule}` runs on over it"
    hint = f'ignore only spaces, as in %ignore " ", and end each `{rule}` with "\\n"'
    return Fault("ignored-line-end", message, at, hint)
