"""Explains text that holds cell symbols but is no sudoku, and finds where the damage ends.

Nothing here accepts a puzzle. It only chooses the words of the error, and how much to skip
so that the next puzzle is read from its own first row.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from pzlgrammar.engine import Fault, Window, value_of_text
from pzlgrammar.formats.notes import RULE
from pzlgrammar.formats.sudoku import dialects
from pzlgrammar.formats.sudoku.cells import Symbols
from pzlgrammar.formats.sudoku.drafts import values
from pzlgrammar.formats.sudoku.spreadsheets import may_have_lost_zeros, spreadsheet_number
from pzlgrammar.puzzles.sudoku import no_repeats
from pzlgrammar.words import character, count

_LOOK_AHEAD = 60  # lines
_RUN = 190  # rows
_SEEN = 2000  # characters of a line
_FIELD = re.compile(r"[^ \t,;:\n]+")
_ROW_COMMENT = r"(?<=[ \t])(?:#|//|;)[ \t]*[^\W\d_]{2}.*"
_BOX_SHAPE = r"\s*[0-9]\s*,\s*[0-9]"
_NOTES = (dialects.SimpleSudokuTransformer, dialects.NoteTransformer)
_STAND_IN_HINT = "pzl takes only 0 or a dot for an unknown cell"
_ZEROS_HINT = "a spreadsheet may have eaten its leading zeros"
_SPACE_HINT = "a space is never an unknown cell: write 0 or a dot for each"


class ExtraRows(Fault):
    """A few rows too many, right under a grid, so any of that grid's rows may be the wrong one."""


class Line(NamedTuple):
    start: int
    end: int
    text: str


