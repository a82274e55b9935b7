"""Reads a file of plain grids, and gives each the notes that are its own."""

import re
from collections.abc import Iterator
from functools import partial
from typing import cast

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Heading, NoteLimit, Stop, Window, next_record
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.grid.lookalikes import GridLookalikes, LookalikeGrid
from pzlgrammar.formats.grid.transformers import GridTransformer, PlainGrid
from pzlgrammar.formats.notes import BLANK, Kind, Note
from pzlgrammar.formats.standard.game_choice import GameChooser, doubt_of_positions, game_of
from pzlgrammar.puzzles import Metadata, Puzzle

_MAY_START_A_GRID = r"\n[ \t]*+[-0-9.*_\\,]"
_MOSTLY_CELLS = r"(?:[ \t,]*+[-0-9.*_\\]++(?![^\s,])){3}|[-0-9.*_]{7}"
_IS_TOO_WIDE = re.compile(
    rf"[ \t]*+(?:(?:[-0-9.*_\\,]++[ \t]++|[-0-9.*_]++,){{{limits.SIDE + 1}}}"
    rf"|[-0-9.*_]{{{limits.SIDE + 1}}})"
).match
_ROWS = re.compile(rf"(?:[-0-9.*_\\, \t]++\n){{0,{limits.SIDE + 3}}}")
_EMPTY_FIELD = re.compile(r"[^\s,] *\t *(\t)|(?m:^) *\t *(\t)[^\n]*\S *\t")

_Grid = PlainGrid | LookalikeGrid


class _FoundGrid:
    """A grid, or the fault that spoils it, with its notes."""

    def __init__(self, grid: _Grid | Fault, window: Window, size: int) -> None:
        self.grid, self.size = grid, size
        self.start, self.line = window.position, window.line
        self.title: str | None = None
        self.notes: list[str] = []
        #: The grid above, where only a blank line or a comment parts the two.
        self.above: _FoundGrid | None = None
        self.puzzle: Puzzle | None = None

    def read(self, window: Window, game: str | None) -> list[Event]:
        if isinstance(grid := self.grid, Fault):
            raise grid
        shown = "kakuro" if grid.is_kakuro else game or game_of(grid.plan)
        if shown == "kakuro" and not grid.is_kakuro:
            hint = "a kakuro has down\\across in each cell with sums, and . in each cell to solve"
            raise Fault("other-game", "this is a grid of plain numbers, not kakuro", hint=hint)
        if game not in (None, shown):
            raise Fault.other_game(shown, game)
        notes = Metadata(("comment", text) for text in self.notes)
        events = grid.plan(shown).events(
            self.start, title=self.title, metadata=notes, line=self.line
        )
        self.puzzle = cast(Puzzle, events[-1])
        above, self.above = self.above and self.above.puzzle, None
        if doubt := doubt_of_positions(self.puzzle):
            return [window.warning(doubt, self.line), *events]
        if above and (above.check() or self.puzzle.check()):
            message = "this grid is as wide as the one above, and one of the two is unsound"
            fault = Fault("split-grid", message, hint="if they are one, remove the line between")
            return [window.warning(fault, self.line), *events]
        return events


def read(window: Window) -> Iterator[Event]:
    chooser = GameChooser(window)
    try:
        for found in _grids(window):
            if isinstance(found, _FoundGrid):
                yield from chooser.add(partial(found.read, window), found.start, found.size)
            else:
                yield found
    except ParseError:
        yield from chooser.finish()
        raise
    yield from chooser.finish()


def hidden_data(key: str, text: str) -> Iterator[str]:
    """A title that is mostly cells is a damaged row."""
    has_few_letters = 3 * sum(map(str.isalpha, text)) < len(text)
    if key == "title" and has_few_letters and (cells := re.search(_MOSTLY_CELLS, text)):
        yield cells[0]


def _grids(window: Window) -> Iterator[_FoundGrid | Heading]:
    """A grid is given once the notes under it are known."""
    note_limit, notes, last = NoteLimit(window, _MAY_START_A_GRID), list[Note](), None
    try:
        while window.has_more():
            value, size = _record(window)
            if isinstance(value, Note):
                if value.text or value is BLANK:
                    notes.append(value)
                note_limit.count(size)
            else:
                if not last and not any(n.text for n in notes):
                    _refuse_bare_digits(value, window)
                found = _FoundGrid(value, window, size)
                if others := _share(notes, last, found):
                    yield Heading.of(("comment", text) for text in others)
                if last:
                    yield last
                notes, last = [], found
                note_limit.reset()
            window.advance(size)
    except ParseError:
        if last:
            yield last
        raise
    if last:
        last.notes += [note.text for note in notes if note.text]
        yield last


