"""The doubt that the line end which should have ended a row or a puzzle was taken by another."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pzlgrammar.engine import Fault
from pzlgrammar.formats.notation.terminals import Terminals
from pzlgrammar.formats.standard.names import ROWS
from pzlgrammar.formats.standard.parts import Part
from pzlgrammar.formats.standard.sheets import Sheet

#: Gives the file's text from one position to another.
Between = Callable[[int, int], str]


def lost_line_ends(terminals: Terminals, sheet: Sheet, between: Between) -> Iterator[Fault]:
    ignored, greedy = terminals.ignored_line_ends, terminals.greedy_line_ends
    waits = any(terminals.is_ended_by(name, ignored) for name in ROWS)
    if waits or (terminals.ignores_line_ends and _is_one_open_row(sheet.rows, between)):
        for row in sheet.rows:
            yield from (_fault("row", at) for at in _gaps_with("\n", row.value, between))
    if terminals.is_ended_by("puzzle", ignored):
        # Between rows or positions a line end is no sign, but a blank line is.
        parting = "\n" if sheet.loose else "\n\n"
        yield from (_fault("puzzle", at) for at in _gaps_with(parting, _cells(sheet), between))
    if not sheet.headers and terminals.is_ended_by("puzzle", greedy):
        for at in _gaps_with("\n\n", _cells(sheet), between):
            message = "the end of the line takes this blank line too, so it cannot end the `puzzle`"
            hint = f'let it take one line end only: {min(greedy)}: "\\n"'
            yield Fault("joined-puzzles", message, at + 1, hint)


def _cells(sheet: Sheet) -> list[Part]:
    return sheet.loose or [cell for row in sheet.rows for cell in row.value] or sheet.placed


def _is_one_open_row(rows: Sequence[Part], between: Between) -> bool:
    """Whether all of the cells are one row, which no bracket or other mark ends."""
    if len(rows) != 1 or not rows[0].value:
        return False
    return not between(rows[0].value[-1].end, rows[0].end).strip(" \t\n,")


def _gaps_with(text: str, parts: Sequence[Part], between: Between) -> Iterator[int]:
    """Where this text stands between two of the cells. A cell may hold its own line end."""
    for one, other in pairwise(parts):
        if (at := between(one.start, other.start).find(text)) >= 0:
            yield one.start + at


def _fault(rule: str, at: int) -> Fault:
    message = f"%ignore takes this line end, so one `{rule}` runs on over it"
    hint = f'ignore only spaces, as in %ignore " ", and end each `{rule}` with "\\n"'
    return Fault("ignored-line-end", message, at, hint)
