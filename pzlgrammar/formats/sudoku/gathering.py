"""Gathers grids and the notes between them into puzzles.

Several grids can be one puzzle: its solution may follow it, and Simple Sudoku's clipboard has the
givens, the grid so far and the candidates. `merging` says when they are.
"""

from pzlgrammar.engine import Event, Fault, Heading, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import (
    PLAIN_TITLES,
    Kind,
    Note,
    NoteSharer,
    Preamble,
    Share,
    title_and_notes,
    with_prose_restored,
)
from pzlgrammar.formats.sudoku import hidden_grids, merging
from pzlgrammar.formats.sudoku.drafts import Draft, Progress
from pzlgrammar.formats.sudoku.merging import Fit
from pzlgrammar.words import cell_name


class _FoundPuzzle:
    """`draft` is None for a damaged one, which takes its own notes with it."""

    def __init__(self, draft: Draft | None, *errors: ParseError) -> None:
        self.draft, self.errors = draft, list(errors)
        #: The notes between its own grids.
        self.inner_notes: list[Note] = []
        #: Whether it is a full grid that seems to be the solution of a lost puzzle.
        self.is_stray = False

    @property
    def is_a_lone_full_grid(self) -> bool:
        return bool(self.draft and 0 not in self.draft.givens and not self.draft.solution)

    def spoil(self, error: ParseError) -> None:
        self.draft = None
        self.errors.append(error)


