"""A file's rows, from the standard library's CSV parser."""

import csv
import re
from collections import deque
from collections.abc import Container, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Window
from pzlgrammar.engine.unit_patterns import Piece, UnitPattern
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.symbols import Symbols

SEPARATORS = ",;\t"
_FORMULA = re.compile(r"'*[-=+@\t\r]")


class _TooManyFields(csv.Error):
    pass


class Row(NamedTuple):
    line: int
    fields: list[str]
    #: The fields, with a dot for each stand-in wherever a field could be a cell or a grid.
    cells: list[str]
    #: The row's first line, for quoting in an error.
    text: str
    fault: Fault | None = None

    @property
    def is_blank(self) -> bool:
        return not self.fields and not self.fault


class Table:
    """Rows, with a look ahead. A row that is not CSV has a fault, and costs only its own line."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.dots = Symbols.of(window.grammars).dots
        self.separator = _separator(window)
        self._ahead: deque[Row] = deque()
        self._returned: deque[str] = deque()
        self._taken: list[str] = []
        self._raised_limit = ExitStack()
        self._reader = self._reader_of(self._lines())

    def peek(self, count: int) -> list[Row]:
        while len(self._ahead) < count and (row := self._read()):
            self._ahead.append(row)
        return list(islice(self._ahead, count))

    def take(self) -> Row | None:
        return self._ahead.popleft() if self._ahead else self._read()

    @property
    def is_at_the_window(self) -> bool:
        return not (self._ahead or self._returned)

    def pattern_for(self, row: Row, grids: Container[int | None]) -> UnitPattern:
        """For lines with as many fields as this row, and with no quote inside a field.

        In the columns of the grids it takes any characters, as many as the row has there. That is
        much quicker, and the caller must look at each of them anyway.
        """
        pieces: list[Piece] = [("(?!#)", None)]
        for column, field in enumerate(row.fields):
            bare, quoted = f'[^"\n{self.separator}]*+', '[^"\n]*+'
            if column in grids:
                bare = quoted = f"(?s:.{{{len(field)}}})"
            inside = f'(?:(?<!"){bare}(?!")|(?<="){quoted}(?="))'
            if column:
                pieces.append((self.separator, None))
            pieces += [(' *+"?+', None), (inside, column), ('"?+', None)]
        return UnitPattern([*pieces, ("(?<![ \t])\n", None)])

    def error(self, fault: Fault, row: Row, field: int = 0) -> ParseError:
        column = 0
        for text in row.fields[:field]:
            column = row.text.find(self.separator, column + len(text)) + 1
        fault.at = column
        return self.window.error(fault, row.line, row.text)

    def _reader_of(self, lines: Iterable[str]) -> Any:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)

    def _lines(self) -> Iterator[str]:
        padding = " " if self.separator == "\t" else " \t"
        in_quotes, size = False, 0
        while line := self._returned.popleft() if self._returned else self._next_line():
            size += len(line) if self._taken else len(line) - size
            in_quotes = (bool(self._taken) and in_quotes) ^ (line.count('"') % 2 == 1)
            self._taken.append(line)
            if len(line) > limits.FIELDS and len(self._taken) == 1:
                if "".join(line.split('"')[::2]).count(self.separator) > limits.FIELDS:
                    raise _TooManyFields
            if size > limits.PUZZLE_TEXT or len(self._taken) > limits.NOTE_LINES + 1:
                return
            if size > csv.field_size_limit():
                self._raised_limit.enter_context(_larger_fields())
            yield line if in_quotes else line[:-1].rstrip(padding) + "\n"

    def _next_line(self) -> str:
        """Where the file cannot be read on, the rows that were read ahead come first."""
        return self.window.next_line() if self.window.peek(0) or not self._ahead else ""

    def _read(self) -> Row | None:
        line, taken = self.window.line - len(self._returned), self._taken
        taken.clear()
        try:
            with self._raised_limit:
                fields = next(self._reader, None)
        except csv.Error as error:
            self._returned.extendleft(reversed(taken[1:]))
            self._reader = self._reader_of(self._lines())
            return Row(line, [], [], taken[0][:-1], _fault(error))
        if fields is None:
            self._reader = self._reader_of(self._lines())
            return None
        cells = [f if 1 < len(f.strip()) < 11 else f.translate(self.dots) for f in fields]
        return Row(line, fields, cells, taken[0][:-1])


@contextmanager
def _larger_fields() -> Iterator[None]:
    """The module has one limit for the whole process, so it is raised only while a row needs it."""
    usual = csv.field_size_limit(limits.PUZZLE_TEXT)
    try:
        yield
    finally:
        csv.field_size_limit(usual)


def _fault(error: csv.Error) -> Fault:
    if isinstance(error, _TooManyFields):
        return Fault("limit", f"a row is past the limit of {limits.FIELDS:,} fields")
    message = "a quote in this row is not closed at the end of its field"
    return Fault("bad-csv", message, hint='write a quote inside a quoted field as ""')


def _separator(window: Window) -> str:
    """The one that most of the first lines have. Excel may state it on a line of its own."""
    head = window.peek(8192)[:8192]
    if stated := re.match(r"sep=([,;\t])[ \t]*\n", head):
        window.advance(stated.end())
        return stated[1]
    lines = re.sub(r'"[^"]*"', "", head).split("\n")[:30]

    def strength(separator: str) -> tuple[int, int]:
        counts = [
            line.rstrip(" \t" if "," in line or ";" in line else "").count(separator)
            for line in lines
        ]
        used = [count for count in counts if count]
        return max(map(used.count, used), default=0), sum(used)

    return max(SEPARATORS, key=strength)


def escaped(text: str) -> str:
    """A spreadsheet runs a field that starts like a formula, unless an apostrophe is before it."""
    return "'" + text if _FORMULA.match(text.lstrip(" ")) else text


def unescaped(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text[1:].lstrip(" ")) else text
