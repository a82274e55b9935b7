"""Gathers grids and the notes between them into puzzles.

Several grids can be one puzzle: its solution may follow it, and Simple Sudoku's clipboard has the
givens, the grid so far and the candidates. `merging` says when they are.
"""

from pzlgrammar.engine import Event, Fault, Heading, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, KNOWN_KEYS, Kind, Note
from pzlgrammar.formats.sudoku import merging
from pzlgrammar.formats.sudoku.drafts import Draft, Progress
from pzlgrammar.formats.sudoku.merging import Fit
from pzlgrammar.words import cell_name


class GridGatherer:
    """Holds a puzzle back until what follows shows that it is complete. `ready` collects events."""

    def __init__(self, window: Window) -> None:
        self.ready: list[Event] = []
        self.notes: list[Note] = []
        self._window = window
        self._held: list[Draft] = []  # two only while they may be a clipboard's first grids
        self._last: Draft | None = None  # the grid that the notes follow, even a damaged one
        self._last_is_damaged = False
        # The first puzzle shows which `Key: value` lines this file puts above its grids.
        self._leading_keys: set[str] = set()
        self._last_released: Draft | None = None
        self._lone_full_grid = 0  # the line of one that has had no warning
        self._has_solutions = self._titles_stand_apart = False

    @property
    def open_puzzle(self) -> Draft | None:
        """The one puzzle that is held back, if the last grid was it or its solution."""
        return self._last if self._held == [self._last] else None

    def take_ready(self) -> list[Event]:
        ready, self.ready = self.ready, []
        return ready

    def add_grid(self, draft: Draft) -> None:
        if self.notes:
            self._share_notes(draft)
        self._last, self._last_is_damaged = draft, False
        held = self._held
        if held and held[-1].framed and self._joins_clipboard(draft):
            return
        if len(held) == 2:
            self._settle_pair()
        if held and self._is_solution(held[0], draft):
            return
        if held:
            self.release()
        held.append(draft)
        self._doubt_a_clipboard(draft, draft)

    def add_progress(self, progress: Progress) -> None:
        if self._last_is_damaged:
            return
        if not self._held:
            fault = Fault("no-grid", "this adds to a puzzle, but no grid stands before it")
            self.ready.append(self._window.error(fault))
            return
        draft = self._held[-1]
        if conflict := _apply(progress, draft):
            self.add_error(self._window.error(conflict), spoils_last=True)

    def add_error(self, error: ParseError, *, spoils_last: bool = False) -> None:
        """A damaged grid takes its own notes with it, so that they do not pass to a neighbour."""
        if spoils_last and self._held:
            self._held.pop()
        lost = Draft(b"")
        self._share_notes(lost)
        self.release()
        self._last, self._last_is_damaged = lost, True
        self.ready.append(error)

    def finish(self) -> None:
        if self._last and self.notes:
            self._share_notes(None)
        self.release()

    def release(self) -> None:
        if len(self._held) == 2:
            self._settle_pair()
        if self._held:
            self._release_one(self._held.pop())

    def _release_one(self, draft: Draft) -> None:
        self._has_solutions |= bool(draft.solution)
        if 0 not in draft.givens and not draft.solution:
            self._lone_full_grid = draft.line
        if self._has_solutions and self._lone_full_grid:
            message = "this full grid is read as a puzzle, though the file's others are solutions"
            fault = Fault("lone-solution", message, hint="is its puzzle lost or damaged?")
            self.ready.append(self._window.warning(fault, self._lone_full_grid))
            self._lone_full_grid = 0
        self._last_released = draft
        self.ready.append(draft.puzzle())

    def _doubt_a_clipboard(self, first: Draft, last: Draft) -> None:
        """Candidates for nearly the grid before them show a clipboard that damage has split."""
        earlier = self._last_released
        if last.candidates and earlier and merging.nearly_extends(earlier, first):
            if earlier.framed and any(last.candidates):
                message = (
                    f"this grid is nearly part of the puzzle on line {earlier.line}, but not quite"
                )
                fault = Fault(
                    "nearly-a-solution", message, hint="it is read as a puzzle of its own"
                )
                self.ready.append(self._window.warning(fault, first.line))

    def _joins_clipboard(self, draft: Draft) -> bool:
        held = self._held
        if not merging.may_open_clipboard(held[0]) or not merging.extends(held[-1], draft):
            return False
        if draft.candidates and any(draft.candidates):
            merging.join_clipboard(held[0], held[-1], draft)
            for part in [*held[1:], draft]:
                merging.take_notes(held[0], part)
            del held[1:]
            self._last = held[0]
            self._doubt_a_clipboard(held[0], draft)
            return True
        if len(held) == 1 and draft.framed:
            held.append(draft)
            return True
        return False

    def _settle_pair(self) -> None:
        """No candidates followed, so the two grids are no clipboard."""
        first, second = self._held
        if self._is_solution(first, second):
            del self._held[1]
        else:
            self._release_one(self._held.pop(0))

    def _is_solution(self, puzzle: Draft, grid: Draft) -> bool:
        fit = merging.fit(puzzle, grid)
        if fit is Fit.SOLVES:
            puzzle.solution = grid.givens
            merging.take_notes(puzzle, grid)
            if self._last is grid:
                self._last = puzzle
        elif fit is Fit.NEAR:
            message = f"this grid nearly solves the one on line {puzzle.line}, but not quite"
            fault = Fault("nearly-a-solution", message, hint="it is read as a puzzle of its own")
            self.ready.append(self._window.warning(fault, grid.line))
        return fit is Fit.SOLVES

    def _share_notes(self, following: Draft | None) -> None:
        """Give each note to the collection, the grid before it or the grid after it."""
        gap, self.notes = _NotesBetween(self.notes), []
        if self._last is None:
            self._leading_keys = gap.touching_keys
        keys_lead = gap.may_lead_with(self._leading_keys)
        title = self._title_index(gap, keys_lead) if following else None
        if title is not None:
            self._titles_stand_apart = bool(self._last and title > 0 and gap.notes[0] is BLANK)
        collections_notes: list[tuple[str, str]] = []
        for index, note in enumerate(gap.notes):
            if following and index == title:
                following.title = note.text if note.key in ("comment", "title") else note.raw
            elif note is not BLANK and note.text:
                owner = self._owner(gap, index, following, keys_lead)
                if owner is None:
                    collections_notes.append((note.key, note.text))
                elif note.key == "title" and owner.title is None:
                    owner.title = note.text
                else:
                    owner.notes.append((note.key, note.text))
        if collections_notes:
            self.ready.append(Heading.of(collections_notes))

    def _owner(
        self, gap: "_NotesBetween", index: int, following: Draft | None, keys_lead: bool
    ) -> Draft | None:
        """Whose note is this? None stands for the collection."""
        kind, touches_following = gap.notes[index].kind, index >= gap.touching_from
        if following is None or kind is Kind.HEADER:
            return following or self._last
        if self._last is None:
            return following if touches_following else None
        if kind is Kind.PROPERTY:
            return following if keys_lead and touches_following else self._last
        is_right_under_the_last = gap.blanks and index < gap.blanks[0]
        return self._last if is_right_under_the_last else following

    def _title_index(self, gap: "_NotesBetween", keys_lead: bool) -> int | None:
        """Which note is the next grid's title? As a rule, the last line of words right above it."""
        touching = range(gap.touching_from, len(gap.notes))
        for index in reversed(touching):
            if gap.notes[index].kind is Kind.TEXT:
                return index
        if keys_lead and len(touching) == 1:
            note = gap.notes[-1]
            if note.kind is Kind.PROPERTY and note.key not in KNOWN_KEYS:  # as "Puzzle: Monday"
                return gap.touching_from
        # Where the grid before has a title, a blank line under this one's changes nothing.
        if self._last and self._last.title and (index_alone := gap.lone_line_of_words) is not None:
            is_a_note_of_the_last = index_alone == 0 and self._titles_stand_apart
            return None if is_a_note_of_the_last else index_alone
        return None


class _NotesBetween:
    """The notes and blank lines between two grids."""

    def __init__(self, notes: list[Note]) -> None:
        self.notes = [note for note in notes if note.kind is not Kind.RULE]
        self.blanks = [index for index, note in enumerate(self.notes) if note is BLANK]
        #: From this index on, no blank line parts a note from the next grid.
        self.touching_from = self.blanks[-1] + 1 if self.blanks else 0
        touching = self.notes[self.touching_from :]
        self.touching_keys = {note.key for note in touching if note.kind is Kind.PROPERTY}

    @property
    def lone_line_of_words(self) -> int | None:
        """Its index, if it is the only note."""
        if len(self.notes) - len(self.blanks) != 1:
            return None
        return next((i for i, note in enumerate(self.notes) if note.kind is Kind.TEXT), None)

    def may_lead_with(self, leading_keys: set[str]) -> bool:
        """Whether `Key: value` lines that touch the next grid are its own.

        The first grid must have had some above it, which are `leading_keys`. Where the lines touch
        the grid before as well, one of them must have such a key.
        """
        return bool(leading_keys and (self.blanks or self.touching_keys & leading_keys))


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
