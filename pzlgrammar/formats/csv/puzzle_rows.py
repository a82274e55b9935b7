"""Tables with one puzzle a row, as data sets have them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count as counter
from typing import Any

from pzlgrammar.engine import Batch, Event, Fault, Grammars, Heading, Omission
from pzlgrammar.engine.runs import Converter, RecordRun, Runner, leading
from pzlgrammar.engine.token_patterns import NoPattern
from pzlgrammar.engine.unit_patterns import UnitPattern
from pzlgrammar.formats.csv.cell_fields import is_cell_row
from pzlgrammar.formats.csv.table import SEPARATORS, Row, Table, unescaped
from pzlgrammar.formats.sudoku import batches, hidden_grids
from pzlgrammar.formats.sudoku.drafts import DIGITS, Draft, Numbering, values
from pzlgrammar.formats.sudoku.spreadsheets import HINT, may_have_lost_zeros, spreadsheet_number
from pzlgrammar.formats.symbols import Symbols
from pzlgrammar.words import character, count

SAMPLE = 30
_MOST_COLUMNS_OF_A_RUN = 100  # a pattern for more would be slow to compile
PUZZLE_NAMES = frozenset(
    "puzzle puzzles quiz quizzes question questions sudoku grid board givens problem".split()
)
SOLUTION_NAMES = frozenset("solution solutions sol answer answers solved".split())
_SYMBOLS = {side * side: "0." + DIGITS[:side] for side in (4, 9, 16, 25)}
_GRID_LIKE = re.compile(r"[0-9.]{40}|[0-9.A-P]{200}|^[0-4.]{16}$")


def is_the_form_of(sample: list[Row]) -> bool:
    if any(map(_grid_columns, sample)):
        return True
    # Every grid is damaged, or there is none: a header still shows the form.
    return any(map(_names_a_puzzle, sample)) and not any(map(is_cell_row, sample))


def read(table: Table) -> Iterator[Event]:
    sample = table.peek(SAMPLE)
    start = next((i for i, row in enumerate(sample) if _is_data(row)), len(sample))
    front = [row for row in sample[:start] if any(row.fields)]
    header = _header(front, sample[start:])
    yield from _heading([row for row in front if row is not header], table)
    for _ in range(start):
        table.take()
    columns, runner = Columns(header, sample[start:], table.window.grammars), Runner(table.window)
    while row := table.take():
        if row.fault:
            yield table.error(row.fault, row)
        elif any(row.fields) and not (header and row.fields == header.fields):
            if row.text.startswith("#") and not _grid_columns(row._replace(cells=row.cells[1:])):
                yield Omission("the comments between its rows")
                continue
            yield columns.read(row, table)
            if table.is_at_the_window and runner.is_due():
                yield from runner.batches(partial(columns.plan_a_run, row, table))


def _heading(rows: list[Row], table: Table) -> Iterator[Event]:
    """The rows above the header. Those that look like a grid's give one error together."""
    notes, errors = [], []
    for row in rows:
        text = _as_a_note(row)
        is_a_comment = Symbols.of(table.window.grammars).is_a_comment(row.text)
        if not is_a_comment and (
            fault := hidden_grids.in_field("comment", text, table.window.grammars)
        ):
            errors.append(table.error(fault, row))
        else:
            notes.append(text)
    if notes:
        yield Heading.of([("title", notes[0].lstrip("# ")), *(("comment", n) for n in notes[1:])])
    yield from errors[:1]


