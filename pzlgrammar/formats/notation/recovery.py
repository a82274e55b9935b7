"""After damage: whether the puzzle above it is whole, and where the next one starts."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from lark import Tree

from pzlgrammar.engine import Fault, Plan, Window
from pzlgrammar.formats.notation.declaration import Declaration
from pzlgrammar.formats.notation.front import Front
from pzlgrammar.formats.notation.trials import Trials
from pzlgrammar.formats.standard.games import plan_of
from pzlgrammar.formats.standard.parts import Misplaced, Part
from pzlgrammar.formats.standard.sheets import Sheet

_SQUARE_GAMES = ("sudoku", "scrabbler")
#: What may follow a puzzle's cells, and is then part of it.
_TAILS = ("solution", "rack")
_LONGEST_TRIAL = 1 << 12  # characters
_MOST_TRIALS = 256


class Read(NamedTuple):
    """One puzzle, on its way from a tree to an object."""

    part: Part
    sheet: Sheet
    plan: Plan


class Recovery:
    def __init__(self, declaration: Declaration, front: Front) -> None:
        self._declaration, self._front, self._trials = declaration, front, front.trials
        meanings = declaration.meanings
        has_a_height = declaration.game in _SQUARE_GAMES or "height" in front.size_names
        self._has_a_fixed_height = has_a_height and not meanings.has_positions
        self._may_try_lines = "solution" not in meanings.names and (
            self._has_a_fixed_height or meanings.has_a_bounded_number_of_rows
        )

    def is_whole(
        self, own: str, after: str, damaged: str, read: Read | None, *, has_begun: bool
    ) -> bool:
        """Whether a puzzle has lost nothing to the damage under it.

        `own` is its text, `damaged` the first line of the damage that is not blank, and `after`
        what stands between the two. `read` is None if the puzzle has a fault, which is worth
        telling only if the damage is not its cause. `has_begun` says that the parser took the start
        of that line for the next puzzle's.
        """
        trials, body = self._trials, own.rstrip("\n") + "\n"
        last_line = body[body.rfind("\n", 0, -1) + 1 :]
        has_a_gap = (own + after)[len(body) :].startswith("\n")
        lacks_a_tail = read is not None and self._lacks_a_tail(read.sheet)
        if not trials.goes_on(body, last_line) and not lacks_a_tail:
            has_rows_under_it = after.strip() and not has_a_gap and trials.takes(last_line)
            return not (has_rows_under_it and last_line != body and _has_a_row_twice(read, after))
        if read and not lacks_a_tail and self.shows_its_size(read.sheet):
            return True
        if after.strip() and not trials.goes_on(body + after.lstrip("\n"), last_line):
            return True  # the next puzzle had begun
        if has_a_gap and trials.surely_starts_a_puzzle(last_line, "\n"):
            # The line stands where the next puzzle's first row would, if it is a row at all.
            return trials.takes(f"{damaged}\n") or not trials.goes_on(body, f"{damaged}\n")
        return not self._may_be_a_row(body, damaged, is_apart=has_a_gap or has_begun)

    def _lacks_a_tail(self, sheet: Sheet) -> bool:
        names = self._declaration.meanings.names
        return any(name in names and not sheet.repeated[name] for name in _TAILS)

    def shows_its_size(self, sheet: Sheet) -> bool:
        """A list's stated size says nothing of how many cells it lists, but its count does."""
        meanings = self._declaration.meanings
        if meanings.has_positions:
            return meanings.counts_each_puzzles_cells
        return self._has_a_fixed_height or "height" in sheet.headers

    def _may_be_a_row(self, body: str, damaged: str, *, is_apart: bool) -> bool:
        """It is if one character mends it into a row, and is not if into a first line."""
        first, *_, last = [*body.split("\n")[:1], *body.split("\n")[:-1]]
        trials = self._trials
        for row in _mended(damaged, last):
            if trials.goes_on(body, row) and not trials.surely_starts_a_puzzle(row, ""):
                return True
        titles = _mended(damaged, first)
        return not (is_apart or any(trials.surely_starts_a_puzzle(t, f"{last}\n") for t in titles))

    def skip_to_a_puzzle(
        self, window: Window, above: str, *, is_damaged: bool, is_a_line_each: bool
    ) -> Trials | None:
        """Move the window to the next line that starts a puzzle, and give the front that suits it.

        `is_damaged` is about the window's own line. Where each puzzle is a line, any later line
        will do, so that each damaged one gets its error.
        """
        passed = 0
        while window.has_more() and (line := window.peek(0)):
            if line.strip() and not is_damaged:
                for trials in self._front.restarts:
                    if trials.surely_starts_a_puzzle(line, above):
                        return trials
                if passed and is_a_line_each:
                    return self._trials
                if passed < _MOST_TRIALS and self._starts_a_whole_puzzle(window):
                    return self._trials
            above, is_damaged, passed = window.next_line(), False, passed + 1
        return None

    def may_be_shifted(self, line: str, above: str) -> bool:
        """Whether a puzzle with this first line may have begun in the middle of another."""
        trials = self._trials
        is_parted = not trials.takes(above) and not trials.takes(line + above + line)
        return self._may_try_lines and not (is_parted or trials.surely_starts_a_puzzle(line, above))

    def is_a_stray_solution(self, plan: Plan) -> bool:
        """Whether it could be the solution of the damaged puzzle above it."""
        may_have_one = "solution" in self._declaration.meanings.names and plan.kind == "sudoku"
        return (
            may_have_one and "solution" not in plan.fields and 0 not in plan.fields["givens"].flat
        )

    def _starts_a_whole_puzzle(self, window: Window) -> bool:
        """What a line alone does not show, the puzzle that it would start may."""
        text = window.peek(_LONGEST_TRIAL)
        if not (tree := self._trials.first_puzzle(text)) or tree.meta.empty:
            return False
        first, *others = text[: tree.meta.end_pos].splitlines(keepends=True)
        if others:
            # A line that can stand neither twice nor second is no row, but opens the puzzle.
            twice, second = (
                [first, first, *others],
                [others[0].rstrip("\n") + "\n", first, *others[1:]],
            )
            if not any(self._trials.takes("".join(lines)) for lines in (twice, second)):
                return True
        return self._may_try_lines and self._is_sound(tree, text)

    def _is_sound(self, tree: Tree[Any], text: str) -> bool:
        """Where nothing marks a puzzle's first row, only its game's rules can show it."""
        with suppress(Fault, Misplaced):
            for part in self._declaration.parts_of(tree, text):
                sheet = Sheet(self._front.sizes + part.value, part.start)
                return is_sound(plan_of(sheet, self._declaration.game))
        return False


def _has_a_row_twice(read: Read | None, rows_under_it: str) -> bool:
    """In a puzzle of so many rows, that pushes the last row out, and usually breaks a rule."""
    is_one_row = "\n" not in rows_under_it.strip() and rows_under_it.endswith("\n\n")
    return read is not None and (is_one_row or not is_sound(read.plan))


def is_sound(plan: Plan) -> bool:
    return next(plan.build()._problems(), None) is None


def _mended(line: str, model: str) -> Iterator[str]:
    """The line as it is, and with one character changed, added or taken out, after a sound one."""
    yield f"{line}\n"
    difference = next((at for at, char in enumerate(line) if char != model[at : at + 1]), 0)
    stranger = next((at for at, char in enumerate(line) if char not in model), 0)
    for at in sorted({0, stranger, difference}):
        yield f"{line[:at]}{model[at : at + 1]}{line[at + 1 :]}\n"
        yield f"{line[:at]}{model[at : at + 1]}{line[at:]}\n"
        yield f"{line[:at]}{line[at + 1 :]}\n"
