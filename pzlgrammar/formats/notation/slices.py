"""Parsing a long file a slice at a time, with a grammar that knows only whole files.

Each slice is made a whole file: the text that stood before the first puzzle is put in front of it,
and it is cut where the grammar would let the file end.
"""

from typing import Any, NamedTuple

from lark import Token, Tree, UnexpectedInput

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Stop
from pzlgrammar.engine.parsing import END
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.standard.parts import Part


class Slice(NamedTuple):
    #: None unless the text up to `stop` is a whole file.
    tree: Tree[Token] | None
    stop: Stop
    #: The last places, at the start of a line, where the file might have ended.
    ends: list[int]


class Slicer:
    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration
        self.front = ""

    def parse(self, text: str, enough: int | None = None) -> Slice:
        """Parse all of the text, or up to the first possible end after `enough` characters."""
        parser: Any = self.declaration.grammar.lark.parse_interactive(text, "start")
        ends, next_line, at = list[int](), 0, len(text)
        try:
            for number, token in enumerate(parser.iter_parse()):
                if token.start_pos >= next_line:
                    next_line = text.find("\n", token.start_pos) + 1
                    if END in parser.choices():
                        ends = [*ends[-3:], token.start_pos]
                        if enough and token.start_pos > enough and END in parser.accepts():
                            at = token.start_pos
                            break
                    if enough and number > 2 * limits.CELL_TOKENS:
                        raise Fault.too_many_parts(2 * limits.CELL_TOKENS)
        except UnexpectedInput as error:
            at = error.pos_in_stream or 0
            return Slice(None, Stop(text, at, parser), [*ends, text.rfind("\n", 0, at) + 1])
        stop = Stop(text, at, parser)
        return Slice(parser.feed_eof() if END in parser.accepts() else None, stop, ends)

    def parts_before(self, broken: Slice) -> list[Part]:
        """The parts in front of a stop, without a puzzle that the damaged line may belong to."""
        text, line_start = broken.stop.text, broken.stop.line_start
        for end in sorted(set(broken.ends), reverse=True):
            if parts := self.parts_of(text[:end]):
                break
        else:
            return []
        for last in [part for part in parts if part.name == "puzzle"][-1:]:
            last_line = text[: last.end].rstrip("\n").rpartition("\n")[2] + "\n"
            front = self.front or text[: min(p.start for p in parts if p.name == "puzzle")]
            if self._puzzles(front + text[last.start : line_start] + last_line) == 1:
                return parts[: parts.index(last)]
        return parts

    def tree_before(self, broken: Slice) -> Tree[Token] | None:
        """The tree of the most lines in front of a stop that are a whole file."""
        ends = sorted(set(broken.ends), reverse=True)
        return next(filter(None, (self.parse(broken.stop.text[:end]).tree for end in ends)), None)

    def starts_a_puzzle(self, line: str, above: str) -> bool:
        """A line that could as well be a later row does so only under a line that is no row."""
        if not self._takes(line):
            return False
        if not self._takes(2 * line) or self._puzzles(self.front + 2 * line) > 1:
            return True
        return not self._takes(above) and self._takes(line + above + line)

    def _takes(self, lines: str) -> bool:
        return not self.parse(self.front + lines).stop.found

    def parts_of(self, text: str) -> list[Part]:
        tree = self.parse(text).tree
        return [] if tree is None else self.declaration.parts_of(tree, text)

    def _puzzles(self, text: str) -> int:
        return sum(part.name == "puzzle" for part in self.parts_of(text))
