"""Tables with one cell a field, as a spreadsheet saves a grid."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.csv.table import Row, Table, unescaped
from pzlgrammar.formats.notes import BLANK, MOST_BLANKS, Kind, Note
from pzlgrammar.formats.sudoku.drafts import Draft
from pzlgrammar.formats.sudoku.gathering import GridGatherer
from pzlgrammar.puzzles.sudoku import usual_box
from pzlgrammar.words import count, quoted

LARGEST_SIDE = 36
_USUAL_SIDES = (4, 6, 8, 9, 12, 16, 25, 36)
_WHOLE_GRID = 81
# pandas writes 5.0 in a column that has gaps.
_CELL = re.compile(r"\s*(?:([0-9]{1,3})(?:\.0)?|-1(?:\.0)?|\.?)\s*")


class TableLayout(NamedTuple):
    side: int
    has_row_labels: bool
    has_header: bool


def is_cell_row(row: Row) -> bool:
    cells = sum(bool(_CELL.fullmatch(field)) for field in row.cells[:100])
    return len(row.fields) >= 4 and cells * 3 >= min(len(row.fields), 100) * 2


def read(table: Table) -> Iterator[Event]:
    gatherer = GridGatherer(table.window)
    has_grid = False
    while ahead := table.peek(1):
        row = ahead[0]
        if len(gatherer.notes) > limits.FIELDS:
            message = f"one puzzle's notes are past the limit of {limits.FIELDS:,} rows"
            raise table.error(Fault("limit", message), row)
        if row.is_blank or ((has_grid or gatherer.notes) and _is_filler(table)):
            table.take()
            if gatherer.notes[-MOST_BLANKS:] != [BLANK] * MOST_BLANKS:
                gatherer.notes.append(BLANK)
        elif _is_a_side(table):
            table.take()
        elif _is_text(row):
            table.take()
            text = unescaped(" ".join(filter(None, row.fields)))
            gatherer.notes.append(Note(Kind.TEXT, text.lstrip("#% "), raw=text, line=row.line))
        else:
            _read_grid(table, gatherer)
            has_grid = True
        yield from gatherer.take_ready()
    gatherer.finish()
    yield from gatherer.take_ready()


def _is_text(row: Row) -> bool:
    """Words, with no cells beside them, and too few to be column labels."""
    filled = [field for field in row.cells if field.strip()]
    words = bool(filled) and any(char.isalpha() for char in filled[0][:40]) and len(filled[0]) > 2
    return words and len(filled) < 4 and not any(map(_CELL.fullmatch, filled))


def _is_a_side(table: Table) -> bool:
    """Whether the next line holds just the side of the grid right under it."""
    row, *others = table.peek(2)
    if not others or row.fields not in ([str(side)] for side in _USUAL_SIDES):
        return False
    return len(others[0].fields) - int(row.fields[0]) in (0, 1)  # it may end in a separator


def _is_filler(table: Table) -> bool:
    """Whether a row of empty fields is a spreadsheet's gap, and not a grid's first row."""
    [row] = table.peek(1)
    if any(row.fields) or row.fault or (side := len(row.fields)) > LARGEST_SIDE:
        return False
    rest = _paragraph(table.peek(side + 2))[1:]
    if len(rest) < side - 1:
        return not any(any(row.fields) or row.fault for row in rest)
    return len(rest) == side or (len(rest) > side and not any(rest[side].fields))


def _read_grid(table: Table, gatherer: GridGatherer) -> None:
    first = table.peek(1)[0]
    width = len(first.fields)
    if width in (_WHOLE_GRID, _WHOLE_GRID + 1):
        table.take()
        shape, rows = TableLayout(9, width > _WHOLE_GRID and bool(first.fields[-1]), False), [first]
        if first.fields[-3:] in (["78", "79", "80"], ["79", "80", "81"]):
            return
    else:
        ahead = _grid_rows(table.peek(2 * min(width, LARGEST_SIDE) + 5), width)
        shape = _shape(ahead)
        rows = _take_rows(table, shape, len(ahead)) or [first]
    outcome = _draft(rows, shape, table)
    if isinstance(outcome, Draft):
        gatherer.add_grid(outcome)
    else:
        gatherer.add_error(outcome)


def _paragraph(rows: list[Row]) -> list[Row]:
    end = next((i for i, row in enumerate(rows) if row.is_blank or _is_text(row)), len(rows))
    return rows[:end]


def _grid_rows(rows: list[Row], width: int) -> list[Row]:
    """The first paragraph, and those after it that complete its grid without running on."""
    found = first = _paragraph(rows)
    least, rest = width - (width not in _USUAL_SIDES), rows[len(found) :]
    while len(found) < least + (width not in _USUAL_SIDES) and rest[:1] and rest[0].is_blank:
        more = _paragraph(rest[1:])
        if len(found) + len(more) > least + 1:
            break
        found, rest = found + more, rest[1 + len(more) :]
    return found if len(found) >= least else first


def _shape(rows: list[Row]) -> TableLayout:
    widths = [len(row.fields) for row in rows]
    width = max(widths, key=widths.count)
    first = rows[0].cells
    if width not in _USUAL_SIDES and not any(row.fields[-1] for row in rows if row.fields):
        width -= width - 1 in _USUAL_SIDES or width - 2 in _USUAL_SIDES  # a trailing separator
    labels = [row.cells[0] for row in rows if row.fields]
    # Either edge shows the labels, so that one damaged label does not make a 9x9 a 10x10.
    header = first[1:width] if len(rows) >= width else []
    edges = (labels[: width - 1], labels[1:width], header)
    has_row_labels = width - 1 in _USUAL_SIDES and width not in _USUAL_SIDES
    has_row_labels = has_row_labels and any(map(_are_labels, edges))
    side = width - has_row_labels
    names = first[has_row_labels : has_row_labels + side]
    # 1 to 9 may also be a grid's first row, so a row must be left over.
    has_spare_row = len(rows) > side if has_row_labels else len(rows) == side + 1
    has_header = _are_labels(names) and (has_spare_row or not _CELL.fullmatch(names[0]))
    return TableLayout(side, has_row_labels, has_header)


def _are_labels(fields: list[str]) -> bool:
    texts = [field.strip().removesuffix(".0") for field in fields]
    counted = ([str(n) for n in range(start, start + len(texts))] for start in (0, 1))
    return len(texts) > 2 and (texts in counted or not any(map(_CELL.fullmatch, texts)))


def _take_rows(table: Table, shape: TableLayout, paragraph: int) -> list[Row]:
    """The grid's rows. Blank lines may stand between its bands."""
    if shape.has_header:
        table.take()
        paragraph -= 1
    box = usual_box(shape.side)
    in_bands = box is not None and paragraph == box[1]
    # A paragraph that is a little too long is one damaged grid, not a grid and a piece.
    wanted = paragraph if shape.side < paragraph <= shape.side + 2 else max(shape.side, 1)
    if not any(any(row.fields) for row in table.peek(wanted)[shape.side : shape.side + 1]):
        wanted = max(shape.side, 1)
    rows: list[Row] = []
    while len(rows) < wanted and (ahead := table.peek(1)) and not _is_text(ahead[0]):
        if not ahead[0].is_blank:
            rows.append(ahead[0])
        elif len(rows) >= paragraph and not (in_bands and len(rows) % paragraph == 0):
            break
        table.take()
    return rows


