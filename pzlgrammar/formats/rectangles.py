"""Rectangles of cells. No grammar can state that their rows are of equal length."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Fault, FromGrammar, Grammars
from pzlgrammar.words import count

#: A row's cells, and where its line ends.
Row = tuple[Sequence[Any], int]

# One character of a row of bridges or shikaku. A 9 is too large for one, but no other game's.
_DIGIT = "[0-9<bridges.POINT shikaku.UNKNOWNS>]"
_DIGIT_ROWS = FromGrammar("", rf"(?:(?:.*+\n)??{_DIGIT}{{2,}}+\n){{2}}|{_DIGIT}{{300}}")
_LARGE_CLUES_MARK = FromGrammar("shikaku", "[<LARGE_CLUE except 0-9>]")


def common_width(rows: Sequence[Row], hint: str | None = None) -> int:
    widths = [len(cells) for cells, _ in rows]
    within_limits(rows, widths)
    if widths.count(widths[0]) == len(widths):
        return widths[0]
    [(usual, sharing)] = Counter(widths).most_common(1)
    odd = next(index for index, width in enumerate(widths) if width != usual)
    others = (
        "the others have" if sharing == len(rows) - 1 > 1 else f"row {widths.index(usual) + 1} has"
    )
    message = f"row {odd + 1} has {count(widths[odd], 'cell')}, {others} {usual}"
    raise Fault("row-length", message, rows[odd][1], hint if widths[odd] > usual else None)


def within_limits(rows: Sequence[Row], widths: Sequence[int]) -> None:
    if (widest := max(widths)) > limits.SIDE:
        raise Fault.too_wide(f"a row of {widest:,} cells", rows[widths.index(widest)][1])
    if len(rows) > limits.SIDE:
        raise Fault.too_wide(f"a grid of {len(rows):,} rows", rows[limits.SIDE][1])


def is_rows_of_digits(head: str, grammars: Grammars) -> bool:
    """Lines of exactly 81 digits are sudoku."""
    if _LARGE_CLUES_MARK.pattern(grammars).search(head) or head.find("\n") == 81:
        return False
    return bool(_DIGIT_ROWS.pattern(grammars).match(head))
