"""Explains text that holds cell symbols but is no sudoku, and finds where the damage ends.

Nothing here accepts a puzzle. It only chooses the words of the error, and how much to skip
so that the next puzzle is read from its own first row.
"""

import re
from itertools import islice, takewhile

from pzlgrammar.engine import Fault
from pzlgrammar.formats.sudoku.alignment import MOST_ROWS_OF_ONE_GRID, Stack, is_a_whole_grid
from pzlgrammar.formats.sudoku.lines import SEEN, Line, Lines, occurrences
from pzlgrammar.formats.sudoku.spreadsheets import may_have_lost_zeros, spreadsheet_number
from pzlgrammar.words import character, count

_LOOK_AHEAD = 60  # lines
_FIELD = re.compile(r"[^ \t,;:\n]+")
_LETTERS = "ABCDEFGHIJKLMNOP"
_STAND_IN_HINT = "pzl takes only 0 or a dot for an unknown cell"
_ZEROS_HINT = "a spreadsheet may have eaten its leading zeros"
_TITLE_HINT = "a title starts with a word or with %, and a comment with #"
_SPACE_HINT = "a space is never an unknown cell: write 0 or a dot for each"


class ExtraRows(Fault):
    """A few rows too many, right under a grid, so any of that grid's rows may be the wrong one."""


