"""Holds puzzles back until it is known which notes are theirs."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

from pzlgrammar.engine import Fault, Window
from pzlgrammar.errors import PuzzleWarning
from pzlgrammar.formats.notes.gaps import Gap
from pzlgrammar.formats.notes.lines import Note
from pzlgrammar.formats.notes.sides import Sides, Titles

WARNINGS = {"title-side": "The file leaves in doubt which puzzle each title belongs to."}

# While a habit is not yet clear, so many characters of a file wait for it.
_MOST_TEXT_WAITING = 1 << 17
# Where the form stands above the first puzzle, the end has little to add, so fewer need wait.
_MOST_PUZZLES_WAITING = 32

#: A reader's own record of a puzzle, or of a damaged one, which takes its notes with it.
Item = TypeVar("Item")


class Preamble(NamedTuple):
    """The collection's notes. It comes before the first share."""

    notes: list[Note]


class Share(NamedTuple, Generic[Item]):
    """A puzzle with the notes that are its own."""

    item: Item
    above: list[Note]
    under: list[Note]


class _Waiting(NamedTuple, Generic[Item]):
    gap: Gap
    item: Item
    position: int


class NoteSharer(Generic[Item]):
    """A reader adds each puzzle with the notes in front of it, and takes the shares that are ready.

    The last two puzzles are always held, so the reader may still change them.
    """

    def __init__(self, window: Window, titles: Titles) -> None:
        self._window, self._sides = window, Sides(titles)
        self._ready: list[Preamble | Share[Item] | PuzzleWarning] = []
        self._puzzles = 0
        #: The puzzles whose gap above is not yet divided.
        self._waiting: deque[_Waiting[Item]] = deque()
        #: The puzzle above those, which lacks only the notes under it.
        self._open: Share[Item] | None = None

    def add(self, notes: list[Note], item: Item) -> None:
        gap = Gap(notes, self._puzzles)
        self._puzzles += 1
        self._sides.see(gap)
        self._waiting.append(_Waiting(gap, item, self._window.position))
        while len(self._waiting) > 1:
            first = self._waiting[0]
            if self._sides.awaits_a_habit(first.gap):
                if not self._has_waited_long(first):
                    return
                self._sides.stop_waiting(first.gap)
            self._divide_the_first(self._waiting[1].gap)

    def finish(self, notes: list[Note]) -> None:
        """These are the notes after the last puzzle."""
        last = Gap(notes, self._puzzles, is_last=True)
        self._sides.see_the_end(last)
        while self._waiting:
            self._divide_the_first(self._waiting[1].gap if len(self._waiting) > 1 else last)
        self._sides.doubt_the_habits()
        self._warn()
        self._close(notes)

    def take_ready(self) -> list[Preamble | Share[Item] | PuzzleWarning]:
        ready, self._ready = self._ready, []
        return ready

    @property
    def may_skip(self) -> bool:
        """Whether more puzzles under gaps just like the last would each get all of its gap."""
        return len(self._waiting) == 1 and self._sides.is_routine(self._waiting[0].gap)

    def skip(self, puzzles: int) -> None:
        """So many such puzzles were read without it, and at least one more will be added."""
        if self._waiting:
            self._divide_the_first(Gap([], self._puzzles))
        self._close([])
        self._puzzles += puzzles

    def _has_waited_long(self, first: _Waiting[Item]) -> bool:
        if len(self._waiting) > _MOST_PUZZLES_WAITING and self._sides.opens_the_file(first.gap):
            return True
        return self._window.position - first.position > _MOST_TEXT_WAITING

    def _divide_the_first(self, next_gap: Gap) -> None:
        gap, item, _ = self._waiting.popleft()
        under, above = self._sides.divide(gap, next_gap)
        self._warn()
        if gap.is_first:
            self._ready.append(Preamble(under))
        else:
            self._close(under)
        self._open = Share(item, above, [])

    def _close(self, under: list[Note]) -> None:
        if self._open:
            self._ready.append(Share(self._open.item, self._open.above, under))
            self._open = None

    def _warn(self) -> None:
        while self._sides.doubts:
            message = "this title could belong to the puzzle above it or to the one below"
            hint = (
                "the titles may be off by one; put each right above its puzzle, after a blank line"
            )
            title = self._sides.doubts.pop(0)
            self._ready.append(
                self._window.warning(Fault("title-side", message, 0, hint), title.line)
            )
