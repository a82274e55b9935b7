"""Finds the comments that Lark has passed over, and refuses one that seems to be puzzle data."""

import re
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any

from pzlgrammar.engine import Fault
from pzlgrammar.engine.patterns import characters_of, shortest_match
from pzlgrammar.formats.notation.declaration import Declaration, way_out
from pzlgrammar.formats.standard.names import ALL_CELLS, ROWS
from pzlgrammar.words import quoted

CODE = "misread-comment"
_HINT = "narrow the %ignore, or put this text in a terminal with a priority, as in _MARK.2"
# A `*/` with text after it that does not open the next comment.
_OVERRUN = re.compile(r"\*/\s*+(?!/\*)(?=\S)")

Span = tuple[int, int]


class IgnoredComments:
    """Those of one parser, from its current puzzle on. Their places are positions in the file."""

    def __init__(self, declaration: Declaration, parser: Any) -> None:
        self._declaration, self._grammar, self._parser = declaration, declaration.grammar, parser
        self._spans = deque[Span]()
        self._ends: set[int] = set()

    def record(self, text: str, origin: int, start: int, end: int) -> None:
        """The parser has just ignored `text[start:end]`. The text starts at `origin`."""
        terminals = self._declaration.terminals
        while start < end and terminals.worded_comments:
            match = terminals.comment_at(text, start)
            if match and match.re in terminals.worded_comments and match[0].strip():
                self._require_no_data(match, origin)
                self._spans.append((origin + start, origin + match.end()))
                self._ends.add(origin + match.end())
            start = match.end() if match else start + 1

    def within(self, start: int, end: int) -> list[Span]:
        """The comments between these places. Those above them are forgotten."""
        while self._spans and self._spans[0][0] < start:
            self._ends.discard(self._spans.popleft()[1])
        return list(takewhile(lambda span: span[1] <= end, self._spans))

    def one_ends_at(self, position: int) -> bool:
        return position in self._ends

    def _require_no_data(self, comment: re.Match[str], origin: int) -> None:
        if CODE in self._declaration.meant:
            return
        text = comment[0].strip()
        is_a_block = text.startswith("/*") and text.endswith("*/")
        if is_a_block and (overrun := _OVERRUN.search(comment[0])):
            message = "%ignore runs on past the end of a comment, and drops this text"
            at = origin + comment.start() + overrun.end()
            hint = self._declaration.terminals.hint_for_comment(text)
            raise Fault(CODE, message, at, hint).with_hint(way_out(CODE))
        for name, position in self._suspects(comment):
            found = self._grammar.pattern(name).match(comment.string, position)
            if found and name in self._parser.accepts():
                message = f"%ignore drops this {quoted(found[0])}, which the grammar could read"
                raise Fault(CODE, message, origin + position, _HINT).with_hint(way_out(CODE))

    def _suspects(self, comment: re.Match[str]) -> Iterator[tuple[str, int]]:
        """The terminals whose text the comment may have taken, each with its place."""
        taken = comment[0]
        first = comment.end() - len(taken.lstrip())
        yield from ((name, first) for name in self._shadowed[comment.re])
        if self._characters_of_rows.issuperset(taken):  # the row `#   #` of a Sokoban level
            yield from ((name, first) for name in self._cells)
        _, line_end, indent = taken.rpartition("\n")
        if line_end and indent.isspace():  # the floor at the start of the next row
            yield from ((name, comment.end() - len(indent)) for name in self._cells)

    @cached_property
    def _shadowed(self) -> dict[re.Pattern[str], list[str]]:
        """For each kind of comment, the terminals that start one, as "# Title: " may."""
        texts = {
            name: shortest_match(self._grammar.regex(name))
            for name in self._grammar.terminals
            if name not in self._grammar.ignores
        }
        return {
            comment: [name for name, text in texts.items() if _always_opens(text, comment)]
            for comment in self._declaration.terminals.worded_comments
        }

    @cached_property
    def _cells(self) -> list[str]:
        """The terminals of the cells that are text in quotes."""
        return [name for name in self._terminals_in(*ALL_CELLS) if self._grammar.literal(name)]

    @cached_property
    def _characters_of_rows(self) -> set[str]:
        regexes = map(self._grammar.regex, self._terminals_in(*ROWS, *ALL_CELLS))
        return {" ", "\n", *"".join(map(characters_of, regexes))}

    def _terminals_in(self, *names: str) -> list[str]:
        rules = self._declaration.rules
        symbols = rules.terminals_of([choice for choice in rules.all if choice.name in names])
        return [symbol.name for symbol in symbols if symbol.name in self._grammar.terminals]


def _always_opens(text: str, comment: re.Pattern[str]) -> bool:
    """Whether this text is a comment whatever follows it: a letter, a digit or itself."""
    return bool(text.strip()) and all(comment.match(f"{text}{more}\n") for more in ("a", "1", text))
