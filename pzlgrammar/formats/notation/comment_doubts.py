"""The doubt that an ignored comment has changed the puzzle in which it stands.

`%ignore /#.*\\n/` also takes the line end of a row that has a comment, and so joins two rows. Such
a puzzle is parsed again without its comments, and must come out in the same shape.
"""

import re
from collections.abc import Iterable, Sequence

from lark import UnexpectedInput

from pzlgrammar.engine import Fault
from pzlgrammar.formats.notation.declaration import Declaration, way_out
from pzlgrammar.formats.notation.feeding import Feed
from pzlgrammar.formats.notation.ignored_comments import CODE, Span
from pzlgrammar.formats.notation.line_ends import Between
from pzlgrammar.formats.notation.trials import Trials
from pzlgrammar.formats.standard.parts import Misplaced, Part
from pzlgrammar.formats.standard.sheets import Sheet


def require_harmless_comments(
    declaration: Declaration, feed: Feed, trials: Trials | None, puzzle: Part, sheet: Sheet
) -> None:
    """`trials` is None where the whole file is one puzzle."""
    comments = feed.comments.within(puzzle.start, puzzle.end)
    if not comments or CODE in declaration.meant:
        return
    text = feed.between(puzzle.start, puzzle.end)
    has_an_empty_row = not all(row.value for row in sheet.rows)
    flaws: dict[Span, str] = {}
    for start, end in comments:
        span = start - puzzle.start, end - puzzle.start
        if flaw := _flaw(text, *span, has_an_empty_row=has_an_empty_row):
            flaws[_trimmed(text, *span)] = flaw
    plain = _first_sheet(declaration, trials, _without(text, flaws)) if flaws else None
    if plain and _shape(plain) != _shape(sheet):
        (start, end), flaw = next(iter(flaws.items()))
        message = f"%ignore {flaw}, which changes the puzzle"
        hint = declaration.terminals.hint_for_comment(text[start:end])
        raise Fault(CODE, message, puzzle.start + start, hint).with_hint(way_out(CODE))


def with_blank_comments(feed: Feed, puzzle: Part) -> Between:
    """The puzzle's text for the other doubts, which would take a comment's comma for a field's."""
    if not (comments := feed.comments.within(puzzle.start, puzzle.end)):
        return feed.between
    pieces, position = [], puzzle.start
    for start, end in comments:
        pieces += [feed.between(position, start), re.sub(".", " ", feed.between(start, end))]
        position = end
    text = "".join([*pieces, feed.between(position, puzzle.end)])
    return lambda start, end: text[start - puzzle.start : end - puzzle.start]


def _flaw(text: str, start: int, end: int, *, has_an_empty_row: bool) -> str | None:
    """What `%ignore` does around this comment that a person who deleted it would not."""
    first, last = _trimmed(text, start, end)
    line_ends, indent = text.count("\n", last, end), _indent_before(text, start)
    if "\n" in text[start:first]:
        return "takes the line end above this comment"
    if indent is None:
        return "takes the line end after this comment" if line_ends else None
    if indent:
        return "leaves the indent of this comment"
    if line_ends > 1:
        return "takes the blank line under this comment"
    # A grammar may count on the blank line that is left, but not on an empty row.
    return "leaves this comment's line end" if has_an_empty_row and not line_ends else None


def _indent_before(text: str, position: int) -> int | None:
    """None if other text stands before this place on its line."""
    start = position
    while start and text[start - 1] in " \t":
        start -= 1
    return position - start if start == 0 or text[start - 1] == "\n" else None


def _trimmed(text: str, start: int, end: int) -> Span:
    """The comment itself, without the white space that `%ignore` took with it."""
    taken = text[start:end]
    return end - len(taken.lstrip()), start + len(taken.rstrip())


def _without(text: str, comments: Iterable[Span]) -> str:
    """As a person would delete them: a comment that is alone on its line takes the line along."""
    kept, position = [], 0
    for start, end in comments:
        kept.append(text[position:start].rstrip(" \t"))
        is_alone = _indent_before(text, start) is not None
        position = end + 1 if is_alone and text.startswith("\n", end) else end
    return "".join([*kept, text[position:]])


def _first_sheet(declaration: Declaration, trials: Trials | None, text: str) -> Sheet | None:
    """None if the grammar refuses this text, as one does that needs its comments."""
    try:
        if trials is None:
            return Sheet(declaration.parts_of(declaration.grammar.lark.parse(text), text))
        if not trials.takes(text) or not (tree := trials.first_puzzle(text)):
            return None
        return Sheet(declaration.parts_of(tree, text)[0].value)
    except (UnexpectedInput, Fault, Misplaced):
        return None


def _shape(sheet: Sheet) -> tuple[list[int], int, int]:
    return [_length(row.value) for row in sheet.rows], len(sheet.loose), len(sheet.placed)


def _length(cells: Sequence[Part]) -> int:
    """The spaces between a Sokoban row and its comment are floor, but change nothing."""
    return max((index + 1 for index, cell in enumerate(cells) if cell.name != "floor"), default=0)