def _record(window: Window) -> tuple[_Grid | Note | Fault, int]:
    if _is_past_the_side(window):
        raise window.error(Fault.too_wide("this grid"))
    if GridLookalikes not in window.learnt:
        window.learnt[GridLookalikes] = GridLookalikes()
    lookalikes: GridLookalikes = window.learnt[GridLookalikes]
    if found := lookalikes.next_grid(window):
        return found
    value, size, text, *_ = record = next_record(window)
    if isinstance(value, Stop):
        size = text.find("\n\n", max(0, value.at - 1)) + 1 or len(text)
        return GridTransformer.of(window.grammars).explain(value), size
    if not isinstance(value, Note) and "\t" in text[:size] and (fault := _empty_field(text[:size])):
        return fault, size
    lookalikes.learn(record, window)
    return value, size


def _is_past_the_side(window: Window) -> bool:
    """To count the rows is far quicker than to parse them up to the limit."""
    if _IS_TOO_WIDE(window.peek(0)):
        return True
    size = 1024
    while True:
        text = window.peek(size)
        rows = _ROWS.match(text)
        assert rows is not None
        if rows[0].count("\n") > limits.SIDE + 2:  # a size may take two lines
            return True
        if rows.end() < len(text) or window.is_the_rest(text) or size > limits.PUZZLE_TEXT:
            return False
        size *= 8


def _empty_field(text: str) -> Fault | None:
    """To the grammar, two tabs are one gap. To a spreadsheet, a cell stands between them."""
    rows = [row for row in text.split("\n") if "\t" in row.strip()]
    at = text.find("\n\t") + 1 if len({row[0] == "\t" for row in rows}) > 1 else None
    if empty := _EMPTY_FIELD.search(text):
        at = empty.start(empty.lastindex or 0)
    if at is None:
        return None
    message = "found an empty field beside this tab, which may be a cell"
    return Fault(
        "bad-cell", message, at, "write - for an empty cell, and one tab between two cells"
    )


def _refuse_bare_digits(value: _Grid | Fault, window: Window) -> None:
    if isinstance(value, _Grid) and not value.is_kakuro and value.is_bare_digits:
        message = "bare rows of digits are pzl's form, not a grid"
        hint = "name the game as the format, or put the size above the rows"
        raise window.error(Fault("bare-digits", message, hint=hint))


def _share(notes: list[Note], last: _FoundGrid | None, found: _FoundGrid) -> list[str]:
    """Give the notes between two grids to one or the other. Those left are the collection's."""
    start = _start_of_own_notes(notes, is_first_grid=not last)
    title = _index_of_title(notes, start, is_first_grid=not last)
    if title is not None:
        start = min(start, title)
        found.title = notes.pop(title).text
    found.notes = [note.text for note in notes[start:] if note.text]
    others = [note.text for note in notes[:start] if note.text]
    if not last:
        return others
    last.notes += others
    if _may_be_one_grid(last, found, notes):
        found.above = last
    return []


def _start_of_own_notes(notes: list[Note], *, is_first_grid: bool) -> int:
    """The first grid has the last paragraph above it, and any other has all but the first."""
    blanks = [index for index, note in enumerate(notes) if note is BLANK]
    if not blanks:
        return 0
    return blanks[-1] if is_first_grid else blanks[0]


def _index_of_title(notes: list[Note], start: int, *, is_first_grid: bool) -> int | None:
    """The last line of text among a grid's own notes. A first grid with none looks further up."""
    has_own_notes = any(note.text for note in notes[start:])
    lowest = 0 if is_first_grid and not has_own_notes else start
    texts = (index for index in range(lowest, len(notes)) if notes[index].kind is Kind.TEXT)
    return max(texts, default=None)


def _may_be_one_grid(above: _FoundGrid, below: _FoundGrid, between: list[Note]) -> bool:
    if isinstance(above.grid, Fault) or isinstance(below.grid, Fault):
        return False
    is_parted = below.grid.stated_size or (below.title and any(n is BLANK for n in between))
    return below.grid.width == above.grid.width and not is_parted
