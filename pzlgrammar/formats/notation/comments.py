"""The doubt that an ignored comment has changed the puzzle in which it stands.

`%ignore /#.*\\n/` also takes the line end of a row that has a comment, and so joins two rows. Such
a puzzle is parsed again without its comments, and must come out in the same shape.
"""

import re
from collections.abc import Sequence

from lark import UnexpectedInput

from pzlgrammar.engine import Fault
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.feeding import Feed
from pzlgrammar.formats.notation.line_ends import Between
from pzlgrammar.formats.notation.terminals import COMMENT_HINT
from pzlgrammar.formats.notation.trials import Trials
from pzlgrammar.formats.standard.parts import Misplaced, Part
from pzlgrammar.formats.standard.sheets import Sheet

_CODE = "misread-comment"
_WAY_OUT = f"if it is meant, add this line to the grammar: // meant: {_CODE}"

Span = tuple[int, int]


def require_harmless_comments(
    declaration: Declaration, feed: Feed, trials: Trials | None, puzzle: Part, sheet: Sheet
) -> None:
    """`trials` is None where the whole file is one puzzle."""
    if not (comments := feed.comments_in(puzzle.start, puzzle.end)) or _CODE in declaration.meant:
        return
    text = feed.between(puzzle.start, puzzle.end)
    spans = [(start - puzzle.start, end - puzzle.start) for start, end in comments]
    if not (untidy := [_trimmed(text, *span) for span in spans if _is_untidy(text, *span)]):
        return
    plain = _first_sheet(declaration, trials, _without(text, untidy))
    if plain and _shape(plain) != _shape(sheet):
        message = "this comment changes the puzzle: "
        message += "%ignore takes a line end beside it, or leaves its indent"
        raise Fault(_CODE, message, puzzle.start + untidy[0][0], COMMENT_HINT).with_hint(_WAY_OUT)


def with_blank_comments(feed: Feed, puzzle: Part) -> Between:
    """The puzzle's text for the other doubts, which would take a comment's comma for a field's."""
    if not (comments := feed.comments_in(puzzle.start, puzzle.end)):
        return feed.between
    pieces, position = [], puzzle.start
    for start, end in comments:
        pieces += [feed.between(position, start), re.sub(".", " ", feed.between(start, end))]
        position = end
    text = "".join([*pieces, feed.between(position, puzzle.end)])
    return lambda start, end: text[start - puzzle.start : end - puzzle.start]


def _is_untidy(text: str, start: int, end: int) -> bool:
    """Whether `%ignore` leaves the comment's indent, or takes a line end that is not its own."""
    first, last = _trimmed(text, start, end)
    if "\n" in text[start:first]:
        return True
    line_ends = text.count("\n", last, end)
    indent = _indent_before(text, start)
    if indent is None:
        return line_ends > 0
    return indent > 0 or line_ends > 1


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


def _without(text: str, comments: Sequence[Span]) -> str:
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
