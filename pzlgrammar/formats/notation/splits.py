"""The doubt that a comment between two rows has split one puzzle in two.

An `%ignore` that takes a comment but not its line end leaves a blank line, and a blank line ends
the puzzle in many notations.
"""

import re

from pzlgrammar.engine import Fault
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.feeding import Feed
from pzlgrammar.formats.notation.trials import Trials
from pzlgrammar.formats.standard.parts import Part
from pzlgrammar.formats.standard.sheets import Sheet

_CODE = "split-puzzle"
_WAY_OUT = f"if these are two puzzles, add this line to the grammar: // meant: {_CODE}"
_LINE = re.compile(r".*\n")


class Splits:
    """Is asked about the puzzles in their order, so that it can refuse both halves."""

    def __init__(self, declaration: Declaration, trials: Trials) -> None:
        self._trials, self._terminals = trials, declaration.terminals
        self._may_split = bool(self._terminals.comments) and _CODE not in declaration.meant
        #: Where the first line of the lower half ends, if the last puzzle seemed to be split.
        self._lower_half = -1
        #: The advice for the comment that split it, which both halves get.
        self._hint = ""

    def require_none(self, puzzle: Part, sheet: Sheet, feed: Feed) -> None:
        if not self._may_split:
            return
        is_a_lower_half = puzzle.start < self._lower_half
        if split := self._split_under(puzzle, sheet, feed):
            at, self._lower_half = split
            self._hint = self._terminals.hint_for_comment(feed.between(at, self._lower_half))
            message = "this ignored line ends the `puzzle`, which seems to go on below it"
        elif is_a_lower_half:
            at, message = puzzle.start, "this seems to be the rest of the `puzzle` above it"
        else:
            return
        raise Fault(_CODE, message, at, _WAY_OUT).with_hint(f"if it is one puzzle: {self._hint}")

    def _split_under(self, puzzle: Part, sheet: Sheet, feed: Feed) -> tuple[int, int] | None:
        """Where the comments under the last cell start, and where the line after them ends."""
        parts = [*sheet.rows[-1:], *sheet.loose[-1:], *sheet.placed[-1:]]
        end = max([puzzle.start + 1, *(part.end for part in parts)])
        start = feed.text.find("\n", end - 1 - feed.origin) + 1
        below = _LINE.match(feed.text, self._after_comments(feed, start))
        if not below or below.start() == start or below[0].isspace():
            return None
        if feed.origin + below.start() < puzzle.end:
            return None  # the puzzle did go on
        if not self._trials.goes_on(feed.between(puzzle.start, feed.origin + start), below[0]):
            return None  # it would have ended without the comment too
        return feed.origin + start, feed.origin + below.end()

    def _after_comments(self, feed: Feed, line_start: int) -> int:
        """Skip the lines of which nothing is left, also a drawn line of ignored dashes."""
        text, position = feed.text, line_start
        while position < len(text):
            if match := self._terminals.comment_at(text, position):
                is_worded = match.re in self._terminals.worded_comments
                if is_worded and not feed.comments.one_ends_at(feed.origin + match.end()):
                    break  # a terminal with a priority has taken it, as the next puzzle's title
                position = match.end()
            elif text[position] in " \t" or (text[position] == "\n" and position > line_start):
                position += 1
            else:
                break
            if text[position - 1] == "\n":
                line_start = position
        return line_start