class Examiner:
    def __init__(self, lines: Lines, *, strict: bool) -> None:
        self._all, self._text, self._strict = lines, lines.text, strict
        self._cells, self._stand_ins = lines.cells, lines.stand_ins
        self._lines = list(islice(lines, _LOOK_AHEAD))

    def examine(self, stop: int) -> tuple[Fault, int]:
        """The error and the size of the damage. `stop` is as far as any grammar got."""
        first = self._lines[0]
        if not self._strict and self._all.is_note(first):
            rows = self._rows(self._lines[1:])
            message = f"the {first.text[:20]} section needs nine rows of nine"
            return Fault("bad-section", message, stop), (rows or [first])[-1].end
        if self._strict and (self._all.is_note(first) or first.is_box_shape):
            return self._counted_as_pzl(), len(self._text)
        if first.is_box_shape:
            return self._sku_fault(stop)
        for field in _FIELD.finditer(first.text):
            if number := spreadsheet_number(field[0], first.start + field.start()):
                return number, first.end
        if large := self._large_grid():
            return large
        if self._all.is_one_line_puzzle(first):
            return self._line_fault(first), first.end
        stack = Stack.after_damage(self._all)
        is_several = len(stack.rows) > MOST_ROWS_OF_ONE_GRID
        rows = stack.first_grid() if is_several else self._rows(self._lines) or [first]
        return self._grid_fault(rows, stop), rows[-1].end

    def _large_grid(self) -> tuple[Fault, int] | None:
        """A grid with letters for 10 and more, of which only the digits would be counted."""
        rows = list(takewhile(lambda line: line.text, self._lines))
        rows = [row for row in rows if not self._all.is_rule(row)]
        symbols = self._cells + self._stand_ins + _LETTERS
        sizes = [occurrences(row.text, symbols) for row in rows]
        for side in (16, 25):
            is_spaced_line = sizes[:1] == [side * side] and " " in rows[0].text.strip()
            own = rows[:1] if is_spaced_line else rows[:side]
            has_letters = any(occurrences(row.text, _LETTERS) for row in own)
            if has_letters and (is_spaced_line or sizes[:side] == [side] * side):
                message = f"this {side}x{side} with letters is in no layout that can be read"
                hint = f"write its {side * side} cells on one line with no spaces, or as numbers"
                return Fault("unsupported", message, hint=hint), own[-1].end
        return None

    def _sku_fault(self, stop: int) -> tuple[Fault, int]:
        framed = list(takewhile(lambda line: re.match(r"\s*[-+|]", line.text), self._lines[1:]))
        end = (framed or self._lines[:1])[-1].end
        if stop >= end:
            return Fault("row-count", "this box shape has no rows under it"), end
        return Fault(
            "unexpected-character", f"found {character(self._text[stop])}, expected a cell", stop
        ), end

    def _counted_as_pzl(self) -> Fault:
        total = occurrences(self._text, self._cells)
        hint = (
            "pzl counts the digits and dots of titles, comments and frames too, and reads only 9x9"
        )
        return Fault("cell-count", f"found {count(total, 'cell symbol')}, expected 81", hint=hint)

    def _line_fault(self, line: Line) -> Fault:
        if line.end - line.start > SEEN + 1:
            size = occurrences(self._text[line.start : line.end], self._cells)
            return Fault("cell-count", f"this line has {count(size, 'cell')}, expected 81")
        symbols = self._cells + ("" if self._strict else self._stand_ins)
        fields = [field for field in _FIELD.finditer(line.text) if len(field[0]) > 12]
        damaged = [field for field in fields if not self._is_grid(field[0])]
        long = damaged if len(fields) == 1 else [f for f in damaged if len(f[0]) >= 40]
        if not long or (self._strict and occurrences(line.text, symbols) > 81):
            return self._wrong_count("this line has", self._all.size(line), [line])
        field = long[0]
        wanted = min(
            (16, 81, 256, 625), key=lambda size: abs(size - len(field[0].replace("+", "")))
        )
        wanted = 81 if self._strict else wanted
        symbols = {
            16: re.sub("[5-9]", "", self._cells) + self._stand_ins,
            256: symbols + _LETTERS[:7],
            625: symbols + _LETTERS,
        }.get(wanted, symbols + "+")
        is_second = field is not fields[0] and fields[0] not in damaged
        if (rest := field[0].lstrip(symbols)) and abs(len(field[0]) - wanted) <= 1:
            message = f"found {character(rest[0])}, expected a digit or a dot"
            hint = _STAND_IN_HINT if rest[0] in self._stand_ins else None
            if wanted == 16:
                message = f"found {character(rest[0])} in what would be a 4x4"
            code = "bad-solution" if is_second else "unexpected-character"
            return Fault(code, message, line.start + field.end() - len(rest), hint)
        size = occurrences(field[0], self._cells + symbols.replace("+", ""))
        if is_second:
            message = f"this second grid has {count(size, 'cell')}, expected {wanted}"
            return Fault("cell-count", message, line.start + field.start())
        message = (
            f"this puzzle has {count(size, 'cell')}, expected {81 if 18 < size < 200 else wanted}"
        )
        hint = _ZEROS_HINT if size > 60 and may_have_lost_zeros(field[0], 81) else None
        return Fault("cell-count", message, line.start + field.end(), hint or self._hint([line]))

    def _wrong_count(self, opening: str, size: int, lines: list[Line]) -> Fault:
        """Where the count is right, what stands among the cells is the cause."""
        end = lines[-1].end - 1
        if size != 81:
            hint = _TITLE_HINT if size < 5 else self._hint(lines)
            return Fault("cell-count", f"{opening} {count(size, 'cell')}, expected 81", end, hint)
        stand_in = re.compile(f"[{re.escape(self._stand_ins)}]").search(self._text, 0, end)
        if stand_in and occurrences(self._text[:end], self._cells) < 81:
            found = character(stand_in[0])
            message = f"found {found}, which is an unknown cell only among spaces, commas and bars"
            return Fault("unexpected-character", message, stand_in.start(), "write 0 for each")
        message = "these 81 cell symbols stand among other text, or run into the next line's"
        hint = "give the grid lines of its own, with a blank line under them"
        return Fault("mixed-layout", message, lines[0].start, hint)

    def _is_grid(self, field: str) -> bool:
        cells = self._cells + ("" if self._strict else self._stand_ins)
        if len(field) in (256, 625) and not self._strict:
            return not field.strip(cells + _LETTERS)
        return occurrences(field, cells) == 81

    def _grid_fault(self, rows: list[Line], stop: int) -> Fault:
        grouped = sum(self._all.is_group_row(row) for row in rows) * 2 > len(rows)
        sizes = [len(self._all.groups_in(r)) if grouped else self._all.size(r) for r in rows]
        hint = self._hint(rows)
        if hint == _SPACE_HINT:
            spaced = next((row for row in rows if " " in row.text), rows[0])
            at = spaced.start + max(0, spaced.text.find(" "))
            return Fault("space-for-unknown", f"found {sum(sizes)} cells, expected 81", at, hint)
        if len(rows) < 7 and 9 not in sizes:
            return self._wrong_count("found", sum(sizes), rows)
        letter = rf"[^\W0-9u{re.escape(self._stand_ins)}]"
        for number, (row, size) in enumerate(zip(rows, sizes, strict=True), 1):
            if size != 9:
                stray = re.search(letter, self._all.marker.split(row.text)[0])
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
        kind = ExtraRows if 9 + len(rows) <= MOST_ROWS_OF_ONE_GRID else Fault
        message = f"this grid has {count(len(rows), 'row')}, expected 9"
        return kind("row-count", message, rows[-1].start if len(rows) > 3 else rows[0].start)

    def _hint(self, rows: list[Line]) -> str | None:
        text = "\n".join(row.text for row in rows)
        has_stand_ins = occurrences(re.sub("(?<![0-9])-", "", text), self._stand_ins)
        if self._strict and has_stand_ins:
            return _STAND_IN_HINT
        has_unknowns = has_stand_ins or occurrences(text, re.sub("[1-9]", "", self._cells))
        cells = occurrences(text, self._cells)
        if not has_unknowns and "  " in text and 8 < cells < 72:
            return _SPACE_HINT
        return None

    def _rows(self, lines: list[Line]) -> list[Line]:
        """The rows of the damaged grid: its paragraphs, while they add up to nine rows at most."""
        paragraphs: list[list[Line]] = [[]]
        for line in lines:
            starts_another = line.is_box_shape or self._all.is_one_line_puzzle(line)
            if self._all.is_note(line) or (any(paragraphs) and starts_another):
                break
            if not line.text and any(paragraphs) and is_a_whole_grid(self._all, line.end):
                break
            if not line.text or self._all.is_rule(line):
                paragraphs.append([])
            else:
                paragraphs[-1].append(line)
        rows, *later = [paragraph for paragraph in paragraphs if paragraph] or [[]]
        if len(rows) > MOST_ROWS_OF_ONE_GRID:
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