class Columns:
    """Which column is the puzzle, which its solution, and what the others are called."""

    def __init__(self, header: Row | None, rows: list[Row], grammars: Grammars) -> None:
        self._grammars = grammars
        self._names = [unescaped(name).strip().lower() for name in header.fields] if header else []
        self._numbering = Numbering()
        grids = sorted({column for row in rows for column in _grid_columns(row)})
        # A column called "solutions" may as well be their number.
        by_name = (c for c, name in enumerate(self._names) if name in SOLUTION_NAMES)
        self.solution = next((c for c in by_name if not _holds_short_values(rows, c)), None)
        self._is_solution_named = self.solution is not None
        others = [column for column in grids if column != self.solution]
        named = [c for c, name in enumerate(self._names) if name in PUZZLE_NAMES]
        self.puzzle = [*(c for c in named if c in others), *others, *named, 0][0]
        # Under a header that names the puzzle, a second grid is its solution only by name.
        spare = [] if self.puzzle in named else [c for c in others if c != self.puzzle]
        if self.solution is None and spare:
            self.solution = spare[0]
            if not named and _is_full(rows, self.puzzle) and not _is_full(rows, self.solution):
                self.puzzle, self.solution = self.solution, self.puzzle

    def read(self, row: Row, table: Table) -> Event:
        fields = row.cells + [""] * (max(self.puzzle, self.solution or 0) + 1 - len(row.fields))
        column = self.puzzle
        try:
            grids = [_cells(fields[column])]
            if self.solution is not None and fields[column := self.solution].strip():
                grids.append(_cells(fields[column], len(grids[0])))
            givens, *solutions = self._numbering.values(*grids)
            draft = Draft(givens)
            draft.solution = solutions[0] if solutions else None
            if solutions and 0 in solutions[0] and not self._is_solution_named:
                message = "this second grid is not full, so it is no solution"
                raise Fault("bad-csv", message, hint="put each puzzle on its own row")
            for column, text in enumerate(fields):
                if text and column not in (self.puzzle, self.solution):
                    self._keep(draft, column, row)
        except Fault as fault:
            return table.error(fault, row, column)
        draft.line = row.line
        return draft.puzzle()

    def plan_a_run(self, row: Row, table: Table) -> tuple[UnitPattern, Converter]:
        if len(row.fields) > _MOST_COLUMNS_OF_A_RUN:
            raise NoPattern
        pattern = table.pattern_for(row, (self.puzzle, self.solution))
        return pattern, partial(self._batch, table.dots)

    def _batch(self, dots: Any, run: RecordRun) -> Batch | None:
        """The first rows that are plain 9x9s with plain notes."""
        columns = [fields for _, fields in run.columns]
        wanted = [column for column in (self.puzzle, self.solution) if column is not None]
        if max(wanted) >= len(columns):
            return None
        has_solutions = self.solution is not None and bool(columns[self.solution][0])
        count = len(run.texts)
        if self.solution is not None and not has_solutions:
            count = leading(not field for field in columns[wanted.pop()])
        grids = [_cells_end_to_end(columns[column], dots) for column in wanted]
        count = min(count, *(len(cells) // batches.CELLS for cells in grids))
        if has_solutions and not self._is_solution_named:
            count = min(count, batches.full_grids(grids[1]))
        notes, titles = list[tuple[str, Sequence[str]]](), None
        for column, fields in enumerate(columns):
            if column not in (self.puzzle, self.solution):
                fields = list(map(unescaped, fields)) if "'" in "".join(fields) else fields
                key = self._key(column)
                if key in dict(notes) or (key == "title" and titles):
                    return None
                if not self._is_a_column_of_its_own(column, len(columns)):
                    count = min(count, batches.plain_notes(key, fields, self._grammars))
                if key != "title":
                    notes.append((key, fields))
                titles = fields if key == "title" else titles
        solutions = grids[1] if has_solutions else None
        lines = partial(counter, run.line)
        return batches.batch(count - 1, grids[0], solutions, lines, notes, titles)

    def _key(self, column: int) -> str:
        name = self._names[column] if column < len(self._names) else ""
        return name or ("id" if column == 0 else f"column {column + 1}")

    def _is_a_column_of_its_own(self, column: int, fields: int) -> bool:
        """Such a one may hold anything. A row with fields to spare may be two rows run together."""
        return fields <= len(self._names) and bool(self._names[column])

    def _keep(self, draft: Draft, column: int, row: Row) -> None:
        text = unescaped(row.fields[column])
        name = self._names[column] if column < len(self._names) else ""
        if not name and _GRID_LIKE.search(row.cells[column]) and len(text) > 16:
            message = "this field holds another grid, in a column that has no name"
            raise Fault("bad-csv", message, hint="put each puzzle on its own row")
        filled = max(index for index, field in enumerate(row.fields) if field) + 1
        if not self._is_a_column_of_its_own(column, filled):
            if fault := hidden_grids.in_field(self._key(column), text, self._grammars):
                raise fault
        if name == "title" and draft.title is None:
            draft.title = text
        else:
            draft.notes.append((self._key(column), text))


def _cells_end_to_end(fields: Sequence[str], dots: Any) -> bytes:
    """The cells of the first fields that are 9x9 grids and no more."""
    symbols = _SYMBOLS[batches.CELLS]
    if set(map(len, fields)) != {batches.CELLS}:
        fields = fields[: leading(len(field) == batches.CELLS for field in fields)]
    text = "".join(fields)
    if text.encode("ascii", "replace").translate(None, symbols.encode()):
        text = text.translate(dots)
        text = text[: len(text) - len(text.lstrip(symbols))]
    return values(text)


def _as_a_note(row: Row) -> str:
    return row.text.rstrip(SEPARATORS) if is_cell_row(row) else " ".join(filter(None, row.fields))


def _cells(field: str, size: int | None = None) -> str:
    text = _bare(field)
    if len(text) in _SYMBOLS and size in (None, len(text)) and not text.lstrip(_SYMBOLS[len(text)]):
        return text
    if fault := spreadsheet_number(text):
        raise fault
    wanted = size or next((cells for cells in (16, 256, 625) if abs(cells - len(text)) <= 3), 81)
    if stray := text.lstrip(_SYMBOLS[wanted if len(text) == wanted or wanted > 81 else 81]):
        message = f"found {character(stray[0])} in a grid, expected a digit or a dot"
        raise Fault("unexpected-character", message)
    message = f"this grid has {count(len(text), 'cell')}, expected {wanted}"
    if size is None and may_have_lost_zeros(text, wanted):
        message += ": a spreadsheet may have eaten its leading zeros"
        raise Fault("spreadsheet", message, hint=HINT)
    raise Fault("cell-count", message)


def _bare(field: str) -> str:
    """Without what people add to stop a spreadsheet from reading a grid as a number."""
    return field.strip().lstrip("'=").strip('"')


def _grid_columns(row: Row) -> list[int]:
    fields = enumerate(map(_bare, row.cells))
    return [
        column
        for column, text in fields
        if " " not in text
        and len(text) < 700
        and (_GRID_LIKE.search(text) or spreadsheet_number(text))
    ]


def _is_data(row: Row) -> bool:
    if row.text.startswith("#") and len(row.fields) == 1:
        return False
    has_cells = any(re.fullmatch("[0-9.]{11,}", _bare(field)) for field in row.cells)
    return bool(row.fault or has_cells or _grid_columns(row))


def _holds_short_values(rows: list[Row], column: int) -> bool:
    fields = [row.fields[column] for row in rows if column < len(row.fields)]
    return 0 < max(map(len, fields), default=0) < 6


def _is_full(rows: list[Row], column: int) -> bool:
    fields = [row.fields[column] for row in rows if column < len(row.fields)]
    return all(0 not in values(_bare(field)) for field in fields)


def _names_a_puzzle(row: Row) -> bool:
    return any(field.strip().lower() in PUZZLE_NAMES for field in row.fields)


def _header(front: list[Row], data: list[Row]) -> Row | None:
    """The last row before the data that names the puzzle's column, or has several names."""
    width = sum(map(bool, data[0].fields)) if data else 0
    named = [row for row in front if _names_a_puzzle(row) and len(row.fields) >= width]
    wide = [row for row in front if sum(map(bool, row.fields)) >= max(1, min(2, width))]
    return next(reversed(named or wide), None)
