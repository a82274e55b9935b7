"""Runs of sudokus in text. A unit is a grid, or a grid and its solution, after any blank lines."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from pzlgrammar.engine import (
    INSTALLED,
    Batch,
    Options,
    Record,
    Source,
    Transformer,
    Window,
    next_record,
)
from pzlgrammar.engine.runs import Converter, RecordRun, Runner, leading
from pzlgrammar.engine.shapes import NoShape, Shape, pieces_of
from pzlgrammar.engine.stripes import Stripes
from pzlgrammar.formats.sudoku import looks, merging, stacks
from pzlgrammar.formats.sudoku.alignment import SOUND_IN_A_ROW
from pzlgrammar.formats.sudoku.cells import Symbols
from pzlgrammar.formats.sudoku.drafts import VALUES, Draft, values
from pzlgrammar.formats.sudoku.one_line import GridLine, notes_in
from pzlgrammar.formats.sudoku.stacks import CELLS
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.sudoku import no_repeats

_END = b"\0"  # of a grid, among the cells of many
_VALUES = b"\xff" + VALUES[1:]


class GridRuns:
    def __init__(self, window: Window) -> None:
        #: The last records, which are the sample.
        self.recent: deque[Record] = deque(maxlen=4)
        self._window, self._runner = window, Runner(window)

    def after(self, draft: Draft, puzzle: Draft | None) -> Iterator[Batch]:
        """What follows the grid that was just read, which is this puzzle or its solution."""
        if puzzle and self._runner.is_due():
            yield from self._runner.batches(partial(self._plan, 1 + (puzzle is not draft)))

    def _plan(self, grids: int) -> tuple[Shape, Converter]:
        records, unit = list(self.recent), list[list[Record]]()
        for _ in range(grids):
            if not records or not _is_plain(records[-1].value):
                raise NoShape
            part = [records.pop()]
            part[:0] = [records.pop()] if records and records[-1].value is None else []
            unit.insert(0, part)
        pieces = (
            (regex, name and f"{number} {name}")
            for number, part in enumerate(unit)
            for record in part
            for regex, name in pieces_of(record, self._window)
        )
        return Shape(pieces), partial(self._batch, [part[-1] for part in unit])

    def _batch(self, samples: list[Record], run: RecordRun) -> Batch | None:
        count, grids, notes = len(run.texts), list[bytes](), list[tuple[str, Sequence[str]]]()
        for number, sample in enumerate(samples):
            own = [(name[2:], texts) for name, texts in run.columns if name[0] == str(number)]
            if type(sample.value) is GridLine:
                grids += [_line_cells(texts) for name, texts in own if name == "GRID"]
                notes += notes_in(own)
            else:
                grids.append(_grid_cells(own, sample.transformer))
        is_pair = len(samples) == 2
        if len(grids) > 2 or (is_pair and (notes or any(_is_framed(s) for s in samples))):
            return None
        givens, solutions = grids[0], grids[1] if grids[1:] else None
        count = min(count, stacks.open_grids(givens))
        if solutions is not None:
            solved = stacks.solving_grids(givens, solutions) if is_pair else CELLS * count
            count = min(count, solved, stacks.full_grids(solutions))
        dots = Symbols.of(self._window.grammars).dots if notes else None
        for key in dict(notes):
            columns = [texts for name, texts in notes if name == key]
            joined = [list(map("\n".join, zip(*columns, strict=True)))] if columns[1:] else []
            count = min(count, *(stacks.plain_notes(key, c, dots) for c in columns + joined))
        if samples[0].text.count("\n", 0, samples[0].size) >= 9:
            count = min(count, _unshifted(run, givens, is_pair))
        if type(samples[0].value) is Draft and looks.negative_field(run.whole_text):
            count = min(count, leading(not looks.negative_field(text) for text in run.texts))
        count -= 1
        # Whether two framed grids open a clipboard depends on those before them.
        while count > 0 and _is_framed(samples[0]) and _extends(givens, count):
            count -= 1
        return stacks.batch(count, givens, solutions, run.lines, notes)


def lone_line(text: str) -> Puzzle | None:
    """A text that is one line of 81 cells is a run of one."""
    if len(line := text.removesuffix("\n")) != CELLS or not (shape := _line_shape()):
        return None
    if list(shape.units(line + "\n")[0]) != [line + "\n"]:
        return None
    draft = Draft(values(line))
    draft.line = 1
    return draft.puzzle()


@cache
def _line_shape() -> Shape | None:
    from pzlgrammar.formats.sudoku import FORMAT

    window = Window(Source.of_text("." * CELLS), FORMAT, Options(INSTALLED))
    record = next_record(window)
    try:
        is_a_line = getattr(record.value, "one_line", False)
        return Shape(pieces_of(record, window)) if is_a_line else None
    except NoShape:
        return None


def _is_plain(value: object) -> bool:
    return type(value) is GridLine or (type(value) is Draft and value.is_plain)


def _is_framed(sample: Record) -> bool:
    return type(sample.value) is Draft and sample.value.may_be_framed


def _line_cells(texts: Sequence[str]) -> bytes:
    return _cells(_END.decode().join(texts), b"")


def _grid_cells(columns: Sequence[tuple[str, Sequence[str]]], transformer: Any) -> bytes:
    parts = [texts for _, texts in columns]
    if len(parts) == 1 and isinstance(parts[0], Stripes) and len(parts[0][0]) == CELLS + 1:
        cells = parts[0].text.encode().translate(VALUES, _others(transformer))
        if len(cells) == CELLS * len(parts[0]):
            return cells
    grids = list(map("".join, zip(*parts, strict=True))) if parts[1:] else parts[0]
    if not (text := _END.decode().join(grids)).isascii():
        return _line_cells([grid.translate(transformer.only_cells) for grid in grids])
    return _cells(text, _others(transformer))


@lru_cache(maxsize=16)
def _others(transformer: Transformer) -> bytes:
    """What is no cell, but for the byte that ends a grid."""
    cells = transformer.grammar.characters("CELL")
    return bytes(code for code in range(1, 128) if chr(code) not in cells)


def _cells(text: str, others: bytes) -> bytes:
    """The values of the first grids that have 81 cells."""
    data = (text.encode("ascii", "replace") + _END).translate(_VALUES, others)
    ends = data[CELLS :: CELLS + 1]
    count = len(ends) - len(ends.lstrip(b"\xff"))
    cells = data[: count * (CELLS + 1)].replace(b"\xff", b"")
    if len(cells) != count * CELLS:  # some are smaller, and happen to add up
        return cells[: CELLS * leading(len(grid) == CELLS for grid in data.split(b"\xff"))]
    return cells


def _unshifted(run: RecordRun, givens: bytes, is_pair: bool) -> int:
    """How many of the first grids `alignment` would trust, though others touch them."""
    gaps = 1 if is_pair else 0  # between a puzzle and its solution, and not between bands
    if all(text[0] == "\n" and text.lstrip("\n").count("\n\n") == gaps for text in run.texts):
        return len(run.texts)
    starts = range(0, len(givens), CELLS)
    sound = leading(no_repeats(givens[at : at + CELLS], 3, 3) for at in starts)
    return min(sound, len(run.texts)) - (SOUND_IN_A_ROW - 2)


def _extends(givens: bytes, index: int) -> bool:
    grids = (Draft(givens[at * CELLS : (at + 1) * CELLS]) for at in (index - 1, index))
    return merging.extends(*grids)
