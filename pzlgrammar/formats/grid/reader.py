"""Reads a file of plain grids."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from pzlgrammar.engine import Event, Fault, FromGrammar, Heading, NoteLimit, Window, line_like
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.grid import pieces
from pzlgrammar.formats.grid.found import AnyGrid, FoundGrid
from pzlgrammar.formats.grid.records import next_value
from pzlgrammar.formats.grid.symbols import ANY_CELL
from pzlgrammar.formats.notes import (
    BLANK,
    PLAIN_TITLES,
    Kind,
    Note,
    NoteSharer,
    Preamble,
    Share,
    blanks,
    known_note,
    property_note,
)
from pzlgrammar.formats.standard.game_choice import GameChooser

_START_OF_A_GRID = FromGrammar("grid", rf"[ \t]*+[{ANY_CELL},]")


def read(window: Window) -> Iterator[Event]:
    return _Reader(window).events()


class _Reader:
    """Each grid waits in turn for its other pieces, for its notes, and for the file's game."""

    def __init__(self, window: Window) -> None:
        self._window, self._chooser = window, GameChooser(window)
        self._pieces = pieces.Pieces(lambda: self._chooser.game)
        self._sharer = NoteSharer[FoundGrid](window, PLAIN_TITLES)
        self._note_limit = NoteLimit(window, line_like(_START_OF_A_GRID.regex(window.grammars)))
        self._notes: list[Note] = []
        #: It is held for one record, which may turn out to be its damaged last row.
        self._last: FoundGrid | None = None

    def events(self) -> Iterator[Event]:
        try:
            while self._window.has_more():
                value, size = next_value(self._window)
                if isinstance(value, Note) and not self._is_a_damaged_row(value, size):
                    self._add_note(value, size)
                else:
                    self._add_grid(value, size)
                self._window.advance(size)
                yield from self._ready()
        except ParseError:
            self._notes = []  # they may be those of what cannot be read
            yield from self._finish()
            raise
        yield from self._finish()

    def _add_note(self, note: Note, size: int) -> None:
        window = self._window
        if note is BLANK:
            self._notes += blanks(window.text[window.at : window.at + size])
        elif note.text:
            if note.kind is Kind.TEXT and known_note(note.text) and not self._is_our_title(size):
                note = property_note(note.text, note.text.partition(":")[0] + ":")
            self._notes.append(note._replace(line=window.line))
        self._note_limit.count(size)

    def _is_our_title(self, size: int) -> bool:
        """The writer puts any title on the one line of text above a size, even "Author: Ann"."""
        paragraph = takewhile(lambda note: note is not BLANK, reversed(self._notes))
        stands_alone = all(note.kind is Kind.LABEL for note in paragraph)
        is_apart = not self._last or BLANK in self._notes
        return stands_alone and is_apart and pieces.starts_with_a_size(self._window, size)

    def _add_grid(self, value: AnyGrid | Note | Fault, size: int) -> None:
        """A note here is a damaged row. With no size, the grids that it touches are its own."""
        is_a_row = isinstance(value, Note)
        grid = pieces.damaged_row() if isinstance(value, Note) else value
        found, last = FoundGrid(grid, self._notes, self._window, size), self._last
        if not last and not any(note.text for note in self._notes):
            self._refuse_bare_digits(grid)
        self._notes = []
        self._note_limit.reset()
        if last and not (found.gap or last.states_its_size or found.states_its_size):
            if isinstance(last.grid, Fault) and last.grid.code == "hidden-data":
                return
            if is_a_row:
                last.spoil(pieces.damaged_row(), found.start)
                return
        self._pass_on_the_last()
        self._last = found

    def _is_a_damaged_row(self, note: Note, size: int) -> bool:
        """A title may look like a row where a size under it shows that a grid starts there."""
        if not pieces.is_like_a_row(note, self._window.grammars):
            return False
        ends_the_grid_above = self._last and not (self._notes or self._last.states_its_size)
        return bool(ends_the_grid_above) or not pieces.starts_with_a_size(self._window, size)

    def _refuse_bare_digits(self, grid: AnyGrid | Fault) -> None:
        if not isinstance(grid, Fault) and not grid.is_kakuro and grid.is_bare_digits:
            message = "bare rows of digits are pzl's form, not a grid"
            hint = "name the game as the format, or put the size above the rows"
            raise self._window.error(Fault("bare-digits", message, hint=hint))

    def _pass_on_the_last(self) -> None:
        for found in self._pieces.add(self._last) if self._last else ():
            self._sharer.add(found.gap, found)

    def _finish(self) -> Iterator[Event]:
        self._pass_on_the_last()
        for found in self._pieces.finish():
            self._sharer.add(found.gap, found)
        self._sharer.finish(self._notes)
        yield from self._ready()
        yield from self._chooser.finish()

    def _ready(self) -> Iterator[Event]:
        for shared in self._sharer.take_ready():
            if isinstance(shared, Share):
                found, above, under = shared
                read_as = partial(found.read, above, under)
                yield from self._chooser.add(read_as, found.start, found.size)
            elif not isinstance(shared, Preamble):
                yield shared
            elif pairs := [(note.key, note.text) for note in shared.notes if note.text]:
                yield Heading.of(pairs)
