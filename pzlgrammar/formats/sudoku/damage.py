"""Explains text that holds cell symbols but is no sudoku, and finds where the damage ends.

Nothing here accepts a puzzle. It only chooses the words of the error, and how much to skip
so that the next puzzle is read from its own first row.
"""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from pzlgrammar.formats.sudoku.spreadsheets import may_have_lost_zeros, spreadsheet_number
from pzlgrammar.parsing.faults import Fault, Stop
from pzlgrammar.parsing.grammar import Grammar
from pzlgrammar.words import character, count

_LOOK_AHEAD = 60  # lines
_SEEN = 2000  # characters of a line
_FIELD = re.compile(r"[^ \t,;:\n]+")
_STAND_INS = "_xX*-"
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
    def __init__(self, dialects: Grammar, stop: Stop, strict: bool) -> None:
        self._grammar, self._stop, self._strict = dialects, stop, strict
        self._cells = dialects.characters("CELL")
        self._lines = list(islice(_lines(stop.text, stop.start), _LOOK_AHEAD))

    def examine(self) -> tuple[Fault, int]:
        first = self._lines[0]
        if section := re.match(r"(?i)\[(State|PencilMarks|Colou?rs)\]", first.text):
            rows = self._rows(self._lines[1:])
            at = self._stop.at if not self._strict else first.start
            fault = Fault("bad-section", f"the {section[0]} section needs nine rows of nine", at)
            return fault, rows[-1].end if rows else first.end
        if self._is_note(first) or self._grammar.pattern("BOX_SHAPE").match(first.text + "\n"):
            return self._counted_as_pzl(), len(self._stop.text)
        for field in _FIELD.finditer(first.text):
            if number := spreadsheet_number(field[0], first.start + field.start()):
                return number, first.end
        if self._is_one_line_puzzle(first):
            return self._line_fault(first), first.end
        rows = self._rows(self._lines) or [first]
        return self._grid_fault(rows), rows[-1].end

    def _counted_as_pzl(self) -> Fault:
        total = sum(self._stop.text.count(cell, self._stop.start) for cell in self._cells)
        hint = (
            "pzl counts the digits and dots of titles, comments and frames too, and reads only 9x9"
        )
        return Fault("cell-count", f"found {count(total, 'cell symbol')}, expected 81", hint=hint)

    def _line_fault(self, line: Line) -> Fault:
        if line.end - line.start > _SEEN + 1:
            size = self._count(self._stop.text[line.start : line.end], self._cells)
            return Fault("cell-count", f"this line has {count(size, 'cell')}, expected 81")
        symbols = self._cells + ("" if self._strict else _STAND_INS)
        fields = [field for field in _FIELD.finditer(line.text) if len(field[0]) > 12]
        damaged = [field for field in fields if self._count(field[0], symbols) != 81]
        long = [field for field in damaged if len(field[0]) >= 40] or damaged[: len(fields) == 1]
        if not long or (self._strict and self._count(line.text, symbols) > 81):
            message = f"this line has {count(self._size(line), 'cell')}, expected 81"
            return Fault("cell-count", message, line.end - 1, self._hint([line]))
        field = long[0]
        wanted = min((16, 81, 256), key=lambda size: abs(size - len(field[0].replace("+", ""))))
        wanted = 81 if self._strict else wanted
        symbols = {16: "01234." + _STAND_INS, 256: symbols + "ABCDEFG"}.get(wanted, symbols + "+")
        if (rest := field[0].lstrip(symbols)) and abs(len(field[0]) - wanted) <= 1:
            message = f"found {character(rest[0])}, expected a digit or a dot"
            hint = _STAND_IN_HINT if rest[0] in _STAND_INS else None
            if wanted == 16:
                message = f"found {character(rest[0])} in what would be a 4x4"
            return Fault(
                "unexpected-character", message, line.start + field.end() - len(rest), hint
            )
        size = self._count(field[0], symbols.replace("+", ""))
        message = f"this puzzle has {count(size, 'cell')}, expected {81 if size > 18 else wanted}"
        hint = _ZEROS_HINT if size > 60 and may_have_lost_zeros(field[0], 81) else None
        return Fault("cell-count", message, line.start + field.end(), hint or self._hint([line]))

    def _grid_fault(self, rows: list[Line]) -> Fault:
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
        for number, (row, size) in enumerate(zip(rows, sizes, strict=True), 1):
            if size != 9:
                stray = re.search(r"[^\W0-9_xXu]", re.split("#|//|;", row.text)[0])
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
            return Fault("mixed-layout", message, max(self._stop.at, rows[0].start), hint)
        kind = ExtraRows if len(rows) <= 3 else Fault
        message = f"this grid has {count(len(rows), 'row')}, expected 9"
        return kind("row-count", message, rows[-1].start if len(rows) > 3 else rows[0].start)

    def _hint(self, rows: list[Line]) -> str | None:
        if self._strict and any(re.search("[_xX*]|[0-9]-", row.text) for row in rows):
            return _STAND_IN_HINT
        text = "\n".join(row.text for row in rows)
        has_unknowns = re.search(r"[0._xX*]|[1-9]-", text)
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
        text, pattern = line.text + "\n", self._grammar.pattern
        dashed = any(re.search("[1-9]-|-[1-9]", other.text) for other in self._lines[:9])
        is_row = pattern("STAND_IN_ROW").match(text) or (
            dashed and pattern("DASHED_ROW").match(text)
        )
        return bool(pattern("RULE").match(text)) and not is_row

    def _is_note(self, line: Line) -> bool:
        text = line.text + "\n"
        names = ("COMMENT", "WORDS", "ENTRY", "_STATE", "_PENCIL_MARKS", "_COLOURS")
        return any(self._grammar.pattern(name).match(text) for name in names)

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
        text = (
            line.text if self._strict else self._grammar.pattern("ROW_COMMENT").sub("", line.text)
        )
        cells = self._count(text, self._cells)
        if self._strict or cells in (9, 81):
            return cells
        return self._count(text, self._cells + _STAND_INS)

    @staticmethod
    def _count(text: str, symbols: str) -> int:
        return sum(map(text.count, set(symbols)))


def uneven_run(row: re.Pattern[str], text: str, start: int) -> tuple[Fault, int] | None:
    """Grids with nothing between them, whose rows do not come to a multiple of nine.

    `start` is the first grid that breaks the rules, so the odd row is taken to be there.
    """
    rows = list(
        takewhile(lambda line: row.match(text, line.start), islice(_lines(text, start), 190))
    )
    if len(rows) == 190 or len(rows) < 14 or not len(rows) % 9:
        return None
    size = (len(rows) - 5) % 9 + 5
    message = f"this grid seems to have {size} rows: with those after it, it has {len(rows)}"
    return Fault("row-count", message, start, "put a blank line between grids"), rows[size - 1].end


def _lines(text: str, start: int) -> Iterator[Line]:
    while start < len(text):
        end = text.index("\n", start) + 1
        yield Line(start, end, text[start : min(end - 1, start + _SEEN)])
        start = end
