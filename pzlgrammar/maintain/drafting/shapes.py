"""The ways in which a line may be a row: what parts its cells, and what stands at its ends."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.maintain.drafting.statements import literal, piece, sequence
from pzlgrammar.words import character

_USUAL_SEPARATORS = ",;|\t"
_MOST_OTHER_SEPARATORS = 3
_OPENERS, _CLOSERS = "[({|", "])}|,;"
_BARS = "|!│║/;"


class Cut(NamedTuple):
    """One line, as a row."""

    front: str
    fields: tuple[str, ...]
    end: str


class Shape(NamedTuple):
    #: Cells that touch have none. A space stands for any run of spaces and tabs.
    separator: str = ""
    #: Whether marks at the ends of a row, such as bars or brackets, are no cells.
    has_marks: bool = False
    #: The characters that may stand anywhere in a row, such as the bars between a sudoku's boxes.
    ignored: str = ""
    #: Whether one space follows each cell, so that a further space is a cell itself.
    is_spread: bool = False

    @property
    def ignores_spaces(self) -> bool:
        return bool(self.separator) or " " in self.ignored

    @property
    def is_unusual(self) -> bool:
        return self.separator not in ("", " ", *_USUAL_SEPARATORS)

    def cut(self, line: str) -> Cut:
        for mark in self.ignored:
            line = line.replace(mark, " " if self.separator == " " else "")
        if self.ignores_spaces:
            line = line.strip(self._padding)
        front, inner, end = self._without_marks(line) if self.has_marks else ("", line, "")
        return Cut(front, tuple(self._split(inner)) if inner else (), end)

    @property
    def _padding(self) -> str:
        return " " if self.separator == "\t" else " \t"

    def _without_marks(self, line: str) -> tuple[str, str, str]:
        # Between separators, quotes belong to each cell. Further separators part empty cells.
        quotes = "" if self.separator else "\"'"
        own = self.separator.strip(" ")
        openers, closers = (
            re.escape((marks + quotes).replace(own, "")) for marks in (_OPENERS, _CLOSERS)
        )
        one = f"(?:{re.escape(own)})?" if own else ""
        indent = "" if self.ignores_spaces else "[ \t]*"
        front = re.match(f"(?:{indent}[{openers}]+)?{one if own != ',' else ''}", line)
        assert front is not None
        end = re.match(f"{one}[{closers}]*", line[front.end() :][::-1])
        assert end is not None
        return front[0], line[front.end() : len(line) - end.end()], end[0][::-1]

    def _split(self, inner: str) -> Sequence[str]:
        if self.is_spread:
            return () if inner[1::2].strip(" ") else inner[::2]
        if self.separator == " ":
            return inner.split()
        if self.separator:
            return [field.strip(self._padding) for field in inner.split(self.separator)]
        return inner

    def row(self, cuts: Sequence[Cut], cell: str, *, spells_spaces: bool = False) -> str:
        """The body of the rule for these rows."""
        front, end = piece(cut.front for cut in cuts), piece(cut.end for cut in cuts)
        if indented := {
            cut.front for cut in cuts if cut.front[:1].isspace() and not self.separator
        }:
            indent = '(" " | "\\t")*' if "\t" in "".join(indented) else '" "*'
            front = sequence(indent, piece(cut.front.lstrip() for cut in cuts))
        separator = literal(self.separator or " ")
        if self.is_spread:
            cells = f"({cell} ({separator} {cell})*)?"
        elif self.separator == " " and spells_spaces:
            cells = f"{cell} (_GAP {cell})*"
        elif not self.separator.strip(" "):
            cells = f"{cell}+" if all(cut.fields for cut in cuts) else f"{cell}*"
        elif end == separator:
            cells, end = f"({cell} {separator})+", ""
        else:
            cells = f"{cell} ({separator} {cell})*"
        return sequence(front, cells, end)

    def __str__(self) -> str:
        if self.separator == " " or self.is_spread:
            return "with spaces between them"
        return f"with {character(self.separator)} between them" if self.separator else "that touch"


def shapes_for(text: str, game: str) -> Iterator[Shape]:
    """Of shapes that cut a file alike, the one with the plainest rule comes first."""
    counts = Counter(char for char in text if not char.isalnum() and char not in " \n")
    others = [char for char, _ in counts.most_common() if char not in _USUAL_SEPARATORS]
    separators = [char for char in _USUAL_SEPARATORS if char in counts]
    for separator in ["", " ", *separators, *others[:_MOST_OTHER_SEPARATORS]]:
        yield Shape(separator, has_marks=True)
        yield Shape(separator)
    yield Shape(is_spread=True)
    if game in ("sudoku", "scrabbler"):
        bars = "".join(bar for bar in _BARS if bar in counts)
        yield Shape(" ", ignored=bars)
        yield Shape(ignored=" " + bars)
        if bars:
            yield Shape(ignored=bars)
