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
_HINT = 'to skip a whole line, let %ignore take its "\\n" too'
_WAY_OUT = f"if it is meant, add this line to the grammar: // meant: {_CODE}"
_LINE = re.compile(r".*\n")


class Splits:
    """Is asked about the puzzles in their order, so that it can refuse both halves."""

    def __init__(self, declaration: Declaration, trials: Trials) -> None:
        self._trials = trials
        self._comments = [] if _CODE in declaration.meant else declaration.terminals.comments
        #: Where the first line of the lower half ends, if the last puzzle seemed to be split.
        self._lower_half = -1

    def require_none(self, puzzle: Part, sheet: Sheet, feed: Feed) -> None:
        if not self._comments:
            return
        is_a_lower_half = puzzle.start < self._lower_half
        if split := self._split_under(puzzle, sheet, feed):
            at, self._lower_half = split
            message = "this ignored line ends the `puzzle`, which seems to go on below it"
        elif is_a_lower_half:
            at, message = puzzle.start, "this seems to be the rest of the `puzzle` above it"
        else:
            return
        raise Fault(_CODE, message, at, _HINT).with_hint(_WAY_OUT)

    def _split_under(self, puzzle: Part, sheet: Sheet, feed: Feed) -> tuple[int, int] | None:
        """Where the comments under the last cell start, and where the line after them ends."""
        parts = [*sheet.rows[-1:], *sheet.loose[-1:], *sheet.placed[-1:]]
        end = max([puzzle.start + 1, *(part.end for part in parts)])
        start = feed.text.find("\n", end - 1 - feed.origin) + 1
        lines = _LINE.finditer(feed.text, start)
        below = next((line for line in lines if not self._is_a_comment(line[0])), None)
        if not below or below.start() == start or below[0].isspace():
            return None
        if feed.origin + below.start() < puzzle.end:
            return None  # the puzzle did go on
        if not self._trials.goes_on(feed.between(puzzle.start, feed.origin + start), below[0]):
            return None  # it would have ended without the comment too
        return feed.origin + start, feed.origin + below.end()

    def _is_a_comment(self, line: str) -> bool:
        """Or any other line of which nothing is left, such as a drawn line of ignored dashes."""
        left = line.strip()
        for comment in self._comments:
            left = comment.sub("", left)
        return not line.isspace() and not left.strip()
