"""Refuses a puzzle that is past the limits before all of it has been parsed, which takes long."""

from pzlgrammar import limits
from pzlgrammar.engine import Fault
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.feeding import Feed
from pzlgrammar.formats.standard.parts import Part, cell_count, is_number, number_in

# A smaller puzzle is read to its end, so that reading can go on after it.
_MANY_TOKENS = 1 << 14


def require_within_limits(declaration: Declaration, feed: Feed, start: int, tokens: int) -> None:
    """The puzzle that is being read starts at `start`, and has had so many tokens."""
    if feed.reached - start > limits.PUZZLE_TEXT:
        raise Fault.too_long(start)
    if tokens > 2 * limits.CELL_TOKENS:
        raise Fault.too_many_parts(2 * limits.CELL_TOKENS).moved(start)
    if tokens < _MANY_TOKENS:
        return
    meanings, harvest = declaration.meanings, feed.harvest
    if not meanings.has_rows:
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
