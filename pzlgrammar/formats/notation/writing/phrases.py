"""Pieces of a text that is being written, what they cost, and how two of them are joined."""

from functools import lru_cache
from typing import Any, NamedTuple

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.patterns import shortest_match

# A token costs 1. Each of these is worse than any number of those before it.
WORSE_WAY = 1 << 8
STAND_IN = 1 << 16
RUN_TOGETHER = 1 << 32
LEFT_OUT = 1 << 48
IMPOSSIBLE = 1 << 64


class Edge(NamedTuple):
    """The token at one end of a phrase."""

    terminal: str
    text: str
    #: Whether a cell or a number ends here.
    stands_apart: bool = False


class Phrase(NamedTuple):
    cost: int = 0
    #: A text, or a pair of such pieces, so that to join two phrases copies nothing.
    pieces: Any = ""
    first: Edge | None = None
    last: Edge | None = None
    #: Why it cannot be written after all.
    excuse: str | None = None

    @classmethod
    def of(cls, terminal: str, text: str, cost: int = 1, excuse: str | None = None) -> "Phrase":
        edge = Edge(terminal, text)
        return cls(IMPOSSIBLE if excuse else cost, text, edge, edge, excuse)

    @property
    def text(self) -> str:
        texts, waiting = [], [self.pieces]
        while waiting:
            if isinstance(piece := waiting.pop(), str):
                texts.append(piece)
            else:
                waiting += reversed(piece)
        return "".join(texts)

    @property
    def ends(self) -> tuple[str | None, str | None]:
        """Of two phrases with the same ends, only the cheaper can be of use."""
        return self.first and self.first.terminal, self.last and self.last.terminal

    def dearer(self, cost: int) -> "Phrase":
        return self._replace(cost=self.cost + cost) if cost else self

    def apart(self) -> "Phrase":
        if not (self.first and self.last):
            return self
        first, last = (edge._replace(stands_apart=True) for edge in (self.first, self.last))
        return self._replace(first=first, last=last)


class Joiner:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.gap = lru_cache(maxsize=4096)(self._gap)
        ignored = [
            grammar.pattern(name) for name in grammar.ignores if name not in grammar.droppers
        ]
        self.ignores_spaces = any(pattern.fullmatch(" ") for pattern in ignored)
        self.ignores_line_ends = any(pattern.fullmatch("\n") for pattern in ignored)
        #: What the grammar ignores, to keep two tokens from being read as one.
        self._spacer = (
            " " if self.ignores_spaces else "".join(shortest_match(p.pattern) for p in ignored[:1])
        )

    def join(self, left: Phrase, right: Phrase) -> Phrase:
        cost, excuse = left.cost + right.cost, left.excuse or right.excuse
        if not (left.last and right.first):
            return (left if left.last else right)._replace(cost=cost, excuse=excuse)
        gap = self.gap(left.last, right.first)
        pieces = (left.pieces, gap, right.pieces) if gap else (left.pieces, right.pieces)
        return Phrase(
            cost + (RUN_TOGETHER if gap is None else 0), pieces, left.first, right.last, excuse
        )

    def _gap(self, left: Edge, right: Edge) -> str | None:
        """None if the two tokens would run together."""
        if left.stands_apart and right.stands_apart and self.ignores_spaces:
            return "" if left.text[-1].isspace() or right.text[0].isspace() else " "
        if self.ignores_spaces and _would_be_one_word(left.text, right.text):
            return " "
        found = left.terminal and self._grammar.pattern(left.terminal).match(left.text + right.text)
        return (self._spacer or None) if found and found.end() > len(left.text) else ""


def _would_be_one_word(left: str, right: str) -> bool:
    """A program that splits at spaces needs one after a keyword. The x of 3x4 is none."""
    touch = left[-1:].isalnum() and right[:1].isalnum()
    return touch and any(len(word) > 1 and word.isalpha() for word in (left[-2:], right[:2]))
