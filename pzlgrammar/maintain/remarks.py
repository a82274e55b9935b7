"""What is alarming about a puzzle that only the edited grammars give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from lark import Token, Tree

from pzlgrammar.api import table
from pzlgrammar.api.outcomes import Outcome
from pzlgrammar.api.target import Target
from pzlgrammar.engine import INSTALLED, Format
from pzlgrammar.errors import PuzzleError
from pzlgrammar.maintain.spans import Span, spans_of
from pzlgrammar.maintain.versions import Version
from pzlgrammar.puzzles import Puzzle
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
    """`familiar` are the old version's readings; `patterns` are terminals, now and before."""

    def __init__(
        self,
        format: Format,
        new: Version,
        familiar: Iterable[Outcome],
        patterns: Sequence[tuple[re.Pattern[str], re.Pattern[str] | None]],
    ) -> None:
        self._format, self._patterns = format, patterns
        self._reader = Version("", INSTALLED) if new.notation else new
        rules = [(node.data, s.line == s.end_line) for o in familiar for node, s in _rules(o)]
        longer = {"start", *(name for name, is_one_line in rules if not is_one_line)}
        self._one_line_rules = {name for name, _ in rules} - longer

    def remarks(self, text: str, after: Outcome) -> list[Remark]:
        if not after.puzzles:
            return []
        puzzles = list(after.puzzles)[:_MOST_WRITTEN]
        details = self._merged(after), self._unwritable(puzzles), self._dropped(text, after)
        firsts = (next(found, None) for found in details)
        return [Remark(alarm, first) for alarm, first in zip(Alarm, firsts, strict=True) if first]

    def _merged(self, after: Outcome) -> Iterator[str]:
        for node, span in _rules(after):
            if node.data in self._one_line_rules and span.line < span.end_line:
                word = "and" if span.line + 1 == span.end_line else "to"
                lines = f"lines {span.line} {word} {span.end_line}"
                yield f"{lines} become one `{node.data}`, which used to be one line"

    def _unwritable(self, puzzles: list[Puzzle]) -> Iterator[str]:
        # JSON is read by the constructors, which may refuse what a grammar has let through.
        for format in filter(lambda format: format.write, (self._format, table.named("json"))):
            for puzzle in puzzles:
                try:
                    text = written([puzzle], format)
                except PuzzleError as error:
                    yield str(error)
                    continue
                again = self._reader.read(text, format.name, with_tree=False)
                if again.error and again.error.code != "ambiguous-format":
                    yield f"what the {format.name} writer gives is refused: {again.error.message}"
                elif again.puzzles and list(again.puzzles) != [puzzle]:
                    yield f"what the {format.name} writer gives is read as another puzzle"

    def _dropped(self, text: str, after: Outcome) -> Iterator[str]:
        lines = [list(line) for line in text.split("\n")]
        for span in _leaves(after):
            for number, line in enumerate(lines[span.line - 1 : span.end_line], span.line):
                start = span.column - 1 if number == span.line else 0
                end = span.end_column - 1 if number == span.end_line else len(line)
                line[start:end] = "\0" * (end - start)
        for gap in "\n".join(map("".join, lines)).split("\0"):
            for match, old in ((m, old) for new, old in self._patterns for m in new.finditer(gap)):
                if any(map(str.isalnum, match[0])) and not (old and old.fullmatch(match[0])):
                    yield f"{quoted(match[0].strip())} is in neither the tree nor the puzzle"


def written(puzzles: Sequence[Puzzle], format: Format, layout: str | None = None) -> str:
    try:
        return "".join(Target(format.name, layout).export(puzzles).text())
    except (LookupError, TypeError) as error:  # a value that the writer has never met
        raise PuzzleError(f"the {format.name} writer fails ({error!r})") from None


def _rules(outcome: Outcome) -> Iterator[tuple[Tree[Token], Span]]:
    """The innermost first."""
    for record in outcome.records:
        spans = spans_of(record.tree)
        nodes = (node for node in record.tree.iter_subtrees() if node.children)
        yield from ((node, spans[id(node)]) for node in nodes if id(node) in spans)


def _leaves(outcome: Outcome) -> Iterator[Span]:
    for record in outcome.records:
        spans = spans_of(record.tree)
        for node in record.tree.iter_subtrees():
            leaves = [child for child in node.children if type(child) is Token]
            yield from (spans[id(leaf)] for leaf in leaves)
            yield from [spans[id(node)]] if id(node) in spans and not node.children else []
