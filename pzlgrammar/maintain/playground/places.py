"""Places in a text as the page counts them: in UTF-16 units, from the start."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from lark import Tree

from pzlgrammar.api.printing import token_name
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.engine.window import Parsed
from pzlgrammar.maintain.spans import Span, spans_of
from pzlgrammar.words import printable

_MOST_NODES = 3000
_LONGEST_TOKEN = 100


class Ruler:
    def __init__(self, text: str) -> None:
        self._lines, self._starts = text.split("\n"), [0]
        for line in self._lines:
            self._starts.append(self._starts[-1] + _units(line) + 1)

    def offset(self, line: int, column: int) -> int:
        index = max(0, min(line, len(self._lines)) - 1)
        return self._starts[index] + _units(self._lines[index][: column - 1])

    def span(self, span: Span) -> tuple[int, int]:
        return self.offset(*span[:2]), self.offset(*span[2:])

    def character(self, line: int, column: int) -> tuple[int, int]:
        return self.span(Span(line, column, line, column + 1))

    def line(self, line: int) -> tuple[int, int]:
        return self.span(Span(line, 1, line, self._starts[-1]))


class Node(NamedTuple):
    depth: int
    name: str
    #: A token's text, or the file of a record's grammar.
    detail: str
    is_token: bool
    span: tuple[int, int] | None
    #: The grammar that read its record.
    grammar: str = ""


def nodes(records: Sequence[Parsed], ruler: Ruler, own: str) -> list[Node]:
    """The trees, top down. A record names its grammar if that is not `own`."""
    every = (node for record in records for node in _nodes(record, ruler, own))
    shown = list(islice(every, _MOST_NODES))
    if next(every, None):
        shown.append(Node(0, "...", f"only the first {_MOST_NODES:,} nodes are shown", False, None))
    return shown


def _nodes(record: Parsed, ruler: Ruler, own: str) -> Iterator[Node]:
    spans = spans_of(record.tree)
    waiting: list[tuple[Any, int]] = [(record.tree, 0)]
    while waiting:
        node, depth = waiting.pop()
        span = ruler.span(spans[id(node)]) if id(node) in spans else None
        if isinstance(node, Tree):
            file = file_name(record.grammar) if not depth and record.grammar != own else ""
            yield Node(depth, str(node.data), file, False, span, record.grammar)
            waiting += [(child, depth + 1) for child in reversed(node.children)]
        elif node is not None:
            text = node.removesuffix("\n")
            shown = repr(text[:_LONGEST_TOKEN]) + ("..." if len(text) > _LONGEST_TOKEN else "")
            yield Node(depth, token_name(node), printable(shown), True, span, record.grammar)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
