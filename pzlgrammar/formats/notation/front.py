"""What stands in front of a file's first puzzle, and is about all of them."""

from collections.abc import Iterator
from typing import Any

from lark import Tree

from pzlgrammar.engine import Fault, Heading, Token
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.feeding import Feed
from pzlgrammar.formats.notation.trials import Trials
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.parts import NOTHING, Misplaced, Part, number_in
from pzlgrammar.words import count


class Front:
    """`tokens` are the file's first, and `end` is the position of its first puzzle."""

    def __init__(self, declaration: Declaration, feed: Feed, tokens: list[Token], end: int) -> None:
        self._declaration, self._end = declaration, end
        self.text = feed.between(feed.start, end)
        self.trials = Trials(declaration, [token for token in tokens if token.start_pos < end])
        line_start = feed.start + self.text.rfind("\n") + 1
        whole_lines = [token for token in tokens if token.end_pos <= line_start]
        #: What stands on the first puzzle's own line, such as a bracket, may come again with each.
        self.restarts = [Trials(declaration, whole_lines), self.trials]
        self._parts = [
            part
            for header in _outermost(feed.harvest.headers, end)
            for part in declaration.parts_of(header, feed.text, feed.origin)
        ]
        self.sizes = [part for part in self._parts if part.name in names.SIZES]
        self.size_names = {part.name for part in self.sizes}
        self.count = next((part for part in self._parts if part.name == "count"), None)

    def headings(self) -> Iterator[Heading]:
        texts = [part for part in self._parts if part.name == "title" or names.is_note(part.name)]
        pairs = [(part.name.removeprefix(names.NOTE), part.value.strip()) for part in texts]
        if pairs := [(key, text) for key, text in pairs if text]:
            yield Heading.of(pairs)

    def require_nothing_in(self, outside: list[Part]) -> None:
        """Of all that stands outside the puzzles, only the front has a meaning."""
        for part in outside:
            is_ours = part.start < self._end and (
                names.is_header(part.name) or part.name == "count"
            )
            if not is_ours and part.name not in (NOTHING, "puzzle"):
                raise Misplaced(part, "start")

    def require_count(self, puzzles: int, cells: int) -> None:
        if self.count and (stated := number_in(self.count)) not in (puzzles, cells):
            message = (
                f"the file has {count(puzzles, 'puzzle')}, but its count is stated as {stated}"
            )
            raise Fault("cell-count", message, self.count.start)


def _outermost(headers: list[Tree[Any]], end: int) -> list[Tree[Any]]:
    """Those that start before `end`. One that holds another comes after it."""
    kept: list[Tree[Any]] = []
    for header in headers:
        if not header.meta.empty and header.meta.start_pos < end:
            kept = [other for other in kept if other.meta.start_pos < header.meta.start_pos]
            kept.append(header)
    return kept
