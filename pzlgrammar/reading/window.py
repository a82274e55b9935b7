"""The part of a file that a reader can see, moving forward as puzzles are read."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pzlgrammar import limits
from pzlgrammar.errors import Diagnostic, ParseError
from pzlgrammar.parsing.faults import Fault, too_long
from pzlgrammar.parsing.grammar import Grammars
from pzlgrammar.reading.source import Source

Kind = TypeVar("Kind", bound=Diagnostic)

# A terminal may span lines, so a record counts only if this much text follows it.
_MARGIN_LINES = 200
_MARGIN_SIZE = limits.MIB


class Options:
    """How to read."""

    def __init__(self, grammars: Grammars, strict: bool = False, keep_trees: bool = False) -> None:
        self.grammars = grammars
        self.strict = strict
        self.keep_trees = keep_trees


class Window:
    """`text` holds whole lines. Reading has got to `at`, which is on `line` of the file."""

    def __init__(
        self, source: Source, blocks: Iterator[str], format: str, options: Options
    ) -> None:
        self.source = source
        self.format = format
        self.grammars = options.grammars
        self.strict = options.strict
        self.trees: list[Any] | None = [] if options.keep_trees else None
        self.keeps_trailing_space = False
        self.text = ""
        self.at = 0
        self.line = 1
        #: The size of the text that has been dropped from the front.
        self.offset = 0
        #: What ends at or before this place is read the same whatever follows the window.
        self.settled = -1
        self.ended = False
        self._blocks = blocks
        self._dropped = ""
        self._lines: list[str] | None = None
        self._first_line = 1

    @property
    def cut_short(self) -> bool:
        """Whether the text ends only because the rest of the file cannot be read."""
        return self.ended and self.source.failure is not None

    def advance(self, to: int) -> None:
        """Move on, or back within the record that was just read."""
        if to >= self.at:
            self.line += self.text.count("\n", self.at, to)
        else:
            self.line -= self.text.count("\n", to, self.at)
        self.at = to

    def extend(self) -> None:
        """Drop what has been read. What is left at least doubles, so retries stay linear."""
        parts = [self.text[self.at :]]
        size = len(parts[0])
        if size > limits.PUZZLE_TEXT + _MARGIN_SIZE:
            raise self.locate(too_long())
        wanted = min(2 * size, limits.PUZZLE_TEXT + _MARGIN_SIZE)
        for block in self._blocks:
            parts.append(block if self.keeps_trailing_space else trimmed(block))
            size += len(block)
            if size > wanted + 1024:
                break
        else:
            self.ended = True
        self.offset += self.at
        self._dropped, self._lines = self.text[: self.at] or self._dropped, None
        self.text, self.at = "".join(parts), 0
        self.settled = len(self.text) if self.ended else self._before_margin()

    def has_more(self) -> bool:
        while self.at >= self.settled and not self.ended:
            self.extend()
        return self.at < len(self.text)

    def next_line(self) -> str | None:
        """Read one line, with its line feed."""
        if not self.has_more():
            return None
        start, self.at = self.at, self.text.index("\n", self.at) + 1
        self.line += 1
        return self.text[start : self.at]

    def line_text(self, line: int) -> str | None:
        """A line of this window or of the one before it."""
        if self._lines is None:  # split only when asked, which a sound file never does
            self._lines = (self._dropped + self.text).split("\n")[:-1]
            self._first_line = (
                self.line - self._dropped.count("\n") - self.text.count("\n", 0, self.at)
            )
        index = line - self._first_line
        return self._lines[index] if 0 <= index < len(self._lines) else None

    def locate(self, fault: Fault) -> ParseError:
        return self.locate_as(ParseError, fault)

    def locate_as(self, kind: type[Kind], fault: Fault) -> Kind:
        """Give a fault its file, line and column."""
        text = self.text
        at = max(0, min(self.at if fault.at is None else fault.at, len(text) - 1))
        line = self.line + text.count("\n", self.at, at) - text.count("\n", at, self.at)
        start = text.rfind("\n", 0, at) + 1
        line_text = text[start : text.find("\n", at)]
        return self.report(kind, fault, line, at - start + 1, line_text if text else None)

    def report(
        self, kind: type[Kind], fault: Fault, line: int, column: int = 1, text: str | None = None
    ) -> Kind:
        """Report a fault by its line, which the window may have left behind."""
        return kind(
            fault.message,
            code=fault.code,
            hint=fault.hint,
            line=line,
            column=column,
            line_text=self.line_text(line) if text is None else text,
            format=self.format,
            source=self.source.name,
        )

    def _before_margin(self) -> int:
        text = self.text
        at = len(text)
        for _ in range(_MARGIN_LINES):
            if at > 0:
                at = text.rfind("\n", 0, at)
        return max(at, len(text) - _MARGIN_SIZE)


def trimmed(text: str) -> str:
    """Drop the spaces and tabs at the ends of lines."""
    # A search for one character is much the faster, so it comes first.
    if (" " in text and " \n" in text) or ("\t" in text and "\t\n" in text):
        return "\n".join([line.rstrip(" \t") for line in text.split("\n")])
    return text
