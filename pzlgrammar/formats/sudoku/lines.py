"""What a line seems meant to be, where the grammars cannot say. Nothing here accepts a puzzle."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pzlgrammar.engine import FromGrammar, Window, value_of_text
from pzlgrammar.formats.notes import RULE
from pzlgrammar.formats.sudoku import dialects
from pzlgrammar.formats.symbols import Symbols

#: So many characters of a line are looked at.
SEEN = 2000
_WORD = re.compile(r"[^\W\d_xX]{2}")
_GROUP = FromGrammar("sudoku", "[<CELL>]+")
_NOTES = (dialects.SimpleSudokuTransformer, dialects.NoteTransformer)


class Line(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def is_box_shape(self) -> bool:
        return bool(re.fullmatch(r"\s*[0-9]\s*,\s*[0-9]", self.text))


class Lines:
    """The lines of a text that starts at the window's place."""

    def __init__(self, window: Window, text: str) -> None:
        self.text, self._grammars, self._strict = text, window.grammars, window.strict
        symbols = Symbols.of(window.grammars)
        self._symbols, self.marker = symbols.grammar, symbols.marker
        self.cells = self._symbols.characters("CELL")
        self.stand_ins = "".join(set(self._symbols.characters("ANY_CELL")) - set(self.cells))

    def __iter__(self) -> Iterator[Line]:
        return self.starting_at(0)

    def starting_at(self, start: int) -> Iterator[Line]:
        while start < len(self.text):
            end = self.text.index("\n", start) + 1
            yield Line(start, end, self.text[start : min(end - 1, start + SEEN)])
            start = end

    def is_bare_row(self, text: str) -> bool:
        """Whether a line has nothing but cells, stand-ins and bars, and enough for a row."""
        cells = self.cells + self.stand_ins
        is_bare = not text.strip(cells + self._symbols.characters("BAR"))
        return is_bare and occurrences(text, cells) >= 7

    def has_a_word(self, text: str) -> bool:
        """A comment after a row does not count."""
        return bool(_WORD.search(self._without_comment(text)))

    def is_rule(self, line: Line) -> bool:
        if not self._symbols.pattern("RULE").match(line.text + "\n"):
            return False
        cells = self.stand_ins if self._dashes_are_cells else self.stand_ins.replace("-", "")
        return not (self.is_bare_row(line.text) and occurrences(line.text, cells) == 9)

    def is_note(self, line: Line) -> bool:
        if self.is_bare_row(line.text):
            return False
        note = value_of_text(_NOTES, self._grammars, line.text + "\n")
        return isinstance(note, tuple) and note is not RULE

    def is_one_line_puzzle(self, line: Line) -> bool:
        if self.is_rule(line) or self.is_group_row(line):
            return False
        text, size = line.text.strip(), self.size(line)
        is_small = 14 <= len(text) <= 18 and size >= 14 and " " not in text
        return is_small or size >= 30 or (len(text) >= 60 and "|" not in text)

    def is_group_row(self, line: Line) -> bool:
        groups = self.groups_in(line)
        if not 7 <= len(groups) <= 11 or any(len(group) > 10 for group in groups):
            return False
        return sum(len(group) > 1 and not group.strip("123456789") for group in groups) > 1

    def groups_in(self, line: Line) -> list[str]:
        return _GROUP.pattern(self._grammars).findall(line.text)

    def size(self, line: Line) -> int:
        return len(self._cells_of(line))

    def row(self, line: Line) -> str | None:
        """The cells of a line that has nine, and no word. A group of candidates is unknown."""
        if self.has_a_word(line.text):
            return None
        if len(cells := self._cells_of(line)) == 9:
            return cells
        groups = self.groups_in(line)
        return "".join(g if len(g) == 1 else "." for g in groups) if len(groups) == 9 else None

    @cached_property
    def _dashes_are_cells(self) -> bool:
        return any(re.search("[1-9]-|-[1-9]|[1-9] - [1-9]", line.text) for line in islice(self, 9))

    def _without_comment(self, row: str) -> str:
        """A comment after a row stands apart from it, and starts with a word."""
        return re.sub(rf"(?<=[ \t])(?:{self.marker.pattern})[ \t]*[^\W\d_]{{2}}.*", "", row)

    def _cells_of(self, line: Line) -> str:
        text = line.text if self._strict else self._without_comment(line.text)
        cells = "".join(filter(self.cells.__contains__, text))
        if self._strict or len(cells) in (9, 81):
            return cells
        return "".join(filter((self.cells + self.stand_ins).__contains__, text))


def occurrences(text: str, symbols: str) -> int:
    return sum(map(text.count, set(symbols)))
