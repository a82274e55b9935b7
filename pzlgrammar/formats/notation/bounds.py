"""Refuses a puzzle that is past the limits before all of it has been parsed, which takes long."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Token, Window
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.feeding import Feed
from pzlgrammar.formats.standard.parts import Part, cell_count, is_number, number_in

# A smaller puzzle is read to its end, so that reading can go on after it.
MANY_TOKENS = 1 << 14
_MOST_KINDS = 64


def require_within_limits(declaration: Declaration, feed: Feed, start: int, tokens: int) -> None:
    """The puzzle that is being read starts at `start`, and has had so many tokens."""
    if feed.reached - start > limits.PUZZLE_TEXT:
        raise Fault.too_long(start)
    if tokens > 2 * limits.CELL_TOKENS:
        raise Fault.too_many_parts(2 * limits.CELL_TOKENS).moved(start)
    if tokens < MANY_TOKENS:
        return
    meanings, harvest = declaration.meanings, feed.harvest
    if not meanings.rows:
        sizes = [header for header in harvest.headers if header.data in ("height", "width")]
        for size in (p for h in sizes for p in declaration.parts_of(h, feed.text, feed.origin)):
            if (
                size.name in ("height", "width")
                and is_number(size)
                and number_in(size) > limits.SIDE
            ):
                raise Fault.too_wide("this size", size.start)
    elif harvest.rows and not meanings.has_positions:
        starts = sorted({row.meta.start_pos for row in harvest.rows if not row.meta.empty})
        if len(starts) > limits.SIDE * (2 if "solution" in meanings.names else 1):
            raise Fault.too_wide("this grid", starts[limits.SIDE])
        if len(harvest.rows[0].children) > limits.SIDE:
            _require_narrow(declaration.parts_of(harvest.rows[0], feed.text, feed.origin))


def _require_narrow(row: list[Part]) -> None:
    if cell_count(row) > limits.SIDE:
        raise Fault.too_wide("this row", row[0].value[limits.SIDE].start)


def require_few_cells(
    declaration: Declaration, feed: Feed, window: Window, tokens: Sequence[Token]
) -> None:
    """Refuse a list that goes on for too long just as it does in these, its latest tokens.

    From the end of one cell to the end of the next, those tokens are of a few kinds. One regular
    expression can count far more of those stretches in a second than the parser can.
    """
    ends = {cell.meta.end_pos for cell in feed.harvest.cells[-len(tokens) :] if not cell.meta.empty}
    cuts = [index + 1 for index, token in enumerate(tokens) if token.end_pos in ends]
    kinds = {tuple(token.type for token in tokens[a:b]) for a, b in pairwise(cuts)}
    if not 0 < len(kinds) <= _MOST_KINDS:
        return
    most = min(_most_cells(declaration), 2 * limits.CELL_TOKENS // min(map(len, kinds)))
    grammar, start = declaration.grammar, tokens[cuts[-1] - 1].end_pos
    ignored = f"(?:{'|'.join(map(grammar.regex, grammar.ignores))})*+" if grammar.ignores else ""
    stretches = (
        "".join(f"{ignored}(?>{grammar.regex(terminal)})" for terminal in kind)
        for kind in sorted(kinds, key=len, reverse=True)
    )
    further = max(1, most + 1 - len(feed.harvest.cells))
    with suppress(re.error):  # patterns that are valid alone can clash when joined
        pattern = re.compile(f"(?:{'|'.join(stretches)}){{{further}}}+")
        if pattern.match(window.peek(limits.PUZZLE_TEXT), start - window.position):
            raise Fault.limit("one puzzle", f"{most:,} cells", start)


def _most_cells(declaration: Declaration) -> int:
    """A cell can stand twice: in the solution, or as a goal under a box or a second sum."""
    meanings = declaration.meanings
    is_laid_twice = meanings.rows or declaration.game in ("sokoban", "kakuro")
    is_twice = "solution" in meanings.names or (meanings.has_positions and is_laid_twice)
    return limits.SIDE**2 * (2 if is_twice else 1)
