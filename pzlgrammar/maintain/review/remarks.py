"""What is alarming about a puzzle that only the new version gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

from lark import Token, Tree

from pzlgrammar.engine import Format
from pzlgrammar.maintain.review.readings import GRIDS, Reading
from pzlgrammar.maintain.review.running import Running, Sample
from pzlgrammar.maintain.spans import Span, spans_of
from pzlgrammar.words import quoted

_MOST_WRITTEN = 3


class Alarm(Enum):
    """The worst first."""

    MERGED = "lines are merged"
    UNWRITABLE = "a puzzle cannot be written"
    DROPPED = "text is dropped"


class Remark(NamedTuple):
    alarm: Alarm
    detail: str

    def __str__(self) -> str:
        return f"{self.alarm.value.upper()}: {self.detail}"


class Critic:
    """`familiar` are trees of the old version's; `patterns` are terminals, now and before."""

    def __init__(
        self,
        format: Format,
        new: Running,
        familiar: Iterable[Tree[Token]],
        patterns: Sequence[tuple[re.Pattern[str], re.Pattern[str] | None]],
    ) -> None:
        self._format, self._new, self._patterns = format, new, patterns
        rules = [(node.data, s.line == s.end_line) for t in familiar for node, s in _rules(t)]
        longer = {"start", *(name for name, is_one_line in rules if not is_one_line)}
        self._one_line_rules = {name for name, _ in rules} - longer

    def remarks(self, text: str, after: Reading, strict: bool) -> list[Remark]:
        if not after.puzzles:
            return []
        tree = self._new.parse_tree(text, self._format.name, strict) or Tree("start", [])
        details = self._merged(tree), self._unwritable(after), self._dropped(text, tree)
        firsts = (next(found, None) for found in details)
        return [Remark(alarm, first) for alarm, first in zip(Alarm, firsts, strict=True) if first]

    def _merged(self, tree: Tree[Token]) -> Iterator[str]:
        for node, span in _rules(tree):
            if node.data in self._one_line_rules and span.line < span.end_line:
                word = "and" if span.line + 1 == span.end_line else "to"
                lines = f"lines {span.line} {word} {span.end_line}"
                yield f"{lines} become one `{node.data}`, which used to be one line"

    def _unwritable(self, after: Reading) -> Iterator[str]:
        # A puzzle is made anew from its fields, which may refuse what a grammar has let through.
        name = self._format.name if self._format.write else "json"
        for puzzle in after.puzzles[:_MOST_WRITTEN]:
            alone = Reading(puzzles=[puzzle])
            written = self._new.start_writing(alone, name, None, is_built_in=True)()
            if written.error:
                yield written.error
                continue
            again = self._new.read(Sample.of(written.text, name), is_built_in=True)
            if again.error and again.error.code != "ambiguous-format":
                yield f"what the {name} writer gives is refused: {again.error.message}"
            elif again.puzzles and [*map(_cells, again.puzzles)] != [_cells(puzzle)]:
                yield f"what the {name} writer gives is read as another puzzle"

    def _dropped(self, text: str, tree: Tree[Token]) -> Iterator[str]:
        lines = [list(line) for line in text.split("\n")]
        for span in _leaves(tree):
            for number, line in enumerate(lines[span.line - 1 : span.end_line], span.line):
                start = span.column - 1 if number == span.line else 0
                end = span.end_column - 1 if number == span.end_line else len(line)
                line[start:end] = "\0" * (end - start)
        for gap in "\n".join(map("".join, lines)).split("\0"):
            for match, old in ((m, old) for new, old in self._patterns for m in new.finditer(gap)):
                if any(map(str.isalnum, match[0])) and not (old and old.fullmatch(match[0])):
                    yield f"{quoted(match[0].strip())} is in neither the tree nor the puzzle"


def _cells(puzzle: dict[str, Any]) -> list[object]:
    """What every format keeps."""
    return [puzzle.get(name) for name in GRIDS]


def _rules(tree: Tree[Token]) -> Iterator[tuple[Tree[Token], Span]]:
    """The innermost first."""
    spans = spans_of(tree)
    nodes = (node for node in tree.iter_subtrees() if node.children)
    return ((node, spans[id(node)]) for node in nodes if id(node) in spans)


def _leaves(tree: Tree[Token]) -> Iterator[Span]:
    spans = spans_of(tree)
    for node in tree.iter_subtrees():
        yield from (spans[id(child)] for child in node.children if type(child) is Token)
        yield from [spans[id(node)]] if id(node) in spans and not node.children else []
