"""puzz.link's Pencilbox files: the side, the givens, and then the player's entries."""

from itertools import islice

from pzlgrammar.engine import Window, value_of_text
from pzlgrammar.formats.sudoku.drafts import Draft
from pzlgrammar.formats.sudoku.lines import Lines


def puzzle(window: Window, text: str, start: int) -> tuple[Draft, int] | None:
    """The puzzle and its size, if a second grid has a dot at just the givens of the first."""
    lines = Lines(window, text)
    rows = list(islice(lines.starting_at(start), 18))
    cells = "".join(lines.row(row) or "" for row in rows)
    if len(cells) != 2 * 81:
        return None
    if [cell in "123456789" for cell in cells[:81]] != [cell == "." for cell in cells[81:]]:
        return None
    halves = (text[start : rows[9].start], text[rows[9].start : rows[-1].end])
    first, second = (value_of_text(window.order, window.grammars, half) for half in halves)
    if not (isinstance(first, Draft) and isinstance(second, Draft)):
        return None
    first.entries, first.is_plain = second.givens, False
    return first, rows[-1].end
