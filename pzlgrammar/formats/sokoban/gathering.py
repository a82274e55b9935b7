"""Gathers boards and the notes between them into levels."""

from pzlgrammar.engine import Event, Fault, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, Note, NoteSharer, Preamble, Share, Side
from pzlgrammar.formats.sokoban import annotations, lost_rows, pieces, titles
from pzlgrammar.formats.sokoban.boards import SYMBOLS_HINT, Board, is_broken
from pzlgrammar.puzzles import Sokoban, trusted


class _FoundLevel:
    """A board, until what follows shows that it is damaged."""

    def __init__(self, board: Board | None, line: int, error: ParseError | None = None) -> None:
        self.board, self.line, self.error = board, line, error


class LevelGatherer:
    """Works some boards behind the reader, which adds to `notes` and `ready` itself."""

    def __init__(self, window: Window) -> None:
        self.ready: list[Event] = []
        #: The notes since the last board.
        self.notes: list[Note] = []
        self._window = window
        self._sharer = NoteSharer[_FoundLevel](window, titles.TITLES)
        self._last: _FoundLevel | None = None
        self._boards = self._levels_given = 0
        # Above the first board, moves can only be a title.
        self._titles_stand_apart = True

    @property
    def may_start_a_run(self) -> bool:
        """Whether a board has just ended, and a label after it would be the next one's."""
        return not (self.notes or self._window.strict) and self._sharer.may_skip

    def skip(self, levels: int) -> None:
        """So many levels follow in a run, so the last one is complete."""
        self._sharer.skip(levels)
        self._give_levels()
        self._levels_given += levels

    def add_board(self, board: Board, line: int) -> None:
        notes = self._close_gap(precedes_a_board=True)
        found, above = _FoundLevel(board, line), self._last
        if notes:
            joins = above is not None and len(notes) == 1
            found.error = lost_rows.lost_row(
                board.rows, notes[-1], Side.ABOVE, self._window, joins_two_boards=joins
            )
        if fault := pieces.joined_boards(board.rows):
            self._doubt(found, fault, line)
        if above and self._are_one_board(above, found, notes):
            above.board = board
        else:
            self._add(notes, found)

    def add_damaged_board(self, error: ParseError) -> None:
        self._add(self._close_gap(precedes_a_board=True), _FoundLevel(None, error.line, error))

    def add_damaged_row(self, error: ParseError) -> None:
        """It is part of the board that it touches, or else starts one."""
        if self.notes or not self._last:
            self.add_damaged_board(error)
        else:
            self._last.error = self._last.error or error

    def spoil_level(self, error: ParseError) -> None:
        """Something among a level's notes is damaged."""
        if self._last and not self._last.error:
            self._last.error = error
        else:
            self.ready.append(error)

    def finish(self, *, is_cut_short: bool) -> None:
        if is_cut_short and self._last and not self.notes:  # it may lack its last rows
            self._last.board = None
        notes = self._close_gap(precedes_a_board=False)
        if not (self._last or is_cut_short) and any(note is not BLANK for note in notes):
            message = "no line of this file is a row of a board, between two walls"
            raise self._window.error(Fault("empty", message, hint=SYMBOLS_HINT), 1)
        self._sharer.finish(notes)
        self._give_levels()

    def _close_gap(self, *, precedes_a_board: bool) -> list[Note]:
        """The notes since the last board, once any damage among them has been dealt with."""
        notes, self.notes = self.notes, []
        is_all_there_is = not (self._last or precedes_a_board)
        while lost := lost_rows.lost_board(notes, self._window, is_all_there_is=is_all_there_is):
            lines, error = lost
            self._spoil_a_board_above(notes, joins_two_boards=False)
            front = titles.without_false_titles(notes[: lines.start])
            self._add(front, _FoundLevel(None, error.line, error))
            notes = notes[lines.stop :]
        self._spoil_a_board_above(notes, joins_two_boards=precedes_a_board and len(notes) == 1)
        if precedes_a_board:
            notes = titles.with_a_word_for_moves(notes, titles_stand_apart=self._titles_stand_apart)
        notes = titles.without_false_titles(notes)
        self._titles_stand_apart = titles.ends_in_a_title_apart(notes)
        return notes

    def _spoil_a_board_above(self, notes: list[Note], *, joins_two_boards: bool) -> None:
        if (last := self._last) and notes and last.board and not last.error:
            last.error = lost_rows.lost_row(
                last.board.rows,
                notes[0],
                Side.UNDER,
                self._window,
                joins_two_boards=joins_two_boards,
            )

    def _are_one_board(self, above: _FoundLevel, below: _FoundLevel, between: list[Note]) -> bool:
        """If they are parts of one, `above` now has the error for both."""
        if above.error and below.error and above.error.line == below.error.line:
            return True  # both touch the same lost row
        is_near = len(between) == 1 or all(note is BLANK for note in between)
        if not (is_near and above.board and below.board):
            return False
        if pieces.are_halves(above.board, below.board):
            return self._doubt(above, pieces.cut_in_two(), below.line)
        parts = [(above, above.board.rows), (below, below.board.rows)]
        if not (scraps := [found for found, rows in parts if pieces.is_a_scrap(rows)]):
            return False
        if all(is_broken(rows) for _, rows in parts):
            return self._doubt(above, pieces.scrap(), scraps[0].line)
        self._doubt(scraps[0], pieces.scrap(), scraps[0].line)
        return False

    def _doubt(self, found: _FoundLevel, fault: Fault, line: int) -> bool:
        """Whether it costs the level. Strict mode gives what pzl would, with a warning."""
        if self._window.strict:
            self.ready.append(self._window.warning(fault, line))
        elif not found.error:
            found.error = self._window.error(fault, line)
        return not self._window.strict

    def _add(self, notes: list[Note], found: _FoundLevel) -> None:
        self._last = found
        self._boards += 1
        self._sharer.add(notes, found)
        self._give_levels()

    def _give_levels(self) -> None:
        for shared in self._sharer.take_ready():
            if isinstance(shared, Share):
                self._give_level(*shared)
            elif isinstance(shared, Preamble):
                self.ready.append(annotations.heading(shared.notes))
            else:
                self.ready.append(shared)

    def _give_level(self, found: _FoundLevel, above: list[Note], under: list[Note]) -> None:
        self._levels_given += 1
        notes, solutions = annotations.split_solutions(under)
        own = annotations.level_annotation(above, notes, self._levels_given)
        is_one_of_several = self._boards > 1
        if found.board and own.title is None and is_one_of_several and not found.error:
            if pieces.is_an_ornament(found.board.rows):
                self._doubt(found, pieces.scrap(), found.line)
        if found.error:
            self.ready.append(found.error)
        elif found.board:
            line = next((note.line for note in above), found.line)
            fields = {"title": own.title, "metadata": own.metadata, "solutions": tuple(solutions)}
            self.ready.append(trusted(Sokoban, rows=found.board.rows, line=line, **fields))
