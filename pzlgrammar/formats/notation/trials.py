"""Asks the grammar about texts that are not in the file, such as a damaged line when mended."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from lark import Tree, UnexpectedInput

from pzlgrammar.engine import Token, internals
from pzlgrammar.formats.notation.declaration import ANY_PUZZLE, Declaration
from pzlgrammar.formats.notation.feeding import Parser


class Trials:
    """Tries texts as if they came right after `front`, the tokens before the first puzzle."""

    def __init__(self, declaration: Declaration, front: Sequence[Token]) -> None:
        self._declaration, self.front = declaration, front

    def takes(self, text: str) -> bool:
        """Whether a file could start so."""
        return self._ends_in(text) is not None

    def surely_starts_a_puzzle(self, line: str, above: str) -> bool:
        """A line that could as well be a later row does so only under a line that ends a puzzle."""
        if not self.takes(line):
            return False
        if (twice := self._ends_in(2 * line)) is None or len(twice) > 1:
            return True
        return not self.takes(above) and len(self._ends_in(2 * (line + above)) or ()) > 1

    def goes_on(self, puzzle: str, line: str) -> bool:
        """Whether a line right under a puzzle's text would be part of it."""
        ends = self._ends_in(puzzle + line)
        return ends is not None and all(end > len(puzzle) for end in ends)

    def first_puzzle(self, text: str) -> Tree[Any] | None:
        parser = Parser(self._declaration, self.front, text)
        try:
            with parser.harvest.gathering():
                for _ in internals.tokens_fed(parser.lark):
                    if parser.harvest.puzzles:
                        break
        except UnexpectedInput:
            pass  # what follows the puzzle may be damaged too
        if not parser.harvest.puzzles:
            parser.end_the_puzzle()
        return next(iter(parser.harvest.take_puzzles()), None)

    def _ends_in(self, text: str) -> list[int] | None:
        """Where each whole puzzle ends. None if the text breaks off."""
        parser = Parser(self._declaration, self.front, text)
        try:
            with parser.harvest.gathering():
                deque(internals.tokens_fed(parser.lark), maxlen=0)
        except UnexpectedInput:
            return None
        parser.end_the_puzzle()
        return [getattr(stub.meta, "end_pos", 0) for stub, _ in parser.harvest.puzzles]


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
