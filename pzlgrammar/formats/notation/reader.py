"""Reads a file in a user's notation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Heading, Window
from pzlgrammar.engine.runs import Runner
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.runs import Sample
from pzlgrammar.formats.notation.slices import Slice, Slicer
from pzlgrammar.formats.standard.names import HEADERS, SQUARES
from pzlgrammar.formats.standard.parts import NOTHING, Misplaced, Part
from pzlgrammar.formats.standard.sheets import Sheet
from pzlgrammar.words import character, listed

_SLICE = 1 << 14


def read(declaration: Declaration, window: Window) -> Iterator[Event]:
    try:
        yield from _Reader(declaration, window).events()
    except Misplaced as error:
        raise declaration.loss(error) from None


class _Reader:
    def __init__(self, declaration: Declaration, window: Window) -> None:
        self._declaration, self._window = declaration, window
        self._slicer = Slicer(declaration)
        self._has_begun = self._is_a_line_each = False
        self._unnamed: set[str] = set()
        #: The position in the file that the slice's places count from.
        self._origin = 0

    def events(self) -> Iterator[Event]:
        window, runner = self._window, Runner(self._window, is_eager=True)
        while window.has_more() and window.peek(0).isspace():
            window.next_line()
        while window.has_more():
            self._origin = window.position - len(self._slicer.front)
            piece, parts, is_last = self._next_slice()
            puzzles = [part for part in parts if part.name == "puzzle"]
            self._keep_tree(piece)
            if piece.tree is None:
                yield from self._puzzles(parts, piece.stop.text)
                yield from self._damage(piece)
            elif not is_last:  # the cut may have come within the last puzzle
                yield from self._puzzles(parts[: parts.index(puzzles[-1])], piece.stop.text)
                self._go_to(puzzles[-1].start)
                if runner.is_due():
                    unit = piece.stop.text[puzzles[-2].start : puzzles[-1].start]
                    yield from runner.batches(Sample(self._slicer, window, unit).plan)
            else:
                whole = Part("puzzle", parts, len(self._slicer.front), len(piece.stop.text))
                is_one = not puzzles and Sheet(parts).has_cells
                yield from self._puzzles([whole] if is_one else parts, piece.stop.text)
                return

    def _keep_tree(self, piece: Slice) -> None:
        # Only after damage does a slice have a front, whose places are not those of the file.
        if self._window.trees is not None and not self._slicer.front:
            if tree := piece.tree or self._slicer.tree_before(piece):
                self._window.keep_tree(self._declaration.game, piece.stop.text, tree)

    def _next_slice(self) -> tuple[Slice, list[Part], bool]:
        window, slicer = self._window, self._slicer
        is_sliced = self._declaration.has_puzzles and window.trees is None
        size = _SLICE if is_sliced else limits.PUZZLE_TEXT
        while True:
            ahead = window.peek(size + _SLICE)
            is_rest = window.is_the_rest(ahead) and not window.failure
            if len(ahead) > limits.PUZZLE_TEXT and not (is_sliced or self._declaration.has_puzzles):
                raise window.error(Fault.too_long())
            text = slicer.front + (_without_blank_end(ahead) if is_rest else ahead)
            try:
                piece = slicer.parse(text, len(text) if is_rest else len(slicer.front) + size)
            except Fault as fault:
                raise window.error(fault) from None
            if is_rest or window.is_the_rest(ahead) or piece.stop.at + _SLICE // 2 < len(text):
                if piece.tree is None:
                    return piece, slicer.parts_before(piece), is_rest
                parts = self._declaration.parts_of(piece.tree, text)
                if is_rest or sum(part.name == "puzzle" for part in parts) > 1:
                    return piece, parts, is_rest
            if window.is_the_rest(ahead) and window.failure:
                raise window.failure
            if size >= limits.PUZZLE_TEXT and is_sliced:
                raise window.error(Fault.too_long())
            size *= 4

    def _puzzles(self, parts: list[Part], text: str) -> Iterator[Event]:
        """A size in front of the first puzzle is that of all, and a title the collection's."""
        if not (puzzles := [part for part in parts if part.name == "puzzle"]):
            return
        front = [part for part in parts if part.start < puzzles[0].start and part.name in HEADERS]
        for part in parts:
            if part.name not in ("puzzle", NOTHING) and part not in front:
                raise Misplaced(part, "start")
        if not self._has_begun:
            self._has_begun, self._slicer.front = True, text[: puzzles[0].start]
            yield from (Heading(p.value.strip(), {}) for p in front if p.name == "title")
        sizes = [part._replace(start=puzzles[0].start) for part in front if part.name != "title"]
        for puzzle in puzzles:
            self._is_a_line_each = "\n" not in text[puzzle.start : puzzle.end - 1]
            self._go_to(puzzle.start)
            try:
                sheet = Sheet(
                    [p._replace(start=puzzle.start) for p in sizes] + puzzle.value, puzzle.start
                )
                plan = sheet.plan(self._declaration.game)
            except Fault as fault:
                yield self._window.error(self._here(fault))
            else:
                yield from self._warnings(sheet, text) if plan.kind == "sokoban" else ()
                yield from plan.events(self._origin, line=self._window.line)

    def _warnings(self, sheet: Sheet, text: str) -> Iterator[Event]:
        """A board's rows may be ragged, so no count of cells shows that one was lost."""
        for name in sheet.unnamed.keys() - self._unnamed:
            self._unnamed.add(name)
            message = f"the rule `{name}` has no standard name, so this text gives no square"
            hint = f"call it {listed(SQUARES, 'or')}, or `_{name}` if it means nothing"
            fault = Fault("unnamed-text", message, sheet.unnamed[name].start, hint)
            yield self._window.warning(self._here(fault))
        if not self._unnamed and (at := _stray_gap(sheet.rows)) is not None:
            self._unnamed.add(text[at])
            message = f"{character(text[at])} stands among the squares, but gives none"
            hint = "if it is one, give it a rule such as `floor`"
            yield self._window.warning(self._here(Fault("unnamed-text", message, at, hint)))

    def _damage(self, piece: Slice) -> Iterator[Event]:
        window, stop = self._window, piece.stop
        if window.failure and not stop.found:
            raise window.failure
        error = window.error(self._here(self._declaration.explain(stop)))
        if not self._declaration.has_puzzles or not stop.found:
            raise error
        yield error
        self._go_to(stop.line_start)
        above = window.next_line()
        while window.has_more() and (line := window.peek(0)):
            is_start = line.strip() and (
                self._is_a_line_each or self._slicer.starts_a_puzzle(line, above)
            )
            if is_start:
                return
            above = window.next_line()

    def _go_to(self, place: int) -> None:
        self._window.advance(max(0, self._origin + place - self._window.position))

    def _here(self, fault: Fault) -> Fault:
        return fault.moved(self._origin - self._window.position)


def _stray_gap(rows: Sequence[Part]) -> int | None:
    """Where punctuation stands between some squares only, or in front of some rows only."""
    between = [(a.end, b.start) for row in rows for a, b in pairwise(row.value)]
    in_front = [(row.start, row.value[0].start) for row in rows if row.value]
    for gaps in (between, in_front):
        starts = [start for start, end in gaps if start < end]
        if 0 < len(starts) < len(gaps):
            return starts[0]
    return None


def _without_blank_end(text: str) -> str:
    return text[: text.find("\n", len(text.rstrip())) + 1]
