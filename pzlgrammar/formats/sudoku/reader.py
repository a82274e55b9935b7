"""Reads a sudoku text file, in either mode."""

from collections.abc import Iterator

from pzlgrammar.errors import ParseError, PuzzleWarning
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.sudoku.batches import take_lines
from pzlgrammar.formats.sudoku.damage import Examiner, ExtraRows, uneven_run
from pzlgrammar.formats.sudoku.dialects import DialectTransformer, Progress
from pzlgrammar.formats.sudoku.drafts import Draft, values
from pzlgrammar.formats.sudoku.gathering import Gatherer
from pzlgrammar.formats.sudoku.layouts import LayoutTransformer
from pzlgrammar.parsing.faults import Fault, Stop
from pzlgrammar.puzzles.sudoku import no_repeats
from pzlgrammar.reading.allowance import Allowance
from pzlgrammar.reading.events import Event
from pzlgrammar.reading.records import records
from pzlgrammar.reading.window import Window

_MAY_START_A_GRID = r"\n[^#;%/\nA-WYZa-wyz]|[0-9.]{40}"


def read(window: Window) -> Iterator[Event]:
    return _read_as_pzl(window) if window.strict else _read_any(window)


def _read_any(window: Window) -> Iterator[Event]:
    if window.has_more() and (batch := take_lines(window, after=None)):
        yield batch
        if not window.has_more():
            return
    gatherer, allowance = Gatherer(window), Allowance(window, _MAY_START_A_GRID)
    ready, grid_end, extra_rows = gatherer.ready, 0, False

    def recover(stop: Stop) -> tuple[Fault, int]:
        nonlocal extra_rows
        fault, end = _examine(window, stop)
        extra_rows = isinstance(fault, ExtraRows) and grid_end == window.line
        if extra_rows:
            fault.message = "the grid above goes on past its ninth row"
        return fault, end

    try:
        for line, record in records(window, [LayoutTransformer, DialectTransformer], recover):
            if type(record) is Draft and window.line == line + 9:
                record = _unless_shifted(record, window)
            if type(record) is Draft:
                gatherer.add_grid(_placed(record, line, window, ready))
                if record.one_line and (batch := take_lines(window, after=record)):
                    gatherer.release()
                    ready.append(batch)
                grid_end = window.line if window.line > line + 1 else 0
                allowance.renew()
            elif type(record) is Progress:
                gatherer.add_progress(record, line)
                allowance.spend()
            elif isinstance(record, ParseError):
                gatherer.add_error(record, spoils_last=extra_rows)
                extra_rows = False
                allowance.renew()
            else:
                gatherer.notes.append(record._replace(line=line) if record else BLANK)
                allowance.spend()
            if ready:
                yield from ready
                ready.clear()
    except ParseError:
        gatherer.release()
        yield from ready
        raise
    gatherer.finish()
    yield from ready
    if gatherer.notes and not window.cut_short:
        yield from _puzzle_among_words(window, gatherer.notes)


def _read_as_pzl(window: Window) -> Iterator[Event]:
    only_lines, found = True, False
    allowance = Allowance(window, _MAY_START_A_GRID)
    for line, record in records(window, [LayoutTransformer], lambda stop: _examine(window, stop)):
        if record is None:
            allowance.spend()
            continue
        allowance.renew()
        if isinstance(record, ParseError):
            if found and not only_lines:
                record.hint = "pzl counts every digit and dot in the file, also after the grid"
            yield record
            continue
        only_lines = only_lines and record.one_line
        if found and not only_lines:
            hint = "pzl loads several puzzles only in the line layout"
            fault = Fault("several-grids", "a second grid starts here", hint=hint)
            raise window.report(ParseError, fault, line)
        found, warnings = True, list[Event]()
        draft = _placed(record, line, window, warnings)
        yield from warnings
        yield draft.puzzle()


def _unless_shifted(draft: Draft, window: Window) -> Draft | ParseError:
    """Nine lines that were just read as a grid may be eight of one and the first of the next."""
    text, start = window.text, window.at
    if text[start : start + 1] in ("", "\n") or len(draft.givens) != 81:
        return draft
    if no_repeats(draft.givens, 3, 3):
        return draft
    for _ in range(9):
        start = text.rfind("\n", 0, start - 1) + 1
    row = window.grammars["sudoku_dialects"].pattern("GRID_ROW")
    if not (found := uneven_run(row, text, start)):
        return draft
    error = window.locate(found[0])
    window.advance(found[1])
    return error


def _placed(draft: Draft, line: int, window: Window, events: list[Event]) -> Draft:
    draft.line = line
    if draft.warning:
        events.append(window.locate_as(PuzzleWarning, draft.warning))
    return draft


def _examine(window: Window, stop: Stop) -> tuple[Fault, int]:
    return Examiner(window.grammars["sudoku_dialects"], stop, window.strict).examine()


def _puzzle_among_words(window: Window, notes: list[Note]) -> Iterator[Event]:
    """With no grid in the file, the 81-symbol rule applies to its lines of words."""
    cell = window.grammars["sudoku"].pattern("CELL")
    lines = [note for note in notes if note.kind in (Kind.TEXT, Kind.PROPERTY)]
    holding = [(note, found) for note in lines if (found := cell.findall(note.raw))]
    cells = "".join(symbol for _, found in holding for symbol in found)
    if len(cells) == 81:
        draft = Draft(values(cells))
        draft.line = holding[0][0].line
        yield draft.puzzle()
    elif len(cells) > 16:
        message = f"found no grid, and {len(cells):,} cell symbols among words, expected 81"
        first = holding[0][0]
        yield window.report(ParseError, Fault("cell-count", message), first.line, 1, first.raw)
