"""After damage: whether the puzzle before it is whole, and where the next one starts."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from lark import Tree, UnexpectedInput

from pzlgrammar.engine import Stop, Token, Window
from pzlgrammar.formats.notation.declaration import ANY_PUZZLE, Declaration
from pzlgrammar.formats.notation.feeding import Feed, Parser


class Restart:
    """Tries texts as if they came right after `front`, the tokens before the first puzzle."""

    def __init__(self, declaration: Declaration, front: Sequence[Token]) -> None:
        self._declaration, self.front = declaration, front

    def starts_a_puzzle(self, line: str, above: str) -> bool:
        """A line that could as well be a later row does so only under a line that is no row."""
        if not self.takes(line):
            return False
        if (twice := self._puzzles_in(2 * line)) is None or twice > 1:
            return True
        return not self.takes(above) and self.takes(line + above + line)

    def may_go_on(self, own: str, after: str, damaged: str, column: int) -> bool:
        """Whether the damaged line after a puzzle's text may be one more of its rows.

        `after` is what stands between the puzzle's own text and that line.
        It is not if one character mends it into a puzzle's first line, and none into a row.
        """
        lines, puzzle = own.strip("\n").split("\n"), own + after
        if self._puzzles_in(f"{puzzle}{lines[-1]}\n") != 1:
            return False
        rows = _mended(damaged, column, lines[-1])
        if any(
            self._puzzles_in(puzzle + row) == 1 and not self.starts_a_puzzle(row, "")
            for row in rows
        ):
            return True
        titles = _mended(damaged, column, lines[0])
        return not any(self.starts_a_puzzle(title, f"{lines[-1]}\n") for title in titles)

    def takes(self, text: str) -> bool:
        return self._puzzles_in(text) is not None

    def _puzzles_in(self, text: str) -> int | None:
        """None if the text breaks off."""
        parser = Parser(self._declaration, self.front, text)
        try:
            with parser.harvest.gathering():
                deque(parser.lark.iter_parse(), maxlen=0)
        except UnexpectedInput:
            return None
        parser.end_the_puzzle()
        return len(parser.harvest.puzzles)


def may_lack_rows(puzzle: Tree[Any], stop: Stop, feed: Feed, restart: Restart) -> bool:
    """Whether the line of a stop may be one more row of the last puzzle before it."""
    line_start = feed.origin + stop.line_start
    if puzzle.meta.empty or puzzle.meta.end_pos > line_start:
        return False
    own = feed.between(puzzle.meta.start_pos, puzzle.meta.end_pos)
    after = feed.between(puzzle.meta.end_pos, line_start)
    return restart.may_go_on(own, after, stop.line, stop.at - stop.line_start)


def skip_to_a_puzzle(
    window: Window, stop: Stop, feed: Feed, restarts: Sequence[Restart], *, is_a_line_each: bool
) -> Restart | None:
    """Move the window to the next line that starts a puzzle, and give the restart that suits it.

    Where each puzzle is a line, any later line will do, so that each damaged one gets its error.
    """
    line_start = feed.origin + stop.line_start
    above = feed.between(feed.origin, line_start)[:-1].rpartition("\n")[2] + "\n"
    window.advance(max(0, line_start - window.position))
    # The line of the stop is sound itself if the puzzle above it was cut short.
    # Where this parser began at that line, a new one would only stop there again.
    is_damaged = stop.at > stop.line_start or window.position <= feed.start
    is_past_the_stop = False
    while window.has_more() and (line := window.peek(0)):
        if line.strip() and not is_damaged:
            for restart in restarts:
                if restart.starts_a_puzzle(line, above):
                    return restart
            if is_past_the_stop and is_a_line_each:
                return restarts[-1]
        above, is_damaged, is_past_the_stop = window.next_line(), False, True
    return None


def front_in(declaration: Declaration, tokens: Sequence[Token]) -> int | None:
    """How many of a file's first tokens stand before its first puzzle, which is not whole."""
    if "puzzle" not in declaration.rules.by_rule:  # of an alias, the parser cannot be asked
        return 0
    parser, size = Parser(declaration, ()), None
    with parser.harvest.gathering():
        for index, token in enumerate([*tokens, None]):
            if ANY_PUZZLE in parser.lark.choices() and ANY_PUZZLE in parser.lark.accepts():
                parser.lark.copy(deepcopy_values=False).feed_token(Token(ANY_PUZZLE, ""))
                if parser.harvest.puzzles:
                    break
                size = index
            if token is not None:
                parser.lark.feed_token(token)
    return size


def _mended(line: str, column: int, model: str) -> Iterator[str]:
    """The line with one character changed, added or taken out, after the model of a sound one."""
    difference = next((at for at, char in enumerate(line) if char != model[at : at + 1]), 0)
    for at in sorted({0, column, difference}):
        yield f"{line[:at]}{model[at : at + 1]}{line[at + 1 :]}\n"
        yield f"{line[:at]}{model[at : at + 1]}{line[at:]}\n"
        yield f"{line[:at]}{line[at + 1 :]}\n"