class Examiner:
    def __init__(self, window: Window, text: str) -> None:
        self._grammars, self._text, self._strict = window.grammars, text, window.strict
        self._symbols = Symbols.of(window.grammars).grammar
        self._cells = self._symbols.characters("CELL")
        self._stand_ins = "".join(set(self._symbols.characters("ANY_CELL")) - set(self._cells))

    @cached_property
    def _lines(self) -> list[Line]:
        return list(islice(_lines(self._text), _LOOK_AHEAD))

    def is_row(self, text: str) -> bool:
        """Whether a line has nothing but cells, stand-ins and bars, and enough for a row."""
        cells = self._cells + self._stand_ins
        is_bare = not text.strip(cells + self._symbols.characters("BAR"))
        return is_bare and self._count(text, cells) >= 7

    def uneven_run(self) -> tuple[Fault, int] | None:
        """Grids with nothing between them, of which the first breaks the rules.

        It has lost or gained rows if the run's length says so, or if the grids after it are sound
        only when they start at another row.
        """
        lines = takewhile(lambda line: self._size(line) == 9, islice(_lines(self._text), _RUN))
        rows = list(lines)
        cells = values("".join(self._cells_of(row).ljust(9)[:9] for row in rows))

        def sound(start: int) -> int:
            grids = (cells[9 * row : 9 * row + 81] for row in range(start, len(rows) - 8, 9))
            return sum(no_repeats(grid, 3, 3) for grid in islice(grids, (_RUN - 13) // 9))

        size = (len(rows) - 5) % 9 + 5 if len(rows) < _RUN else max((9, 8, 10), key=sound)
        if len(rows) < 14 or size == 9:
            return None
        message = f"this grid seems to have {size} rows, and runs into the next"
        return Fault("row-count", message, 0, "put a blank line between grids"), rows[size - 1].end

    def examine(self, stop: int) -> tuple[Fault, int]:
        """The error and the size of the damage. `stop` is as far as any grammar got."""
        first = self._lines[0]
        if not self._strict and self._is_note(first):
            rows = self._rows(self._lines[1:])
            message = f"the {first.text[:20]} section needs nine rows of nine"
            return Fault("bad-section", message, stop), (rows or [first])[-1].end
        if self._strict and (self._is_note(first) or re.fullmatch(_BOX_SHAPE, first.text)):
            return self._counted_as_pzl(), len(self._text)
        if re.fullmatch(_BOX_SHAPE, first.text):
            return self._sku_fault(stop)
        for field in _FIELD.finditer(first.text):
            if number := spreadsheet_number(field[0], first.start + field.start()):
                return number, first.end
        if self._is_one_line_puzzle(first):
            return self._line_fault(first), first.end
        rows = self._rows(self._lines) or [first]
        return self._grid_fault(rows, stop), rows[-1].end

    def _sku_fault(self, stop: int) -> tuple[Fault, int]:
        framed = list(takewhile(lambda line: re.match(r"\s*[-+|]", line.text), self._lines[1:]))
        end = (framed or self._lines[:1])[-1].end
        if stop >= end:
            return Fault("row-count", "this box shape has no rows under it"), end
        return Fault(
            "unexpected-character", f"found {character(self._text[stop])}, expected a cell", stop
        ), end

    def _counted_as_pzl(self) -> Fault:
        total = self._count(self._text, self._cells)
        hint = (
            "pzl counts the digits and dots of titles, comments and frames too, and reads only 9x9"
        )
        return Fault("cell-count", f"found {count(total, 'cell symbol')}, expected 81", hint=hint)

    def _line_fault(self, line: Line) -> Fault:
        if line.end - line.start > _SEEN + 1:
            size = self._count(self._text[line.start : line.end], self._cells)
            return Fault("cell-count", f"this line has {count(size, 'cell')}, expected 81")
        symbols = self._cells + ("" if self._strict else self._stand_ins)
        fields = [field for field in _FIELD.finditer(line.text) if len(field[0]) > 12]
        damaged = [field for field in fields if not self._is_grid(field[0])]
        long = [field for field in damaged if len(field[0]) >= 40] or damaged[: len(fields) == 1]
        if not long or (self._strict and self._count(line.text, symbols) > 81):
            message = f"this line has {count(self._size(line), 'cell')}, expected 81"
            return Fault("cell-count", message, line.end - 1, self._hint([line]))
        field = long[0]
        wanted = min(
            (16, 81, 256, 625), key=lambda size: abs(size - len(field[0].replace("+", "")))
        )
        wanted = 81 if self._strict else wanted
        symbols = {
            16: "01234." + self._stand_ins,
            256: symbols + "ABCDEFG",
            625: symbols + "ABCDEFGHIJKLMNOP",
        }.get(wanted, symbols + "+")
        is_second = field is not fields[0] and fields[0] not in damaged
        if (rest := field[0].lstrip(symbols)) and abs(len(field[0]) - wanted) <= 1:
            message = f"found {character(rest[0])}, expected a digit or a dot"
            hint = _STAND_IN_HINT if rest[0] in self._stand_ins else None
            if wanted == 16:
                message = f"found {character(rest[0])} in what would be a 4x4"
            code = "bad-solution" if is_second else "unexpected-character"
            return Fault(code, message, line.start + field.end() - len(rest), hint)
        size = self._count(field[0], symbols.replace("+", ""))
        if is_second:
            message = f"this second grid has {count(size, 'cell')}, expected {wanted}"
            return Fault("cell-count", message, line.start + field.start())
        message = (
            f"this puzzle has {count(size, 'cell')}, expected {81 if 18 < size < 200 else wanted}"
        )
        hint = _ZEROS_HINT if size > 60 and may_have_lost_zeros(field[0], 81) else None
        return Fault("cell-count", message, line.start + field.end(), hint or self._hint([line]))

    def _is_grid(self, field: str) -> bool:
        cells = self._cells + ("" if self._strict else self._stand_ins)
        if len(field) in (256, 625) and not self._strict:
            return not field.strip(cells + "ABCDEFGHIJKLMNOP")
        return self._count(field, cells) == 81

    def _grid_fault(self, rows: list[Line], stop: int) -> Fault:
        grouped = sum(self._is_group_row(row) for row in rows) * 2 > len(rows)
        sizes = [len(re.findall("[0-9.]+", r.text)) if grouped else self._size(r) for r in rows]
        hint = self._hint(rows)
        if hint == _SPACE_HINT:
            spaced = next((row for row in rows if " " in row.text), rows[0])
            at = spaced.start + max(0, spaced.text.find(" "))
            return Fault("space-for-unknown", f"found {sum(sizes)} cells, expected 81", at, hint)
        if len(rows) < 7 and 9 not in sizes:
            message = f"found {count(sum(sizes), 'cell')}, expected 81"
            if sum(sizes) < 5:
                hint = "a title starts with a word or with %, and a comment with #"
            return Fault("cell-count", message, rows[-1].end - 1, hint)
        letter = rf"[^\W0-9u{re.escape(self._stand_ins)}]"
        for number, (row, size) in enumerate(zip(rows, sizes, strict=True), 1):
            if size != 9:
                stray = re.search(letter, re.split("#|//|;", row.text)[0])
                if stray and size < 9:
                    message = (
                        f"found {character(stray[0])} in row {number}, expected a digit or a dot"
                    )
                    return Fault("unexpected-character", message, row.start + stray.start())
                message = f"row {number} has {count(size, 'cell')}, expected 9"
                return Fault("row-length", message, row.end - 1, hint)
        if len(rows) == 9 and self._strict:
            return self._counted_as_pzl()
        if len(rows) == 9:
            message = "these nine rows do not follow one layout"
            hint = "use one symbol for unknown cells, and put a blank line after the grid"
            return Fault("mixed-layout", message, max(stop, rows[0].start), hint)
        kind = ExtraRows if len(rows) <= 3 else Fault
        message = f"this grid has {count(len(rows), 'row')}, expected 9"
        return kind("row-count", message, rows[-1].start if len(rows) > 3 else rows[0].start)

    def _hint(self, rows: list[Line]) -> str | None:
        text = "\n".join(row.text for row in rows)
        has_stand_ins = self._count(re.sub("(?<![0-9])-", "", text), self._stand_ins)
        if self._strict and has_stand_ins:
            return _STAND_IN_HINT
        has_unknowns = has_stand_ins or self._count(text, "0.")
        cells = self._count(text, self._cells)
        if not has_unknowns and "  " in text and 8 < cells < 72:
            return _SPACE_HINT
        return None

    def _rows(self, lines: list[Line]) -> list[Line]:
        """The rows of the damaged grid: its paragraphs, while they add up to nine rows at most."""
        paragraphs: list[list[Line]] = [[]]
        for line in lines:
            if self._is_note(line) or (any(paragraphs) and self._is_one_line_puzzle(line)):
                break
            if not line.text or self._is_rule(line):
                paragraphs.append([])
            else:
                paragraphs[-1].append(line)
        rows, *later = [paragraph for paragraph in paragraphs if paragraph] or [[]]
        if len(rows) > 13:  # grids with nothing between them
            return rows[:9]
        if len(later) >= 2 and all(2 <= len(band) <= 4 for band in (rows, later[0])):
            # Two bands, and a third that may run into the next grid's first.
            if len(later[1]) <= 7:
                return rows + later[0] + (later[1] if len(later[1]) <= 4 else later[1][:3])
        for paragraph in later:
            if len(rows) + len(paragraph) > 9:
                break
            rows += paragraph
        return rows

    def _is_rule(self, line: Line) -> bool:
        dashed = any(re.search("[1-9]-|-[1-9]", other.text) for other in self._lines[:9])
        cells = self._stand_ins if dashed else self._stand_ins.replace("-", "")
        is_row = self.is_row(line.text) and self._count(line.text, cells) == 9
        return bool(self._symbols.pattern("RULE").match(line.text + "\n")) and not is_row

    def _is_note(self, line: Line) -> bool:
        note = value_of_text(_NOTES, self._grammars, line.text + "\n")
        return isinstance(note, tuple) and note is not RULE and not self.is_row(line.text)

    def _is_one_line_puzzle(self, line: Line) -> bool:
        if self._is_rule(line) or self._is_group_row(line):
            return False
        text = line.text.strip()
        small = 14 <= len(text) <= 18 and self._size(line) >= 14 and " " not in text
        return small or self._size(line) >= 30 or (len(text) >= 60 and "|" not in text)

    def _is_group_row(self, line: Line) -> bool:
        groups = re.findall("[0-9.]+", line.text)
        if not 7 <= len(groups) <= 11 or any(len(group) > 10 for group in groups):
            return False
        return sum(len(group) > 1 and not group.strip("123456789") for group in groups) > 1

    def _size(self, line: Line) -> int:
        return len(self._cells_of(line))

    def _cells_of(self, line: Line) -> str:
        text = line.text if self._strict else re.sub(_ROW_COMMENT, "", line.text)
        cells = "".join(filter(self._cells.__contains__, text))
        if self._strict or len(cells) in (9, 81):
            return cells
        return "".join(filter((self._cells + self._stand_ins).__contains__, text))

    @staticmethod
    def _count(text: str, symbols: str) -> int:
        return sum(map(text.count, set(symbols)))


def _lines(text: str) -> Iterator[Line]:
    start = 0
    while start < len(text):
        end = text.index("\n", start) + 1
        yield Line(start, end, text[start : min(end - 1, start + _SEEN)])
        start = end