def _draft(rows: list[Row], shape: TableLayout, table: Table) -> Draft | ParseError:
    side, start = shape.side, int(shape.has_row_labels)
    is_flat = len(rows) == 1 and len(rows[0].fields) >= _WHOLE_GRID and side == 9
    width = _WHOLE_GRID if is_flat else side
    # An empty field too many is a trailing separator only if every row has it.
    spare = len({len(row.fields) for row in rows}) == 1
    cells = bytearray()
    for number, row in enumerate(rows, 1):
        if row.fault:
            return table.error(row.fault, row)
        if side > limits.SIDE:
            return table.error(Fault.too_wide(f"a row of {side:,} cells"), row)
        if side > LARGEST_SIDE or not usual_box(side):
            wide = next((other for other in rows if len(other.fields) >= side), row)
            size = count(len(wide.fields), "field")
            message = f"this row has {size}, and no sudoku has such a side"
            return table.error(Fault("bad-size", message), wide)
        fields = row.cells[start:]
        if len(fields) < width or any(fields[width:]) or len(fields) > width + spare:
            message = f"row {number} has {count(len(fields), 'cell')}, expected {width}"
            return table.error(Fault("row-length", message), row)
        for column, field in enumerate(fields[:width], start):
            if not (match := _CELL.fullmatch(field)) or int(match[1] or 0) > side:
                found = quoted(row.fields[column])
                message = f"found {found}, expected a number up to {side} or an empty field"
                return table.error(Fault("bad-cell", message), row, column)
            cells.append(int(match[1] or 0))
    if len(cells) != side * side:
        message = f"this grid has {count(len(rows), 'row')}, expected {side}"
        return table.error(Fault("row-count", message), rows[-1])
    draft = Draft(bytes(cells))
    draft.line = rows[0].line
    if is_flat and shape.has_row_labels and rows[0].fields[0]:
        draft.notes.append(("id", rows[0].fields[0]))
    return draft