class GridGatherer:
    """Works some grids behind the reader, which adds to `notes` itself."""

    def __init__(self, window: Window) -> None:
        #: The notes since the last grid.
        self.notes: list[Note] = []
        self._window = window
        self._sharer = NoteSharer[_FoundPuzzle](window, PLAIN_TITLES)
        self._last: _FoundPuzzle | None = None
        self._before_last: _FoundPuzzle | None = None
        #: The last puzzle before `_last` that is not damaged.
        self._earlier_draft: Draft | None = None
        #: A grid that may be the second of a clipboard's three, with the notes above it.
        self._fuller: tuple[list[Note], Draft] | None = None
        self._has_solutions = self._has_full_puzzles = False

    @property
    def is_empty(self) -> bool:
        return self._last is None

    @property
    def puzzle_before_a_run(self) -> Draft | None:
        """The last puzzle, if more like it could be given without being gathered."""
        is_settled = self._last and not (self._last.errors or self._fuller)
        return self._last.draft if self._last and is_settled and self._sharer.may_skip else None

    def skip(self, puzzles: int) -> None:
        """So many puzzles follow in a run, so the last one is complete."""
        self._sharer.skip(puzzles)

    def add_grid(self, draft: Draft) -> None:
        notes = self._close_gap()
        if not self._joins_clipboard(notes, draft):
            self._settle_fuller()
            self._add_grid(notes, draft)

    def add_progress(self, progress: Progress) -> None:
        self._settle_fuller()
        if not self._last:
            fault = Fault("no-grid", "this adds to a puzzle, but no grid stands before it")
            self.add_error(self._window.error(fault))
        elif self._last.draft and (conflict := _apply(progress, self._last.draft)):
            self._last.spoil(self._window.error(conflict))

    def add_error(self, error: ParseError) -> None:
        self._add_damage(self._close_gap(), error)

    def spoil_last_grid(self, error: ParseError) -> None:
        assert self._last is not None
        if self._fuller:
            self._fuller = None
            self._last.errors.append(error)
        else:
            self._last.spoil(error)

    def finish(self) -> None:
        notes = self._close_gap()
        self._settle_fuller()
        self._sharer.finish(notes)

    def take_ready(self) -> list[Event]:
        events: list[Event] = []
        for shared in self._sharer.take_ready():
            if isinstance(shared, Share):
                events += self._events_of(*shared)
            elif not isinstance(shared, Preamble):
                events.append(shared)
            elif pairs := [(note.key, note.text) for note in shared.notes if note.text]:
                events.append(Heading.of(pairs))
        return events

    def _events_of(self, found: _FoundPuzzle, above: list[Note], under: list[Note]) -> list[Event]:
        if not (draft := found.draft):
            return [*found.errors]
        if found.is_stray:
            message = "this full grid seems to be a solution, but no puzzle stands above it"
            hint = "mend its puzzle, or else keep full grids in a file of their own"
            return [self._window.error(Fault("lone-solution", message, 0, hint), draft.line)]
        draft.title, notes = title_and_notes(above, found.inner_notes + under)
        draft.notes += notes
        return [draft.puzzle(), *found.errors]

    def _close_gap(self) -> list[Note]:
        """The notes since the last grid, or since the last of them that is a damaged grid."""
        notes, self.notes = self.notes, []
        start = 0
        for lines, error in hidden_grids.among(notes, self._window):
            self._add_damage(with_prose_restored(notes[start : lines.start]), error)
            start = lines.stop
        return with_prose_restored(notes[start:])

    def _add_damage(self, notes: list[Note], error: ParseError) -> None:
        self._settle_fuller()
        self._add(notes, _FoundPuzzle(None, error))

    def _add_grid(self, notes: list[Note], draft: Draft) -> None:
        last = self._last
        fit = merging.fit(last.draft, draft) if last and last.draft else Fit.NONE
        if not (last and last.draft) or fit is Fit.NONE:
            self._add(notes, _FoundPuzzle(draft))
            self._doubt_a_clipboard(draft)
        elif fit is Fit.SOLVES:
            last.draft.solution = draft.givens
            self._take_notes(notes, draft)
        else:
            message = f"this grid nearly solves the one on line {last.draft.line}, but not quite"
            hint = "mend it if it is the solution, or else move it away from that puzzle"
            fault = Fault("nearly-a-solution", message, hint=hint)
            last.errors.append(self._window.error(fault, draft.line))
            self._take_notes(notes, Draft(b""))
        self._find_stray_solutions()

    def _add(self, notes: list[Note], found: _FoundPuzzle) -> None:
        if self._last and self._last.draft:
            self._earlier_draft = self._last.draft
        self._before_last, self._last = self._last, found
        self._sharer.add(notes, found)

    def _take_notes(self, notes: list[Note], part: Draft) -> None:
        """Keep what was written about a grid that turned out to be part of the last puzzle."""
        assert self._last is not None
        own = [Note(Kind.PROPERTY, text, key) for key, text in part.notes]
        self._last.inner_notes += [
            note for note in [*own, *notes] if note.text.strip("[]: ").lower() != "solution"
        ]

    def _find_stray_solutions(self) -> None:
        """A full grid is a puzzle, unless the file has solutions or the grid above is damaged."""
        last, before = self._last, self._before_last
        assert last is not None
        follows_a_full_grid = before is not None and before.is_a_lone_full_grid
        if last.draft and last.draft.solution:
            self._has_solutions = True
        if before and follows_a_full_grid:
            before.is_stray = self._has_solutions or (
                before.is_stray and not last.is_a_lone_full_grid
            )
            self._has_full_puzzles |= not before.is_stray
        if last.is_a_lone_full_grid:
            follows_damage = before is not None and before.draft is None
            last.is_stray = self._has_solutions or (follows_damage and not self._has_full_puzzles)

    def _joins_clipboard(self, notes: list[Note], draft: Draft) -> bool:
        if not (self._last and (givens := self._last.draft)):
            return False
        fuller = self._fuller[1] if self._fuller else givens
        if not merging.may_open_clipboard(givens) or not merging.extends(fuller, draft):
            return False
        if draft.candidates and any(draft.candidates):
            merging.join_clipboard(givens, fuller, draft)
            if self._fuller:
                self._take_notes(*self._fuller)
            self._take_notes(notes, draft)
            self._fuller = None
            self._doubt_a_clipboard(draft)
            return True
        if draft.framed and not self._fuller:
            self._fuller = notes, draft
            return True
        return False

    def _settle_fuller(self) -> None:
        """No candidates followed, so the two framed grids are no clipboard."""
        if fuller := self._fuller:
            self._fuller = None
            self._add_grid(*fuller)

    def _doubt_a_clipboard(self, last_grid: Draft) -> None:
        """Candidates for nearly the grid before them show a clipboard that damage has split."""
        found, earlier = self._last, self._earlier_draft
        if not (found and found.draft and earlier and earlier.framed):
            return
        if any(last_grid.candidates or ()) and merging.nearly_extends(earlier, found.draft):
            message = (
                f"this grid is nearly part of the puzzle on line {earlier.line}, but not quite"
            )
            hint = "make the givens of both agree, or else move it away from that puzzle"
            fault = Fault("nearly-a-solution", message, hint=hint)
            found.spoil(self._window.error(fault, found.draft.line))


def _apply(progress: Progress, draft: Draft) -> Fault | None:
    if len(draft.givens) != 81:
        return Fault("bad-entry", "this adds to a 9x9 grid, but the one before it has another size")
    entries = bytearray(draft.entries or 81)
    for index, digit in (progress.digits or {}).items():
        if not (given := draft.givens[index]):
            entries[index] = digit or entries[index]
        elif digit and given != digit:
            cell = cell_name(divmod(index, 9))
            return Fault("bad-entry", f"this puts {digit} at {cell}, where {given} is given")
    draft.entries = bytes(entries)
    draft.candidates = progress.candidates or draft.candidates
    if progress.note:
        draft.notes.append(progress.note)
    return None
