"""Gathers grids and the notes between them into puzzles."""

from pzlgrammar.engine import Event, Fault, Heading, Window
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notes import BLANK, KNOWN_KEYS, Kind, Note
from pzlgrammar.formats.sudoku import merging
from pzlgrammar.formats.sudoku.drafts import Draft, Progress
from pzlgrammar.formats.sudoku.merging import Fit
from pzlgrammar.words import cell_name


class Gatherer:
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
        self._given: Draft | None = None
        self._lone_full_grid = 0  # the line of one that has had no warning
        self._has_solutions = self._titles_stand_apart = False

    @property
    def open_puzzle(self) -> Draft | None:
        """The one puzzle that is held back, if the last grid was it or its solution."""
        return self._last if self._held == [self._last] else None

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
            self._give(self._held.pop())

    def _give(self, draft: Draft) -> None:
        self._has_solutions |= bool(draft.solution)
        if 0 not in draft.givens and not draft.solution:
            self._lone_full_grid = draft.line
        if self._has_solutions and self._lone_full_grid:
            message = "this full grid is read as a puzzle, though the file's others are solutions"
            fault = Fault("lone-solution", message, hint="is its puzzle lost or damaged?")
            self.ready.append(self._window.warning(fault, self._lone_full_grid))
            self._lone_full_grid = 0
        self._given = draft
        self.ready.append(draft.puzzle())

    def _doubt_a_clipboard(self, first: Draft, last: Draft) -> None:
        """Candidates for nearly the grid before them show a clipboard that damage has split."""
        given = self._given
        if last.candidates and given and merging.nearly_extends(given, first):
            if given.framed and any(last.candidates):
                message = (
                    f"this grid is nearly part of the puzzle on line {given.line}, but not quite"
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
            self._give(self._held.pop(0))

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
        notes, self.notes = [note for note in self.notes if note.kind is not Kind.RULE], []
        blanks = [index for index, note in enumerate(notes) if note is BLANK]
        above = blanks[-1] + 1 if blanks else 0  # from here on, notes touch the next grid
        last, own = self._last, list[tuple[str, str]]()
        if last is None:
            self._leading_keys = {n.key for n in notes[above:] if n.kind is Kind.PROPERTY}
        touching = {note.key for note in notes[above:] if note.kind is Kind.PROPERTY}
        leads = bool(self._leading_keys and (blanks or touching & self._leading_keys))
        title = self._title(notes, above, leads) if following else None
        if following and title is None and last and last.title and len(notes) - len(blanks) == 1:
            # Where the grid before has a title, a blank line under this one's changes nothing.
            title = next((i for i, note in enumerate(notes) if note.kind is Kind.TEXT), None)
            title = title if title or not self._titles_stand_apart else None
        if following and title is not None:
            self._titles_stand_apart = bool(last and title > 0 and notes[0] is BLANK)
        for index, note in enumerate(notes):
            if following and index == title:
                following.title = note.raw if note.key not in ("comment", "title") else note.text
                continue
            if note is BLANK or not note.text:
                continue
            if following is None or note.kind is Kind.HEADER:
                owner = following or last
            elif last is None:
                owner = following if index >= above else None
            elif note.kind is Kind.PROPERTY:
                owner = following if leads and index >= above else last
            else:
                owner = last if blanks and index < blanks[0] else following
            if owner and note.key == "title" and owner.title is None:
                owner.title = note.text
            else:
                (owner.notes if owner else own).append((note.key, note.text))
        if own:
            self.ready.append(Heading.of(own))

    @staticmethod
    def _title(notes: list[Note], above: int, properties_lead: bool) -> int | None:
        """The last line of words right above the grid. "Puzzle: Monday" can be one."""
        touching = range(len(notes) - 1, above - 1, -1)
        for index in touching:
            if notes[index].kind is Kind.TEXT:
                return index
        if properties_lead and len(touching) == 1:
            note = notes[-1]
            if note.kind is Kind.PROPERTY and note.key not in KNOWN_KEYS:
                return above
        return None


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
    draft.notes += [progress.note] if progress.note else []
    return None
