"""Reads a sudoku text file, in either mode."""

from collections.abc import Iterator
from functools import partial

from pzlgrammar.engine import (
    Event,
    Fault,
    NoteLimit,
    Omission,
    Record,
    Stop,
    Window,
    next_record,
    value_of_text,
)
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, RULE, Kind, Note, blanks
from pzlgrammar.formats.sudoku import alignment, hidden_grids, pencilbox, resemblances
from pzlgrammar.formats.sudoku.damage import Examiner, ExtraRows
from pzlgrammar.formats.sudoku.drafts import Draft, Numbering, Progress, values
from pzlgrammar.formats.sudoku.gathering import GridGatherer
from pzlgrammar.formats.sudoku.layouts import LayoutTransformer
from pzlgrammar.formats.sudoku.lines import Lines
from pzlgrammar.formats.sudoku.one_line import GridLine
from pzlgrammar.formats.sudoku.runs import GridRuns

_NINE_ROWS = 200  # characters
_MOST_BROKEN_RULES = 6
_HEAD = 8192  # characters, which are enough to tell another kind of document


def read(window: Window) -> Iterator[Event]:
    return _read_as_pzl(window) if window.strict else _DefaultReader(window).events()


class _DefaultReader:
    """Hands each record's grid, note or fault to the gatherer."""

    def __init__(self, window: Window) -> None:
        self._window, self._gatherer = window, GridGatherer(window)
        self._note_limit = NoteLimit(window, partial(resemblances.start_of_a_grid, window.grammars))
        self._head = window.peek(_HEAD)
        #: The line right under the last grid, if that had rows.
        self._line_under_a_grid = 0

    def events(self) -> Iterator[Event]:
        gatherer = self._gatherer
        try:
            yield from self._events_of_the_records()
        except ParseError:
            gatherer.notes.clear()  # they may be those of what cannot be read
            gatherer.finish()
            yield from gatherer.take_ready()
            raise
        if gatherer.is_empty:
            if found := _puzzle_among_words(self._window, gatherer.notes, self._head):
                yield from (found, Omission("the words among its cells"))
                return
        gatherer.finish()
        yield from gatherer.take_ready()

    def _events_of_the_records(self) -> Iterator[Event]:
        window, gatherer = self._window, self._gatherer
        runs, numbering = GridRuns(window), Numbering()
        while window.has_more():
            runs.recent.append(record := next_record(window))
            value, size = _value_and_size(record, window, numbering)
            if isinstance(value, Fault) or (isinstance(value, Draft) and value.is_loose):
                value, size = _with_evidence(value, size, self._head, window)
            self._add(value, size)
            window.advance(size)
            if isinstance(value, Draft):
                self._line_under_a_grid = window.line if window.line > value.line + 1 else 0
                for batch in runs.after(value, gatherer.puzzle_before_a_run):
                    gatherer.skip(batch.size)
                    yield from (*gatherer.take_ready(), batch)
            yield from gatherer.take_ready()

    def _add(self, value: Draft | Progress | Note | Fault, size: int) -> None:
        window, gatherer = self._window, self._gatherer
        if isinstance(value, ExtraRows) and window.line == self._line_under_a_grid:
            value.message = "the grid above goes on past its ninth row"
            gatherer.spoil_last_grid(window.error(value))
        elif isinstance(value, Fault):
            gatherer.add_error(window.error(value))
        elif isinstance(value, Draft):
            value.line = window.line
            gatherer.add_grid(value)
        elif isinstance(value, Progress):
            gatherer.add_progress(value)
        elif value is BLANK:
            gatherer.notes += blanks(window.text[window.at : window.at + size])
        elif value is not RULE:
            gatherer.notes.append(value._replace(line=window.line))
        if isinstance(value, Note | Progress):
            self._note_limit.count(size)
        else:
            self._note_limit.reset()


def _value_and_size(
    record: Record, window: Window, numbering: Numbering
) -> tuple[Draft | Progress | Note | Fault, int]:
    """A record stands, unless it is the start of something larger that is damaged."""
    value, size, text, rival, *_ = record
    value = BLANK if value is None else value
    if type(value) is GridLine:
        try:
            draft = value.draft(numbering)
        except Fault as fault:
            return fault, size
        return hidden_grids.in_notes_of(draft, text[:size], window) or draft, size
    if type(value) is int:  # a side, such as 9, which must be that of the grid under it
        grid = value_of_text(window.order, window.grammars, text[size:], whole=False)
        cells = len(grid.grids[0] if type(grid) is GridLine else getattr(grid, "givens", ""))
        if cells != value * value:
            return _damage(window, record, 0)
        return pencilbox.puzzle(window, text, size) or (RULE, size)
    is_text = type(value) is Note and value.kind is Kind.TEXT
    if is_text or type(value) is Stop or (type(value) is Draft and value.is_loose):
        if damage := resemblances.rows_in_another_symbol(window.peek(_NINE_ROWS), window.grammars):
            return damage
    if is_text:
        starts_something_longer = rival and rival.at >= size
        if starts_something_longer or Lines(window, text).is_bare_row(value.raw):
            return _damage(window, record, rival.at if rival else 0)
    if type(value) is Draft:
        return _out_of_step(value, record, window) or (_accounted_for(value, record, window), size)
    return _damage(window, record, value.at) if type(value) is Stop else (value, size)


