"""Runs of sudokus in text.

A unit is a grid with or without a title, or a grid and its solution. Blank lines may stand above
each grid. A batch ends before the first unit at which the reader or the gatherer would look twice.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from pzlgrammar.engine import INSTALLED, Batch, Options, Record, Source, Window, next_record
from pzlgrammar.engine.runs import Converter, RecordRun, Runner, leading
from pzlgrammar.engine.token_patterns import NoPattern
from pzlgrammar.engine.unit_patterns import Piece, UnitPattern, pieces_of
from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.sudoku import batches, merging, resemblances
from pzlgrammar.formats.sudoku.alignment import SOUND_IN_A_ROW
from pzlgrammar.formats.sudoku.batches import CELLS, cells_of_lines, cells_of_rows
from pzlgrammar.formats.sudoku.dialects import title_in
from pzlgrammar.formats.sudoku.drafts import Draft, values
from pzlgrammar.formats.sudoku.lines import Lines
from pzlgrammar.formats.sudoku.one_line import GridLine, notes_in
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.sudoku import no_repeats

#: For each key or terminal, its text in every unit.
_Columns = list[tuple[str, Sequence[str]]]


class _ColumnName(NamedTuple):
    #: 0 for a unit's first grid, and 1 for a solution that is a record of its own.
    grid: int
    terminal: str


_TITLE = "title"


class _Sample(NamedTuple):
    """A grid that Lark has read, with the records right above it."""

    blank: Record | None
    title: Record | None
    grid: Record

    @property
    def may_be_framed(self) -> bool:
        return type(self.grid.value) is Draft and self.grid.value.may_be_framed

    @property
    def has_rows(self) -> bool:
        return self.grid.text.count("\n", 0, self.grid.size) >= 9


class GridRuns:
    def __init__(self, window: Window) -> None:
        #: The last records, from which the samples are taken.
        self.recent: deque[Record] = deque(maxlen=5)
        self._window, self._runner = window, Runner(window)

    def after(self, draft: Draft, puzzle: Draft | None) -> Iterator[Batch]:
        """What follows the grid that was just read, which is this puzzle or its solution."""
        if puzzle and self._runner.is_due():
            yield from self._runner.batches(partial(self._plan, is_pair=puzzle is not draft))

    def _plan(self, *, is_pair: bool) -> tuple[UnitPattern, Converter]:
        records = list(self.recent)
        samples = [_take_sample(records)]
        if is_pair:
            samples.insert(0, _take_sample(records))
            if any(sample.title or sample.may_be_framed for sample in samples):
                raise NoPattern
        return UnitPattern(self._pieces(samples)), partial(self._batch, samples)

    def _pieces(self, samples: list[_Sample]) -> Iterator[Piece]:
        for number, sample in enumerate(samples):
            for record in filter(None, sample):
                for regex, terminal in pieces_of(record, self._window):
                    if terminal is None:
                        yield regex, None
                    elif record is sample.title:
                        yield regex, _TITLE
                    else:
                        yield regex, _ColumnName(number, terminal)

    def _batch(self, samples: list[_Sample], run: RecordRun) -> Batch | None:
        first, is_pair = samples[0], len(samples) == 2
        grids, notes, title_lines = _contents(samples, run)
        if len(grids) > 2 or (is_pair and notes):
            return None
        givens, solutions = grids[0], grids[1] if grids[1:] else None
        titles = [title_in(line, self._window.grammars) for line in title_lines]
        counts = [len(run.texts), batches.open_grids(givens)]
        if solutions is not None:
            counts.append(batches.full_grids(solutions))
            if is_pair:
                counts.append(batches.solving_grids(givens, solutions))
        if notes or titles:
            counts += self._plain_notes([*notes, ("title", titles)] if titles else notes)
        if titles:
            counts.append(self._plain_titles(title_lines))
        if first.has_rows:
            counts.append(_grids_in_step(run, givens, is_pair=is_pair, is_titled=bool(titles)))
        if type(first.grid.value) is Draft and resemblances.negative_field(run.whole_text):
            counts.append(leading(not resemblances.negative_field(text) for text in run.texts))
        count = min(counts) - 1
        # Whether two framed grids open a clipboard depends on those before them.
        while count > 0 and first.may_be_framed and _extends_the_one_before(givens, count):
            count -= 1
        lines = (lambda: (line + 1 for line in run.lines())) if titles else run.lines
        return batches.batch(count, givens, solutions, lines, notes, titles)

    def _plain_notes(self, notes: _Columns) -> Iterator[int]:
        """For each column, how many of its first notes hide no grid."""
        grammars = self._window.grammars
        for key in dict(notes):
            columns = [texts for name, texts in notes if name == key]
            if len(columns) > 1:  # the notes under one key are joined
                columns.append(list(map("\n".join, zip(*columns, strict=True))))
            yield from (batches.plain_notes(key, column, grammars) for column in columns)

    def _plain_titles(self, titles: Sequence[str]) -> int:
        """How many of the first could not be a damaged row."""
        lines = Lines(self._window, "")
        return leading(lines.has_a_word(t) and not lines.is_bare_row(t.strip()) for t in titles)


def _take_sample(records: list[Record]) -> _Sample:
    """Take the last grid off the list, with its title and the blank lines above it."""
    if not records or not _is_plain_grid(records[-1].value):
        raise NoPattern
    grid = records.pop()
    title = records.pop() if records and _is_plain_title(records[-1]) else None
    blank = records.pop() if records and records[-1].value is None else None
    return _Sample(blank, title, grid)


def _is_plain_grid(value: object) -> bool:
    return type(value) is GridLine or (type(value) is Draft and value.is_plain)


def _is_plain_title(record: Record) -> bool:
    """A line of words that no other grammar took for the start of something longer."""
    is_words = type(record.value) is Note and record.value.kind is Kind.TEXT
    is_one_line = record.text.count("\n", 0, record.size) == 1
    return is_words and is_one_line and not (record.rival and record.rival.at >= record.size)


def _contents(
    samples: list[_Sample], run: RecordRun
) -> tuple[list[bytes], _Columns, Sequence[str]]:
    """The cells of each grid of a unit, its notes, and the lines of its titles."""
    grids: list[bytes] = []
    notes: _Columns = []
    of_grids = [(name, texts) for name, texts in run.columns if name != _TITLE]
    for number, sample in enumerate(samples):
        own = [(name.terminal, texts) for name, texts in of_grids if name.grid == number]
        if type(sample.grid.value) is GridLine:
            grids += [cells_of_lines(texts) for terminal, texts in own if terminal == "GRID"]
            notes += notes_in(own, sample.grid.transformer.grammars)
        else:
            grids.append(cells_of_rows([texts for _, texts in own], sample.grid.transformer))
    return grids, notes, dict(run.columns).get(_TITLE, ())


def _grids_in_step(run: RecordRun, givens: bytes, *, is_pair: bool, is_titled: bool) -> int:
    """How many of the first grids `alignment` would trust not to hold a row of their neighbour."""
    gaps = 1 if is_pair else 0  # between a puzzle and its solution, and not between bands
    are_apart = is_titled or all(text[0] == "\n" for text in run.texts)
    if are_apart and all(text.lstrip("\n").count("\n\n") == gaps for text in run.texts):
        return len(run.texts)
    starts = range(0, len(givens), CELLS)
    sound = leading(no_repeats(givens[at : at + CELLS], 3, 3) for at in starts)
    trusted = min(sound, len(run.texts)) - (SOUND_IN_A_ROW - 1)  # the last few only vouch for those
    return trusted + 1  # the caller leaves the last of any count to Lark


def _extends_the_one_before(givens: bytes, index: int) -> bool:
    grids = (Draft(givens[at * CELLS : (at + 1) * CELLS]) for at in (index - 1, index))
    return merging.extends(*grids)


def lone_line(text: str) -> Puzzle | None:
    """A text that is only one line of 81 cells is a run of one. Any other gives None."""
    if len(line := text.removesuffix("\n")) != CELLS or not (pattern := _line_pattern()):
        return None
    if list(pattern.units(line + "\n")[0]) != [line + "\n"]:
        return None
    draft = Draft(values(line))
    draft.line = 1
    return draft.puzzle()


@cache
def _line_pattern() -> UnitPattern | None:
    from pzlgrammar.formats.sudoku import FORMAT  # which imports this module

    window = Window(Source.of_text("." * CELLS), FORMAT, Options(INSTALLED))
    record = next_record(window)
    try:
        is_a_line = getattr(record.value, "one_line", False)
        return UnitPattern(pieces_of(record, window)) if is_a_line else None
    except NoPattern:
        return None