def _accounted_for(draft: Draft, record: Record, window: Window) -> Draft | Fault:
    """The grammars pass over frames and noise, but not all of that is without meaning."""
    text = record.text[: record.size]
    if (field := resemblances.negative_field(text)) and not any(
        field[0] in note for _, note in draft.notes
    ):
        message = f"found {field[0]} among the cells, which is no given"
        return Fault("bad-cell", message, field.start(), "write 0 or a dot for an unknown cell")
    if draft.doubt:
        return draft.doubt
    if draft.is_loose and record.tree:
        draft.notes += [
            ("comment", words) for words in resemblances.words_outside(record.tree, text)
        ]
    return hidden_grids.in_notes_of(draft, text, window) or draft


def _out_of_step(draft: Draft, record: Record, window: Window) -> tuple[Fault, int] | None:
    """Nine rows that were read as a grid may be some of one and the rest of the next."""
    text, size = record.text, record.size
    if len(draft.givens) != 81 or text.find("\n") == size - 1:
        return None
    if draft.doubt and _second_line_is_a_puzzle(text, window):
        return _damage(window, record, 0)
    if draft.is_loose or "\n\n" in text[:size]:
        if alignment.takes_rows_of_another(_lines_ahead(window, record), size):
            return _damage(window, record, record.rival.at if record.rival else 0)
    if not alignment.goes_on(Lines(window, text), size):
        return None
    return alignment.shifted(_lines_ahead(window, record))


def _second_line_is_a_puzzle(text: str, window: Window) -> bool:
    """Five 4x4s and one stray symbol also come to 81."""
    rest = text.partition("\n")[2]
    return type(value_of_text(window.order, window.grammars, rest, whole=False)) is GridLine


def _damage(window: Window, record: Record, stop: int) -> tuple[Fault, int]:
    return Examiner(_lines_ahead(window, record), strict=window.strict).examine(stop)


def _lines_ahead(window: Window, record: Record) -> Lines:
    return Lines(window, max(record.text, window.peek(alignment.LOOK_AHEAD), key=len))


def _with_evidence(
    value: Draft | Fault, size: int, head: str, window: Window
) -> tuple[Draft | Fault, int]:
    """The last resort needs evidence, and damage is named for what the text really is."""
    if fault := resemblances.other_document(head):
        raise window.error(fault, 1)
    fault, end = resemblances.other_lines(window.peek(_HEAD), window.grammars) or (None, 0)
    if fault and getattr(value, "code", "") != "bad-solution":
        return fault, max(size, end)
    if isinstance(value, Draft) and (fault := _lacks_evidence(value, window)):
        return fault, size
    return value, size


def _lacks_evidence(draft: Draft, window: Window) -> Fault | None:
    if not window.is_guess or (broken := len(draft.puzzle().check())) <= _MOST_BROKEN_RULES:
        return None
    message = f"these 81 digits and dots break {broken} rules, so they are taken for no sudoku"
    return Fault("no-evidence", message, hint="if they are one, name the format")


def _read_as_pzl(window: Window) -> Iterator[Event]:
    only_lines, found = True, False
    note_limit = NoteLimit(window, partial(resemblances.start_of_a_grid, window.grammars))
    while window.has_more():
        value, size, *_ = record = next_record(window)
        if type(value) is Stop:
            value, size = _damage(window, record, value.at)
        if value is None:
            note_limit.count(size)
        elif isinstance(value, Fault):
            if found and not only_lines:
                value.hint = "pzl counts every digit and dot in the file, also after the grid"
            yield window.error(value)
        else:
            only_lines = only_lines and value.one_line
            if found and not only_lines:
                hint = "pzl loads several puzzles only in the line layout"
                raise window.error(Fault("several-grids", "a second grid starts here", hint=hint))
            found = True
            note_limit.reset()
            value.line = window.line
            if value.doubt:
                yield window.warning(value.doubt)
            yield value.puzzle()
        window.advance(size)


def _puzzle_among_words(window: Window, notes: list[Note], head: str) -> Event | None:
    """With no grid in the file, the 81-symbol rule applies to its lines of words."""
    only_cells = LayoutTransformer.of(window.grammars).only_cells
    lines = [note for note in notes if note.kind in (Kind.TEXT, Kind.PROPERTY)]
    holding = [note for note in lines if note.raw.translate(only_cells)]
    cells = "".join(note.raw for note in holding).translate(only_cells)
    link = next(
        (note for note in lines if resemblances.other_lines(note.raw, window.grammars)), None
    )
    if notes and (fault := resemblances.other_document(head)):
        return window.error(fault, 1)
    if link:
        return window.error(Fault("unsupported", resemblances.NO_GRID_IN_LINK), link.line)
    if len(cells) == 81:
        draft = Draft(values(cells))
        draft.line = holding[0].line
        fault = _lacks_evidence(draft, window)
        return window.error(fault, draft.line) if fault else draft.puzzle()
    if len(cells) > 16:
        message = f"found no grid, and {len(cells):,} cell symbols among words, expected 81"
        return window.error(Fault("cell-count", message), holding[0].line, holding[0].raw)
    return None
